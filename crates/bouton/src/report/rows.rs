//! Lines of numbers between commas, as lists and tables have them by the million.

/// Formats one line after another. A sorted list changes only the end of its line.
#[doc(hidden)]
pub struct NumberRows {
    line: Vec<u8>,
    /// Each number of the line, and where it ends.
    numbers: Vec<(u64, usize)>,
    opening: usize,
    closing: &'static str,
}

impl NumberRows {
    /// Each line has its numbers between these.
    pub fn new(opening: &str, closing: &'static str) -> Self {
        Self {
            line: opening.into(),
            numbers: Vec::new(),
            opening: opening.len(),
            closing,
        }
    }

    /// The line for these numbers.
    pub fn line(&mut self, numbers: &[u64]) -> &[u8] {
        let same = (self.numbers.iter().zip(numbers))
            .take_while(|((old, _), new)| old == *new)
            .count();
        self.numbers.truncate(same);
        (self.line).truncate(self.numbers.last().map_or(self.opening, |&(_, end)| end));
        for (place, &number) in numbers.iter().enumerate().skip(same) {
            if place > 0 {
                self.line.push(b',');
            }
            (self.line).extend_from_slice(itoa::Buffer::new().format(number).as_bytes());
            self.numbers.push((number, self.line.len()));
        }
        self.closing.bytes().for_each(|byte| self.line.push(byte));
        &self.line
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_line_owes_nothing_to_the_one_before() {
        let mut rows = NumberRows::new("[", "]\n");
        for numbers in [
            &[0, 9, 99][..],
            &[0, 10, 99],
            &[0, 10, 99],
            &[0],
            &[],
            &[u64::MAX, 10],
        ] {
            let expected = format!("{numbers:?}\n").replace(' ', "");
            assert_eq!(rows.line(numbers), expected.as_bytes());
        }
    }
}

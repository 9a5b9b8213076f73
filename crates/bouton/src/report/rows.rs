//! Lines of numbers between commas, as lists and tables have them by the million.

/// The digits of numbers below this are kept.
const KEPT_BELOW: u64 = 1 << 16;

/// The most bytes of a number, with its comma.
const LONGEST: usize = 21;

/// Formats lines of numbers.
#[doc(hidden)]
pub struct NumberRows {
    /// What a line has before and after its numbers.
    ends: [&'static str; 2],
    /// For each small number its digits and a comma, and lastly their length.
    kept: Vec<[u8; 8]>,
    text: Vec<u8>,
}

impl NumberRows {
    /// Each line has its numbers between these.
    pub fn new(opening: &'static str, closing: &'static str) -> Self {
        Self {
            ends: [opening, closing],
            kept: Vec::new(),
            text: Vec::new(),
        }
    }

    /// The lines for these numbers, with `width` on each. No numbers make one line.
    pub fn lines(&mut self, numbers: &[u64], width: usize) -> &[u8] {
        let [opening, closing] = self.ends.map(str::as_bytes);
        if numbers.is_empty() {
            self.text = [opening, closing].concat();
            return &self.text;
        }
        self.keep_up_to(numbers.iter().fold(0, |all, number| all | number));
        let room = numbers.len() * (LONGEST + opening.len() + closing.len());
        self.text.resize(room.max(self.text.len()), 0);
        let (text, kept, mut end) = (&mut self.text[..], &self.kept[..], 0);
        for line in numbers.chunks(width.max(1)) {
            end = put(text, end, opening);
            for &number in line {
                end = match usize::try_from(number).ok().and_then(|at| kept.get(at)) {
                    Some(bytes) => {
                        text[end..end + 8].copy_from_slice(bytes);
                        end + usize::from(bytes[7])
                    }
                    None => put_number(text, end, number),
                };
            }
            end = put(text, end - 1, closing);
        }
        &text[..end]
    }

    fn keep_up_to(&mut self, most: u64) {
        for number in self.kept.len() as u64..=most.min(KEPT_BELOW - 1) {
            let mut bytes = [0; 8];
            bytes[7] = put_number(&mut bytes, 0, number) as u8;
            self.kept.push(bytes);
        }
    }
}

/// Gives the end of what it has put there.
#[inline(always)]
fn put(text: &mut [u8], start: usize, bytes: &[u8]) -> usize {
    match *bytes {
        [] => {}
        [byte] => text[start] = byte,
        _ => text[start..start + bytes.len()].copy_from_slice(bytes),
    }
    start + bytes.len()
}

fn put_number(text: &mut [u8], start: usize, number: u64) -> usize {
    let end = put(text, start, itoa::Buffer::new().format(number).as_bytes());
    put(text, end, b",")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_of_every_length_are_written_in_full() {
        let mut rows = NumberRows::new("[", "]\n");
        assert_eq!(rows.lines(&[], 0), b"[]\n");
        let numbers = [0, 9, 10, 99, KEPT_BELOW - 1, KEPT_BELOW, u64::MAX, 7];
        for (count, width) in [(1, 1), (4, 2), (8, 8), (8, 1), (6, 3)] {
            let lines = numbers[..count].chunks(width);
            let expected = String::from_iter(lines.map(|line| format!("{line:?}\n")));
            let found = rows.lines(&numbers[..count], width);
            assert_eq!(found, expected.replace(' ', "").as_bytes());
        }
    }
}

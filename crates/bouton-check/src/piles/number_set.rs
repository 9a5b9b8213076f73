//! A set of integers as bits, in which long runs of members can be jumped over.

use std::collections::VecDeque;

use crate::reader::Reader;
use crate::verdict::Result;

#[derive(Default)]
pub(super) struct NumberSet {
    /// Word w holds the numbers from 64 w, and this is the w of the first.
    first: i64,
    words: VecDeque<u64>,
    /// The w of each word that is full.
    full: Option<Box<NumberSet>>,
}

impl NumberSet {
    pub(super) fn insert(&mut self, number: i64, reader: &mut Reader) -> Result<()> {
        let word = number >> 6;
        if self.words.is_empty() {
            self.first = word;
        }
        while word < self.first {
            reader.hold(1, 16)?;
            self.words.push_front(0);
            self.first -= 1;
        }
        let place = (word - self.first) as usize;
        while place >= self.words.len() {
            reader.hold(1, 16)?;
            self.words.push_back(0);
        }
        self.words[place] |= 1 << (number & 63);
        if self.words[place] == u64::MAX {
            self.full.get_or_insert_default().insert(word, reader)?;
        }
        Ok(())
    }

    fn word(&self, word: i64) -> u64 {
        let place = usize::try_from(word - self.first).ok();
        place
            .and_then(|place| self.words.get(place))
            .copied()
            .unwrap_or(0)
    }

    /// Bit i says whether `number + i` is a member.
    pub(super) fn window(&self, number: i64) -> u64 {
        let [low, high] = [0, 1].map(|next| u128::from(self.word((number >> 6) + next)));
        ((low + (high << 64)) >> (number & 63)) as u64
    }

    /// The least integer from `number` on that is not a member.
    pub(super) fn next_free(&self, number: i64) -> i64 {
        let mut from = number;
        if self.window(number) == u64::MAX {
            let next = (number >> 6) + 1;
            from = self.full.as_ref().map_or(next, |full| full.next_free(next)) << 6;
        }
        from + i64::from(self.window(from).trailing_ones())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn runs_of_any_length_are_jumped_over() {
        let mut input = std::io::empty();
        let mut reader = Reader::new(&mut input, &|_| true);
        let mut set = NumberSet::default();
        let gaps = [-9000, -8999, -70, 0, 100, 127, 200, 321, 20_000];
        let is_member = |number: &i64| (-9100..20_000).contains(number) && !gaps.contains(number);
        for number in (5..20_000).chain((-9100..5).rev()).filter(is_member) {
            set.insert(number, &mut reader).unwrap();
        }
        assert_eq!(set.full.as_ref().map(|full| full.words.len()), Some(8));
        for number in -9100..=20_000 {
            assert_eq!(set.window(number) & 1 == 1, is_member(&number));
            assert_eq!(
                Some(set.next_free(number)),
                gaps.into_iter().find(|&gap| gap >= number)
            );
        }
    }
}

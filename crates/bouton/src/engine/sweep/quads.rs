//! Words in fours, each four on a 32-byte boundary, so that no vector straddles a cache line.

use std::ops::{Deref, DerefMut};

pub(super) type Quad = [u64; 4];

#[derive(Default)]
pub(super) struct Quads {
    words: Vec<u64>,
    start: usize,
    end: usize,
}

impl Quads {
    pub(super) fn zeros(quads: usize) -> Self {
        let words = vec![0; 4 * quads + 3];
        let start = words.as_ptr().addr().wrapping_neg() / size_of::<u64>() % 4;
        Self {
            words,
            start,
            end: start + 4 * quads,
        }
    }
}

impl Deref for Quads {
    type Target = [Quad];

    #[inline(always)]
    fn deref(&self) -> &[Quad] {
        self.words[self.start..self.end].as_chunks().0
    }
}

impl DerefMut for Quads {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut [Quad] {
        self.words[self.start..self.end].as_chunks_mut().0
    }
}

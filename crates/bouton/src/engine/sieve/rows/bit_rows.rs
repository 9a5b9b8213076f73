//! Bits with summaries, so that a scan can jump over stretches that are full.

use fearless_simd::{prelude::*, u8x32, u64x4};

use crate::math::ones;

const _: () = assert!(
    cfg!(target_endian = "little"),
    "rows are read as bytes and as words"
);

/// The bits that one step of a scan reads: two vectors.
const WINDOW: u64 = 512;

/// The bits that one load gives from any address.
const SHORT_WORD: u32 = 57;

/// A window may be read from any valid address, and reaches this far past it.
const SLACK_BYTES: usize = 1024;

/// Level 0 holds the bits. Bit j of the next level says that word j is full; and word j + 1 too,
/// unless rows are aligned, since a window that starts inside word j also covers a part of that.
///
/// ```text
/// level 0, by words   full full full open full full open
/// level 1, aligned     1    1    1    0    1    1    0
/// level 1, otherwise   1    1    0    0    1    0    0
/// ```
pub(super) struct BitRows {
    bits: Vec<u8>,
    summary: Vec<u8>,
    higher: Vec<Vec<u8>>,
    aligned: bool,
    has_summaries: bool,
}

impl BitRows {
    /// Has enough levels to cross a row of `row_length` in a few words.
    pub(super) fn new(bits: usize, row_length: u64, aligned: bool, has_summaries: bool) -> Self {
        let level = |level: usize| vec![0; (bits >> (6 * level)) / 8 + SLACK_BYTES];
        let higher: Vec<_> = (2..)
            .take_while(|level| row_length >> (6 * level) > 16)
            .map(level)
            .collect();
        Self {
            bits: level(0),
            summary: level(1),
            aligned: aligned && higher.is_empty(),
            higher,
            has_summaries,
        }
    }

    pub(super) fn footprint(bits: u128) -> u128 {
        bits / 8 + bits / 500
    }

    pub(super) fn is_aligned(&self) -> bool {
        self.aligned
    }

    #[inline(always)]
    pub(super) fn view(&mut self) -> View<'_> {
        View {
            bits: &mut self.bits,
            summary: &mut self.summary,
            higher: &mut self.higher,
            aligned: self.aligned,
            has_summaries: self.has_summaries,
        }
    }
}

/// The levels as plain slices, which a loop can keep in registers.
pub(super) struct View<'a> {
    bits: &'a mut [u8],
    summary: &'a mut [u8],
    higher: &'a mut [Vec<u8>],
    aligned: bool,
    has_summaries: bool,
}

impl View<'_> {
    #[inline(always)]
    pub(super) fn bytes(&self) -> &[u8] {
        self.bits
    }

    #[inline(always)]
    pub(super) fn set(&mut self, address: u64) {
        if fills(self.bits, address) && self.has_summaries {
            summarise(
                self.bits,
                address / 64,
                self.summary,
                self.higher,
                self.aligned,
            );
        }
    }

    /// The first offset from `from` at which every row has a 0; any above `limit` if there is
    /// none up to there. `reads` counts the times that the rows were read.
    #[inline(always)]
    pub(super) fn first_open<S: Simd>(
        &self,
        simd: S,
        rows: &[u64],
        mut from: u64,
        limit: u64,
        reads: &mut u64,
    ) -> u64 {
        loop {
            *reads += 1;
            let full = full_words(self.summary, rows, from, 6);
            // An aligned summary speaks of whole words, so the jump must end where one starts.
            from = from.max((from + 64 * u64::from(full)) & !(63 * u64::from(self.aligned)));
            if from > limit {
                return from;
            }
            if full >= SHORT_WORD {
                from = jump(self.higher, rows, from, limit, reads);
                if from > limit {
                    return from;
                }
                continue;
            }
            let passed = blocked(simd, self.bits, rows.iter().map(|row| row + from));
            from += passed;
            if passed < WINDOW || from > limit {
                return from;
            }
        }
    }

    /// The same in aligned rows, from their start. Nothing is shifted, and the summary is exact to
    /// the word, so one word is usually all that is left to read.
    #[inline(always)]
    pub(super) fn first_open_aligned(&self, rows: &[u64], limit: u64, reads: &mut u64) -> u64 {
        debug_assert!(self.aligned && rows.iter().all(|row| row.is_multiple_of(512)));
        let words = self.bits.as_chunks().0;
        let mut first = 0;
        while 64 * first <= limit {
            let window =
                |row: &u64| u64::from_le_bytes(bytes_at(self.summary, row / 512 + first / 8));
            for word in ones(!rows.iter().map(window).fold(0, |union, word| union | word))
                .map(|bit| first + bit as u64)
            {
                if 64 * word > limit {
                    return u64::MAX;
                }
                *reads += 1;
                let union = rows.iter().fold(0, |union, row| {
                    union | u64::from_le_bytes(words[(row / 64 + word) as usize])
                });
                if union != u64::MAX {
                    return 64 * word + u64::from(union.trailing_ones());
                }
            }
            first += 64;
        }
        u64::MAX
    }
}

/// How many stretches of `2^scale` bits from `from` the summary shows to be full in some row.
#[inline(always)]
fn full_words(summary: &[u8], rows: &[u64], from: u64, scale: usize) -> u32 {
    rows.iter()
        .fold(0, |union, row| {
            union | short_word_at(summary, (row + from) >> scale)
        })
        .trailing_ones()
}

/// Crosses a long full stretch: up the levels while whole words are full, and down again.
#[inline(always)]
fn jump(higher: &[Vec<u8>], rows: &[u64], mut from: u64, limit: u64, reads: &mut u64) -> u64 {
    let mut level = 0;
    while let Some(summary) = higher.get(level).filter(|_| from <= limit) {
        *reads += 1;
        let full = full_words(summary, rows, from, 6 * (level + 2));
        from += u64::from(full) << (6 * (level + 2));
        level = if full >= SHORT_WORD {
            (level + 1).min(higher.len() - 1)
        } else {
            level.wrapping_sub(1)
        };
    }
    from
}

/// Sets a bit, and says whether its word is full.
#[inline(always)]
fn fills(bytes: &mut [u8], address: u64) -> bool {
    let word = &mut bytes.as_chunks_mut().0[(address / 64) as usize];
    let bits = u64::from_le_bytes(*word) | 1 << (address % 64);
    *word = bits.to_le_bytes();
    bits == u64::MAX
}

#[cold]
fn summarise(bytes: &[u8], full: u64, summary: &mut [u8], higher: &mut [Vec<u8>], aligned: bool) {
    let is_full = |word: u64| bytes.as_chunks().0.get(word as usize) == Some(&[u8::MAX; 8]);
    let before = full.wrapping_sub(1);
    for (bit, holds) in [
        (full, aligned || is_full(full + 1)),
        (before, !aligned && is_full(before)),
    ] {
        if holds
            && fills(summary, bit)
            && let [next, higher @ ..] = higher
        {
            summarise(summary, bit / 64, next, higher, false);
        }
    }
}

#[inline(always)]
pub(super) fn is_set(bytes: &[u8], address: u64) -> bool {
    bytes[(address / 8) as usize] >> (address % 8) & 1 == 1
}

#[inline(always)]
fn bytes_at<const N: usize>(bytes: &[u8], from: u64) -> [u8; N] {
    let mut copy = [0; N];
    copy.copy_from_slice(&bytes[from as usize..from as usize + N]);
    copy
}

/// The 64 bits from `address`.
#[inline(always)]
pub(super) fn word_at(bytes: &[u8], address: u64) -> u64 {
    (u128::from_le_bytes(bytes_at(bytes, address / 8)) >> (address % 8)) as u64
}

/// At least [`SHORT_WORD`] of those bits, and zeros for the rest, at half the cost.
#[inline(always)]
fn short_word_at(bytes: &[u8], address: u64) -> u64 {
    u64::from_le_bytes(bytes_at(bytes, address / 8)) >> (address % 8)
}

#[inline(always)]
fn load<S: Simd>(simd: S, bytes: &[u8]) -> u64x4<S> {
    u8x32::from_slice(simd, &bytes[..32]).bitcast()
}

/// How many bits of a window from each of `addresses` have a 1 in some row, before the first
/// that has none.
#[inline(always)]
fn blocked<S: Simd>(simd: S, bytes: &[u8], addresses: impl Iterator<Item = u64>) -> u64 {
    let mut union = [u64x4::splat(simd, 0); 2];
    for address in addresses {
        let (from, shift) = ((address / 8) as usize, (address % 8) as u32);
        let window = &bytes[from..from + 65];
        union[0] |= load(simd, window) >> shift | load(simd, &window[1..]) << (8 - shift);
        union[1] |= load(simd, &window[32..]) >> shift | load(simd, &window[33..]) << (8 - shift);
    }
    let (mut bytes, mut full) = ([[0u8; 32]; 2], 0u64);
    for (place, vector) in union.into_iter().enumerate() {
        let vector: u8x32<S> = vector.bitcast();
        full |= vector.simd_eq(u8x32::splat(simd, u8::MAX)).to_bitmask() << (32 * place);
        vector.store_array(&mut bytes[place]);
    }
    let byte = (!full | 1 << 63).trailing_zeros() as usize;
    8 * byte as u64 + u64::from((!u32::from(bytes.as_flattened()[byte])).trailing_zeros())
}

#[cfg(test)]
mod tests {
    use fearless_simd::Level;

    use super::*;
    use crate::math::vectorized;

    /// Two rows that are full but for a few holes, searched from every kind of offset.
    #[test]
    fn summaries_never_jump_over_a_hole() {
        let mut seed = 1u64;
        let mut below = |bound: u64| {
            seed = seed.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
            (seed >> 33) % bound
        };
        for (length, aligned) in [
            (5120, true),
            (5120, false),
            (40_960, true),
            (300_032, false),
            (5_000_192, false),
        ] {
            let rows = [0, 2 * length + if aligned { 0 } else { 37 }];
            let mut holes: Vec<u64> = (0..12).map(|_| below(length)).collect();
            holes.sort_unstable();
            let mut bits = BitRows::new(4 * length as usize, length, aligned, true);
            let mut view = bits.view();
            for offset in (0..length).filter(|offset| !holes.contains(offset)) {
                view.set(rows[usize::from(offset * 5 / length % 2 == 1)] + offset);
            }
            for from in (0..500).map(|_| below(length)) {
                let found = vectorized!(Level::new(), simd => view.first_open(simd, &rows, from, length - 1, &mut 0));
                assert_eq!(
                    found.min(length),
                    holes
                        .iter()
                        .copied()
                        .find(|&hole| hole >= from)
                        .unwrap_or(length)
                );
            }
        }
    }
}

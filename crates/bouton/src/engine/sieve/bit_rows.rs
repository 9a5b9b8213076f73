//! Bits with summaries, so that a scan can jump over stretches that are full.

use fearless_simd::{prelude::*, u8x32, u64x4};

const _: () = assert!(
    cfg!(target_endian = "little"),
    "rows are read as bytes and as words"
);

/// The bits that one vector holds.
pub(super) const WINDOW: u64 = 256;

/// A window may be read from any valid address, and reaches this far past it.
const SLACK_BYTES: usize = 128;

/// Level 0 holds the bits. Bit j of the next level says that word j is full; and word j + 1 too,
/// unless rows are aligned, since a window that starts inside word j also covers a part of that.
///
/// ```text
/// level 0, by words   full full full open full full open
/// level 1, aligned     1    1    1    0    1    1    0
/// level 1, otherwise   1    1    0    0    1    0    0
/// ```
pub(super) struct BitRows {
    levels: Vec<Vec<u8>>,
    aligned: bool,
}

impl BitRows {
    /// Has enough levels to cross a row of `row_length` in a few windows.
    pub(super) fn new(bits: usize, row_length: u64, aligned: bool) -> Self {
        let summaries = (0..)
            .take_while(|level| row_length >> (6 * level) > 3 * WINDOW)
            .count();
        let level = |level: usize| vec![0; (bits >> (6 * level)) / 8 + SLACK_BYTES];
        // A row that starts on a cache line starts on a byte of level 1, but of no higher level.
        Self {
            levels: (0..=summaries).map(level).collect(),
            aligned: aligned && summaries <= 1,
        }
    }

    pub(super) fn footprint(bits: u128) -> u128 {
        bits / 8 + bits / 500
    }

    pub(super) fn is_aligned(&self) -> bool {
        self.aligned
    }

    pub(super) fn levels(&self) -> &[Vec<u8>] {
        &self.levels
    }

    #[inline(always)]
    pub(super) fn set_all<T: Copy>(&mut self, points: &[T], address: impl Fn(T) -> u64) {
        let [bits, summaries @ ..] = &mut self.levels[..] else {
            return;
        };
        let (words, aligned) = (bits.as_chunks_mut().0, self.aligned);
        let mut set = |address: u64| {
            if fills(words, address) {
                summarise(words, address / 64, summaries, aligned);
            }
        };
        // A processor may hold back a load until it knows where the stores before it go, so
        // several addresses are worked out before the first store.
        let (groups, rest) = points.as_chunks::<4>();
        for &[a, b, c, d] in groups {
            let [a, b, c, d] = [address(a), address(b), address(c), address(d)];
            set(a);
            set(b);
            set(c);
            set(d);
        }
        rest.iter().for_each(|&point| set(address(point)));
    }
}

/// Sets a bit, and says whether its word is full.
#[inline(always)]
fn fills(words: &mut [[u8; 8]], address: u64) -> bool {
    let word = &mut words[(address / 64) as usize];
    let bits = u64::from_le_bytes(*word) | 1 << (address % 64);
    *word = bits.to_le_bytes();
    bits == u64::MAX
}

#[cold]
fn summarise(words: &[[u8; 8]], full: u64, summaries: &mut [Vec<u8>], aligned: bool) {
    let [summary, higher @ ..] = summaries else {
        return;
    };
    let summary = summary.as_chunks_mut().0;
    let is_full = |word: u64| words.get(word as usize) == Some(&[u8::MAX; 8]);
    let before = full.wrapping_sub(1);
    for (bit, holds) in [
        (full, aligned || is_full(full + 1)),
        (before, !aligned && is_full(before)),
    ] {
        if holds && fills(summary, bit) {
            summarise(summary, bit / 64, higher, aligned);
        }
    }
}

#[inline(always)]
pub(super) fn is_set(bytes: &[u8], address: u64) -> bool {
    bytes[(address / 8) as usize] >> (address % 8) & 1 == 1
}

/// The 64 bits from `address`.
#[inline(always)]
pub(super) fn word_at(bytes: &[u8], address: u64) -> u64 {
    let sixteen = bytes[(address / 8) as usize..]
        .first_chunk()
        .copied()
        .unwrap_or_default();
    (u128::from_le_bytes(sixteen) >> (address % 8)) as u64
}

#[inline(always)]
fn load<S: Simd>(simd: S, bytes: &[u8]) -> u64x4<S> {
    u8x32::from_slice(simd, &bytes[..32]).bitcast()
}

/// How many of the `VECTORS` windows' bits, from each of `addresses`, have a 1 in some row before
/// the first that has none.
#[inline(always)]
pub(super) fn blocked<S: Simd, const VECTORS: usize>(
    simd: S,
    bytes: &[u8],
    addresses: impl Iterator<Item = u64>,
) -> u64 {
    let mut union = [u64x4::splat(simd, 0); VECTORS];
    for address in addresses {
        let (from, shift) = ((address / 8) as usize, (address % 8) as u32);
        let window = &bytes[from..from + 32 * VECTORS + 1];
        for (vector, union) in union.iter_mut().enumerate() {
            let window = &window[32 * vector..];
            *union |= load(simd, window) >> shift | load(simd, &window[1..]) << (8 - shift);
        }
    }
    trailing_ones(simd, union)
}

/// The same for one window from `offset` in rows that each start on a byte, which needs no
/// shifts. The window starts on the byte that holds `offset`; the result is an offset too.
#[inline(always)]
pub(super) fn first_open<S: Simd>(
    simd: S,
    bytes: &[u8],
    rows: impl Iterator<Item = u64>,
    offset: u64,
) -> u64 {
    const PASSED: [[u64; 4]; 8] = [
        [0; 4],
        [1, 0, 0, 0],
        [3, 0, 0, 0],
        [7, 0, 0, 0],
        [15, 0, 0, 0],
        [31, 0, 0, 0],
        [63, 0, 0, 0],
        [127, 0, 0, 0],
    ];
    let mut union = u64x4::load_array_ref(simd, &PASSED[(offset % 8) as usize]);
    for row in rows {
        let from = ((row + offset) / 8) as usize;
        union |= load(simd, &bytes[from..from + 32]);
    }
    offset / 8 * 8 + trailing_ones(simd, [union])
}

#[inline(always)]
fn trailing_ones<S: Simd, const VECTORS: usize>(simd: S, vectors: [u64x4<S>; VECTORS]) -> u64 {
    let (mut bytes, mut full) = ([[0u8; 32]; VECTORS], 0u64);
    for (place, vector) in vectors.into_iter().enumerate() {
        let vector: u8x32<S> = vector.bitcast();
        full |= vector.simd_eq(u8x32::splat(simd, u8::MAX)).to_bitmask() << (32 * place);
        vector.store_array(&mut bytes[place]);
    }
    let byte = (!full | 1 << (32 * VECTORS - 1)).trailing_zeros() as usize;
    8 * byte as u64 + u64::from((!u32::from(bytes.as_flattened()[byte])).trailing_zeros())
}

//! The kernels for one square, which is 64 points of each of 64 rows.
//!
//! `read` ORs together what the rays from other planes block. `take` then goes down the rows, since
//! each P-position blocks points in the rows after it.

use fearless_simd::{prelude::*, u64x4};

use super::sheets::{Sheets, Window};

/// In a square that is its own mirror image, the points of each row that are not visited.
static BELOW_DIAGONAL: [u64; 64] = {
    let (mut rows, mut row) = ([0; 64], 0);
    while row < 64 {
        rows[row] = (1 << row) - 1;
        row += 1;
    }
    rows
};

/// What the straight and the diagonal ray block in a square.
#[derive(Clone, Copy)]
pub(super) struct Blocked {
    pub(super) straight: u64,
    /// Row i of the square meets bits 64 - i and up.
    pub(super) diagonal: u128,
}

/// Fills `unions` with what the `windows` block in each row from `across`. Gives the rows
/// that are wholly blocked, by those or already within the plane.
#[inline(always)]
pub(super) fn read<S: Simd>(
    simd: S,
    sheets: &Sheets,
    windows: &[Window],
    across: usize,
    is_mirrored: bool,
    blocked: Blocked,
    unions: &mut [[u64; 4]; 16],
) -> u64 {
    let load = |quad: &[u64; 4]| u64x4::load_array_ref(simd, quad);
    for (half, unions) in unions.as_chunks_mut::<8>().0.iter_mut().enumerate() {
        let mut union = [u64x4::splat(simd, 0); 8];
        if is_mirrored {
            (0..8).for_each(
                #[inline(always)]
                |quad| union[quad] = load(&BELOW_DIAGONAL.as_chunks().0[8 * half + quad]),
            );
        }
        for window in windows {
            let (low, shift) = (
                sheets.half_square(window.low + across + 32 * half),
                window.shift,
            );
            if shift == 0 {
                (0..8).for_each(
                    #[inline(always)]
                    |quad| union[quad] |= load(&low[quad]),
                );
            } else {
                let high = sheets.half_square(window.high + across + 32 * half);
                (0..8).for_each(
                    #[inline(always)]
                    |quad| {
                        union[quad] |= load(&low[quad]) >> shift | load(&high[quad]) << (64 - shift)
                    },
                );
            }
        }
        (0..8).for_each(
            #[inline(always)]
            |quad| union[quad].store_array(&mut unions[quad]),
        );
    }
    let splat = |word: u64| u64x4::splat(simd, word);
    let first: [u128; 4] = std::array::from_fn(|row| blocked.diagonal << row);
    let (mut high, mut low) = (
        load(&first.map(|bits| (bits >> 64) as u64)),
        load(&first.map(|bits| bits as u64)),
    );
    let mut full = 0;
    for (quad, union) in unions.iter().enumerate() {
        let union = load(union) | high | splat(blocked.straight);
        full |= union.simd_eq(splat(u64::MAX)).to_bitmask() << (4 * quad);
        (high, low) = (high << 4 | low >> 60, low << 4);
    }
    full
}

/// Gives the rows among `open` that have a P-position in the square, whose bit takes the place
/// of the row's union. Which rows do cannot be foreseen, so nothing here branches on it.
#[inline(always)]
pub(super) fn take<const IS_MIRRORED: bool>(
    mut open: u64,
    mut blocked: Blocked,
    (has_straight, has_diagonal): (bool, bool),
    unions: &mut [[u64; 4]; 16],
) -> (u64, Blocked) {
    let [straight, diagonal] =
        [has_straight, has_diagonal].map(|has| 0u64.wrapping_sub(has.into()));
    let (unions, mut taken) = (unions.as_flattened_mut(), 0);
    while open != 0 {
        let row = open.trailing_zeros() as usize % 64;
        open &= open - 1;
        let union = unions[row] | blocked.straight | (blocked.diagonal << row >> 64) as u64;
        let bit = union.wrapping_add(1) & !union;
        blocked.straight |= bit & straight;
        blocked.diagonal |= u128::from(bit & diagonal) << 64 >> row;
        unions[row] = bit;
        if IS_MIRRORED {
            open &= !bit;
        }
        taken |= u64::from(bit != 0) << row;
    }
    (taken, blocked)
}

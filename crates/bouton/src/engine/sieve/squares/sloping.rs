//! The kernel for P-positions, whose lines may slope through the words.
//!
//! Many rows of a square are open here, and few have a P-position. So `read` ORs together what the
//! rays from other planes block in all 64 rows. `take` then goes down those that are left, since each
//! P-position blocks points in the rows after it.

use fearless_simd::{prelude::*, u64x4};

use super::plane::{Plane, Square};
use super::sheets::{Sheets, Window};
use super::strikes::{ShortStep, strike_within};
use crate::math::ones;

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
struct Blocked {
    straight: u64,
    /// Row i of the square meets bits 64 - i and up.
    diagonal: u128,
}

impl Plane<'_, '_> {
    #[inline(always)]
    pub(super) fn settle_sloping<S: Simd>(&mut self, simd: S, windows: &[Window]) {
        let (roles, origin) = (self.roles, self.origin);
        let straight = roles.straight.map(|ray| ray.at(origin));
        let rays = [straight, roles.diagonal.map(|ray| ray.at(origin))];
        // A square reads and marks these lines as whole words.
        debug_assert!((rays.iter().flatten()).all(|address| address.is_multiple_of(64)));
        let mirrored_square =
            (self.axes.follows(self.axes.last())).then_some(origin.along as usize / 64);
        self.scan(
            windows,
            rays,
            mirrored_square,
            #[inline(always)]
            |plane, square| plane.settle_sloping_square(simd, windows, rays, square),
        );
        // Mirrored, the P-position on the straight line at a point is that of the point's row.
        if let Some((square, address)) = mirrored_square.zip(straight)
            && self.pending.has_square(square)
        {
            self.mark_mirror_images();
            self.pending.remove(square, self.sheets.word(address));
        }
    }

    #[inline(always)]
    fn settle_sloping_square<S: Simd>(
        &mut self,
        simd: S,
        windows: &[Window],
        [straight, diagonal]: [Option<u64>; 2],
        square: Square,
    ) {
        let across = square.across;
        let diagonal = diagonal.map(|address| address - across as u64);
        let blocked = Blocked {
            straight: square.straight,
            diagonal: diagonal.map_or(0, |address| {
                u128::from(self.sheets.word(address)) << 64
                    | u128::from(self.sheets.word(address - 64))
            }),
        };
        let struck = self.strikes.as_ref().map(|strikes| strikes.square(across));
        let open = square.open
            & !read(
                simd,
                self.sheets,
                windows,
                square,
                struck,
                blocked,
                self.bits,
            );
        self.work += 4 * windows.len() as u64 + u64::from(open.count_ones());
        if open == 0 {
            return;
        }
        let has_rays = [straight.is_some(), diagonal.is_some()];
        if self.roles.within.len() > usize::from(has_rays[0]) + usize::from(has_rays[1])
            || (across as u64) < self.first_playable_row
            || square.is_mirrored && self.strikes.is_some()
        {
            return self.settle_with_care(Square { open, ..square });
        }
        let steps = self
            .strikes
            .as_ref()
            .map_or(&[][..], |strikes| &strikes.short);
        let (taken, now) = match (square.is_mirrored, steps) {
            (true, _) => take::<true>(open, blocked, has_rays, &[], self.bits),
            (false, []) => take::<false>(open, blocked, has_rays, &[], self.bits),
            (false, steps) => take::<false>(open, blocked, has_rays, steps, self.bits),
        };
        debug_assert!(ones(taken).all(|row| self.own_lines_are(false, self.point(across, row))));
        self.pending.remove(across / 64, taken);
        if let Some(address) = straight {
            self.sheets.add(address, now.straight & !self.outside);
        }
        if let Some(address) = diagonal {
            self.sheets.add(address, (now.diagonal >> 64) as u64);
            self.sheets.add(address - 64, now.diagonal as u64);
        }
        for window in windows {
            self.sheets.note_use(window, across);
        }
        let before = self.found.len();
        for row in ones(taken) {
            let bit = self.bits[row].trailing_zeros();
            self.found.push(self.point(across, row));
            for window in windows {
                (self.sheets).set_within(window, across + row, bit);
            }
        }
        debug_assert!(ones(taken).all(|row| self.own_lines_are(true, self.point(across, row))));
        if let Some(strikes) = &mut self.strikes {
            strikes.add_within(&self.found[before..]);
        }
    }
}

/// Fills `unions` with what the `windows` block in each row from `across`. Gives the rows
/// that are wholly blocked, by those or already within the plane.
#[inline(always)]
fn read<S: Simd>(
    simd: S,
    sheets: &Sheets,
    windows: &[Window],
    Square {
        across,
        is_mirrored,
        ..
    }: Square,
    struck: Option<&[u64; 64]>,
    blocked: Blocked,
    unions: &mut [u64; 64],
) -> u64 {
    let unions = unions.as_chunks_mut::<4>().0;
    let load = |quad: &[u64; 4]| u64x4::load_array_ref(simd, quad);
    for (half, unions) in unions.as_chunks_mut::<8>().0.iter_mut().enumerate() {
        let mut union = [u64x4::splat(simd, 0); 8];
        if is_mirrored {
            (0..8).for_each(
                #[inline(always)]
                |quad| union[quad] = load(&BELOW_DIAGONAL.as_chunks().0[8 * half + quad]),
            );
        }
        if let Some(struck) = struck {
            (0..8).for_each(
                #[inline(always)]
                |quad| union[quad] |= load(&struck.as_chunks().0[8 * half + quad]),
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
/// of the row's union. `steps` are those that can stay within the square. Which rows do cannot be foreseen, so nothing here branches on it.
#[inline(always)]
fn take<const IS_MIRRORED: bool>(
    mut open: u64,
    mut blocked: Blocked,
    has_rays: [bool; 2],
    steps: &[ShortStep],
    unions: &mut [u64; 64],
) -> (u64, Blocked) {
    let [straight, diagonal] = [
        0u64.wrapping_sub(has_rays[0].into()),
        0u64.wrapping_sub(has_rays[1].into()),
    ];
    let mut taken = 0;
    while open != 0 {
        let row = open.trailing_zeros() as usize % 64;
        open &= open - 1;
        let union = unions[row] | blocked.straight | (blocked.diagonal << row >> 64) as u64;
        let bit = union.wrapping_add(1) & !union;
        blocked.straight |= bit & straight;
        blocked.diagonal |= u128::from(bit & diagonal) << 64 >> row;
        unions[row] = bit;
        strike_within(unions, steps, row, bit);
        if IS_MIRRORED {
            open &= !bit;
        }
        taken |= u64::from(bit != 0) << row;
    }
    (taken, blocked)
}

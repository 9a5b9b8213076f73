//! A transposition table that stores whole keys, so it never answers for another position.
//!
//! Threads share it without a lock. An entry is read and written whole, so a race can only lose one.

use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;

use portable_atomic::AtomicU128;

use crate::budget::Budget;
use crate::engine::threads::share_out;

/// The bits that a position may use.
pub(super) const POSITION_BITS: u32 = 112;

const WAYS: usize = 4;
const PIECE_BUCKETS: usize = if cfg!(test) { 1 << 7 } else { 1 << 15 };
const WINS: u128 = 1 << 127;

/// ```text
/// bit 127   126    125..120   119..112   111..0
///     wins  used   token      Nim heap   position
/// ```
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Key(u128);

impl Key {
    #[inline(always)]
    pub(super) fn new(position: u128, token: usize, heap: u8) -> Self {
        debug_assert!(position >> POSITION_BITS == 0 && token < 64);
        Self(
            position | u128::from(1 << 14 | (token as u16) << 8 | u16::from(heap)) << POSITION_BITS,
        )
    }

    #[inline(always)]
    pub(super) fn bucket(self, shift: u32) -> usize {
        let mixed = (self.0 >> 64) as u64 ^ (self.0 as u64).wrapping_mul(0xD6E8_FEB8_6659_FD93);
        ((mixed ^ mixed >> 32).wrapping_mul(0x9E37_79B9_7F4A_7C15) >> shift) as usize
    }
}

#[derive(Default)]
#[repr(align(64))]
struct Bucket([AtomicU128; WAYS]);

/// A large table lies in pieces, so that threads can grow it together and free it as they go.
type Piece = Box<[Bucket]>;

fn empty_piece(buckets: usize) -> Piece {
    std::iter::repeat_with(Bucket::default)
        .take(buckets)
        .collect()
}

/// Starts small, and doubles while the budget allows.
pub(super) struct Table {
    pieces: Arc<[Piece]>,
    shift: u32,
    /// How many more entries may come before it grows.
    pub(super) room: usize,
    most_bytes: usize,
    /// The bytes of the budget that others hold.
    pub(super) beside: u128,
}

impl Table {
    pub(super) fn new(most_bytes: usize) -> Self {
        const FIRST_BITS: u32 = 6;
        Self {
            pieces: [empty_piece(1 << FIRST_BITS)].into(),
            shift: 64 - FIRST_BITS,
            room: 2 << FIRST_BITS,
            most_bytes,
            beside: 0,
        }
    }

    /// The same entries, for another thread. It does not grow, and must be dropped before this does.
    pub(super) fn shared(&self) -> Self {
        Self {
            pieces: self.pieces.clone(),
            room: usize::MAX,
            ..*self
        }
    }

    pub(super) fn bytes(&self) -> usize {
        size_of::<Bucket>() << (64 - self.shift)
    }

    #[inline(always)]
    fn bucket(&self, key: Key) -> &Bucket {
        let place = key.bucket(self.shift);
        &self.pieces[place / PIECE_BUCKETS][place % PIECE_BUCKETS]
    }

    /// Begins to bring the key's place into the cache, if the table is too large to be there.
    #[inline(always)]
    pub(super) fn fetch(&self, key: Key) {
        if self.pieces.len() > 1 {
            self.bucket(key).0[0].load(Relaxed);
        }
    }

    #[inline(always)]
    pub(super) fn get(&self, key: Key) -> Option<bool> {
        let entries = self.bucket(key).0.iter().map(|slot| slot.load(Relaxed));
        entries
            .take_while(|&entry| entry != 0)
            .find(|entry| entry & !WINS == key.0)
            .map(|entry| entry & WINS != 0)
    }

    /// It takes the place of the position with the fewest bits, which is likely the quickest to
    /// find again.
    #[inline(always)]
    pub(super) fn put(&mut self, key: Key, wins: bool, budget: &Budget) {
        debug_assert_ne!(self.get(key), Some(!wins), "a position has one outcome");
        self.room -= 1;
        if self.room == 0 {
            self.grow(1, budget);
        }
        let slots = self.bucket(key).0.iter();
        if let Some(slot) = slots.min_by_key(|slot| slot.load(Relaxed).count_ones()) {
            slot.store(key.0 | if wins { WINS } else { 0 }, Relaxed);
        }
    }

    #[cold]
    pub(super) fn grow(&mut self, threads: usize, budget: &Budget) {
        let (bytes, shift) = (self.bytes(), self.shift - 1);
        self.room = usize::MAX;
        // The rest of the job needs some room too.
        if 2 * bytes > self.most_bytes || budget.admit(self.beside + 4 * bytes as u128).is_err() {
            return;
        }
        let Some(old) = Arc::get_mut(&mut self.pieces) else {
            unreachable!("no other thread has the table while it grows");
        };
        let buckets = 2 * bytes / size_of::<Bucket>();
        let mut grown =
            Vec::from_iter((0..buckets.div_ceil(PIECE_BUCKETS)).map(|_| Piece::default()));
        share_out(
            old.iter_mut().zip(grown.chunks_mut(2)),
            threads,
            |(old, new)| {
                // Copying gigabytes takes seconds.
                if budget.check().is_ok() {
                    spread(&mut std::mem::take(old), new, shift);
                }
            },
        );
        if grown.iter().any(|piece| piece.is_empty()) {
            // The entries are dropped, since the search stops anyway.
            *self = Self::new(0);
        } else {
            (self.pieces, self.shift, self.room) = (grown.into(), shift, buckets);
        }
    }
}

/// Moves the entries of each bucket to the two that take its place.
fn spread(old: &mut [Bucket], new: &mut [Piece], shift: u32) {
    let each = old.len() / new.len();
    for (piece, old) in new.iter_mut().zip(old.chunks_mut(each)) {
        let mut buckets = Vec::with_capacity(2 * each);
        for bucket in old {
            let (mut halves, mut lens) = ([[0; WAYS]; 2], [0; 2]);
            for entry in bucket.0.iter_mut().map(|slot| *slot.get_mut()) {
                let half = Key(entry & !WINS).bucket(shift) % 2;
                halves[half][lens[half] % WAYS] = entry;
                lens[half] += usize::from(entry != 0);
            }
            buckets.extend(halves.map(|half| Bucket(half.map(AtomicU128::new))));
        }
        *piece = buckets.into();
    }
}

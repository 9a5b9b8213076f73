//! One thread's search.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use fearless_simd::Level;
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::board::Board;
use super::code::Code;
use super::set::Set;
use super::table::{Knowledge, LOW_VALUES, Table};
use crate::budget::Budget;
use crate::error::Error;
use crate::math::vectorized;
use crate::rules::Play;

/// A part with at most this many vertices gets its exact value as soon as it is seen.
const SMALL: u32 = 10;
/// From this many on, threads tell each other what they work on.
const SHARED: u32 = 18;
/// And from this many on, every option is looked up in the table before any is searched.
const LARGE: u32 = 27;
/// An option of a higher value than this is too rare to be sought before the lower ones.
const MOST_SOUGHT_FIRST: u32 = 3;
const POSITIONS_PER_CHECK: u32 = 64;
/// The most keys that a thread adds before it counts them.
pub(super) const UNCOUNTED_KEYS: usize = 32;

/// Why a search is left.
pub(super) enum Stop {
    /// The table must grow.
    Full,
    /// The search has had its positions, or another thread has ended the round.
    Paused,
    /// Another thread has answered the question at this depth of the path.
    Overtaken(usize),
    Failed(Box<Error>),
}

type Found<T> = Result<T, Stop>;

/// An option, with what is known of it already taken out.
#[derive(Clone, Copy, Default)]
struct Unsolved<S> {
    /// The largest component that has no value yet; in misère play all that are left.
    largest: S,
    others: S,
    /// The XOR of the values that were taken out.
    xor: u8,
    /// Lower for an option that is tried sooner.
    size: u16,
}

/// What a thread has lately found out about a set, so that its code is not needed again.
#[derive(Clone, Copy, Default)]
struct Recent<S> {
    set: S,
    place: u32,
    knowledge: Knowledge,
}

/// What a thread keeps from one question to the next.
#[derive(Default)]
pub(super) struct Memory<S> {
    recent: Vec<Recent<S>>,
    /// For small components in misère play: the Nim heap that each is, if it is one.
    heaps: FxHashMap<u128, Option<u8>>,
}

impl<S: Set> Memory<S> {
    pub(super) const MAX_BYTES: usize = 2 * Self::MAX_RECENT * size_of::<Recent<S>>();
    const MAX_RECENT: usize = 1 << 15;

    pub(super) fn new(table: &Table) -> Self {
        Self {
            recent: vec![Recent::default(); table.len().min(Self::MAX_RECENT)],
            heaps: FxHashMap::default(),
        }
    }
}

/// What the threads of one round have in common.
#[derive(Clone, Copy)]
pub(super) struct Round<'a, S> {
    pub(super) board: &'a Board<S>,
    pub(super) table: &'a Table,
    pub(super) play: Play,
    pub(super) budget: &'a Budget,
    pub(super) is_over: &'a AtomicBool,
    pub(super) has_threads: bool,
}

pub(super) struct Search<'a, S> {
    round: Round<'a, S>,
    memory: &'a mut Memory<S>,
    level: Level,
    /// The options of all positions on the path.
    options: Vec<Unsolved<S>>,
    /// The place of each shared position on the path, and the value that an option is sought for.
    path: Vec<(usize, u32)>,
    positions: u32,
    checks_left: u64,
    uncounted: usize,
}

impl<'a, S: Set> Search<'a, S> {
    /// It pauses after about this many `positions`.
    pub(super) fn new(round: Round<'a, S>, memory: &'a mut Memory<S>, positions: u64) -> Self {
        Self {
            round,
            memory,
            level: round.budget.level(),
            options: Vec::new(),
            path: Vec::new(),
            positions: 0,
            checks_left: positions / u64::from(POSITIONS_PER_CHECK),
            uncounted: 0,
        }
    }

    /// The value of any set; or `None` once it is known not to be the `wanted` one.
    pub(super) fn solve(&mut self, set: S, wanted: Option<u32>) -> Found<Option<u32>> {
        let live = self.round.board.live(set);
        let found = self.split(live, live).and_then(|whole| match wanted {
            _ if whole.largest == S::EMPTY => Ok(Some(whole.xor.into())),
            Some(value) => {
                Ok((self.option_has(whole, value, false)? == Some(true)).then_some(value))
            }
            None => Ok(Some(
                self.xor_of_others(whole)? ^ self.value(whole.largest)?,
            )),
        });
        self.round.table.is_full_after(self.uncounted);
        self.round
            .budget
            .meter()
            .tick(self.positions.into())
            .map_err(|error| Stop::Failed(error.into()))?;
        found
    }

    #[inline(always)]
    fn recent(&mut self, set: S) -> &mut Recent<S> {
        let bits: u128 = set.into();
        let hash = (bits as u64 ^ ((bits >> 64) as u64).wrapping_mul(0xD6E8_FEB8_6659_FD93))
            .wrapping_mul(0x9E37_79B9_7F4A_7C15);
        let shift = u64::BITS - self.memory.recent.len().trailing_zeros();
        &mut self.memory.recent[(hash >> shift) as usize]
    }

    /// The place of a part in the table.
    fn place(&mut self, set: S) -> Found<usize> {
        let recent = *self.recent(set);
        if recent.set == set {
            return Ok(recent.place as usize);
        }
        let table = self.round.table;
        let code = match self.round.play {
            Play::Normal => self.code(set),
            Play::Misere => self.code_of_sum(set),
        };
        let (place, is_new) = table.place(code.key());
        *self.recent(set) = Recent {
            set,
            place: place as u32,
            knowledge: table.get(place),
        };
        self.uncounted += usize::from(is_new);
        if self.uncounted == UNCOUNTED_KEYS
            && table.is_full_after(std::mem::take(&mut self.uncounted))
        {
            return Err(Stop::Full);
        }
        Ok(place)
    }

    fn code(&self, component: S) -> Code {
        let Round { board, table, .. } = self.round;
        vectorized!(self.level, _ => table.long_codes.of(board, component))
    }

    fn code_of_sum(&mut self, mut set: S) -> Code {
        let mut codes = SmallVec::<[Code; 8]>::new();
        while set != S::EMPTY {
            let component = self.round.board.component(set, set);
            set = set ^ component;
            codes.push(match self.heap(component) {
                Some(size) => Code::of_heap(size),
                None => self.code(component),
            });
        }
        self.round.table.long_codes.of_sum(&mut codes)
    }

    /// The Nim heap that a small component is in misère play. If its options are all heaps, and one
    /// is 0 or 1, it is their mex (Conway). A heap of 1 changes the last bit of another.
    fn heap(&mut self, component: S) -> Option<u8> {
        if component.count() > SMALL {
            return None;
        }
        if let Some(&known) = self.memory.heaps.get(&component.into()) {
            return known;
        }
        let board = self.round.board;
        let seen = moves(board, component).try_fold(0u32, |seen, gone| {
            let (mut left, mut sum) = (board.live(component & !gone), 0);
            while left != S::EMPTY {
                let part = board.component(left, left);
                left = left ^ part;
                sum ^= self.heap(part).filter(|&size| size < 2 || sum < 2)?;
            }
            Some(seen | 1 << sum)
        });
        let size = seen
            .filter(|seen| seen & 3 != 0)
            .map(|seen| seen.trailing_ones() as u8);
        if self.memory.heaps.len() == Memory::<S>::MAX_RECENT / 2 {
            self.memory.heaps.clear();
        }
        self.memory.heaps.insert(component.into(), size);
        size
    }

    /// The value of a part, if it is to be had without a long search.
    #[inline(always)]
    fn quick_value(&mut self, set: S) -> Found<Option<u32>> {
        let recent = *self.recent(set);
        match recent.knowledge.value().filter(|_| recent.set == set) {
            None if set.count() <= SMALL => self.value(set).map(Some),
            known => Ok(known),
        }
    }

    /// The value of a part, if the table or the mirror strategy gives it.
    fn known_value(&mut self, set: S) -> Found<Option<u32>> {
        if self.round.play == Play::Normal && self.round.board.is_mirrored(set) {
            return Ok(Some(0));
        }
        let place = self.place(set)?;
        Ok(self.round.table.get(place).value())
    }

    /// Takes what is known out of a live set, each of whose components holds one of the `seeds`.
    #[inline(always)]
    fn split(&mut self, mut set: S, seeds: S) -> Found<Unsolved<S>> {
        let (board, mut option) = (self.round.board, Unsolved::<S>::default());
        while set != S::EMPTY {
            let part = board.component(set, seeds & set);
            set = set ^ part;
            let part = board.without_spare_leaves(part);
            if self.round.play == Play::Misere {
                match self.heap(part) {
                    Some(size @ (0 | 1)) => option.xor ^= size,
                    _ => option.largest = option.largest | part,
                }
            } else if let Some(value) = self.quick_value(part)? {
                option.xor ^= value as u8;
            } else if part.count() > option.largest.count() {
                (option.largest, option.others) = (part, option.others | option.largest);
            } else {
                option.others = option.others | part;
            }
        }
        if self.round.play == Play::Misere {
            let value = match option.largest == S::EMPTY {
                true => Some(1),
                false => self.quick_value(option.largest)?,
            };
            if let Some(value) = value {
                (option.largest, option.xor) = (S::EMPTY, option.xor ^ value as u8);
            }
        }
        Ok(option)
    }

    /// Adds the options that have no value yet to the list, and gives the set of the others'
    /// values. It stops at the first that is `asked` for.
    #[inline(always)]
    fn list(&mut self, set: S, asked: u32) -> Found<u128> {
        let (board, mut values) = (self.round.board, 0u128);
        let is_large = set.count() >= LARGE;
        for gone in moves(board, set) {
            let left = board.live(set & !gone);
            let seeds = if self.round.play == Play::Normal {
                board.around(gone) & left
            } else {
                left
            };
            let mut option = self.split(left, seeds)?;
            if is_large
                && option.largest != S::EMPTY
                && option.others == S::EMPTY
                && let Some(value) = self.known_value(option.largest)?
            {
                (option.largest, option.xor) = (S::EMPTY, option.xor ^ value as u8);
            }
            if option.largest == S::EMPTY {
                values |= 1 << (option.xor % 128);
                if u32::from(option.xor) == asked {
                    break;
                }
                continue;
            }
            let part = option.largest;
            let leaves = (part & !board.twice_around(part)).count();
            option.size = (2 * (part.count() + board.edges_within(part)) - leaves) as u16;
            self.options.push(option);
        }
        Ok(values)
    }

    fn value(&mut self, set: S) -> Found<u32> {
        let place = self.place(set)?;
        for value in 0.. {
            let knowledge = self.round.table.get(place);
            if let Some(value) = knowledge.value() {
                *self.recent(set) = Recent {
                    set,
                    place: place as u32,
                    knowledge,
                };
                return Ok(value);
            }
            if knowledge.has(value).is_none() {
                self.search(set, place, value)?;
            }
        }
        unreachable!("a high question is answered with the exact value")
    }

    fn xor_of_others(&mut self, option: Unsolved<S>) -> Found<u32> {
        let (mut others, mut xor) = (option.others, option.xor.into());
        while others != S::EMPTY {
            let part = self.round.board.component(others, others);
            others = others ^ part;
            xor ^= self.value(part)?;
        }
        Ok(xor)
    }

    /// `None` if it `may_wait`, and another thread is at work on it.
    fn option_has(
        &mut self,
        option: Unsolved<S>,
        value: u32,
        may_wait: bool,
    ) -> Found<Option<bool>> {
        let (asked, set) = (value ^ self.xor_of_others(option)?, option.largest);
        let place = self.place(set)?;
        let knowledge = self.round.table.get(place);
        if knowledge.has(asked).is_some() || may_wait && knowledge.is_busy() {
            return Ok(knowledge.has(asked));
        }
        self.search(set, place, asked)?;
        let knowledge = self.round.table.get(place);
        debug_assert!(knowledge.has(asked).is_some(), "the question is answered");
        *self.recent(set) = Recent {
            set,
            place: place as u32,
            knowledge,
        };
        Ok(knowledge.has(asked))
    }

    /// Notes in the table whether the part has the `asked` value.
    fn search(&mut self, set: S, place: usize, asked: u32) -> Found<()> {
        self.positions += 1;
        if self.positions == POSITIONS_PER_CHECK {
            self.check()?;
        }
        let (table, first) = (self.round.table, self.options.len());
        let is_shared = self.round.has_threads && set.count() >= SHARED;
        if is_shared {
            table.set_busy(place, true);
        }
        let result = self.decide(set, place, asked, is_shared);
        if is_shared {
            table.set_busy(place, false);
        }
        self.options.truncate(first);
        result
    }

    fn decide(&mut self, set: S, place: usize, asked: u32, is_shared: bool) -> Found<()> {
        let (table, first) = (self.round.table, self.options.len());
        let last = if asked < LOW_VALUES { asked } else { u32::MAX };
        let mut present = vectorized!(self.level, _ => self.list(set, last))?;
        if present != 0 {
            table.learn(place, Knowledge::none_of(present));
        }
        if table.get(place).has(asked).is_some() {
            return Ok(());
        }
        let options = first..self.options.len();
        self.options[first..].sort_by_key(|option| option.size);
        // A low value is mostly ruled out at once, and then the lower ones are not needed.
        let (goes_first, mut is_absent) = ((1..=MOST_SOUGHT_FIRST).contains(&asked), false);
        for sought in goes_first.then_some(asked).into_iter().chain(0..) {
            let knowledge = table.get(place);
            if knowledge.has(asked).is_some() {
                break;
            }
            if present >> sought & 1 == 1 || knowledge.has(sought).is_some() {
                continue;
            }
            if !(is_absent && sought == asked)
                && self.seek(options.clone(), place, sought, is_shared)?
            {
                present |= 1 << sought;
                table.learn(place, Knowledge::none_of(present));
            } else if goes_first && sought == asked && !is_absent {
                is_absent = true;
            } else {
                table.learn(place, Knowledge::exact(sought));
            }
        }
        Ok(())
    }

    /// Whether one of the options has this value, or another thread has settled the matter.
    fn seek(
        &mut self,
        options: std::ops::Range<usize>,
        place: usize,
        value: u32,
        is_shared: bool,
    ) -> Found<bool> {
        let depth = self.path.len();
        self.path.extend(is_shared.then_some((place, value)));
        let mut try_all = || {
            let mut waiting = SmallVec::<[usize; 4]>::new();
            for option in options.clone() {
                match self.option_has(self.options[option], value, is_shared)? {
                    Some(true) => return Ok(true),
                    Some(false) => {}
                    None => waiting.push(option),
                }
            }
            for option in waiting {
                if self.option_has(self.options[option], value, false)? == Some(true) {
                    return Ok(true);
                }
            }
            Ok(false)
        };
        let found = try_all();
        self.path.truncate(depth);
        match found {
            // If the value is known, this one is ruled out or is it; either way the table says so.
            Err(Stop::Overtaken(at)) if is_shared && at == depth => Ok(true),
            other => other,
        }
    }

    fn check(&mut self) -> Found<()> {
        let Round {
            table,
            budget,
            is_over,
            ..
        } = self.round;
        let failed = |error: Error| Stop::Failed(error.into());
        budget
            .meter()
            .tick(std::mem::take(&mut self.positions).into())
            .map_err(failed)?;
        self.checks_left = self.checks_left.checked_sub(1).ok_or(Stop::Paused)?;
        if self.checks_left.is_multiple_of(16) {
            budget
                .check()
                .and_then(|()| budget.admit(table.bytes()))
                .map_err(failed)?;
        }
        if is_over.load(Relaxed) {
            return Err(Stop::Paused);
        }
        let is_settled = |&(place, value): &(usize, u32)| table.get(place).has(value).is_some();
        (self.path.iter().position(is_settled)).map_or(Ok(()), |depth| Err(Stop::Overtaken(depth)))
    }
}

/// The vertices that each move deletes.
#[inline(always)]
fn moves<S: Set>(board: &Board<S>, set: S) -> impl Iterator<Item = S> {
    let (mut later, mut vertex, mut partners) = (set, 0, S::EMPTY);
    std::iter::from_fn(
        #[inline(always)]
        move || {
            while partners == S::EMPTY {
                vertex = later.members().next()?;
                later = later.without_first();
                if !board.is_arc {
                    return Some(S::only(vertex) | board.neighbours[vertex] & set);
                }
                partners = board.neighbours[vertex] & later;
            }
            let partner = partners ^ partners.without_first();
            partners = partners ^ partner;
            Some(S::only(vertex) | partner)
        },
    )
}

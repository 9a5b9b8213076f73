//! Steps, the moves of one fixed length.
//!
//! A step rules out one point, not a line. So each P-position strikes out the points that have a
//! step to it, and the strikes wait in a list for their plane. While a plane is being settled, its
//! strikes lie in a column of one word for each row, which a square reads like one more ray.

use std::hint::select_unpredictable;

use smallvec::SmallVec;

use super::super::axes::Axes;
use super::super::band::{Point, TILE};

/// The kinds of steps: those that stay within a plane, and those that leave it.
const WITHIN: usize = 0;
const LEAVING: usize = 1;

/// The strikes that fall within one swath.
pub(super) struct Strikes<'a> {
    axes: &'a Axes,
    swath: u64,
    outer: Vec<u64>,
    shifts: [Vec<Shift<'a>>; 2],
    pub(super) short: Vec<ShortStep>,
    lists: Lists,
}

/// A step that can stay within a square: the rows that it goes down, and the points along.
pub(super) type ShortStep = (usize, u32);

/// Strikes out what has a step to the point `bit` of `row`, within the `words` of its square.
#[inline(always)]
pub(super) fn strike_within(words: &mut [u64; 64], steps: &[ShortStep], row: usize, bit: u64) {
    for &(rows, along) in steps {
        if let Some(word) = words.get_mut(row + rows) {
            *word |= bit << along;
        }
    }
}

/// A step within the current band.
struct Shift<'a> {
    step: &'a [u64],
    tail: Point,
    /// The number of plane 0, once the step has moved the outer coordinates.
    first_plane: u64,
    /// From a plane below this, the step leads to a point whose mirror image is the one visited.
    least_plane: u64,
}

/// A row times 64, plus a point of the swath.
type Strike = u64;

struct Lists {
    /// A ring over the numbers of the planes. Each list has the number of its plane.
    ring: Vec<(u64, Vec<Strike>)>,
    current: Option<u64>,
    column: Vec<u64>,
}

impl<'a> Strikes<'a> {
    /// How far a step can move a visited point on this axis.
    pub(super) fn reach(axes: &Axes, axis: usize) -> u64 {
        let entries = (axes.steps.iter()).flat_map(|step| &step[axes.classes[axis].clone()]);
        entries.copied().max().unwrap_or(0)
    }

    /// Strikes are made from a band's first plane to a step beyond its last.
    fn ring_length(axes: &Axes) -> u128 {
        let number = |size: &dyn Fn(usize) -> u64| {
            (0..axes.last() - 1).fold(0, |number: u128, axis| {
                (number.saturating_mul(u128::from(axes.bounds[axis]) + 1))
                    .saturating_add(size(axis).into())
            })
        };
        let ahead = number(&|axis| Self::reach(axes, axis)).saturating_add(TILE.into());
        let length = ahead.min(number(&|axis| axes.bounds[axis])).min(1 << 64) + 1;
        length.next_power_of_two()
    }

    /// Steps and squares reach past the last row, and a spare row comes after them.
    fn column_length(axes: &Axes) -> u128 {
        let across = axes.last() - 1;
        u128::from(axes.bounds[across]) + u128::from(Self::reach(axes, across)) + 65
    }

    pub(super) fn footprint(axes: &Axes) -> u128 {
        if axes.steps.is_empty() {
            return 0;
        }
        let rows = u128::from(axes.bounds[axes.last() - 1]) + 1;
        let list = 32 + 16 * rows.min(64) * axes.steps.len() as u128;
        Self::ring_length(axes) * list + 8 * Self::column_length(axes)
    }

    pub(super) fn new(axes: &'a Axes) -> Self {
        let short = axes.steps.iter().filter_map(|step| {
            let (outer, &[rows, along]) = step.split_last_chunk()?;
            (outer.iter().all(|&entry| entry == 0) && (1..64).contains(&rows) && along < 64)
                .then_some((rows as usize, along as u32))
        });
        Self {
            axes,
            swath: 0,
            outer: Vec::new(),
            shifts: Default::default(),
            short: short.collect(),
            lists: Lists {
                ring: vec![(0, Vec::new()); Self::ring_length(axes) as usize],
                current: None,
                column: vec![0; Self::column_length(axes) as usize],
            },
        }
    }

    /// The planes of all swaths are numbered in the order of their visits. `point` has the
    /// coordinates up to the plane's.
    fn number(&self, point: impl Iterator<Item = u64>) -> Option<u64> {
        (point.zip(&self.axes.bounds)).try_fold(self.swath, |number, (size, &bound)| {
            (size <= bound).then(|| number * (bound + 1) + size)
        })
    }

    pub(super) fn begin_band(&mut self, outer: &[u64], swath: u64) {
        let axes = self.axes;
        outer.clone_into(&mut self.outer);
        self.swath = swath;
        self.shifts.iter_mut().for_each(Vec::clear);
        for step in &axes.steps {
            let moved = |axis: usize| outer[axis] + step[axis];
            let is_sorted =
                (1..outer.len()).all(|axis| axes.least(axis, moved(axis - 1)) <= moved(axis));
            let first_plane = self.number((0..outer.len()).map(moved).chain([0]));
            let before = outer.len().checked_sub(1).map_or(0, moved);
            let leaves = step[..=outer.len()].iter().any(|&entry| entry > 0);
            self.shifts[if leaves { LEAVING } else { WITHIN }].push(Shift {
                step,
                tail: Point::tail_of(step),
                first_plane: first_plane.unwrap_or(0),
                least_plane: match first_plane {
                    Some(_) if is_sorted => axes.least(outer.len(), before),
                    _ => u64::MAX,
                },
            });
        }
    }

    /// Strikes out what has a step to these P-positions of earlier swaths.
    pub(super) fn add_earlier(&mut self, found: &[Point]) {
        for plane in found.chunk_by(|one, next| one.plane == next.plane) {
            self.add(plane, WITHIN);
            self.add(plane, LEAVING);
        }
    }

    /// The same for P-positions of the current plane, as far as the plane itself is concerned.
    #[inline(always)]
    pub(super) fn add_within(&mut self, found: &[Point]) {
        if !self.shifts[WITHIN].is_empty() {
            self.add(found, WITHIN);
        }
    }

    /// The points are of one plane.
    fn add(&mut self, found: &[Point], kind: usize) {
        let Some(first) = found.first() else { return };
        let (axes, last, swath) = (self.axes, self.axes.last(), self.swath);
        // Steps leave the visited points only from near a mirror. This point is as near to each as any.
        let (across, gap) = (found.iter()).fold((u64::MAX, u64::MAX), |(across, gap), point| {
            (
                across.min(point.across),
                gap.min(point.along.saturating_sub(point.across)),
            )
        });
        let nearest = Point {
            across,
            along: across + gap,
            ..*first
        };
        for shift in &self.shifts[kind] {
            let stays_visited = |from: Point| {
                let to = from + shift.tail;
                (shift.least_plane..=axes.bounds[last - 2]).contains(&to.plane)
                    && axes.least(last - 1, to.plane) <= to.across
                    && axes.least(last, to.across) <= to.along
            };
            let plane = shift.first_plane + first.plane + shift.tail.plane;
            if stays_visited(nearest) {
                self.lists.add(plane, swath, found, shift.tail);
                continue;
            }
            for &from in found {
                if stays_visited(from) {
                    self.lists.add(plane, swath, &[from], shift.tail);
                } else if let (Some(plane), to) = self.mirrored(from, shift.step) {
                    self.lists.add(plane, swath, &[to], Point::default());
                }
            }
        }
    }

    /// The visited mirror image of the point that has this step to `from`, with its plane's number.
    #[cold]
    fn mirrored(&self, from: Point, step: &[u64]) -> (Option<u64>, Point) {
        let tail = [from.plane, from.across, from.along];
        let sizes = self.outer.iter().chain(&tail).zip(step);
        let mut to: SmallVec<[u64; 8]> = sizes.map(|(size, entry)| size + entry).collect();
        for (axis, class) in self.axes.classes.iter().enumerate() {
            if class.start == axis {
                to[class.clone()].sort_unstable();
            }
        }
        let number = self.number(to[..to.len() - 2].iter().copied());
        (number, Point::tail_of(&to))
    }

    pub(super) fn begin_plane(&mut self, plane: u64) {
        let number = self.number(self.outer.iter().copied().chain([plane]));
        let lists = &mut self.lists;
        lists.current = number;
        lists.each_current(|word, bit| *word |= 1 << bit);
    }

    /// Takes all the P-positions of the plane.
    pub(super) fn end_plane(&mut self, found: &[Point]) {
        self.add(found, LEAVING);
        self.lists.each_current(|word, _| *word = 0);
        self.lists.current = None;
    }

    /// What is struck out in the 64 rows from `across`.
    #[inline(always)]
    pub(super) fn square(&self, across: usize) -> &[u64; 64] {
        &self.lists.column[across..][..64].as_chunks().0[0]
    }

    /// The same for [`strike_within`]. Its points must still be [added](Self::add_within).
    #[inline(always)]
    pub(super) fn square_mut(&mut self, across: usize) -> (&mut [u64; 64], &[ShortStep]) {
        let words = &mut self.lists.column[across..][..64];
        (&mut words.as_chunks_mut().0[0], &self.short)
    }
}

impl Lists {
    /// Strikes out the points that lie `step` after these, if they are in the swath.
    #[inline(always)]
    fn add(&mut self, plane: u64, swath: u64, found: &[Point], step: Point) {
        let place = plane as usize & (self.ring.len() - 1);
        let (number, list) = &mut self.ring[place];
        if *number != plane {
            debug_assert!(
                *number < plane && (list.is_empty() || Some(*number) != self.current),
                "the ring is too short"
            );
            *number = plane;
            list.clear();
        }
        let before = list.len();
        // What is outside falls on a spare row, since a branch could not be foreseen.
        let spare = 64 * (self.column.len() as u64 - 1);
        list.extend(found.iter().map(move |from| {
            let along = (from.along + step.along).wrapping_sub(64 * swath);
            let strike = (64 * (from.across + step.across)).wrapping_add(along);
            select_unpredictable(along < 64, strike, spare)
        }));
        if self.current == Some(plane) {
            for &strike in &list[before..] {
                self.column[strike as usize / 64] |= 1 << (strike % 64);
            }
        }
    }

    #[inline(always)]
    fn each_current(&mut self, visit: impl Fn(&mut u64, u64)) {
        let Some(plane) = self.current else { return };
        let (number, list) = &self.ring[plane as usize & (self.ring.len() - 1)];
        debug_assert!(*number <= plane, "the ring is too short");
        for &strike in if *number == plane { &list[..] } else { &[] } {
            visit(&mut self.column[strike as usize / 64], strike % 64);
        }
    }
}

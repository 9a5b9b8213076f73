//! Lays a job's piles, and the Grundy value if it is needed, along the sieve's axes.

use std::ops::Range;

use super::job::{Goal, Job, Order};
use super::symmetry::Symmetry;
use crate::budget::Budget;
use crate::error::Result;
use crate::rules::Play;
use crate::technique::Technique;

/// With more piles than this even one bit for each line is out of reach.
const MAX_PILES: usize = 48;

/// A job in the sieve's own coordinates. There are at least three axes, and the last runs along
/// the bits of a row.
pub(super) struct Axes {
    pub(super) piles: usize,
    /// For each axis its pile; `piles` for the value, and `piles + 1` for padding.
    pub(super) slots: Vec<usize>,
    pub(super) bounds: Vec<u64>,
    /// For each axis, the axes of its class. Only points that rise along each class are visited.
    pub(super) classes: Vec<Range<usize>>,
    pub(super) symmetry: Symmetry,
    pub(super) max_sum: u64,
    pub(super) rays: Vec<Vec<u64>>,
    pub(super) steps: Vec<Vec<u64>>,
    /// In misère play, the game's own moves, those that spare the last axis first.
    pub(super) misere_moves: Option<Vec<Vec<u64>>>,
    /// Whether the last axis has a unit ray, so that a row holds at most one P-position.
    pub(super) one_per_row: bool,
    pub(super) ordered: bool,
    pub(super) goal: Goal,
}

impl Axes {
    pub(super) fn arrange(job: &Job, budget: &Budget) -> Result<Self> {
        let piles = job.moves.piles;
        if piles > MAX_PILES {
            budget.admit(2u128.saturating_pow(piles as u32).max(1 << 64))?;
        }
        let greatest = greatest_value(job);
        let longest = job.bounds.iter().copied().max().unwrap_or(0);
        let top_value = match job.goal {
            Goal::Value(value) => value.min(greatest),
            Goal::AllValues | Goal::Corner => greatest,
        };
        // A few values are cheapest as a short axis before the last pile, which skips most of the
        // box; many values are cheapest along the bits.
        let value_along_bits = !matches!(job.goal, Goal::Value(_))
            || top_value > 0 && (top_value >= 256 || (top_value + 1).pow(2) > longest);
        let value_before_last = top_value > 0 && !value_along_bits;
        let mut symmetry = symmetry(job, budget);
        put_best_pile_last(job, &mut symmetry);
        if !value_along_bits {
            set_last_pile_apart(job, &mut symmetry, value_before_last);
        }

        let mut groups = symmetry.classes.clone();
        if value_along_bits || value_before_last {
            groups.insert(groups.len() - usize::from(value_before_last), vec![piles]);
        }
        while groups.iter().map(Vec::len).sum::<usize>() < 3 {
            groups.insert(0, vec![piles + 1]);
        }
        let mut classes = Vec::new();
        for group in &groups {
            let class = classes.len()..classes.len() + group.len();
            classes.extend(group.iter().map(|_| class.clone()));
        }
        let slots = groups.concat();
        let spread = |vector: &[u64], value: u64| -> Vec<u64> {
            let entry = |&slot: &usize| {
                vector
                    .get(slot)
                    .copied()
                    .unwrap_or(if slot == piles { value } else { 0 })
            };
            slots.iter().map(entry).collect()
        };
        let bounds = spread(job.bounds, top_value);
        debug_assert!(
            classes
                .iter()
                .all(|class| bounds[class.clone()].is_sorted())
        );
        let fitting = |vectors: &[Vec<u64>]| -> Vec<Vec<u64>> {
            let fits = |vector: &Vec<u64>| {
                vector
                    .iter()
                    .zip(&classes)
                    .all(|(&entry, class)| entry <= bounds[class.end - 1])
            };
            vectors
                .iter()
                .map(|vector| spread(vector, 0))
                .filter(fits)
                .collect()
        };
        let (mut rays, mut steps) = (fitting(&job.moves.rays), fitting(&job.moves.steps));
        let last = slots.len() - 1;
        let misere_moves = (job.play == Play::Misere).then(|| {
            let mut moves = [&rays[..], &steps[..]].concat();
            moves.sort_by_key(|vector| (vector[last], vector.iter().sum::<u64>()));
            moves
        });
        if value_along_bits {
            rays.push(spread(&vec![0; piles], 1));
        } else {
            // As a ray, the value would need a bit for every position of the box.
            steps.extend((1..=top_value).map(|drop| spread(&vec![0; piles], drop)));
        }
        Ok(Self {
            piles,
            one_per_row: rays.iter().any(|ray| is_unit(ray, last)),
            ordered: matches!(job.order, Order::Lexicographic { .. }),
            max_sum: job.max_sum,
            goal: job.goal,
            slots,
            bounds,
            classes,
            symmetry,
            rays,
            steps,
            misere_moves,
        })
    }

    /// A ray with few multiples in a long box has nearly as many lines as the box has points. This
    /// makes steps of such rays.
    pub(super) fn spell_out_short_rays(&mut self) {
        let volume = self.bounds.iter().fold(1, |volume: u64, &bound| {
            volume.saturating_mul(bound.saturating_add(1))
        });
        for ray in std::mem::take(&mut self.rays) {
            let room = (0..ray.len()).filter_map(|axis| self.reach(axis).checked_div(ray[axis]));
            let multiples = room.min().unwrap_or(0);
            let is_short = multiples <= 256
                && volume >> 16 > multiples.pow(2) * (multiples + 1)
                && ray[..self.last()].iter().any(|&entry| entry > 0);
            let multiple = |times: u64| ray.iter().map(|entry| entry * times).collect();
            match is_short {
                true => self.steps.extend((1..=multiples).map(multiple)),
                false => self.rays.push(ray),
            }
        }
    }

    /// Whether a ray takes from the axis before the last alone.
    pub(super) fn has_straight_ray(&self) -> bool {
        self.rays.iter().any(|ray| is_unit(ray, self.last() - 1))
    }

    /// The axis along the bits.
    pub(super) fn last(&self) -> usize {
        self.slots.len() - 1
    }

    /// Whether a visited point is at least as large on this axis as on the one before.
    pub(super) fn follows(&self, axis: usize) -> bool {
        self.classes[axis].start < axis
    }

    /// Where visited points begin on this axis, if they are at `before` on the one before.
    #[inline(always)]
    pub(super) fn least(&self, axis: usize, before: u64) -> u64 {
        if self.follows(axis) { before } else { 0 }
    }

    /// The largest coordinate that the mirror image of a visited point has on this axis.
    pub(super) fn reach(&self, axis: usize) -> u64 {
        self.bounds[self.classes[axis].end - 1]
    }

    /// No fewer than the ways in which visited points differ on the axes before `end`.
    pub(super) fn most_points(&self, end: usize) -> u128 {
        (0..end).fold(1, |rows: u128, axis| {
            // k rising coordinates up to n can be chosen in C(n + k, k) ways.
            let class = &self.classes[axis];
            let (n, k) = (self.bounds[class.end.min(end) - 1], axis - class.start + 1);
            rows.checked_mul(u128::from(n) + k as u128)
                .map_or(u128::MAX, |rows| rows / k as u128)
        })
    }

    pub(super) fn is_pile(&self, axis: usize) -> bool {
        self.slots[axis] < self.piles
    }

    /// The first axis that is not padding.
    pub(super) fn first(&self) -> usize {
        self.slots
            .iter()
            .take_while(|&&slot| slot > self.piles)
            .count()
    }

    /// In misère play, how many points at the start of this row are won because the game is over.
    /// Beside a Nim heap, that is so only while the heap is empty.
    pub(super) fn ended(&self, moves: &[Vec<u64>], row: &[u64]) -> u64 {
        let last = self.last();
        if self.slots[last - 1] == self.piles && row[last - 1] > 0 {
            return 0;
        }
        let playable = moves.iter().find(|vector| {
            vector[..last]
                .iter()
                .zip(row)
                .all(|(entry, size)| entry <= size)
        });
        playable.map_or(
            if self.is_pile(last) {
                self.bounds[last] + 1
            } else {
                1
            },
            |vector| vector[last],
        )
    }
}

pub(super) fn is_unit(vector: &[u64], axis: usize) -> bool {
    vector
        .iter()
        .enumerate()
        .all(|(i, &entry)| entry == u64::from(i == axis))
}

/// No value exceeds the number of options, or 1 at the end of a misère game. Rows of this length
/// therefore cannot overflow.
fn greatest_value(job: &Job) -> u64 {
    let multiples = |ray: &Vec<u64>| {
        ray.iter()
            .zip(job.bounds)
            .filter_map(|(&entry, bound)| bound.checked_div(entry))
            .min()
    };
    let options = job
        .moves
        .rays
        .iter()
        .filter_map(multiples)
        .fold(job.moves.steps.len() as u64, u64::saturating_add);
    options.clamp(1, i64::MAX as u64)
}

fn symmetry(job: &Job, budget: &Budget) -> Symmetry {
    match job.order {
        _ if !budget.allows(Technique::Symmetry) => Symmetry::none(job.moves.piles),
        Order::Any => Symmetry::of(job.moves, job.bounds, None),
        Order::Along(pile) => Symmetry::of(job.moves, job.bounds, Some(pile)),
        Order::Lexicographic { sorted } => Some(Symmetry::of(job.moves, job.bounds, None))
            .filter(|symmetry| sorted && symmetry.sorts_all())
            .unwrap_or_else(|| Symmetry::none(job.moves.piles)),
    }
}

fn has_unit_ray(job: &Job, pile: usize) -> bool {
    job.moves.rays.iter().any(|ray| is_unit(ray, pile))
}

/// Puts last the class whose last pile is best to go along.
fn put_best_pile_last(job: &Job, symmetry: &mut Symmetry) {
    if !matches!(job.order, Order::Lexicographic { .. }) {
        symmetry.classes.sort_by_key(|class| {
            let pile = class[class.len() - 1];
            let length = job.bounds[pile].checked_ilog2();
            (
                job.order == Order::Along(pile),
                has_unit_ray(job, pile) && length.is_some(),
                length,
                class.len(),
            )
        });
    }
}

/// Mirror images can stand in for the start of a row only if they end the search of that row.
fn set_last_pile_apart(job: &Job, symmetry: &mut Symmetry, always: bool) {
    let classes = &mut symmetry.classes;
    if let Some(class) = classes.last_mut().filter(|class| class.len() > 1)
        && (always || !has_unit_ray(job, class[0]))
    {
        let last = class.split_off(class.len() - 1);
        classes.push(last);
    }
}

//! Steps, the moves that have one fixed length, in the search for the corner's value.
//!
//! A step rules out a value at one position, not along a line. So each recent row keeps a list of
//! the positions that took a value of this slab, of which there are at most 64. Before a row is
//! settled, the values that its steps reach are copied from those lists to spare lines, one for
//! each of its positions. The slab reads these as the lines of one more ray, and they are emptied
//! after the row.

use super::super::address::Address;
use super::super::axes::Axes;
use super::super::lines::Lines;
use super::slab::{Slab, Taken};

/// With fewer steps than a slab has values, no spare line is ever marked as full.
pub(super) const MOST_STEPS: usize = 60;

pub(super) struct Steps<'a> {
    /// Each step that leaves its row, with how many rows it goes back.
    steps: Vec<(&'a [u64], usize)>,
    recent: Vec<Vec<Taken>>,
    row: usize,
    first_spare: usize,
    limit: usize,
    blocked: Vec<usize>,
}

impl<'a> Steps<'a> {
    /// Adds the spare lines as those of one more ray.
    pub(super) fn add_spare(axes: &Axes, lines: &mut Lines) {
        let mut weights = vec![0; axes.last()];
        weights.push(1);
        let start = lines.bits;
        lines.bits += u128::from(axes.bounds[axes.last()]) + 1;
        lines.reads.push(Address {
            constant: start as u64,
            weights,
            quotient: None,
            table: [start, lines.bits],
        });
    }

    /// The rows that a step goes back. No symmetry may leave any out.
    fn rows_back(axes: &Axes, step: &[u64]) -> u128 {
        let sides = axes.bounds.iter().zip(&step[..axes.last()]);
        sides.fold(0, |rows, (&bound, &entry)| {
            rows.saturating_mul(u128::from(bound) + 1)
                .saturating_add(entry.into())
        })
    }

    fn depth(axes: &Axes) -> u128 {
        let backs = axes.steps.iter().map(|step| Self::rows_back(axes, step));
        backs.max().unwrap_or(0).saturating_add(1)
    }

    pub(super) fn footprint(axes: &Axes) -> u128 {
        Self::depth(axes).saturating_mul(size_of::<(Vec<Taken>, [Taken; 64])>() as u128)
    }

    pub(super) fn new(axes: &'a Axes, lines: &Lines) -> Self {
        let limit = axes.bounds[axes.last()] as usize;
        let steps = axes
            .steps
            .iter()
            .map(|step| (&step[..], Self::rows_back(axes, step) as usize));
        Self {
            steps: steps.filter(|&(_, back)| back > 0).collect(),
            recent: vec![Vec::new(); Self::depth(axes) as usize],
            row: 0,
            first_spare: lines.bits as usize - limit - 1,
            limit,
            blocked: Vec::new(),
        }
    }

    /// Call this before the slab settles the row that starts at `point`.
    #[inline(always)]
    pub(super) fn begin_row(&mut self, point: &[u64], slab: &mut Slab) {
        let (last, depth) = (point.len() - 1, self.recent.len());
        for &(step, back) in &self.steps {
            if step[..last]
                .iter()
                .zip(point)
                .any(|(entry, size)| entry > size)
            {
                continue;
            }
            for taken in &self.recent[(self.row + depth - back) % depth] {
                let along = taken.along + step[last] as usize;
                if along <= self.limit {
                    *slab.line(self.first_spare + along) |= taken.value;
                    debug_assert_ne!(*slab.line(self.first_spare + along), u64::MAX);
                    self.blocked.push(along);
                }
            }
        }
        let mut list = std::mem::take(&mut self.recent[self.row]);
        list.clear();
        slab.list = Some(list);
    }

    #[inline(always)]
    pub(super) fn end_row(&mut self, slab: &mut Slab) {
        let list = slab.list.take().unwrap_or_default();
        for along in self
            .blocked
            .drain(..)
            .chain(list.iter().map(|taken| taken.along))
        {
            *slab.line(self.first_spare + along) = 0;
        }
        self.recent[self.row] = list;
        self.row = (self.row + 1) % self.recent.len();
    }
}

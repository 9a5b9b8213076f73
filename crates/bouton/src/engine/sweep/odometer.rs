//! The odometer: which weights it counts through, in which order, and how symmetries move them.

use std::ops::Range;

use super::job::Job;
use super::symmetry::Symmetry;

/// An edge outside the matching, or the Nim heap.
pub(super) struct Wheel {
    pub(super) edge: Option<usize>,
    pub(super) top: u64,
    /// Lowering the wheel moves the token from the first vertex of a pair to the second.
    pub(super) moves: Vec<[usize; 2]>,
}

pub(super) struct Odometer {
    /// Fastest first.
    pub(super) wheels: Vec<Wheel>,
    /// A task turns the first this many wheels; the outer ones tell the tasks apart.
    pub(super) inner: usize,
    /// The number of blocks between two turns of each wheel, and lastly in all.
    pub(super) strides: Vec<u128>,
    /// The identity comes first.
    pub(super) group: Vec<Symmetry>,
    /// The image of each wheel under each member of the group.
    pub(super) images: Vec<Vec<usize>>,
    /// The outer wheels that are images of each other.
    pub(super) orbits: Vec<Range<usize>>,
}

impl Odometer {
    /// The wheels are `edges` and the heap. A task has at least `task_blocks`, or else all blocks.
    pub(super) fn new(job: &Job, edges: &[usize], group: Vec<Symmetry>, task_blocks: u128) -> Self {
        let (mut wheels, mut strides, mut orbits) = (Vec::new(), vec![1u128], Vec::new());
        for orbit in arrange(job, edges, &group) {
            // The image of a task must be a task, so an orbit is all inner or all outer.
            if strides[wheels.len()] >= task_blocks {
                orbits.push(wheels.len()..wheels.len() + orbit.len());
            }
            for wheel in orbit.into_iter().map(|edge| Wheel::new(job, edge)) {
                strides.push(strides[wheels.len()].saturating_mul(u128::from(wheel.top) + 1));
                wheels.push(wheel);
            }
        }
        let mut places = vec![0; job.ends.len()];
        for (place, wheel) in wheels.iter().enumerate() {
            wheel.edge.inspect(|&edge| places[edge] = place);
        }
        let images = group.iter().map(|symmetry| {
            let image = |edge: usize| places[symmetry.edges[edge]];
            let wheels = wheels.iter().enumerate();
            Vec::from_iter(wheels.map(|(place, wheel)| wheel.edge.map_or(place, image)))
        });
        Self {
            inner: orbits.first().map_or(wheels.len(), |orbit| orbit.start),
            images: images.collect(),
            wheels,
            strides,
            group,
            orbits,
        }
    }

    pub(super) fn outer(&self) -> Range<usize> {
        self.inner..self.wheels.len()
    }

    pub(super) fn task_blocks(&self) -> u128 {
        self.strides[self.inner]
    }

    /// How many tasks are run: one of each set of images. This is Burnside's count.
    pub(super) fn tasks(&self) -> u128 {
        let kept = self.images.iter().map(|image| self.kept_by(image));
        kept.fold(0, u128::saturating_add) / self.group.len() as u128
    }

    /// How many lines of tasks run along the wheels of an orbit, where images count as one.
    pub(super) fn lines(&self, orbit: &Range<usize>) -> u128 {
        let turns = u128::from(self.wheels[orbit.start].top) + 1;
        let kept = self.images.iter().map(|image| {
            let fixed = orbit.clone().filter(|&wheel| image[wheel] == wheel);
            (self.kept_by(image) / turns).saturating_mul(fixed.count() as u128)
        });
        kept.fold(0, u128::saturating_add) / self.group.len() as u128
    }

    /// The number of tasks that are their own image: those with one turn along each cycle.
    fn kept_by(&self, image: &[usize]) -> u128 {
        let begins_cycle = |&first: &usize| {
            let cycle = std::iter::successors(Some(image[first]), |&wheel| Some(image[wheel]));
            cycle.into_iter().find(|&wheel| wheel <= first) == Some(first)
        };
        let turns = |wheel: usize| u128::from(self.wheels[wheel].top) + 1;
        let cycles = self.outer().filter(begins_cycle);
        cycles.map(turns).fold(1, u128::saturating_mul)
    }

    /// Moves the inner wheels on to the next block of a task.
    #[inline]
    pub(super) fn advance(&self, turns: &mut [u64]) {
        for (turn, wheel) in turns.iter_mut().zip(&self.wheels[..self.inner]) {
            *turn = if *turn < wheel.top { *turn + 1 } else { 0 };
            if *turn > 0 {
                break;
            }
        }
    }
}

impl Wheel {
    fn new(job: &Job, edge: Option<usize>) -> Self {
        Self {
            edge,
            top: edge.map_or(job.top_value, |edge| job.tops[edge]),
            moves: match edge.map(|edge| job.ends[edge]) {
                None => (0..job.vertices).map(|v| [v, v]).collect(),
                Some([u, v]) if u == v => vec![[u, u]],
                Some([u, v]) => vec![[u, v], [v, u]],
            },
        }
    }
}

/// The orbits of the wheels, fastest first. `None` is the heap.
fn arrange(job: &Job, edges: &[usize], group: &[Symmetry]) -> Vec<Vec<Option<usize>>> {
    let mut orbits: Vec<Vec<Option<usize>>> = Vec::new();
    let mut is_placed = vec![false; job.ends.len()];
    for &edge in edges {
        let images = group.iter().map(|symmetry| symmetry.edges[edge]);
        let new = images.filter(|&image| !std::mem::replace(&mut is_placed[image], true));
        orbits.extend(Some(Vec::from_iter(new.map(Some))).filter(|orbit| !orbit.is_empty()));
    }
    // The slowest wheel needs the most memory, and the less the more weights it has.
    let top = |orbit: &[Option<usize>]| orbit[0].map_or(0, |edge| job.tops[edge]);
    orbits.sort_by_key(|orbit| (top(orbit), orbit.len()));
    if job.top_value > 0 {
        let is_better_last = orbits.last().is_none_or(|slowest| {
            u128::from(top(slowest)) * job.vertices as u128
                <= 2 * slowest.len() as u128 * u128::from(job.top_value)
        });
        orbits.insert(if is_better_last { orbits.len() } else { 0 }, vec![None]);
    }
    orbits
}

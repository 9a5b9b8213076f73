//! A task among its images.
//!
//! A task is named by the number of its first block. Of a set of images only the one with the
//! highest number is run. Lowering a wheel lowers the number of every image, so a task waits only
//! for tasks with lower numbers.

use std::cmp::Reverse;

use super::odometer::Odometer;

pub(super) struct Task<'a> {
    odometer: &'a Odometer,
    /// Where each wheel stands at the first block.
    pub(super) turns: Vec<u64>,
    /// The number of the image under each symmetry, and so first its own.
    images: Vec<u128>,
}

/// Where the lines of a wheel go after a task.
pub(super) struct Route {
    pub(super) task: u128,
    /// It takes the task one turn higher to the image that is run.
    pub(super) symmetry: usize,
    /// How many deliveries that one waits for in all.
    pub(super) awaited: usize,
}

impl<'a> Task<'a> {
    pub(super) fn new(odometer: &'a Odometer, number: u128) -> Self {
        let strides = &odometer.strides;
        let turns = strides.windows(2).map(|pair| number % pair[1] / pair[0]);
        let turns = Vec::from_iter(turns.map(|turn| turn as u64));
        let images = odometer.images.iter().map(|image| {
            let term = |wheel: usize| u128::from(turns[wheel]) * strides[image[wheel]];
            odometer.outer().map(term).sum()
        });
        let images: Vec<u128> = images.collect();
        debug_assert!(images[0] == number && images.iter().all(|&image| image <= number));
        Self {
            odometer,
            turns,
            images,
        }
    }

    pub(super) fn number(&self) -> u128 {
        self.images[0]
    }

    /// One symmetry for each distinct image, as bits.
    pub(super) fn views(&self) -> u64 {
        let is_new = |&place: &usize| !self.images[..place].contains(&self.images[place]);
        let places = (0..self.images.len()).filter(is_new);
        places.map(|place| 1 << place).sum()
    }

    /// The symmetries that take the task to itself.
    pub(super) fn stabilizer(&self) -> impl Iterator<Item = usize> {
        stabilizer(&self.images)
    }

    /// `None` if the wheel is at its top, or if the lines of another wheel are an image of its own.
    pub(super) fn route(&self, wheel: usize) -> Option<Route> {
        let odometer = self.odometer;
        let is_first = |images: &[u128], wheel: usize| {
            stabilizer(images).all(|symmetry| odometer.images[symmetry][wheel] >= wheel)
        };
        if self.turns[wheel] == odometer.wheels[wheel].top || !is_first(&self.images, wheel) {
            return None;
        }
        let next = self.images.iter().zip(&odometer.images);
        let next = Vec::from_iter(next.map(|(task, image)| task + odometer.strides[image[wheel]]));
        let symmetry = (0..next.len()).min_by_key(|&symmetry| Reverse(next[symmetry]))?;
        let raised = (odometer.outer()).filter(|&other| other == wheel || self.turns[other] > 0);
        Some(Route {
            task: next[symmetry],
            symmetry,
            awaited: raised.filter(|&other| is_first(&next, other)).count(),
        })
    }
}

fn stabilizer(images: &[u128]) -> impl Iterator<Item = usize> {
    (0..images.len()).filter(|&symmetry| images[symmetry] == images[0])
}

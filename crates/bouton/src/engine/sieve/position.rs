//! Questions about one position, answered from the box below it.

use super::band::Batch;
use super::job::{Goal, Job, Order};
use super::whole_box::Sieve;
use crate::budget::Budget;
use crate::error::{Error, Result};
use crate::rules::{Play, Vectors};

fn below<'a>(moves: &'a Vectors, position: &'a [u64], play: Play, goal: Goal) -> Job<'a> {
    Job {
        moves,
        play,
        bounds: position,
        max_sum: u64::MAX,
        goal,
        order: Order::Any,
    }
}

pub(crate) fn grundy(
    moves: &Vectors,
    position: &[u64],
    play: Play,
    budget: &Budget,
) -> Result<u64> {
    let sieve = Sieve::plan(&below(moves, position, play, Goal::Corner), budget)?;
    let mut value = None;
    let run = sieve.run(&mut |batch| {
        // The far corner ends its batch, and the values above its own are not needed.
        let found = &batch.found[batch.found.len().saturating_sub(1)..];
        Batch { found, ..batch }.each(|last, its_value| {
            if last != position {
                return Ok(());
            }
            value = Some(its_value);
            Err(Error::Cancelled)
        })
    });
    value.ok_or_else(|| {
        (run.err()).unwrap_or_else(|| Error::beyond("the sieve did not reach the position"))
    })
}

/// The options of `position` that have this Grundy value.
pub(crate) fn options_of_value(
    moves: &Vectors,
    position: &[u64],
    value: u64,
    play: Play,
    budget: &Budget,
) -> Result<Vec<Vec<u64>>> {
    let sieve = Sieve::plan(&below(moves, position, play, Goal::Value(value)), budget)?;
    let fits = |vector: &&Vec<u64>| {
        vector
            .iter()
            .zip(position)
            .all(|(entry, size)| entry <= size)
    };
    let rays = moves
        .rays
        .iter()
        .filter(fits)
        .map(|ray| Direction::new(ray, u64::MAX, position));
    let steps = moves
        .steps
        .iter()
        .filter(fits)
        .map(|step| Direction::new(step, 1, position));
    let directions: Vec<Direction> = rays.chain(steps).collect();
    let (total, squares) = moments(position);
    let mut options = Vec::new();
    sieve.run(&mut |batch| {
        batch.each(|found, _| {
            let (found_total, found_squares) = moments(found);
            let (taken, lost) = (total - found_total, squares.wrapping_sub(found_squares));
            for direction in directions
                .iter()
                .filter(|direction| direction.could_take(taken, lost))
            {
                let option = direction.option(position, taken);
                options.extend(
                    option.filter(|option| sieve.symmetry().representative(option) == found),
                );
            }
            Ok(())
        })
    })?;
    Ok(options)
}

/// The least size up to `most` that pile `blank` can have in a P-position.
pub(crate) fn completion(
    moves: &Vectors,
    position: &[u64],
    blank: usize,
    most: u64,
    play: Play,
    budget: &Budget,
) -> Result<Option<u64>> {
    let mut bounds = position.to_vec();
    bounds[blank] = most;
    let job = Job {
        order: Order::Along(blank),
        ..below(moves, &bounds, play, Goal::Value(0))
    };
    let mut least = None;
    Sieve::plan(&job, budget)?.run(&mut |batch| {
        batch.each(|found, _| {
            if least.is_none()
                && (0..found.len()).all(|pile| pile == blank || found[pile] == position[pile])
            {
                least = Some(found[blank]);
            }
            Ok(())
        })
    })?;
    Ok(least)
}

/// The sum of the piles and of their squares, which mirror images share.
fn moments(position: &[u64]) -> (u64, u64) {
    (position.iter().sum(), dot(position, position))
}

fn dot(a: &[u64], b: &[u64]) -> u64 {
    a.iter()
        .zip(b)
        .map(|(a, &b)| a.wrapping_mul(b))
        .fold(0, u64::wrapping_add)
}

/// A ray or step from the position, with a quick test that rules out most other positions.
struct Direction<'a> {
    vector: &'a [u64],
    most_times: u64,
    length: u64,
    /// The test's coefficients of the lost squares, of the amount taken, and of its square.
    coefficients: [u64; 3],
}

impl<'a> Direction<'a> {
    fn new(vector: &'a [u64], most_times: u64, position: &[u64]) -> Self {
        let (length, squares) = moments(vector);
        let linear = dot(vector, position).wrapping_mul(length).wrapping_mul(2);
        Self {
            vector,
            most_times,
            length,
            coefficients: [length.wrapping_mul(length), linear, squares],
        }
    }

    /// Taking k times v from x lowers the sum of squares by 2k x·v - k² v·v.
    #[inline]
    fn could_take(&self, taken: u64, lost_squares: u64) -> bool {
        let [scale, linear, quadratic] = self.coefficients;
        lost_squares.wrapping_mul(scale)
            == taken.wrapping_mul(linear.wrapping_sub(taken.wrapping_mul(quadratic)))
    }

    fn option(&self, position: &[u64], taken: u64) -> Option<Vec<u64>> {
        let times =
            Some(taken / self.length).filter(|times| (1..=self.most_times).contains(times))?;
        position
            .iter()
            .zip(self.vector)
            .map(|(size, entry)| size.checked_sub(entry * times))
            .collect()
    }
}

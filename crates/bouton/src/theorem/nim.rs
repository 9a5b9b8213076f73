//! Bouton's theorem (1901), and the games that share Nim's values.

use dashu_base::BitTest;

use crate::budget::Budget;
use crate::error::Result;
use crate::math::Natural;
use crate::rules::{Play, Vectors};

fn xor(piles: &[Natural]) -> Natural {
    piles.iter().fold(Natural::ZERO, |sum, pile| sum ^ pile)
}

/// The XOR of the piles. In misère play 0 and 1 trade places when no pile exceeds 1.
pub(crate) fn grundy(piles: &[Natural], play: Play) -> Natural {
    let reversed = play == Play::Misere && piles.iter().all(|pile| *pile <= Natural::ONE);
    xor(piles) ^ Natural::from(reversed)
}

/// The options of this value that change one pile, in order.
pub(crate) fn options(
    piles: &[Natural],
    value: &Natural,
    play: Play,
    all: bool,
    budget: &Budget,
) -> Result<Vec<Vec<Natural>>> {
    let is_large = |pile: &Natural| *pile > Natural::ONE;
    let large = piles.iter().filter(|pile| is_large(pile)).count();
    let change = xor(piles) ^ value;
    let bytes: usize = piles
        .iter()
        .map(|pile| size_of::<Natural>() + pile.bit_len() / 8)
        .sum();
    let mut options = Vec::new();
    for (place, pile) in piles.iter().enumerate() {
        let left = pile ^ &change;
        let reversed =
            play == Play::Misere && large == usize::from(is_large(pile)) && !is_large(&left);
        let left = left ^ Natural::from(reversed);
        if left < *pile {
            budget.admit((options.len() as u128 + 1) * bytes as u128 * 4)?;
            budget.check()?;
            options.push([&piles[..place], &[left], &piles[place + 1..]].concat());
            if !all {
                break;
            }
        }
    }
    Ok(options)
}

/// Whether subtracting any multiple of `vector` changes the XOR. Among the amounts taken, look at
/// the lowest bit that any has: it flips in just the piles whose amount has it, so an odd number
/// of those flips it in the XOR. Taking equal amounts from an odd number of piles is such a move.
pub(super) fn changes_xor(vector: &[u64]) -> bool {
    let lowest = lowest_bit(vector);
    vector
        .iter()
        .filter(|entry| entry.trailing_zeros() == lowest)
        .count()
        % 2
        == 1
}

fn lowest_bit(vector: &[u64]) -> u32 {
    vector
        .iter()
        .fold(0, |union, entry| union | entry)
        .trailing_zeros()
}

/// Every option of this value, where each move [`changes_xor`].
pub(super) fn odd_options(
    moves: &Vectors,
    piles: &[Natural],
    value: &Natural,
    budget: &Budget,
) -> Result<Vec<Vec<Natural>>> {
    let subtract = |from: &[Natural], vector: &[u64], shift: usize| -> Option<Vec<Natural>> {
        let lower = |(pile, &entry): (&Natural, &u64)| {
            let taken = Natural::from(entry) << shift;
            (taken <= *pile).then(|| pile - taken)
        };
        from.iter().zip(vector).map(lower).collect()
    };
    let mut meter = budget.meter();
    let cost = piles
        .iter()
        .map(|pile| 1 + pile.bit_len() as u64 / 64)
        .sum();
    let mut options: Vec<_> = moves
        .steps
        .iter()
        .filter_map(|step| subtract(piles, step, 0))
        .collect();
    options.retain(|option| xor(option) == *value);
    for ray in &moves.rays {
        // Each bit of the multiple flips one bit of the XOR and spares the lower ones, so the
        // multiple is found from its lowest bit up, and is unique.
        let mut left = Some(piles.to_vec());
        while let Some(wrong) = left
            .as_ref()
            .and_then(|left| (xor(left) ^ value).trailing_zeros())
        {
            let shift = wrong.checked_sub(lowest_bit(ray) as usize);
            left = left
                .zip(shift)
                .and_then(|(left, shift)| subtract(&left, ray, shift));
            meter.tick(cost)?;
        }
        options.extend(left.filter(|left| left != piles));
    }
    Ok(options)
}

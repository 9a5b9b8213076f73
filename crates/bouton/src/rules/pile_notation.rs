//! Reading the terms of a pile game.

use super::pile_game::PileTerm;
use super::roots::positive_roots;
use crate::error::{Error, Result};
use crate::math::parse_list;

/// Reads a term that has numbers after its colon. Messages call it `term`.
pub(super) fn parse_pile_term(name: &str, argument: Option<&str>, term: &str) -> Result<PileTerm> {
    if name == "roots" {
        return Ok(PileTerm::Roots(
            positive_roots(argument.unwrap_or_default())?.into(),
        ));
    }
    let Some(list) = argument.filter(|list| !list.is_empty()) else {
        return Err(Error::invalid(format!(
            "{name} needs a list of numbers, as in {name}:1,2"
        )));
    };
    if name == "ray" || name == "step" {
        let vector: Vec<u64> = parse_list(list, "entry")?;
        if vector.iter().all(|&entry| entry == 0) {
            return Err(Error::invalid(format!(
                "{term} is the zero vector, which takes nothing; make an entry positive"
            )));
        }
        return Ok(if name == "ray" {
            PileTerm::Ray(vector)
        } else {
            PileTerm::Step(vector)
        });
    }
    let what = if name == "subset" {
        "pile number"
    } else {
        "size"
    };
    let mut numbers: Vec<usize> = parse_list(list, what)?;
    numbers.sort_unstable();
    if numbers[0] == 0 {
        return Err(Error::invalid(format!(
            "{term} has the {what} 0, but they start from 1"
        )));
    }
    if name == "subset" && numbers.windows(2).any(|pair| pair[0] == pair[1]) {
        return Err(Error::invalid(format!(
            "{term} names a pile twice; list each once, or use ray: to give amounts"
        )));
    }
    Ok(if name == "subset" {
        PileTerm::Subset(numbers)
    } else {
        PileTerm::Sizes(numbers)
    })
}

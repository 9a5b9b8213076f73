//! Staircase Nim, which is Nim on the first pile, the third, the fifth, ...

use super::options::Options;
use crate::error::Result;
use crate::math::Natural;

pub(super) fn grundy(piles: &[Natural]) -> Natural {
    (piles.iter().step_by(2)).fold(Natural::ZERO, |xor, pile| xor ^ pile)
}

/// Every move changes just one of the piles that count: it falls, or is fed by the next.
pub(super) fn options(piles: &[Natural], value: &Natural, out: &mut Options) -> Result<()> {
    let change = grundy(piles) ^ value;
    for (place, pile) in piles.iter().enumerate().step_by(2) {
        let wanted = pile ^ &change;
        let total_with = |other: usize| piles.get(other).map(|other| other + pile);
        if wanted < *pile && place == 0 {
            out.push_changed(piles, [(place, wanted)])?;
        } else if wanted != *pile {
            let other = if wanted < *pile { place - 1 } else { place + 1 };
            if let Some(total) = total_with(other).filter(|total| *total >= wanted) {
                out.push_changed(piles, [(other, total - &wanted), (place, wanted)])?;
            }
        }
    }
    Ok(())
}

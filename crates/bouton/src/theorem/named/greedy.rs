//! Greedy Nim (Albert and Nowakowski, 2004).

use super::options::Options;
use crate::error::Result;
use crate::math::Natural;
use crate::rules::Play;

/// The largest size among the piles, and how many have it. Empty piles do not count.
fn summit<'a>(piles: impl Iterator<Item = &'a Natural> + Clone) -> (Natural, usize) {
    let top = piles.clone().max().cloned().unwrap_or_default();
    let count = piles.filter(|pile| **pile == top && !top.is_zero()).count();
    (top, count)
}

fn loses((top, count): (Natural, usize), play: Play) -> bool {
    (count % 2 == 0) != (play == Play::Misere && top <= Natural::ONE)
}

pub(super) fn is_p(piles: &[Natural], play: Play) -> bool {
    loses(summit(piles.iter()), play)
}

pub(super) fn winning_options(piles: &[Natural], play: Play, out: &mut Options) -> Result<()> {
    let (top, _) = summit(piles.iter());
    let places = Vec::from_iter((0..piles.len()).filter(|&place| piles[place] == top));
    let (before, after) = (&piles[..places[0]], &piles[places[0] + 1..]);
    let (next, count) = summit(before.iter().chain(after));
    let wins = |left: &Natural| {
        *left < top
            && loses(
                match left.cmp(&next) {
                    std::cmp::Ordering::Less => (next.clone(), count),
                    std::cmp::Ordering::Equal => {
                        (next.clone(), count + usize::from(!next.is_zero()))
                    }
                    std::cmp::Ordering::Greater => (left.clone(), 1),
                },
                play,
            )
    };
    // All sizes below the other piles' largest play alike. Of those above it only 1 can win.
    let below = std::iter::successors(Some(Natural::ZERO), |left| Some(left + 1u8))
        .take_while(|left| *left < next && wins(left));
    let others = [Some(next.clone()), next.is_zero().then_some(Natural::ONE)];
    for left in below.chain(others.into_iter().flatten().filter(wins)) {
        for &place in &places {
            out.push_changed(piles, [(place, left.clone())])?;
        }
        if out.is_done() {
            break;
        }
    }
    Ok(())
}

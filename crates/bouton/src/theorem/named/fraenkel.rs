//! Fraenkel's form of Wythoff's game (1982; misère play 1984), in exact integers.

use dashu_base::SquareRoot;

use super::options::Options;
use crate::error::Result;
use crate::math::Natural;
use crate::rules::{Named, Play};

/// The P-positions of `wythoff:S` for S > 1. They use each size once.
#[derive(Clone, Copy)]
pub(super) struct Pairs {
    pub(super) gap: u64,
    pub(super) play: Play,
}

impl Pairs {
    /// ⌊nα⌋, where α = (2 - S + √(S² + 4)) / 2, so that 1/α + 1/(α + S) = 1.
    fn times_alpha(self, n: &Natural) -> Natural {
        let scaled = n * self.gap;
        ((scaled.sqr() + n.sqr() * 4u8).sqrt() + n * 2u8 - scaled) >> 1
    }

    /// ⌊n/α⌋, as 1/α = (α + S - 2) / S.
    fn over_alpha(self, n: &Natural) -> Natural {
        (self.times_alpha(n) + n * (self.gap - 2)) / self.gap
    }

    /// The smaller size is ⌊nα⌋, and in misère play ⌊nα + 1/α⌋.
    fn pair(self, n: &Natural) -> [Natural; 2] {
        let apart = n * self.gap + u8::from(self.play == Play::Misere);
        let small = match self.play {
            Play::Normal => self.times_alpha(n),
            Play::Misere => (self.times_alpha(&apart) + (self.gap - 2)) / self.gap,
        };
        [small.clone(), small + apart]
    }

    /// The pairs from n - 1 to n + 1.
    fn around(self, n: Natural) -> impl Iterator<Item = [Natural; 2]> {
        let first = n.max(Natural::ONE) - 1u8;
        (0..3u8).map(move |step| self.pair(&(&first + step)))
    }

    pub(super) fn is_p(self, a: &Natural, b: &Natural) -> bool {
        let (low, high) = (a.min(b), a.max(b));
        let [small, large] = self.pair(&((high - low) / self.gap));
        small == *low && large == *high
    }

    /// The one size that makes a P-position with `pile`.
    pub(super) fn partner(self, pile: &Natural) -> Natural {
        // It is the smaller of a pair near pile/α, or the larger of one near pile/(α + S).
        let n = self.over_alpha(pile);
        let mut pairs = self.around(pile - &n).chain(self.around(n));
        let pair = pairs.find(|pair| pair.contains(pile));
        debug_assert!(pair.is_some(), "the pairs use every size");
        pair.map_or(Natural::ZERO, |[small, large]| small + large - pile)
    }

    pub(super) fn winning_options(self, piles: &[Natural], out: &mut Options) -> Result<()> {
        let (a, b) = (&piles[0], &piles[1]);
        // A move on both piles changes their difference by less than S.
        let near = self.around((a.max(b) - a.min(b)) / self.gap);
        let both = near.flat_map(|[small, large]| [[small.clone(), large.clone()], [large, small]]);
        let one = [[self.partner(b), b.clone()], [a.clone(), self.partner(a)]];
        (both.chain(one))
            .filter(|to| Named::Wythoff(self.gap).allows(piles, to))
            .try_for_each(|to| out.push(to.into()))
    }
}

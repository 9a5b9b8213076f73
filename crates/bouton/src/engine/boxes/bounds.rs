//! A box of weightings: a least and a greatest weight on each axis.

use std::array::from_fn;

/// A weight as the search holds it. The greatest one stands for itself and all above.
pub(super) trait Weight:
    Copy + Ord + From<u8> + Into<u32> + TryFrom<u32> + Send + 'static
{
    const ENDLESS: Self;

    #[inline(always)]
    fn capped(weight: u32) -> Self {
        Self::try_from(weight).unwrap_or(Self::ENDLESS)
    }
}

impl Weight for u8 {
    const ENDLESS: Self = Self::MAX;
}

impl Weight for u16 {
    const ENDLESS: Self = Self::MAX;
}

#[derive(Clone, Copy)]
#[repr(align(32))]
pub(super) struct Bounds<W, const AXES: usize> {
    pub(super) least: [W; AXES],
    pub(super) most: [W; AXES],
}

impl<W: Weight, const AXES: usize> Bounds<W, AXES> {
    #[inline(always)]
    pub(super) fn everything() -> Self {
        Self {
            least: [0.into(); AXES],
            most: [W::ENDLESS; AXES],
        }
    }

    /// It has no early exit, so that it compiles to a few vector instructions.
    #[inline(always)]
    pub(super) fn holds(&self, weights: &[W; AXES]) -> bool {
        (0..AXES).fold(true, |holds, axis| {
            holds & (self.least[axis] <= weights[axis]) & (weights[axis] <= self.most[axis])
        })
    }

    /// Keeps only what `other` holds too.
    #[inline(always)]
    pub(super) fn meet(&mut self, other: &Self) {
        for axis in 0..AXES {
            self.least[axis] = self.least[axis].max(other.least[axis]);
            self.most[axis] = self.most[axis].min(other.most[axis]);
        }
    }

    #[inline(always)]
    pub(super) fn with(mut self, axis: usize, least: W, most: W) -> Self {
        (self.least[axis], self.most[axis]) = (least, most);
        self
    }

    #[inline(always)]
    pub(super) fn permuted(&self, sources: &[u8; AXES]) -> Self {
        Self {
            least: permuted(&self.least, sources),
            most: permuted(&self.most, sources),
        }
    }
}

#[inline(always)]
pub(super) fn permuted<W: Copy, const AXES: usize>(
    weights: &[W; AXES],
    sources: &[u8; AXES],
) -> [W; AXES] {
    from_fn(|axis| weights[usize::from(sources[axis]) % AXES])
}

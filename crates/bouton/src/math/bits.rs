//! Words as sets.

/// The places of the ones in `word`, lowest first.
#[inline(always)]
pub(crate) fn ones(mut word: u64) -> impl Iterator<Item = usize> + Clone {
    std::iter::from_fn(move || {
        let place = (word != 0).then(|| word.trailing_zeros() as usize % 64);
        word &= word.wrapping_sub(1);
        place
    })
}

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

/// The 64 bits from bit `address` of `words`, which must reach a word further.
#[inline(always)]
pub(crate) fn window(words: &[u64], address: usize) -> u64 {
    let pair = &words[address / 64..][..2];
    ((u128::from(pair[1]) << 64 | u128::from(pair[0])) >> (address % 64)) as u64
}

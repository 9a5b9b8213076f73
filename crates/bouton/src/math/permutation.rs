//! The arrangements of some numbers.

/// Moves the piles of `class` to their next arrangement; after the last, to the first, and false.
#[inline]
pub(crate) fn next_permutation(position: &mut [u64], class: &[usize]) -> bool {
    let rise = (1..class.len()).rfind(|&i| position[class[i - 1]] < position[class[i]]);
    let tail = &class[rise.unwrap_or(0)..];
    if let Some(rise) = rise {
        let low = class[rise - 1];
        let higher = tail.iter().rfind(|&&pile| position[pile] > position[low]);
        position.swap(low, *higher.unwrap_or(&low));
    }
    (0..tail.len() / 2).for_each(|i| position.swap(tail[i], tail[tail.len() - 1 - i]));
    rise.is_some()
}

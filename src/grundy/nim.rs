//! Nim: a move takes stones from one heap. The player to move loses when the xor is 0 (Bouton).

/// The xor of `heaps`, or of the Grundy values of games played side by side.
///
/// ```
/// assert_eq!(oj_classics::grundy::nim_sum([1, 2, 3]), 0);
/// ```
pub fn nim_sum(heaps: impl IntoIterator<Item = u64>) -> u64 {
    heaps.into_iter().fold(0, |sum, heap| sum ^ heap)
}

/// A winning move, as a heap's index and the size to leave it at, in linear time.
///
/// ```
/// use oj_classics::grundy::nim_move;
///
/// assert_eq!(nim_move(&[3, 4, 5]), Some((0, 1)));
/// assert_eq!(nim_move(&[1, 4, 5]), None);
/// ```
pub fn nim_move(heaps: &[u64]) -> Option<(usize, u64)> {
    let sum = nim_sum(heaps.iter().copied());
    let index = heaps.iter().position(|&heap| heap ^ sum < heap)?;
    Some((index, heaps[index] ^ sum))
}

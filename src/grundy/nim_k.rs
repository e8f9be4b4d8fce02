//! Moore's Nim-k: a move takes stones from 1 to k heaps. The player to move loses exactly when,
//! for every bit, the number of heaps that have it is a multiple of k + 1.

/// Words that are added side by side, so that the compiler can use vector registers.
const LANES: usize = 4;
type Lanes = [u64; LANES];

/// For each of the 64 bits, how many heaps have it set. Constant memory, O(1) a heap.
///
/// ```
/// use oj_classics::grundy::BitCounts;
///
/// let mut counts = BitCounts::default();
/// counts.add(&[1, 2, 3, 3]);
/// assert_eq!(counts.residues(2).collect::<Vec<_>>(), [0, 0]);
/// assert!(!counts.first_player_wins(2) && counts.first_player_wins(1));
/// ```
#[derive(Debug, Clone)]
pub struct BitCounts {
    /// The 64 counters lie across the words: `digits[d]` holds binary digit `d` of each.
    /// One logical instruction then works on all of them.
    digits: [u64; 64],
    heaps: u64,
    bits_seen: u64,
}

impl Default for BitCounts {
    fn default() -> Self {
        Self { digits: [0; 64], heaps: 0, bits_seen: 0 }
    }
}

impl BitCounts {
    /// Counts more heaps. Large slices are the fastest.
    pub fn add(&mut self, heaps: &[u64]) {
        self.heaps += heaps.len() as u64;
        let groups = heaps.chunks_exact(4 * LANES);
        for &heap in groups.remainder() {
            self.add_word(0, heap);
        }
        if groups.len() == 0 {
            return;
        }
        // Full adders turn four words into one of four times the weight, with no branch.
        let mut partial = [[0; LANES]; 8];
        for (index, group) in groups.enumerate() {
            let lanes = |at: usize| std::array::from_fn(|lane| group[at * LANES + lane]);
            let first = full_add(&mut partial[0], lanes(0), lanes(1));
            let second = full_add(&mut partial[0], lanes(2), lanes(3));
            let mut carry = full_add(&mut partial[1], first, second);
            for digit in &mut partial[2..] {
                carry = full_add(digit, carry, [0; LANES]);
            }
            let _ = index;
            for word in carry {
                self.add_word(8, word);
            }
        }
        for (digit, words) in partial.into_iter().enumerate() {
            for word in words {
                self.add_word(digit, word);
            }
        }
    }

    /// Adds `2^digit` to the counter of each bit in `carry`.
    fn add_word(&mut self, mut digit: usize, mut carry: u64) {
        self.bits_seen |= carry;
        while carry != 0 {
            (self.digits[digit], carry) = (self.digits[digit] ^ carry, self.digits[digit] & carry);
            digit += 1;
        }
    }

    /// Each count modulo `reach + 1`, from bit 0 up to the highest that any heap has.
    pub fn residues(&self, reach: u64) -> impl Iterator<Item = u64> + '_ {
        let digits = &self.digits[..64 - self.heaps.leading_zeros() as usize];
        (0..64 - self.bits_seen.leading_zeros()).map(move |bit| {
            let count = (digits.iter().rev()).fold(0, |count, digit| count << 1 | digit >> bit & 1);
            if count > reach {
                count % (reach + 1)
            } else {
                count
            }
        })
    }

    /// Whether the player to move wins, if a move may change up to `reach` heaps.
    pub fn first_player_wins(&self, reach: u64) -> bool {
        self.residues(reach).any(|residue| residue != 0)
    }
}

/// Adds `a` and `b` to `sum`, bit by bit, and returns the carries.
fn full_add(sum: &mut Lanes, a: Lanes, b: Lanes) -> Lanes {
    std::array::from_fn(|lane| {
        let half = a[lane] ^ b[lane];
        let carry = a[lane] & b[lane] | half & sum[lane];
        sum[lane] ^= half;
        carry
    })
}

/// The heaps after a winning move that changes up to `reach` of them. Time O(64 · heaps).
///
/// ```
/// use oj_classics::grundy::nim_k_move;
///
/// assert_eq!(nim_k_move(&[5, 3, 3], 2), Some(vec![3, 3, 3]));
/// assert_eq!(nim_k_move(&[3, 3, 3], 2), None);
/// ```
pub fn nim_k_move(heaps: &[u64], reach: u64) -> Option<Vec<u64>> {
    let mut after = heaps.to_vec();
    // A heap that has lost a high bit is smaller whatever its lower bits are. They start as 0.
    let mut lowered: Vec<usize> = Vec::new();
    let modulus = reach.saturating_add(1);
    for bit in (0..64).rev().map(|bit| 1u64 << bit) {
        let excess = after.iter().filter(|&&heap| heap & bit != 0).count() as u64 % modulus;
        if excess > 0 && modulus - excess <= lowered.len() as u64 {
            for &index in &lowered[..(modulus - excess) as usize] {
                after[index] |= bit;
            }
        } else {
            // Too few to fill the count up, so lowering `excess` more stays within `reach`.
            let holders = after.iter_mut().enumerate().filter(|(_, h)| **h & bit != 0);
            for (index, heap) in holders.take(excess as usize) {
                *heap &= !(bit | (bit - 1));
                lowered.push(index);
            }
        }
    }
    (!lowered.is_empty()).then_some(after)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_adders_count_like_a_plain_loop() {
        let heaps: Vec<u64> = (1..20_000u64)
            .map(|index| index.wrapping_mul(0x9e37_79b9_7f4a_7c15) | 1 << 63)
            .collect();
        for length in [1, 15, 16, 17, 63, 64, 500, 1024, 19_999] {
            for batch in [1, 7, 64, 509, usize::MAX] {
                let mut counts = BitCounts::default();
                heaps[..length].chunks(batch).for_each(|h| counts.add(h));
                let plain = |bit| heaps[..length].iter().map(|h| h >> bit & 1).sum::<u64>();
                assert!(counts.residues(u64::MAX).eq((0..64).map(plain)));
            }
        }
    }
}

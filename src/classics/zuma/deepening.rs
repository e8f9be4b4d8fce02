//! Iterative deepening: depth-first searches under a rising budget. The first that succeeds is
//! the cheapest, as in breadth-first search, but only one path is in memory at a time.

/// A puzzle in which every move costs at least 1.
pub trait Puzzle {
    /// A position.
    type State: Copy;

    /// Whether `state` is a goal.
    fn is_solved(&self, state: &Self::State) -> bool;

    /// Appends the states one move away with the cost of each move, the most promising first.
    /// Moves that cost more than `budget` may be left out.
    fn successors(&self, state: &Self::State, budget: u32, moves: &mut Vec<(Self::State, u32)>);

    /// The place for a lower bound: false gives up on reaching a goal within `budget`.
    fn is_promising(&mut self, _state: &Self::State, _budget: u32) -> bool {
        true
    }
}

/// The least cost of reaching a goal from `start`, if that is at most `limit`.
///
/// Time O(b^d) for b moves a state and a solution d moves long, less whatever
/// [`Puzzle::is_promising`] cuts off. Memory O(b·d).
///
/// ```
/// use oj_classics::search::{iterative_deepening, Puzzle};
///
/// /// Reach a number by adding one and doubling.
/// struct Reach(u32);
///
/// impl Puzzle for Reach {
///     type State = u32;
///     fn is_solved(&self, number: &u32) -> bool {
///         *number == self.0
///     }
///     fn successors(&self, number: &u32, _budget: u32, moves: &mut Vec<(u32, u32)>) {
///         moves.extend([(number * 2, 1), (number + 1, 1)]);
///     }
/// }
///
/// assert_eq!(iterative_deepening(&mut Reach(10), 1, 9), Some(4));
/// assert_eq!(iterative_deepening(&mut Reach(10), 1, 3), None);
/// ```
pub fn iterative_deepening<P: Puzzle>(puzzle: &mut P, start: P::State, limit: u32) -> Option<u32> {
    let mut moves = Vec::new();
    (0..=limit).find(|&budget| succeeds(puzzle, start, budget, &mut moves))
}

/// `moves` is one stack for the whole path, which saves an allocation at every state.
fn succeeds<P: Puzzle>(
    puzzle: &mut P,
    state: P::State,
    budget: u32,
    moves: &mut Vec<(P::State, u32)>,
) -> bool {
    if puzzle.is_solved(&state) {
        return true;
    }
    if budget == 0 || !puzzle.is_promising(&state, budget) {
        return false;
    }
    let first = moves.len();
    puzzle.successors(&state, budget, moves);
    let found = (first..moves.len()).any(|index| {
        let (next, cost) = moves[index];
        cost <= budget && succeeds(puzzle, next, budget - cost, moves)
    });
    moves.truncate(first);
    found
}

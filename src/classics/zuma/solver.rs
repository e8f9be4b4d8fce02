//! The fewest inserts: iterative deepening over turns, under the bounds.

use super::bound::{counts_suffice, is_one_chain, Planner};
use super::deepening::{iterative_deepening, Puzzle};
use super::{turns::Position, Board, Colour, Hand};
use std::collections::HashSet;

#[derive(Default)]
struct Search {
    planner: Planner,
    /// Positions that were met before, and so have failed: a success ends the search.
    seen: HashSet<(Board, Hand)>,
}

impl Puzzle for Search {
    type State = Position;

    fn is_solved(&self, position: &Position) -> bool {
        position.board.is_empty()
    }

    fn successors(&self, position: &Position, budget: u32, moves: &mut Vec<(Position, u32)>) {
        position.limited_to(budget).turns(|next| {
            if next.board.is_empty() || !next.hand.is_empty() {
                moves.push((next, budget - next.hand.len() as u32));
            }
        });
    }

    fn is_promising(&mut self, position: &Position, budget: u32) -> bool {
        if budget == 1 {
            return is_one_chain(&position.board);
        }
        let position = position.limited_to(budget);
        let key = (position.board, position.hand);
        // Near the leaves, trying the turns is quicker than thinking about them.
        let is_small = budget <= 3;
        counts_suffice(&position)
            && (is_small || self.seen.insert(key) && self.planner.has_plan(&position))
    }
}

/// The fewest balls from `hand` that clear `board`, or `None` if it cannot be cleared.
/// Runs of three that are on the board at the start vanish first, leftmost first.
///
/// Exponential in the worst case, but microseconds for 16 balls and mostly milliseconds for 40.
///
/// ```
/// use oj_classics::classics::zuma::{fewest_inserts, Board, Hand};
///
/// let board = Board::parse("RRWWRRBBRR").unwrap();
/// assert_eq!(fewest_inserts(board, Hand::parse("WB").unwrap()), Some(2));
/// assert_eq!(fewest_inserts(board, Hand::parse("B").unwrap()), None);
/// ```
///
/// # Panics
/// It may if the board has been grown past [`Board::MAX_BALLS`].
pub fn fewest_inserts(board: Board, hand: Hand) -> Option<u32> {
    iterative_deepening(&mut Search::default(), Position::new(board, hand), hand.len() as u32)
}

/// The same turns with no bound, for tests to compare with.
#[cfg(test)]
pub(super) fn without_bounds(board: Board, hand: Hand) -> Option<u32> {
    struct Unbounded(Search);

    impl Puzzle for Unbounded {
        type State = Position;

        fn is_solved(&self, position: &Position) -> bool {
            self.0.is_solved(position)
        }

        fn successors(&self, position: &Position, budget: u32, moves: &mut Vec<(Position, u32)>) {
            // A fresh position has no latest turn, so no order of turns is left out either.
            self.0.successors(&Position::new(position.board, position.hand), budget, moves);
        }

        fn is_promising(&mut self, position: &Position, budget: u32) -> bool {
            self.0.seen.insert((position.board, position.hand.limited_to(budget)))
        }
    }
    iterative_deepening(
        &mut Unbounded(Search::default()),
        Position::new(board, hand),
        hand.len() as u32,
    )
}

/// One move.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Insert {
    /// The ball.
    pub colour: Colour,
    /// The number of balls to its left.
    pub gap: usize,
}

/// The moves of a shortest win, found by asking [`fewest_inserts`] about each candidate.
///
/// ```
/// use oj_classics::classics::zuma::{winning_inserts, Board, Colour, Hand, Insert};
///
/// let moves = winning_inserts(Board::parse("WRRWW").unwrap(), Hand::parse("RG").unwrap());
/// assert_eq!(moves, Some(vec![Insert { colour: Colour::Red, gap: 2 }]));
/// ```
///
/// # Panics
/// As [`fewest_inserts`].
pub fn winning_inserts(board: Board, hand: Hand) -> Option<Vec<Insert>> {
    let (mut board, mut hand, mut moves) = (board.settled(), hand, Vec::new());
    for left in (0..fewest_inserts(board, hand)?).rev() {
        let inserts =
            (0..=board.len()).flat_map(|gap| Colour::ALL.map(|colour| Insert { colour, gap }));
        // The usual moves go first: inside a pair, then beside the same colour.
        let mut inserts: Vec<Insert> = inserts.collect();
        inserts.sort_by_key(|&Insert { colour, gap }| {
            let matches_next = gap < board.len() && board.colour(gap) == colour;
            (board.pairs() << 1 >> gap & 1 == 0, !matches_next)
        });
        let (insert, next) = inserts.into_iter().find_map(|insert| {
            let next = Position::new(board, hand).inserting(insert.gap, insert.colour)?;
            let wins = fewest_inserts(next.board, next.hand.limited_to(left)).is_some();
            wins.then_some((insert, next))
        })?;
        (board, hand) = (next.board.settled(), next.hand);
        moves.push(insert);
    }
    Some(moves)
}

//! Grundy values of any position, worked out when they are first asked for.

use super::table::mex;
use std::{collections::HashMap, fmt, hash::Hash};

/// A game's rule, and the values found so far.
///
/// The rule lists the moves from a position. A move is the positions that it leaves, which are
/// then played side by side: one for a plain move, two for a cut, none for taking everything.
///
/// ```
/// use oj_classics::grundy::Grundy;
///
/// // Kayles: knock down one pin, or two that stand side by side.
/// let mut rows = Grundy::new(|&pins: &u32| {
///     (1..=pins.min(2)).flat_map(move |down| (0..=pins - down).map(move |left| [left, pins - down - left]))
/// });
/// assert_eq!([4, 5, 27].map(|pins| rows.value(pins)), [1, 4, 8]);
/// ```
pub struct Grundy<Position, Rule> {
    rule: Rule,
    /// `None` for a position whose moves are still being followed.
    values: HashMap<Position, Option<u64>>,
}

/// The positions of a game that can go on for ever, each one move after the one before it, and
/// the first one move after the last.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Cycle<Position>(pub Vec<Position>);

impl<Position: fmt::Debug> fmt::Display for Cycle<Position> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (first, moves) = (&self.0[..self.0.len().min(5)], self.0.len());
        write!(formatter, "the game has a cycle of length {moves}, which starts {first:?}")
    }
}

impl<Position: fmt::Debug> std::error::Error for Cycle<Position> {}

/// A position whose moves are being followed.
struct Frame<Position, Moves, Parts> {
    position: Position,
    moves: Moves,
    /// What is left of the move in hand.
    parts: Option<Parts>,
    /// The value of each move so far. The last is that of the parts so far of the move in hand.
    reached: Vec<u64>,
}

impl<Position, Rule, Moves> Grundy<Position, Rule>
where
    Position: Clone + Eq + Hash + fmt::Debug,
    Rule: FnMut(&Position) -> Moves,
    Moves: IntoIterator,
    Moves::Item: IntoIterator<Item = Position>,
{
    /// A game in which who cannot move loses.
    pub fn new(rule: Rule) -> Self {
        Self { rule, values: HashMap::new() }
    }

    /// The Grundy value, which is 0 exactly if the player to move loses. Over all calls, the time
    /// is linear in the moves of the positions met. A game may be of any length: nothing recurses.
    ///
    /// # Panics
    /// If play can return to a position. [`try_value`](Self::try_value) gives that as an error,
    /// and [`retrograde_analysis`](super::retrograde_analysis) solves such a game.
    pub fn value(&mut self, position: Position) -> u64 {
        self.try_value(position).unwrap_or_else(|cycle| panic!("{cycle}"))
    }

    /// As [`value`](Self::value).
    ///
    /// ```
    /// use oj_classics::grundy::{Cycle, Grundy};
    ///
    /// let mut clock = Grundy::new(|&hour: &u8| [[(hour + 4) % 12]]);
    /// assert_eq!(clock.try_value(1), Err(Cycle(vec![1, 5, 9])));
    /// ```
    ///
    /// # Errors
    /// If play can return to a position.
    pub fn try_value(&mut self, position: Position) -> Result<u64, Cycle<Position>> {
        let mut stack: Vec<Frame<_, Moves::IntoIter, _>> = Vec::new();
        let mut wanted = position;
        loop {
            let mut value = match self.values.get(&wanted) {
                Some(&Some(value)) => Some(value),
                Some(None) => {
                    return Err(self.abandon(stack.into_iter().map(|frame| frame.position), &wanted))
                }
                None => {
                    self.values.insert(wanted.clone(), None);
                    let moves = (self.rule)(&wanted).into_iter();
                    stack.push(Frame { position: wanted, moves, parts: None, reached: Vec::new() });
                    None
                }
            };
            // Hand the value back, and finish positions until one needs another part.
            wanted = loop {
                let Some(frame) = stack.last_mut() else { return Ok(value.unwrap_or_default()) };
                if let (Some(sum), Some(value)) = (frame.reached.last_mut(), value.take()) {
                    *sum ^= value;
                }
                if let Some(part) = frame.parts.as_mut().and_then(Iterator::next) {
                    break part;
                } else if let Some(parts) = frame.moves.next() {
                    frame.parts = Some(parts.into_iter());
                    frame.reached.push(0);
                } else if let Some(Frame { position, reached, .. }) = stack.pop() {
                    value = Some(mex(reached));
                    self.values.insert(position, value);
                }
            };
        }
    }

    /// Forgets the unfinished positions of `line`, which has led back to `repeated`.
    fn abandon(
        &mut self,
        line: impl Iterator<Item = Position>,
        repeated: &Position,
    ) -> Cycle<Position> {
        let forgotten = line.inspect(|position| {
            self.values.remove(position);
        });
        Cycle(forgotten.skip_while(|position| position != repeated).collect())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::grundy::grundy_table;

    #[test]
    fn values_asked_in_any_order_are_those_of_the_table() {
        let mut random = fastrand::Rng::with_seed(1);
        for _ in 0..200 {
            let mut parts = |heap: usize| {
                (0..random.usize(..4).min(heap)).map(|_| random.usize(..heap)).collect()
            };
            let rule: Vec<Vec<Vec<usize>>> =
                (0..40).map(|heap| (0..heap % 7).map(|_| parts(heap)).collect()).collect();
            let table = grundy_table(39, |heap| rule[heap].clone());
            let mut game = Grundy::new(|&heap: &usize| rule[heap].clone());
            for heap in (0..40).map(|_| random.usize(..40)) {
                assert_eq!(game.value(heap), table[heap]);
            }
        }
    }

    #[test]
    fn a_million_moves_deep_needs_no_stack() {
        let mut game = Grundy::new(|&heap: &u32| heap.checked_sub(1).map(|left| [left]));
        assert_eq!(game.value(1_000_001), 1);
    }

    #[test]
    fn a_cycle_is_reported_each_time_and_spoils_nothing() {
        let edges = [vec![], vec![0], vec![1, 3], vec![4], vec![0, 3]];
        let mut game = Grundy::new(|&at: &usize| edges[at].iter().map(|&to| [to]));
        assert_eq!(game.try_value(2), Err(Cycle(vec![3, 4])));
        assert_eq!(game.try_value(4), Err(Cycle(vec![4, 3])));
        assert_eq!(game.try_value(1), Ok(1));
    }
}

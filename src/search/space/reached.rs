//! What a search of a [`Space`](super::Space) has found.

use super::{number_within, IntegerCost, Numbered};
use crate::search::Path;

/// The least cost of each state that a search has reached; with `PATHS`, the way there too.
///
/// A search that stopped at a goal knows that goal and every cheaper state, and no dearer one.
#[derive(Debug, Clone)]
pub struct Reached<State, C, const PATHS: bool = false> {
    pub(super) bounds: State,
    /// A state that was not reached has `C::MAX`.
    pub(super) costs: Vec<C>,
    /// Empty without `PATHS`. A start is its own parent.
    pub(super) parents: Vec<u32>,
    pub(super) goal: Option<(State, C)>,
}

impl<State: Numbered, C: IntegerCost, const PATHS: bool> Reached<State, C, PATHS> {
    /// The least cost of getting to `state`, or `None` if it was not reached. Time O(1).
    ///
    /// # Panics
    /// If `state` is outside the bounds.
    #[inline]
    pub fn cost(&self, state: State) -> Option<C> {
        Some(self.costs[number_within(state, self.bounds)]).filter(|&cost| cost != C::MAX)
    }

    /// The cheapest goal and its cost, if [`until`](super::Space::until) named any that can be
    /// reached.
    pub fn goal(&self) -> Option<(State, C)> {
        self.goal
    }
}

impl<State: Numbered, C: IntegerCost> Reached<State, C, true> {
    /// A cheapest path from a start to `state`, in time linear in its length. It needs
    /// [`with_paths`](super::Space::with_paths).
    ///
    /// # Panics
    /// If `state` is outside the bounds.
    pub fn path_to(&self, state: State) -> Option<Path<State, C>> {
        let cost = self.cost(state)?;
        let parent = |&child: &u32| Some(self.parents[child as usize]).filter(|&own| own != child);
        let numbers = std::iter::successors(Some(number_within(state, self.bounds) as u32), parent);
        let mut states: Vec<State> =
            numbers.map(|number| State::from_number(number, self.bounds)).collect();
        states.reverse();
        Some(Path { states, cost })
    }
}

//! The states that a search has met, numbered in that order, each with the one that it came from.

use super::hash::Quick;
use std::hash::{BuildHasher, Hash};
use std::iter::successors;

/// It is its own hash table, so that a state is stored once and never cloned.
pub(crate) struct Tree<State> {
    nodes: Vec<(State, u32)>,
    /// A state's hash and its number plus one, in the first free slot from `hash % length` on.
    slots: Vec<(u32, u32)>,
}

const FREE: (u32, u32) = (0, 0);

impl<State: Eq + Hash> Tree<State> {
    pub fn new() -> Self {
        Self { nodes: Vec::new(), slots: vec![FREE; 64] }
    }

    pub fn get(&self, index: usize) -> Option<&State> {
        self.nodes.get(index).map(|(state, _)| state)
    }

    /// The number of `state`, and whether it is new. A root is its own parent.
    #[inline(always)]
    pub fn insert(&mut self, state: State, parent: usize) -> (usize, bool) {
        let hash = Quick::default().hash_one(&state) as u32;
        let is_it = |index: u32| self.nodes[index as usize - 1].0 == state;
        let slot = probe(&self.slots, hash, |(other, index)| other == hash && is_it(index));
        if self.slots[slot] != FREE {
            return (self.slots[slot].1 as usize - 1, false);
        }
        self.nodes.push((state, parent as u32));
        self.slots[slot] = (hash, self.nodes.len().try_into().expect("too many states"));
        if 2 * self.nodes.len() > self.slots.len() {
            self.grow();
        }
        (self.nodes.len() - 1, true)
    }

    #[cold]
    fn grow(&mut self) {
        // A small table is cheap to keep sparse, and a small search should not mostly be rehashing.
        let factor = if self.slots.len() < 1 << 14 { 4 } else { 2 };
        let mut slots = vec![FREE; factor * self.slots.len()];
        for &entry in self.slots.iter().filter(|&&entry| entry != FREE) {
            let slot = probe(&slots, entry.0, |_| false);
            slots[slot] = entry;
        }
        self.slots = slots;
    }

    pub fn set_parent(&mut self, index: usize, parent: usize) {
        self.nodes[index].1 = parent as u32;
    }

    pub fn into_states(self) -> impl Iterator<Item = State> {
        self.nodes.into_iter().map(|(state, _)| state)
    }

    /// The states from a root to `last`.
    pub fn trace(&self, last: usize) -> Vec<State>
    where
        State: Clone,
    {
        let parent =
            |&index: &usize| Some(self.nodes[index].1 as usize).filter(|&parent| parent != index);
        let mut states: Vec<State> =
            successors(Some(last), parent).map(|index| self[index].clone()).collect();
        states.reverse();
        states
    }
}

impl<State> std::ops::Index<usize> for Tree<State> {
    type Output = State;

    fn index(&self, index: usize) -> &State {
        &self.nodes[index].0
    }
}

/// The first slot for `hash` that is free or `is_wanted`. The length is a power of two.
#[inline]
fn probe(slots: &[(u32, u32)], hash: u32, is_wanted: impl Fn((u32, u32)) -> bool) -> usize {
    let mut slot = hash as usize & (slots.len() - 1);
    while slots[slot] != FREE && !is_wanted(slots[slot]) {
        slot = (slot + 1) & (slots.len() - 1);
    }
    slot
}

//! The priority queue of the A* on tiles: one list for this estimate, and one for the next.

use crate::search::bitboard::Cells;

/// Some cells of one tile that wait at one estimate.
#[derive(Clone, Copy)]
pub(super) struct Wave {
    /// The tile's index in the grid, and its place among the tiles.
    pub tile: u32,
    pub row: u16,
    pub column: u16,
    pub cells: Cells,
    /// The tile's cells that may lead out of it, or be the goal. Any others need no look around.
    pub doors: Cells,
}

pub(super) struct Queue {
    /// That of the latest wave popped.
    pub estimate: usize,
    /// Last in, first out breaks ties well, by pressing on along one path.
    now: Vec<Wave>,
    next: Vec<Wave>,
    /// Where each tile's wave stands in `next`. A stale entry is harmless: another tile is there.
    places: Vec<u32>,
}

impl Queue {
    pub fn new(first: Wave, estimate: usize, tiles: usize) -> Self {
        Self { estimate, now: vec![first], next: Vec::new(), places: vec![0; tiles] }
    }

    /// Adds `cells` to the wave of their tile that waits at the next estimate, if there is one.
    /// Without that, an open field would break the waves into single cells.
    #[inline(always)]
    pub fn join(&mut self, tile: u32, cells: Cells) -> bool {
        let waiting = self.next.get_mut(self.places[tile as usize] as usize);
        let Some(waiting) = waiting.filter(|wave| wave.tile == tile) else { return false };
        waiting.cells |= cells;
        true
    }

    /// Adds a wave one step on from the latest one popped.
    #[inline(always)]
    pub fn push(&mut self, wave: Wave, is_nearer: bool) {
        if is_nearer {
            return self.now.push(wave);
        }
        self.places[wave.tile as usize] = self.next.len() as u32;
        self.next.push(wave);
    }

    #[inline(always)]
    pub fn pop(&mut self) -> Option<Wave> {
        if self.now.is_empty() {
            std::mem::swap(&mut self.now, &mut self.next);
            self.estimate += 2;
        }
        self.now.pop()
    }

    /// Goes on to the next estimate if nothing waits, as in a corridor, where a wave need not queue.
    #[inline(always)]
    pub fn skip_ahead(&mut self) -> bool {
        let is_empty = self.now.is_empty() && self.next.is_empty();
        if is_empty {
            self.estimate += 2;
        }
        is_empty
    }
}

//! Drops all that the solution does not use of the inlined crates.
//!
//! There are no types to go by, so the answer errs towards keeping. Paths are resolved through
//! modules and imports; methods are matched by name; macros are expanded, to learn which of their
//! rules are used and what those mention. An `impl` stays if all the local things that it names do.

mod expand;
mod index;
mod mark;
mod mentions;
mod prune;

use syn::{Item, ItemMod};

pub struct Shaken {
    /// What is left of each library, in order.
    pub libraries: Vec<Option<ItemMod>>,
    /// The libraries that a path in the kept code may lead into, whether or not it finds an item.
    pub entered: Vec<String>,
}

pub fn shake(solution: Vec<Item>, libraries: Vec<ItemMod>) -> Shaken {
    let index = index::Index::new(solution, libraries);
    let marks = mark::mark(&index);
    let entered = index.libraries.iter().filter(|&&library| marks.entries[library]);
    Shaken {
        libraries: index
            .libraries
            .iter()
            .map(|&library| prune::library(&index, &marks, library))
            .collect(),
        entered: entered.map(|&library| index.entries[library].names[0].clone()).collect(),
    }
}

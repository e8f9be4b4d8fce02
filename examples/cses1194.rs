//! # CSES 1194: Monsters
//!
//! Get from `A` to the border, and never be where a monster could be by then. One search from all
//! the monsters at once gives the earliest time for each cell. A second, from `A`, takes only the
//! steps that come before that time.

use itertools::Itertools;
use oj_classics::search::{Cell, Space};
use proconio::{input, marker::Bytes};

fn main() {
    input! { rows: usize, columns: usize, grid: [Bytes; rows] }
    let cells = Space::below(Cell { row: rows, column: columns });
    let steps = |cell: Cell| {
        cell.neighbours(&grid).filter(|&(_, letter)| letter != b'#').map(|(next, _)| next)
    };
    let monsters = &cells.breadth_first(Cell::find_all(&grid, b'M'), |cell, _| steps(cell));
    let safe_steps = |cell, time| {
        steps(cell)
            .filter(move |&next| monsters.cost(next).map_or(true, |theirs| time + 1 < theirs))
    };
    let is_exit =
        |Cell { row, column }| row == 0 || column == 0 || row + 1 == rows || column + 1 == columns;
    let escape =
        cells.with_paths().until(is_exit).breadth_first(Cell::find(&grid, b'A'), safe_steps);
    let Some(path) = escape.goal().and_then(|(exit, _)| escape.path_to(exit)) else {
        return println!("NO");
    };
    let moves = path.states.into_iter().tuple_windows();
    let letters = moves.map(|(from, to)| from.direction_to(to).unwrap().letter());
    println!("YES\n{}\n{}", path.cost, letters.collect::<String>());
}

//! `--help` and `--explain`.

use super::exact_walk;
use crate::classics::{Reader, Result, Usage, Writer};
use crate::search::{shortest_distance, Cell, Direction, Grid, Maze};
use itertools::{iproduct, Itertools};

/// A grid and the time T.
type Case = (Maze, u64);

/// What `--help` says.
pub const USAGE: Usage = Usage {
    name: "hdu1010",
    about: "\
HDU 1010, Tempter of the Bone: reach the door at exactly step T, entering no cell twice.

Input:   cases `N M T`, then N rows of M cells (S start, D door, X wall, . open),
         until `0 0 0` or the end of input
Output:  YES or NO for each case
Limits:  1 to 8 cells a side, any T (the judge: 2 to 6 a side, T from 1 to 49)

Example:
  $ printf '2 2 3\\nSD\\n..\\n0 0 0\\n' | hdu1010
  YES",
};

/// Answers each case, with the reason under it.
pub fn explain(
    reader: &mut Reader,
    writer: &mut Writer,
    read_case: fn(&mut Reader) -> Result<Option<Case>>,
    verdict: fn(bool) -> &'static str,
) -> Result<()> {
    while let Some((maze, steps)) = read_case(reader)? {
        let walk = exact_walk(&maze, steps);
        writer.line(verdict(walk.is_some()));
        match walk {
            Some(moves) => draw(&maze, &moves, writer),
            None => writeln!(writer, "  {}", obstacle(&maze, steps)),
        }
    }
    Ok(())
}

fn draw(maze: &Maze, moves: &[Direction], writer: &mut Writer) {
    writeln!(writer, "  moves: {}", moves.iter().map(|step| step.letter()).join(""));
    let label = |cell: Cell| match maze.trail(moves).position(|visited| visited == cell) {
        Some(0) => " S".to_string(),
        Some(step) => format!("{step:2}"),
        None if maze.grid.is_open(cell) => " .".to_string(),
        None => " X".to_string(),
    };
    for row in 0..maze.grid.rows() {
        let mut labels = (0..maze.grid.columns()).map(|column| label(Cell { row, column }));
        writeln!(writer, "  {}", labels.join(" "));
    }
}

/// The simplest reason why there is no walk.
fn obstacle(maze: &Maze, steps: u64) -> String {
    let Some(shortest) = shortest_distance(maze).map(|distance| distance as u64) else {
        return "walled off: no way leads to the door".to_string();
    };
    let most = cells_before_door(maze) as u64;
    if steps < shortest {
        format!("too far: the shortest way to the door has length {shortest}, and T is {steps}")
    } else if steps % 2 != shortest % 2 {
        let kind = ["even", "odd"][(shortest % 2) as usize];
        format!("parity: every walk to the door has {kind} length, and T is {steps}")
    } else if steps > most {
        format!("too few cells: a walk can enter at most {most}, and T is {steps}")
    } else {
        format!("no such walk: none of the walks to the door has length {steps}")
    }
}

/// The cells that can be reached without passing through the door, the start among them.
fn cells_before_door(maze: &Maze) -> usize {
    let (rows, columns) = (maze.grid.rows(), maze.grid.columns());
    let grid = Grid::from_fn(rows, columns, |cell| cell != maze.goal && maze.grid.is_open(cell));
    let mut closed = Maze { grid, ..*maze };
    iproduct!(0..rows, 0..columns)
        .filter(|&(row, column)| {
            closed.goal = Cell { row, column };
            shortest_distance(&closed).is_some()
        })
        .count()
}

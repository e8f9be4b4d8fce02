//! Any escape that no monster can cut off is right. Run as `check INPUT OUTPUT ANSWER`.

use std::{collections::VecDeque, env, fs, process::ExitCode};

fn main() -> ExitCode {
    let [input, output, answer] =
        [1, 2, 3].map(|index| fs::read_to_string(env::args_os().nth(index).unwrap()).unwrap());
    let grid: Vec<&[u8]> = input.split_whitespace().skip(2).map(str::as_bytes).collect();
    let outcome = match output.split_whitespace().collect::<Vec<_>>()[..] {
        ["NO"] if answer.trim() == "NO" => Ok(()),
        ["NO"] => Err("there is an escape"),
        ["YES", "0"] => follow(&grid, ""),
        ["YES", length, moves] if length.parse() == Ok(moves.len()) => follow(&grid, moves),
        _ => Err("expected NO, or YES, a length and that many moves"),
    };
    outcome.map_err(|reason| println!("{reason}")).map_or(ExitCode::from(1), |()| ExitCode::SUCCESS)
}

fn follow(grid: &[&[u8]], moves: &str) -> Result<(), &'static str> {
    let (rows, columns) = (grid.len(), grid[0].len());
    let step = |(row, column): (usize, usize), letter: char| {
        let (down, right) = [(-1, 0), (1, 0), (0, -1), (0, 1)]["UDLR".find(letter)?];
        let (row, column) = (row.checked_add_signed(down)?, column.checked_add_signed(right)?);
        (*grid.get(row)?.get(column)? != b'#').then_some((row, column))
    };
    let find = |letter: u8| {
        let cells = (0..rows * columns).map(|at| (at / columns, at % columns));
        cells.filter(move |&(row, column)| grid[row][column] == letter)
    };
    let mut danger = vec![vec![usize::MAX; columns]; rows];
    let mut queue: VecDeque<_> = find(b'M').map(|cell| (cell, 0)).collect();
    while let Some((cell, time)) = queue.pop_front() {
        if time < danger[cell.0][cell.1] {
            danger[cell.0][cell.1] = time;
            queue.extend("UDLR".chars().filter_map(|letter| Some((step(cell, letter)?, time + 1))));
        }
    }
    let mut at = find(b'A').next().expect("the grid has a player");
    for (time, letter) in (1..).zip(moves.chars()) {
        at = step(at, letter).ok_or("a move cannot be made")?;
        if danger[at.0][at.1] <= time {
            return Err("a monster can get there in time");
        }
    }
    let is_out = at.0 == 0 || at.1 == 0 || at.0 + 1 == rows || at.1 + 1 == columns;
    is_out.then_some(()).ok_or("the moves do not end on the border")
}

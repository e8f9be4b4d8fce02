//! # HDU 1010: Tempter of the Bone
//!
//! Reach the door in exactly `T` steps without entering a cell twice.
//!
//! **Input.** Cases `N M T`, then N rows of M cells (`S` start, `D` door, `X` wall, `.` open),
//! until `0 0 0`. **Output.** `YES` or `NO` for each.
//!
//! **Idea.** Search depth first, and give up early. Colour the grid like a chessboard. Every step
//! changes colour, so a walk of `T` steps needs a known number of cells of each:
//!
//! ```text
//! S b w      T = 4 uses two b and two w, the door among them.
//! b w b      T = 3 or 5 would end on a b, so the answer is NO at once.
//! w b D
//! ```
//!
//! Repeat that count at every step, over only the cells that can still be used: those connected
//! to the door, less the dead ends. With the grid as the 64 bits of one word, a bitboard, all this
//! costs a few dozen instructions.
//!
//! **Why it is right.** A cut only drops cells that no walk to the door could pass through.
//!
//! **Cost.** About a microsecond a case. The search is exponential at worst, so a grid that
//! resists is handed to a profile DP. That decides the cells in reading order, and remembers only
//! the profile: where pieces of the walk cross into the undecided part, and which crossings are
//! joined. There are a few thousand profiles, so it takes milliseconds at most.
//!
//! **The trap.** Breadth-first search finds the shortest walk, but the detours are the point:
//! on `SD` over `..` the door is 1 step away, and `T = 3` is still a `YES`.
//!
//! **Read on**, in the oj-classics repository. `examples/hdu1010.rs` is the plain search with the
//! parity cut. `src/classics/hdu1010/` holds the fast one, and the DP.

use oj_classics::classics::hdu1010::{self, MAX_WALK_SIDE};
use oj_classics::classics::{self, Legend, Number, Reader, Result, Writer};
use oj_classics::search::Maze;
use proconio::input;

fn main() {
    #[cfg(feature = "extras")]
    if classics::flags(&hdu1010::USAGE).explain {
        return classics::run_pasted(|reader, writer| {
            hdu1010::explain(reader, writer, read_case, verdict)
        });
    }
    classics::run_pasted(solve);
}

fn solve(reader: &mut Reader, writer: &mut Writer) -> Result<()> {
    while let Some((maze, steps)) = read_case(reader)? {
        writer.line(verdict(hdu1010::has_exact_walk(&maze, steps)));
    }
    Ok(())
}

fn read_case(reader: &mut Reader) -> Result<Option<(Maze, u64)>> {
    if reader.at_end() {
        return Ok(None);
    }
    input! {
        from &mut *reader,
        rows: with Number::new("the number of rows N", 0..=MAX_WALK_SIDE as u64),
        columns: with Number::new("the number of columns M", 0..=MAX_WALK_SIDE as u64),
        steps: with Number::new("the time T", 0..=u64::MAX),
    }
    match (rows? as usize, columns? as usize, steps?) {
        (0, 0, 0) => Ok(None),
        (0, ..) | (_, 0, _) => Err(reader.error("sides from 1 to 8, or 0 0 0", "a side of 0")),
        (rows, columns, steps) => Ok(Some((reader.maze(rows, columns, &Legend::LETTERS)?, steps))),
    }
}

fn verdict(escapes: bool) -> &'static str {
    if escapes {
        "YES"
    } else {
        "NO"
    }
}

//! `--help` and `--explain`.

use super::{winning_inserts, Board, Insert};
use crate::classics::{Reader, Result, Usage, Writer};

/// What `--help` says.
pub const USAGE: Usage = Usage {
    name: "zuma",
    about: "\
Zuma Game (LeetCode 488): clear a row of balls with the fewest inserts from a hand.

Input:   pairs `BOARD HAND` over the letters RYBGW, until the end of input; \"\" is empty.
         LeetCode's `Input: board = \"WRRBBW\", hand = \"RB\"` works too.
Output:  the fewest inserts for each pair, or -1
Limits:  a board of up to 40 balls and a hand of up to 12 (the judge: 16 and 5)

Example:
  $ echo RRWWRRBBRR WB | zuma
  2",
};

/// Answers each case, with the reason under it.
pub fn explain(reader: &mut Reader, writer: &mut Writer) -> Result<()> {
    while let Some((mut board, hand)) = reader.zuma_pair()? {
        let Some(inserts) = winning_inserts(board, hand) else {
            writer.line("-1\n  no way to play this hand clears the board");
            continue;
        };
        writeln!(writer, "{}", inserts.len());
        if board.is_empty() {
            writer.line("  the board is already clear");
        } else if board.first_run().is_some() {
            writer.line("  the board settles first");
            board = show_chain(board, writer);
        }
        for Insert { colour, gap } in inserts {
            writeln!(writer, "  insert {colour} at {gap}");
            board = show_chain(board.insert(gap, colour), writer);
        }
    }
    Ok(())
}

/// Prints `W[RRR]WW -> [WWW] -> (clear)`, and returns the board at the end of that.
fn show_chain(mut board: Board, writer: &mut Writer) -> Board {
    writer.text("    ");
    while let Some(run) = board.first_run() {
        let mut letters = board.to_string();
        letters.insert(run.end, ']');
        letters.insert(run.start, '[');
        writer.text(&letters).text(" -> ");
        board = board.remove(run);
    }
    let ending = if board.is_empty() { "(clear)" } else { "" };
    writeln!(writer, "{board}{ending}");
    board
}

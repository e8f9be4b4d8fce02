//! # Zuma Game (LeetCode 488)
//!
//! Insert balls from a hand anywhere in a row. Three or more of a colour vanish, which may join
//! another three, and so on. Clear the row with the fewest inserts.
//!
//! **Input.** Pairs `BOARD HAND` over `RYBGW`. **Output.** The fewest inserts, or `-1`.
//!
//! **Idea.** Try to win with 1 ball, then 2, and so on. A ball that clears nothing can wait until
//! it matters, so the search completes one run at a time, and at each link of the chain asks
//! whether a ball inserted earlier should have changed it:
//!
//! ```text
//! RRWWRRBBRR + B      BBB goes, then RRRR:             RRWW is left, and RR is stuck.
//! RRWWRRBBRWR + B     with W put in the last pair:     BBB, RRR, WWW and RRR all go.
//! ```
//!
//! A position is dropped when its balls cannot be grouped in nested threes and fours at a price
//! that the hand can pay, which an interval DP decides: it finds the cost of clearing each stretch
//! of the row from those of the shorter stretches in it.
//!
//! **Why it is right.** Any win can be reordered into such turns, and any win is such a grouping.
//!
//! **Cost.** Exponential at worst; microseconds at the judge's limits, mostly milliseconds at ours.
//!
//! **The trap.** Only completing runs, with no look back, answers -1 to `RRWWRRBBRR WB`. It is 2.
//!
//! **Read on**, in the oj-classics repository. `examples/zuma.rs` is the short way, a
//! breadth-first search. `src/classics/zuma/` holds the fast one.

use oj_classics::classics::{self, zuma, Reader, Result, Writer};

fn main() {
    #[cfg(feature = "extras")]
    if classics::flags(&zuma::USAGE).explain {
        return classics::run_pasted(zuma::explain);
    }
    classics::run_pasted(solve);
}

fn solve(reader: &mut Reader, writer: &mut Writer) -> Result<()> {
    while let Some((board, hand)) = reader.zuma_pair()? {
        match zuma::fewest_inserts(board, hand) {
            Some(inserts) => writer.line(&inserts.to_string()),
            None => writer.line("-1"),
        }
    }
    Ok(())
}

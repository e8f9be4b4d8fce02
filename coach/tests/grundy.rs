//! `coach grundy` against published values and periods.

mod common;

use common::{Outcome, Scratch};
use itertools::Itertools;

fn grundy(arguments: &str) -> Outcome {
    Scratch::new().coach(&["grundy"].into_iter().chain(arguments.split(' ')).collect_vec())
}

/// From OEIS A002186, A002187 and A002188, and the tables in tczajka/octal-games.
#[rustfmt::skip]
const KNOWN: [(&str, &str, &str); 11] = [
    ("kayles", "0 1 2 3 1 4 3 2 1 4 2 6", "period 12 from heap 71, proved"),
    ("dawson", "0 1 1 2 0 3 1 1 0 3 3 2", "period 34 from heap 52, proved"),
    ("0.07", "0 0 1 1 2 0 3 1 1 0 3 3", "period 34 from heap 53, proved"),
    ("0.127", "0 1 0 2 2 1 0 4 4 1 2 2", "period 4 from heap 46578, proved"),
    ("0.16", "0 1 0 0 1 2 2 1 4 0 1 4", "period 149459 from heap 105351, proved"),
    ("grundys-game", "0 0 0 1 0 2 1 0 2 1 0 2", "no period found up to heap 1000"),
    ("nim", "0 1 2 3", "period 1 from heap 0, adding 1 each time, checked up to heap 1000"),
    ("lasker", "0 1 2 4 3 5 6 8 7", "period 4 from heap 1, adding 4 each time, checked up to heap 1000"),
    ("hdu5795", "0 1 2 3 4 5 6 8 7 9", "period 8 from heap 1, adding 8 each time, checked up to heap 1000"),
    ("--take any --split 3", "0 1 2 3 4 5 6 8 7 9", "period 8 from heap 1, adding 8 each time, checked up to heap 1000"),
    ("--take 1,3,4", "0 1 0 1 2 3 2 0", "period 7 from heap 0, proved"),
];

#[test]
fn values_and_periods_are_the_published_ones() {
    for (game, values, finding) in KNOWN {
        let rows = values.split(' ').enumerate().map(|(heap, value)| format!("{heap},{value}"));
        let csv = grundy(&format!("{game} --csv --upto {}", values.matches(' ').count()));
        assert_eq!(csv.success(), format!("heap,grundy\n{}\n", rows.format("\n")), "{game}");
        assert_eq!(grundy(game).success().lines().last(), Some(finding), "{game}");
    }
}

#[test]
fn no_period_is_claimed_on_thin_evidence() {
    // For Kayles the theorem needs the heaps below 2·71 + 2·12 + 2.
    for game in ["kayles --upto 166", "hdu5795 --upto 6", "hdu5795 --upto 20", "nim --upto 0"] {
        assert!(grundy(game).success().contains("no period found"), "{game}");
    }
    assert!(grundy("kayles --upto 167").success().contains("proved"));
}

#[test]
fn a_winning_move_leaves_a_loss_even_beyond_the_table() {
    for (game, heaps) in [
        ("kayles", "3 7 9"),
        ("kayles", "1000000000000"),
        ("dawson", "5 18446744073709551615"),
        ("hdu5795", "1 6 7"),
        ("lasker", "1 2 3"),
        ("grundys-game", "8 1500"),
    ] {
        let advice = grundy(&format!("{game} --heaps {heaps}")).success();
        let (_, after) = advice.split_once("after: ").expect(&advice);
        let reply = grundy(&format!("{game} --heaps {}", after.trim())).success();
        assert!(reply.ends_with("Second player wins.\n"), "{game}: {heaps} to {after}");
    }
    assert!(grundy("hdu5795 --heaps 1 6 7").success().ends_with("after: 1 6 1 2 4\n"));
}

#[test]
fn what_cannot_be_done_is_refused() {
    grundy("nim --heaps 1000000000000").assert_refused(&["no period is proved"]);
    grundy("hdu5795 --upto 10001").assert_refused(&["limited to 10000"]);
    grundy("0.78").assert_refused(&["no octal code"]);
    grundy("chess").assert_refused(&["unknown game", "kayles"]);
    grundy("--take 0").assert_refused(&["--take"]);
}

#[test]
fn a_plot_has_a_dot_for_each_heap() {
    let scratch = Scratch::new();
    scratch.coach(&["grundy", "kayles", "--upto", "200", "--plot", "plot.svg"]).success();
    let plot = scratch.read("plot.svg");
    assert!(plot.contains("period 12 from heap 71, proved"));
    assert_eq!(plot.matches("h.1").count(), 201);
}

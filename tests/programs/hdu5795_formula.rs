//! HDU 5795's closed form against the Grundy values that playing every move gives.

use crate::common::run;
use itertools::{chain, iproduct, Itertools};
use oj_classics::grundy::grundy_table;

fn values(largest: usize) -> Vec<u64> {
    grundy_table(largest, |heap| {
        let firsts = iproduct!(1..heap, 1..heap).filter(move |(a, b)| a + b < heap);
        let splits = firsts.map(move |(a, b)| [a, b, heap - a - b]);
        chain!((0..heap).map(|left| [left, 0, 0]), splits)
    })
}

#[test]
fn three_heaps_lose_exactly_when_the_table_says_so() {
    let table = values(120);
    let positions = (0..=120).combinations_with_replacement(3).collect_vec();
    let cases = positions.iter().map(|heaps| format!("3 {}\n", heaps.iter().join(" "))).join("");
    let output = run("hdu5795", format!("{}\n{cases}", positions.len())).output;
    for (heaps, answer) in positions.iter().zip_eq(output.lines()) {
        let is_lost = table[heaps[0]] ^ table[heaps[1]] == table[heaps[2]];
        assert_eq!(answer == "Second player wins.", is_lost, "{heaps:?}");
    }
}

/// Let e(x) = g(x) - x, and M be the bitwise majority of g(a), g(b) and g(c). Their xor is
/// their sum less 2M, so it equals g(a + b + c) only if 2M = e(a) + e(b) + e(c) - e(a + b + c).
/// That is at most 4, so M is the majority of the low three bits, and residues decide.
#[test]
fn no_split_keeps_the_value_for_any_residues() {
    let table = values(24);
    let excess = |heap: usize| table[heap] as i64 - heap as i64;
    for (a, b, c) in iproduct!(1..=8, 1..=8, 1..=8) {
        let [x, y, z] = [a, b, c].map(|heap| table[heap] % 8);
        let majority = (x & y | y & z | z & x) as i64;
        let needed = excess(a) + excess(b) + excess(c) - excess(a + b + c);
        assert_ne!(2 * majority, needed, "residues {a}, {b} and {c}");
    }
}

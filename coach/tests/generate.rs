//! The generators keep their promises: clean, within limits, and the same for the same seed.

mod common;

use coach::problems::{self, Role};
use common::{Scratch, PROBLEMS};

#[test]
fn what_hack_tries_is_within_the_judges_limits_and_stays_so_when_shrunk() {
    for exercise in problems::all() {
        for family in exercise.families.iter().filter(|family| family.role != Role::Race) {
            let is_quick = family.role == Role::Quick;
            for seed in 0..if is_quick { 30 } else { 1 } {
                let (input, name) = (family.generate(seed), (exercise.name, family.name, seed));
                assert!(input.is_within_judge_limits() && input.cases() > 0, "{name:?}");
                assert!(family.role == Role::Contest || input.text().len() < 16_000_000);
                let mut smaller = input.smaller().take(if is_quick { 50 } else { 0 });
                assert!(smaller.all(|input| input.is_within_judge_limits()), "{name:?}");
            }
        }
        assert!((exercise.small_inputs)().iter().all(|input| input.is_within_judge_limits()));
        assert_eq!((exercise.samples)()[0].0, "sample.in");
    }
}

/// Users keep seeds, so these inputs must never change, on any platform.
#[test]
fn a_seed_stands_for_one_input() {
    let scratch = Scratch::new();
    let checksum = |problem: &str, seed: &str| {
        let text = scratch.coach(&["gen", problem, "--seed", seed]).success();
        text.bytes().fold(0u32, |sum, byte| sum.wrapping_mul(31).wrapping_add(byte.into()))
    };
    assert_eq!(
        PROBLEMS.map(|problem| checksum(problem, "7")),
        [3545400771, 1303521091, 627614310, 3790947869, 3857745495]
    );
    assert!(PROBLEMS.iter().all(|problem| checksum(problem, "7") != checksum(problem, "8")));
}

#[test]
fn families_are_listed_and_unknown_names_refused() {
    let scratch = Scratch::new();
    let list = scratch.coach(&["gen", "hdu1010", "--list"]).success();
    assert!(list.lines().any(|line| line.starts_with("detours") && line.contains("breadth-first")));
    scratch.coach(&["gen", "zuma", "--family", "none"]).assert_refused(&["none", "mirrors"]);
    scratch.coach(&["gen", "sudoku"]).assert_refused(&["sudoku", "hdu1010"]);
}

//! `coach bundle` on the five problems. It compiles each file and runs the samples itself, so a
//! success here means that those passed.

use crate::common::{self, run, Scratch, PROBLEMS};
use std::{fs, process::Command};

#[test]
fn each_file_is_small_starts_with_its_editorial_and_suits_both_editions() {
    let checkout = Scratch::checkout();
    for problem in PROBLEMS {
        let outcome = checkout.shared_bundle(&[problem]);
        let ending = "generated inputs. Submit it as Rust 2021 or 2024.\n";
        assert!(outcome.stderr.ends_with(ending), "{}", outcome.stderr);
        let (text, source) = (outcome.success(), checkout.read(&format!("src/bin/{problem}.rs")));
        assert!(text.len() <= 32_000, "{problem} takes {} bytes", text.len());
        assert!(text.starts_with(source.split("\nuse ").next().unwrap()));
        assert!(text.contains("licence MIT OR Apache-2.0"));
        assert_eq!(text.matches("Permission is hereby granted").count(), 1);
        let absent = ["extras", "#[test]", "--explain", "encoding_rs"];
        assert!(!absent.iter().any(|word| text.contains(word)));
    }
}

fn examples() -> impl Iterator<Item = String> {
    let files = fs::read_dir(common::root().join("examples")).unwrap();
    files.map(|file| file.unwrap().path().file_stem().unwrap().to_string_lossy().into_owned())
}

#[test]
fn each_example_suits_both_editions() {
    let checkout = Scratch::checkout_with_examples();
    for name in examples() {
        let outcome = checkout.shared_bundle(&[&name, "--example", "--judge=codeforces"]);
        assert!(outcome.stderr.ends_with("Rust 2021 or 2024.\n"), "{}", outcome.stderr);
    }
    let text = checkout.coach(&["bundle", "zuma", "--example", "--judge", "leetcode"]).success();
    assert!(text.contains("impl Solution") && !text.contains("proconio"));
}

#[test]
fn atcoder_keeps_its_crates_and_leetcode_gets_a_method() {
    let checkout = Scratch::checkout();
    let text = checkout.coach(&["bundle", "hdu5795", "--judge", "atcoder"]).success();
    assert!(text.contains("use proconio::input;") && !text.contains("mod proconio"));

    let text = checkout.coach(&["bundle", "zuma", "--judge", "leetcode"]).success();
    assert!(text.contains("pub fn find_min_step(board: String, hand: String) -> i32"));
    assert!(!text.contains("fn main") && !text.contains("struct Solution"));
    checkout.coach(&["bundle", "maze", "--judge", "leetcode"]).assert_refused(&["impl Solution"]);
}

#[test]
fn a_failure_says_why_and_leaves_the_file_alone() {
    let checkout = Scratch::checkout();
    checkout.write("kept.rs", "my old file");
    let too_long = format!("fn main() {{ println!(\"{}\") }}", "a".repeat(70_000));
    for (source, reason) in [
        ("fn main() { println!(\"2\") }", "line 1 - 1\n    line 1 + 2"),
        ("fn main() { missing() }", "cannot find function `missing`"),
        ("fn main() { let }", "attempt.rs:1:"),
        ("fn main() { panic!(\"oh no\") }", "oh no"),
        (&too_long, "over the limit of 64000"),
    ] {
        checkout.add_problem("attempt", source, "", "1\n");
        checkout.coach(&["bundle", "attempt", "-o", "kept.rs"]).assert_refused(&[reason]);
        assert_eq!(checkout.read("kept.rs"), "my old file");
    }
    for source in ["src/bin/maze.rs", "src/lib.rs", "src/bin/zuma.rs"] {
        let before = checkout.read(source);
        checkout.coach(&["bundle", "maze", "-o", source]).assert_refused(&["will not write over"]);
        assert_eq!(checkout.read(source), before);
    }
    checkout.coach(&["bundle", "sudoku"]).assert_refused(&["no problem \"sudoku\"", "zuma"]);
}

#[test]
fn the_checkout_is_found_from_inside_and_missed_from_outside() {
    let checkout = Scratch::checkout();
    let mut coach = checkout.command(env!("CARGO_BIN_EXE_coach"));
    run(coach.current_dir(checkout.path("samples/maze")).args(["new", "two-sum"]), "").success();
    assert!(checkout.path("src/bin/two-sum.rs").is_file());
    for arguments in [["bundle", "maze"], ["new", "two-sum"]] {
        Scratch::new().coach(&arguments).assert_refused(&["needs a checkout"]);
    }
}

#[test]
fn a_new_problem_bundles_and_bad_names_are_refused() {
    let checkout = Scratch::checkout();
    checkout.coach(&["new", "two-sum"]).success();
    assert!(checkout.coach(&["bundle", "two-sum"]).success().starts_with("//! # two-sum"));
    for name in ["two_sum", "zuma", "../escape", "Two", "1st", "a b", "", "coach", "deps", "nul"] {
        checkout.coach(&["new", name]).assert_refused(&[&format!("{name:?}")]);
    }
    assert_eq!(
        fs::read_dir(checkout.path("samples")).unwrap().count(),
        fs::read_dir(checkout.path("src/bin")).unwrap().count()
    );
}

#[test]
#[ignore = "needs Rust 1.72, named in RUSTC_OLD"]
fn each_file_compiles_on_the_oldest_rust() {
    let (checkout, rustc) = (Scratch::checkout_with_examples(), common::compiler_in("RUSTC_OLD"));
    let compile = |arguments: &[&str]| {
        checkout.write("main.rs", &checkout.shared_bundle(arguments).success());
        checkout.compile(&rustc, &["--edition=2021"], "main.rs")
    };
    for problem in PROBLEMS {
        let input = checkout.read(&format!("samples/{problem}/sample.in"));
        let output = run(&mut Command::new(compile(&[problem])), &input).success();
        assert_eq!(output, common::solve(problem, &[], &input));
    }
    // For these judges, the compiler decides the file's edition and builds the crates.
    for (problem, judge) in [("hdu5795", "atcoder"), ("zuma", "leetcode")] {
        checkout.coach(&["bundle", problem, "--judge", judge, "--rustc", &rustc]).success();
    }
    for name in examples() {
        compile(&[&name, "--example", "--judge=codeforces"]);
    }
}

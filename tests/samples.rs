//! Runs every `samples/PROBLEM/NAME.in` through its binary, and compares with `NAME.out`.

mod common;

use itertools::Itertools;
use std::fs;
use std::path::{Path, PathBuf};

fn entries(folder: &Path) -> impl Iterator<Item = PathBuf> {
    fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()).sorted()
}

/// The first few lines that differ. Blanks at the ends of lines do not count, as at a judge.
fn difference(expected: &str, actual: &str) -> String {
    let pairs = expected.trim_end().lines().zip_longest(actual.trim_end().lines());
    let pairs = pairs.map(|pair| pair.map_any(str::trim_end, str::trim_end).left_and_right());
    let show = |line: Option<&str>| line.map_or("no line".to_string(), |line| format!("{line:?}"));
    (1..)
        .zip(pairs)
        .filter(|(_, (expected, actual))| expected != actual)
        .take(5)
        .map(|(line, (a, b))| format!("  line {line}: expected {}, got {}\n", show(a), show(b)))
        .join("")
}

fn fault(problem: &str, input: &Path) -> String {
    let Ok(expected) = fs::read_to_string(input.with_extension("out")) else {
        return "  it has no .out file beside it, in UTF-8\n".to_string();
    };
    let outcome = common::run(problem, fs::read(input).unwrap());
    let mut fault = difference(&expected, &outcome.output);
    if outcome.status != Some(0) {
        fault += &format!("  exit status {:?}: {}\n", outcome.status, outcome.complaints.trim());
    }
    fault
}

#[test]
fn every_sample_gives_its_output() {
    let (mut report, mut samples) = (String::new(), 0);
    for folder in entries(&common::samples_folder()).filter(|path| path.is_dir()) {
        let problem = folder.file_name().unwrap().to_string_lossy();
        for input in entries(&folder) {
            let name = input.file_name().unwrap().to_string_lossy();
            if name.ends_with(".in") && (cfg!(feature = "extras") || !name.contains(".extras.")) {
                samples += 1;
                let fault = fault(&problem, &input);
                if !fault.is_empty() {
                    report += &format!("samples/{problem}/{name}\n{fault}");
                }
            }
        }
    }
    assert!(samples >= common::PROBLEMS.len(), "only {samples} samples were found");
    assert!(report.is_empty(), "these samples fail:\n{report}");
}

#[test]
fn a_difference_is_shown_by_line() {
    assert_eq!(difference("YES\nNO\n", "YES \r\nNO"), "");
    assert_eq!(
        difference("YES\nNO\nNO\n", "YES\nYES\n"),
        "  line 2: expected \"NO\", got \"YES\"\n  line 3: expected \"NO\", got no line\n"
    );
}

//! The flags of the five binaries.

use crate::common::{run, run_with, sample, PROBLEMS};
use itertools::Itertools;

#[test]
fn help_gives_the_format_the_limits_and_an_example_that_is_true() {
    for problem in PROBLEMS {
        let help = run_with(problem, &["--help"], b"");
        assert_eq!(help.status, Some(0));
        assert!(["Input:", "Output:", "Limits:"].iter().all(|word| help.output.contains(word)));
        let mut example = help.output.lines().skip_while(|line| !line.starts_with("  $ "));
        let (command, answer) = example.next_tuple().unwrap();
        let (_, typed) = command[4..command.find(" | ").unwrap()].split_once(' ').unwrap();
        let input = typed.trim_matches('\'').replace("\\n", "\n");
        assert_eq!(run(problem, input).output.trim(), answer.trim());
    }
}

#[test]
fn version_works_and_an_unknown_flag_exits_2() {
    for problem in PROBLEMS {
        let version = run_with(problem, &["--version"], b"").output;
        assert_eq!(version, format!("{problem} {}\n", env!("CARGO_PKG_VERSION")));
        let refusal = run_with(problem, &["--fast"], b"");
        assert_eq!((refusal.status, &*refusal.output), (Some(2), ""));
        assert!(refusal.stderr.contains("--fast"));
    }
}

#[test]
fn explain_adds_only_indented_lines() {
    for problem in PROBLEMS {
        let output = run_with(problem, &["--explain"], sample(problem, "in").as_bytes()).output;
        let (reasons, answers): (Vec<_>, Vec<_>) =
            output.lines().partition(|line| line.starts_with("  "));
        assert_eq!(answers, sample(problem, "out").lines().collect_vec());
        assert!(reasons.len() >= answers.len(), "{output}");
    }
}

#[test]
fn a_refused_walk_gets_its_true_cause() {
    for (case, cause) in [
        ("2 2 2\nSD\n..", "parity"),
        ("1 4 1\nS..D", "too far"),
        ("2 2 5\nSD\n..", "too few cells"),
        ("1 6 3\nSD....", "too few cells"),
        ("1 3 2\nSXD", "walled off"),
        ("1 5 3\n...SD", "no such walk"),
    ] {
        let output = run_with("hdu1010", &["--explain"], case.as_bytes()).output;
        assert!(output.starts_with(&format!("NO\n  {cause}: ")), "{case:?} gave {output:?}");
    }
}

//! The same programs get the same verdicts from `cargo test`, `test`, `hack` and `bundle`.

use crate::common::{run, Outcome, Scratch};
use std::fs;
use Expected::*;

const LOCAL_DEBUG: &str =
    r#"fn main() { if !cfg!(ONLINE_JUDGE) { println!("debug") } println!("1") }"#;
const METHOD: &str = r#"struct Solution;
    impl Solution { pub fn twice(n: i32) -> i32 { std::println!("debug"); 2 * n } }
    fn main() {}"#;
/// Takes any odd number, and has no use for an answer.
const CHECKER: &str = r#"fn main() {
    let output = std::fs::read_to_string(std::env::args().nth(2).unwrap()).unwrap();
    if output.trim().parse::<u8>().unwrap() % 2 == 0 { println!("that is even"); std::process::exit(1) }
}"#;

/// What must come of a run, and the words that its report must have.
#[derive(Clone, Copy)]
enum Expected {
    Pass(&'static [&'static str]),
    Failure(&'static [&'static str]),
}

/// The settings, the input, the answer if there is one, and the verdict.
type Row = (&'static str, &'static str, Option<&'static [u8]>, Expected);

fn check(checkout: &Scratch, source: &str, needs_coach: bool, rows: &[Row]) {
    checkout.write("src/bin/a.rs", source);
    for &(settings, input, answer, expected) in rows {
        // With this format, hack has no input but the sample's.
        checkout.write("samples/a/problem.toml", &format!("{settings}\nformat = '{input:?}'"));
        checkout.write("samples/a/1.in", &format!("{input}\n"));
        let file = checkout.path("samples/a/1.out");
        let _ = answer.map_or_else(|| fs::remove_file(&file), |answer| fs::write(&file, answer));

        let harness = run(
            checkout.command(env!("CARGO")).args([
                "test",
                "--test=samples",
                "--",
                "--exact",
                "a/1",
            ]),
            "",
        );
        let mut outcomes = vec![
            ("test", 1, checkout.coach(&["test", "a"])),
            ("hack", 1, checkout.coach(&["hack", "a", "--shrink-seconds=0.001"])),
            ("bundle", 2, checkout.coach(&["bundle", "a", "-o", "main.rs"])),
        ];
        match needs_coach {
            true => assert!(harness.success().contains("coach test a`"), "{settings}"),
            false => outcomes.push(("cargo test", 101, harness)),
        }
        for (command, failing, Outcome { status, output, stderr }) in outcomes {
            let (right, parts) = match expected {
                Pass(parts) => (0, parts),
                Failure(parts) => (failing, parts),
            };
            let said = output + &stderr;
            let is_right = status == Some(right) && parts.iter().all(|part| said.contains(part));
            assert!(
                is_right,
                "{command} gives {status:?} for {input:?} under {settings:?}:\n{said}"
            );
        }
    }
}

#[test]
#[rustfmt::skip]
fn one_verdict_from_every_command() {
    let checkout = Scratch::checkout_with_harness();
    checkout.write("samples/a/check.rs", CHECKER);
    checkout.write("samples/a/right.rs", "fn main() { println!(\"7\") }");
    checkout.write("samples/a/interactor.rs", include_str!("programs/interactor.rs"));
    check(&checkout, include_str!("programs/obedient.rs"), false, &[
        ("judge = 'codeforces'", "say Yes|1|2", Some(b"YES\n1 2\n"), Pass(&["letter case"])),
        ("judge = 'codeforces'\nignore_case = false", "say Yes", Some(b"YES"), Failure(&["Wrong answer", "ignore_case = true"])),
        ("", "say 1|2", Some(b"1 2"), Failure(&["Wrong answer", "compare = \"tokens\""])),
        ("tolerance = 1e-6", "say 0.500001", Some(b"0.5"), Pass(&[])),
        ("", "gbk", Some(b"\xca\xc7\r\n"), Pass(&[])),
        ("", "gbk", Some(b"\xb7\xf1"), Failure(&["Wrong answer", "\\xca\\xc7"])),
        ("checker = 'check.rs'", "say 2", None, Failure(&["Wrong answer", "that is even"])),
        ("reference = 'right.rs'", "say 8", None, Failure(&["Wrong answer", "7\n"])),
        ("", "exit", None, Failure(&["Crash (exit ", ": 42)"])),
        ("time_limit = 0.1", "spin", Some(b""), Failure(&["Time limit"])),
        ("memory_limit = 50", "hoard", Some(b""), Failure(&["Memory limit (50 MiB)"])),
    ]);
    check(&checkout, include_str!("programs/guesser.rs"), false, &[
        ("interactor = 'interactor.rs'", "37 fair", None, Pass(&[])),
        ("interactor = 'interactor.rs'", "137 fair", None, Failure(&["Wrong answer", "it was 137", "program:    ! 100"])),
        ("interactor = 'interactor.rs'", "37 mute", None, Failure(&["Both sides wait", "input_interactive!"])),
    ]);
    check(&checkout, LOCAL_DEBUG, true, &[("judge = 'codeforces'", "0", Some(b"1"), Pass(&[]))]);
    check(&checkout, METHOD, true, &[
        ("judge = 'leetcode'", "n = 4", Some(b"8"), Pass(&[])),
        ("judge = 'leetcode'", "4", Some(b"9"), Failure(&["Wrong answer", "debug"])),
    ]);
    checkout.write("samples/a/1.out", "8");
    checkout.coach(&["test", "a", "src/bin/a.rs"]).success();
}

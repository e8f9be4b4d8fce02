//! `coach test`, in a package that is not ours.

mod common;

use common::{Outcome, Scratch};

/// Does what its input says, and prints the number that follows.
const OBEDIENT: &str = r#"
fn depth(left: u64) -> u64 {
    let frame = std::hint::black_box([left; 8]);
    if left == 0 { 0 } else { depth(left - 1) + std::hint::black_box(frame)[0] / left }
}
fn main() {
    let input = std::io::read_to_string(std::io::stdin()).unwrap();
    let (order, number) = input.trim().split_once(' ').unwrap();
    eprintln!("told to {order}");
    match order {
        "spin" => loop { std::hint::black_box(()) },
        "hoard" => drop(std::hint::black_box(vec![1u8; 200 << 20])),
        "recurse" => return println!("{}", depth(number.parse().unwrap())),
        "double" => return println!("{}", number.parse::<u8>().unwrap() * 2),
        _ => {}
    }
    println!("{number}");
}"#;

fn package() -> Scratch {
    let package = Scratch::new();
    package.write("Cargo.toml", "[package]\nname = \"mine\"\nedition = \"2021\"\n");
    package.write("src/bin/unfinished.rs", "fn main() { let");
    package.add_problem("obey", OBEDIENT, "say 1\n", "1\n");
    package
}

#[track_caller]
fn assert_fails(outcome: &Outcome, parts: &[&str]) {
    assert_eq!(outcome.status, Some(1), "{outcome:?}");
    assert!(parts.iter().all(|part| outcome.output.contains(part)), "{}", outcome.output);
}

#[test]
fn every_sample_gets_its_verdict() {
    let package = package();
    package.write(
        "samples/obey/problem.toml",
        "time_limit = 0.5\nmemory_limit = 100\ntolerance = 1e-3",
    );
    let test = |input: &str, output: &str, source: &[&str]| {
        package.write("samples/obey/a.in", input);
        package.write("samples/obey/a.out", output);
        package.coach(&[&["test", "obey"], source].concat())
    };
    for (input, output) in
        [("say 0.3333", "\u{feff}0.333333 \r\n\r\n"), ("recurse 200000", "200000")]
    {
        let report = test(input, output, &[]).success();
        assert!(
            report.contains(" ms ") && report.ends_with("MB\nobey: passed 2 of 2.\n"),
            "{report}"
        );
    }
    let wrong = test("say 5", "6", &[]);
    assert_fails(&wrong, &["Wrong answer", "say 5", "- 6", "+ 5", "told to say", "passed 1 of 2"]);
    assert!(!wrong.output.contains('\x1b'));
    assert_fails(&test("spin 1", "1", &[]), &["Time limit", "the limit is 0.5 s"]);
    assert_fails(&test("hoard 1", "1", &[]), &["Memory limit (100 MiB)"]);
    for source in [&[][..], &["src/bin/obey.rs"]] {
        assert_fails(&test("double 200", "144", source), &["Crash", "overflow"]);
    }
}

#[test]
fn a_checker_decides_and_its_own_failure_is_no_verdict() {
    let package = package();
    package.write("samples/obey/problem.toml", "checker = \"check.rs\"");
    package.write("samples/obey/sample.out", "any odd number");
    package.write(
        "samples/obey/check.rs",
        r#"fn main() {
            let output = std::fs::read_to_string(std::env::args().nth(2).unwrap()).unwrap();
            if output.trim().parse::<u8>().unwrap() % 2 == 0 {
                println!("that is even");
                std::process::exit(1);
            }
        }"#,
    );
    package.coach(&["test", "obey"]).success();
    package.write("samples/obey/sample.in", "say 2");
    assert_fails(&package.coach(&["test", "obey"]), &["Wrong answer", "that is even"]);
    package.write("samples/obey/sample.in", "say x");
    package.coach(&["test", "obey"]).assert_refused(&["the checker itself failed"]);
}

#[test]
fn what_cannot_be_run_is_no_pass() {
    let package = package();
    package.coach(&["test", "unfinished"]).assert_refused(&["unfinished.rs"]);
    package.coach(&["test", "obey", "--example"]).assert_refused(&["no example \"obey\""]);
    package.write("samples/obey/2.in.txt", "");
    let warning = package.coach(&["test", "obey"]).stderr;
    assert!(warning.lines().count() == 1 && warning.contains("2.in.txt"), "{warning}");
    package.write("examples/obey.rs", "fn main() {}");
    assert_fails(&package.coach(&["test", "obey", "--example"]), &["(no line)"]);
    for (settings, reason) in [
        ("example_skips = [\"sample\"]", "no samples"),
        ("interactive = true", "interactive"),
        ("\ntimelimit = 1", "line 2, key \"timelimit\""),
    ] {
        package.write("samples/obey/problem.toml", settings);
        package.coach(&["test", "obey", "--example"]).assert_refused(&[reason]);
    }
}

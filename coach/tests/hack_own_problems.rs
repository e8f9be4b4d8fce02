//! `coach hack` and `coach gen` on problems that coach knows only from their settings.

use crate::common::{self, Outcome, Scratch};

const ADDER: &str = include_str!("programs/adder.rs");
const FORMAT: &str = "n: 1..=100000\na: [1..=1000000000; n]\n";

/// A folder outside any package, with `programs/adder.rs` as the reference and, compiled, as the attempt.
fn adder() -> Scratch {
    let scratch = Scratch::new();
    scratch.write("adder.rs", ADDER);
    scratch.write("format", FORMAT);
    scratch.compile("rustc", &["--edition=2021"], "adder.rs");
    scratch
}

fn hack(scratch: &Scratch, flags: &str, manner: &[&str]) -> Outcome {
    let program = common::executable(&scratch.path(""), "program");
    let words = ["hack", "sum"].into_iter().chain(flags.split_whitespace());
    let command = ["--", program.to_str().unwrap()].into_iter().chain(manner.iter().copied());
    scratch.coach(&words.chain(command).collect::<Vec<_>>())
}

#[test]
fn a_failure_is_shrunk_and_kept_outside_any_package() {
    let scratch = adder();
    let flags = "--format format --reference adder.rs --keep";
    let outcome = hack(&scratch, flags, &["narrow"]);
    outcome.assert_found(&["Wrong answer", "2147483648\nActual:\n    -2147483648", "Kept as"]);
    assert!(scratch.read("samples/sum/hack-1.in").starts_with("3\n"));
    assert_eq!(scratch.read("samples/sum/hack-1.out"), "2147483648\n");

    let recipe = outcome.output.split('`').nth(1).unwrap().replace('"', "");
    let found = scratch
        .coach(&recipe.strip_prefix("cargo coach ").unwrap().split(' ').collect::<Vec<_>>())
        .success();
    assert!(
        found.split_whitespace().map(|word| word.parse::<i64>().unwrap()).sum::<i64>() > 1 << 31
    );
    hack(&scratch, flags, &["narrow"]).assert_found(&["the sample hack-1.in", "a sample already"]);
}

#[test]
fn a_generator_gives_the_shortest_failure_that_it_printed() {
    let scratch = adder();
    let generator = r#"fn main() {
        let seed: usize = std::env::args().nth(1).unwrap().parse().unwrap();
        let count = 6 - seed % 6;
        println!("{count}\n{}", "1000000000 ".repeat(count));
    }"#;
    scratch.write("generator.rs", generator);
    let outcome = hack(&scratch, "--generator generator.rs --reference adder.rs", &["narrow"]);
    outcome.assert_found(&["Expected:\n    3000000000\n", "`generator.rs 3`"]);
    let printed = scratch.coach(&["gen", "sum", "--generator=generator.rs", "--seed=5"]).success();
    assert_eq!(printed, "1\n1000000000 \n");
}

#[test]
fn with_no_reference_the_largest_sizes_are_still_tried() {
    let scratch = adder();
    let outcome = hack(&scratch, "--format format --shrink-seconds 0.001", &["short"]);
    outcome.assert_found(&["Crash (exit ", ": 7) on this input", "--size 100000"]);
    let report = hack(&scratch, "--format format --seconds 0.001", &["short"]).success();
    assert!(report.contains("no reference") && report.contains("Not tried"), "{report}");
    assert!(report.contains("size 100000"), "{report}");
    hack(&scratch, "--format format --keep", &[]).assert_refused(&["reference = "]);
}

#[test]
fn a_time_out_hides_no_wrong_answer_and_a_failure_must_repeat() {
    let scratch = adder();
    let flags = "--format format --reference adder.rs --time-limit 0.2 --seconds 60";
    hack(&scratch, flags, &["stuck-or-wrong"]).assert_found(&[
        "Wrong answer on this input (20 bytes)",
        "Also: Time limit (0.2 s) exceeded on this input (4 bytes)",
        "of CPU time",
        "--time-limit",
    ]);
    let marker = scratch.path("marker");
    hack(&scratch, flags, &["wrong-once", marker.to_str().unwrap()])
        .assert_found(&["did not repeat"]);
}

#[test]
fn a_faulty_reference_is_no_verdict_on_the_attempt() {
    let scratch = adder();
    let flags = "--format format --reference faulty.rs";
    scratch.write("faulty.rs", &ADDER.replace("\"short\" if count > 50_000", "\"\" if count > 1"));
    hack(&scratch, flags, &[]).assert_refused(&[
        "the reference crashed",
        "2\n    1 1\n",
        "no verdict",
    ]);
    scratch.write("samples/sum/one.in", "1\n5\n");
    scratch.write("samples/sum/one.out", "6\n");
    hack(&scratch, flags, &[]).assert_refused(&["the reference is wrong on the sample one.in"]);
}

#[test]
fn the_tolerance_and_the_checker_apply() {
    let scratch = adder();
    let settings = |more: &str| {
        let text = format!("reference = '../../adder.rs'\nformat = '''{FORMAT}'''\n{more}");
        scratch.write("samples/sum/problem.toml", &text);
    };
    settings("tolerance = 1e-6");
    hack(&scratch, "--seconds 0.3", &["close"]).assert_cleared(1);
    settings("checker = 'check.rs'");
    let checker = r#"fn main() {
        let output = std::fs::read_to_string(std::env::args().nth(2).unwrap()).unwrap();
        if output.starts_with('-') { println!("a sum cannot be negative"); std::process::exit(1) }
    }"#;
    scratch.write("samples/sum/check.rs", checker);
    hack(&scratch, "", &["narrow"]).assert_found(&["The checker says", "cannot be negative"]);
}

#[test]
fn another_packages_maze_is_its_own_and_its_binary_is_checked_for_overflow() {
    let scratch = Scratch::new();
    scratch.write("Cargo.toml", "[package]\nname = 'mine'\nedition = '2021'\n");
    let source = ADDER.replace("i64", "i32");
    scratch.add_problem("maze", &source, "2\n1 2\n", "3\n");
    scratch.add_problem("bare", &source, "2\n1 2\n", "3\n");
    scratch.write("samples/maze/problem.toml", &format!("format = '''\n{FORMAT}'''"));
    scratch.coach(&["hack", "maze"]).assert_found(&["Crash", "overflow"]);
    assert_eq!(scratch.coach(&["gen", "maze", "--family=smallest"]).success(), "1\n1\n");

    scratch.coach(&["hack", "bare"]).assert_refused(&["problem.toml", "reference = ", "format = "]);
    for kept in ["src/bin/bare.rs", "samples/bare/sample.in", "Cargo.toml"] {
        scratch.coach(&["hack", "maze", "-o", kept]).assert_refused(&["will not write over"]);
    }
}

#[test]
fn a_checker_needs_no_reference_unless_it_needs_an_answer() {
    let scratch = adder();
    scratch.write(
        "samples/sum/problem.toml",
        &format!("checker = 'check.rs'\nformat = '''{FORMAT}'''"),
    );
    let checker = |verdict: &str| {
        let head = "let [output, answer] = [2, 3].map(|at| std::fs::read_to_string(std::env::args().nth(at).unwrap()).unwrap());";
        scratch.write(
            "samples/sum/check.rs",
            &format!("fn main() {{ {head} std::process::exit({verdict}) }}"),
        );
    };
    checker("output.starts_with('-').into()");
    hack(&scratch, "--keep", &["narrow"]).assert_found(&["Wrong answer", "-2147483648", "Kept as"]);
    assert!(!scratch.path("samples/sum/hack-1.out").exists());
    for verdict in ["(output != answer).into()", "if answer.is_empty() { 3 } else { 0 }"] {
        checker(verdict);
        let outcome = hack(&scratch, "--seconds 0.3", &[]);
        assert!(outcome.stderr.contains("the checker needs an answer"), "{outcome:?}");
        outcome.assert_cleared(1);
    }
}

#[test]
fn a_generator_takes_arguments_and_the_format_shrinks_what_it_prints() {
    let scratch = adder();
    let generator = r#"fn main() {
        let words: Vec<String> = std::env::args().collect();
        println!("50\n{}{}", format!("{} ", words[1]).repeat(49), words[2]);
    }"#;
    scratch.write("samples/sum/gen.rs", generator);
    scratch.write("samples/sum/problem.toml", "generator = ['gen.rs', '900000000']");
    assert!(scratch.coach(&["gen", "sum", "--seed=5"]).success().ends_with(" 900000000 5\n"));
    hack(&scratch, "--reference adder.rs --shrink-seconds 0.001", &["narrow"])
        .assert_found(&["`gen.rs 900000000 1`"]);

    scratch.write("samples/sum/problem.toml", &format!("format = '''{FORMAT}'''"));
    scratch.write(
        "gen.rs",
        &generator.replace("words[1]", "900000000").replace("words[2]", "words[1]"),
    );
    hack(&scratch, "--reference adder.rs --generator gen.rs", &["narrow"])
        .assert_found(&["`gen.rs 1`", "\n    3\n"]);
}

#[test]
fn a_judges_large_test_is_shrunk_though_the_reference_is_slow() {
    let scratch = adder();
    let numbers = (0..100_000).map(|at| if at == 77_777 { "13 " } else { "1 " });
    scratch.write("tests/in/large.txt", &format!("100000\n{}", numbers.collect::<String>()));
    scratch.write("tests/out/large.txt", "100012");
    scratch.write(
        "slow.rs",
        &ADDER.replace("\"stuck-or-wrong\" if count == 1 ", "\"\" if count > 2000 "),
    );
    let flags =
        "--tests tests --reference slow.rs --time-limit 30 --seconds 5 --shrink-seconds 100";
    let with_format = || hack(&scratch, &format!("{flags} --format format"), &["unlucky"]);
    with_format().assert_found(&["(5 bytes):\n    1\n    13\n", "large.txt"]);
    hack(&scratch, flags, &["unlucky"]).assert_found(&["not shrunk", "no format"]);
    scratch.write("format", "n: 1..=100000\na: [1..=9; n]");
    with_format().assert_found(&["not shrunk", "line 2 of the input", "from 1 to 9, found \"13\""]);
}

#[test]
fn a_sample_that_does_not_fit_the_format_gets_one_warning() {
    let scratch = adder();
    ["1", "2"].iter().for_each(|name| scratch.write(&format!("samples/sum/{name}.in"), "2\n1 0\n"));
    let outcome = scratch.coach(&["gen", "sum", "--format=format"]);
    assert!(
        outcome.stderr.lines().count() == 1 && outcome.stderr.contains("1.in does not fit"),
        "{outcome:?}"
    );
    outcome.success();
}

#[test]
fn outside_a_package_no_sample_is_lost_and_a_kept_one_is_replayed() {
    let scratch = Scratch::new();
    scratch.write("samples/other/1.in", "mine");
    scratch.write("wrong.rs", "fn main() { println!(\"0\") }");
    scratch
        .coach(&["hack", "zuma", "wrong.rs", "-o", "samples/other/1.in"])
        .assert_refused(&["will not write over"]);
    scratch.coach(&["test", "zuma", "wrong.rs"]).assert_found(&["shortcut-killers", "; skipped"]);
    scratch.coach(&["hack", "zuma", "wrong.rs", "--keep"]).assert_found(&["Kept as"]);
    for command in ["test", "hack"] {
        scratch.coach(&[command, "zuma", "wrong.rs"]).assert_found(&["hack-1"]);
    }
}

#[test]
fn an_attempt_is_spared_the_samples_that_examples_skip() {
    let scratch = adder();
    scratch.write("samples/sum/problem.toml", "example_skips = ['odd']");
    scratch.write("samples/sum/odd.in", "one");
    scratch.write("samples/sum/odd.out", "1");
    hack(&scratch, "--format format --seconds 0.3", &[]).assert_cleared(1);
}

#[test]
fn a_checker_is_tried_on_the_samples_and_its_failure_loses_no_finding() {
    let scratch = adder();
    scratch.write("samples/sum/problem.toml", "checker = 'check.rs'");
    scratch.write("samples/sum/1.in", "2\n1 2\n");
    scratch.write("samples/sum/1.out", "3");
    let checker = |verdict: &str| {
        let head = "let [input, output, answer] = [1, 2, 3].map(|at| std::fs::read_to_string(std::env::args().nth(at).unwrap()).unwrap());";
        scratch.write(
            "samples/sum/check.rs",
            &format!("fn main() {{ {head} std::process::exit({verdict}) }}"),
        );
    };
    checker(
        "(output != answer && !output.starts_with(char::is_numeric) || output.is_empty()).into()",
    );
    hack(&scratch, "--format format", &["narrow"]).assert_found(&["Wrong answer"]);
    checker("output.bytes().zip(answer.bytes()).any(|(a, b)| a != b).into()");
    assert!(hack(&scratch, "--format format --seconds 0.3", &[])
        .stderr
        .contains("count as unchecked"));
    checker("if input.starts_with('2') { 1 } else { 3 }");
    scratch.write("right.rs", "fn main() { loop {} }");
    hack(&scratch, "--format format --reference right.rs --seconds 1 --shrink-seconds 1", &[])
        .assert_found(&["Wrong answer", "1.in"]);
}

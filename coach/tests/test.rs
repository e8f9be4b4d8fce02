//! `coach test`, in a package that is not ours.

use crate::common::Scratch;

const OBEDIENT: &str = include_str!("programs/obedient.rs");

fn package() -> Scratch {
    let package = Scratch::new();
    package.write("Cargo.toml", "[package]\nname = \"mine\"\nedition = \"2021\"\n");
    package.write("src/bin/unfinished.rs", "fn main() { let");
    package.add_problem("obey", OBEDIENT, "say 1\n", "1\n");
    package
}

#[test]
fn every_sample_gets_its_verdict() {
    let package = package();
    package.write(
        "samples/obey/problem.toml",
        "time_limit = 0.5\nmemory_limit = 50\ntolerance = 1e-3",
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
            report.contains(" ms ") && report.ends_with("told to say\nobey: passed 2 of 2.\n"),
            "{report}"
        );
    }
    let wrong = test("say 5", "6", &[]);
    wrong.assert_found(&["Wrong answer", "say 5", "- 6", "+ 5", "told to say", "passed 1 of 2"]);
    assert!(!wrong.output.contains('\x1b'));
    test("spin 1", "1", &[]).assert_found(&["Time limit", "the limit is 0.5 s"]);
    test("hoard 1", "1", &[]).assert_found(&["Memory limit (50 MiB)"]);
    for source in [&[][..], &["src/bin/obey.rs"]] {
        test("double 200", "144", source).assert_found(&["Crash", "overflow"]);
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
    package.coach(&["test", "obey"]).assert_found(&["Wrong answer", "that is even"]);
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
    package.coach(&["test", "obey", "--example"]).assert_found(&["(no line)"]);
    for (settings, reason) in [
        ("example_skips = [\"sample\"]", "no samples"),
        ("interactive = true", "interactive"),
        ("\ntimelimit = 1", "line 2, key \"timelimit\""),
    ] {
        package.write("samples/obey/problem.toml", settings);
        package.coach(&["test", "obey", "--example"]).assert_refused(&[reason]);
    }
}

#[test]
fn a_lone_input_is_run_and_shown_and_one_sample_can_be_picked() {
    let package = package();
    package.write("samples/obey/mine.in", "say hello");
    package.write("samples/obey/noisy.in", "chatter");
    package.write("samples/obey/noisy.ans", "");
    let report = package.coach(&["test", "obey"]).success();
    assert!(report.contains("Unchecked") && report.contains("Output:\n    hello\n"), "{report}");
    assert!(report.contains("remark 99.") && !report.contains("remark 50."), "{report}");
    assert!(report.ends_with("passed 2 of 2; 1 unchecked, for want of an answer.\n"), "{report}");
    let report = package.coach(&["test", "obey", "--only", "noisy.in"]).success();
    assert!(report.contains("remark 50.") && report.ends_with("passed 1 of 1.\n"), "{report}");
    package
        .coach(&["test", "obey", "--only", "nosy"])
        .assert_refused(&["only \"mine\", \"noisy\""]);
}

#[test]
fn a_judges_tests_are_taken_as_they_unzip() {
    let package = package();
    for (input, answer) in [
        ("10.in", "10.out"),
        ("2.in", "2.out"),
        ("data/secret/group/a.b.in", "data/secret/group/a.b.ans"),
        ("in/x.txt", "out/x.txt"),
        ("in/y.in", "out/y.out"),
        ("lost.in", "found.out"),
        ("__MACOSX/2.in", "__MACOSX/2.out"),
    ] {
        package.write(&format!("my tests/{input}"), "say 1");
        package.write(&format!("my tests/{answer}"), "1");
    }
    package.write("my tests/in/y.in", &format!("hoard\n{}", "more\n".repeat(99)));
    let outcome = package.coach(&["test", "obey", "--tests", "my tests"]);
    outcome.assert_found(&[
        "passed 4 of 5.\nSlowest: ",
        "Most memory: y, 6",
        "... and 96 more lines",
    ]);
    let rows = outcome.output.lines().filter(|line| line.ends_with(" MB"));
    let names: Vec<&str> = rows.filter_map(|line| line.split(' ').next()).collect();
    assert_eq!(names, ["2", "10", "data/secret/group/a.b", "x", "y"]);
    assert!(outcome.stderr.contains("\"lost.in\", \"found.out\""), "{outcome:?}");
    package.coach(&["test", "obey", "--tests", "src"]).assert_refused(&["has no tests"]);
}

#[test]
fn only_the_programs_own_memory_counts_and_a_right_output_is_no_flood() {
    let package = package();
    package.write("samples/obey/problem.toml", "memory_limit = 50");
    package.write("samples/obey/large.in", &format!("pour\n{}", " ".repeat(100 << 20)));
    package.write("samples/obey/large.out", &"x".repeat(70 << 20));
    let report = package.coach(&["test", "obey", "--only=large"]).success();
    let megabytes: f64 = report.split_whitespace().nth(4).unwrap().parse().unwrap();
    assert!(megabytes < 20.0, "{report}");
    package.write("samples/obey/large.in", &format!("hoard\n{}", " ".repeat(100 << 20)));
    package.coach(&["test", "obey", "--only=large"]).assert_found(&["Memory limit"]);
}

#[cfg(target_os = "linux")]
#[test]
fn pages_that_a_fork_shares_count_once() {
    let package = package();
    package.write("samples/obey/problem.toml", "memory_limit = 100");
    let source = "#include <stdio.h>\n#include <string.h>\n#include <unistd.h>\nchar table[70 << 20];
        int main() { memset(table, 1, sizeof table); int child = fork(); usleep(300000); if (child) printf(\"%d\", table[child]); }";
    package.write("forks.c", source);
    package.coach(&["test", "obey", "forks.c"]).success();
    package.write(
        "forks.c",
        &source.replace("usleep(300000)", "memset(table, 1, sizeof table); sleep(30)"),
    );
    package.coach(&["test", "obey", "forks.c"]).assert_found(&["Memory limit"]);
}

#[test]
fn a_packages_samples_come_first_and_the_workspaces_are_the_fallback() {
    let workspace = Scratch::new();
    workspace.write("Cargo.toml", "[workspace]\nresolver = '2'\nmembers = ['round']");
    workspace.add_manifest("round", "round", "2021", "");
    workspace.write("round/src/bin/a.rs", "fn main() {}");
    for (folder, name) in [("samples", "outer"), ("round/samples", "inner")] {
        workspace.write(&format!("{folder}/a/{name}.in"), "");
        workspace.write(&format!("{folder}/a/{name}.out"), "1");
        workspace.write(&format!("{folder}/a/problem.toml"), "format = 'n: 1..=9'");
        for command in [&["test", "a"][..], &["test", "a", "round/src/bin/a.rs"], &["hack", "a"]] {
            workspace.coach(command).assert_found(&[name]);
        }
        workspace.coach(&["bundle", "a"]).assert_refused(&[name, "`checker`", "--skip-samples"]);
    }
}

#[test]
fn the_judges_cfg_reaches_a_path_dependency() {
    let package = Scratch::with_helper("2021", "pub const JUDGED: bool = cfg!(atcoder);");
    for (settings, output) in [("judge = 'atcoder'", "true"), ("", "false")] {
        package.add_problem("a", "fn main() { print!(\"{}\", helper::JUDGED) }", "", output);
        package.write("samples/a/problem.toml", settings);
        for command in [&["test", "a"][..], &["test", "a", "src/bin/a.rs"], &["bundle", "a"]] {
            package.coach(command).success();
        }
    }
}

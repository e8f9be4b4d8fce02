//! `coach bundle` for the judges that take only C, from Rust source to a running program.

mod common;

use coach::problems;
use common::{compiler_in, run, Scratch};
use std::process::Command;

fn check(problem: &str, judge: &str, limit: usize) {
    let checkout = Scratch::checkout();
    let exercise = problems::find(problem).unwrap();
    let families = exercise.families.iter().filter(|family| family.role != problems::Role::Race);
    let inputs: Vec<String> = families.map(|family| family.generate(99).text()).collect();
    let answers: Vec<String> =
        inputs.iter().map(|input| common::solve(problem, &[], input)).collect();
    for rustc in ["RUSTC_OLD", "RUSTC_WASM"].map(compiler_in) {
        let flags = ["--judge", judge, "--rustc", &rustc, "-o", "main.c"];
        checkout.coach(&[&["bundle", problem], &flags[..]].concat()).success();
        let text = checkout.read("main.c");
        assert!(text.is_ascii() && text.len() <= limit);
        let (head, _) = text.split_once("*/").unwrap();
        assert!(head.contains(&format!("src/bin/{problem}.rs")) && head.contains("proconio 0.5"));

        for (compiler, flags) in [
            ("gcc", &["-std=gnu89"][..]),
            ("gcc", &["-std=gnu89", "-m32"]),
            ("g++", &["-std=gnu++98"]),
            ("g++", &["-std=gnu++98", "-m32"]),
            ("gcc", &["-fsanitize=undefined", "-fno-sanitize-recover"]),
        ] {
            let program = checkout.compile(compiler, flags, "main.c");
            for (input, expected) in inputs.iter().zip(&answers) {
                let output = run(&mut Command::new(&program), input).success();
                assert!(output == *expected, "{compiler} {flags:?}");
            }
            assert_eq!(run(&mut Command::new(&program), "1 x").status, Some(1));
        }
        for compiler in ["i686-w64-mingw32-gcc", "x86_64-w64-mingw32-gcc"] {
            checkout.compile(compiler, &["-std=gnu89"], "main.c");
        }
    }
}

#[test]
#[ignore = "needs RUSTC_OLD and RUSTC_WASM with the wasm target, 32-bit GCC and MinGW"]
fn hdu1010() {
    check("hdu1010", "hdu", 65_536);
}

#[test]
#[ignore = "needs RUSTC_OLD and RUSTC_WASM with the wasm target, 32-bit GCC and MinGW"]
fn hdu5795() {
    check("hdu5795", "hdu", 65_536);
}

#[test]
#[ignore = "needs RUSTC_OLD and RUSTC_WASM with the wasm target, 32-bit GCC and MinGW"]
fn sdnu1253() {
    check("sdnu1253", "sdnu", 32_767);
}

#[test]
#[ignore = "needs RUSTC_OLD and RUSTC_WASM with the wasm target"]
fn the_template_works_and_what_would_go_wrong_silently_is_refused() {
    let checkout = Scratch::checkout();
    checkout.coach(&["new", "sum"]).success();
    let template = checkout.read("src/bin/sum.rs");
    for rustc in ["RUSTC_OLD", "RUSTC_WASM"].map(compiler_in) {
        let bundle = |statement: &str| {
            checkout.write(
                "src/bin/sum.rs",
                &template.replace("Ok(())", &format!("{statement} Ok(())")),
            );
            checkout.coach(&["bundle", "sum", "--judge", "sdnu", "--rustc", &rustc])
        };
        assert!(bundle("").success().contains("int main()"));
        for statement in [
            "println!();",
            "input! { _more: u8 }",
            "std::io::stdin().read_line(&mut String::new()).unwrap();",
            "std::io::Write::write_all(&mut std::io::stdout(), b\"!\").unwrap();",
        ] {
            bundle(statement).assert_refused(&["past the library's Reader and Writer"]);
        }
        bundle("if usize::BITS == 32 { writer.line(\"!\") }").assert_refused(&["sample.in"]);
        bundle("if numbers.len() > 9 { writeln!(writer, \"{:e}\", numbers[0] as f64 / 3.0) }")
            .assert_refused(&["over the limit of 32767"]);

        let mut coach = checkout.command(env!("CARGO_BIN_EXE_coach"));
        coach.env("CC", "no-such-compiler").args([
            "bundle",
            "sum",
            "--judge=hdu",
            "--rustc",
            &rustc,
        ]);
        run(&mut coach, "").assert_refused(&["apt install"]);
    }
}

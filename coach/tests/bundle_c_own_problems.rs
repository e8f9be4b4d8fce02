//! `coach bundle` for HDU and SDNU, on ordinary programs and on those that it must refuse.

use crate::common::{compiler_in, root, run, Outcome, Scratch};
use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::process::{Command, Stdio};

/// A checkout, and one of the two compilers to bundle with.
fn with_each_compiler(test: impl Fn(&Scratch, &dyn Fn(&str, &str) -> Outcome)) {
    let checkout = Scratch::checkout();
    for rustc in ["RUSTC_OLD", "RUSTC_WASM"].map(compiler_in) {
        test(&checkout, &|problem, judge| {
            checkout.coach(&["bundle", problem, "--judge", judge, "--rustc", &rustc])
        });
    }
}

fn program_file(name: &str, extension: &str) -> String {
    fs::read_to_string(root().join(format!("coach/tests/programs/c/{name}.{extension}"))).unwrap()
}

fn add_program(checkout: &Scratch, name: &str) {
    let [source, input, output] = ["rs", "in", "out"].map(|kind| program_file(name, kind));
    checkout.add_problem(name, &source, &input, &output);
}

#[test]
#[ignore = "needs RUSTC_OLD and RUSTC_WASM with the wasm target, and 32-bit GCC"]
fn ordinary_programs_go_through() {
    with_each_compiler(|checkout, bundle| {
        let names = ["streams", "collections", "floats", "released", "deep"];
        for name in names.into_iter().chain(["many-cases", "two-growing", "local-table"]) {
            add_program(checkout, name);
            let text = bundle(name, if name == "released" { "sdnu" } else { "hdu" }).success();
            assert!(!text.contains("stderr") && !text.contains("system("), "{name}");
            checkout.write("main.c", &text);
            let program = checkout.compile("g++", &["-std=gnu++98", "-m32"], "main.c");
            let output = run(&mut Command::new(program), &program_file(name, "in")).success();
            assert_eq!(output, program_file(name, "out"), "{name}");
        }

        let floats = (-345..310).map(|exponent| format!("9007199254740993e{exponent}\n"));
        let bits = |line: String| format!("{}\n", line.trim().parse::<f64>().unwrap().to_bits());
        let (input, output): (String, String) = floats.map(|it| (it.clone(), bits(it))).unzip();
        checkout.add_problem("bits", &program_file("float-bits", "rs"), &input, &output);
        assert!(bundle("bits", "sdnu").success().contains("Fives("));

        let template = include_str!("../templates/problem.rs");
        checkout.add_problem("sum", template, "2\n1 -3\n", "-2\n");
        checkout.write("main.c", &bundle("sum", "sdnu").success());
        let panic = run(&mut Command::new(checkout.compile("gcc", &[], "main.c")), "2 1 x");
        assert!(panic.status != Some(0) && panic.output.is_empty(), "{panic:?}");

        checkout.write("src/bin/guess.rs", &program_file("interactive", "rs"));
        checkout.write("main.c", &bundle("guess", "hdu").success());
        assert_eq!(converse(Command::new(checkout.compile("gcc", &[], "main.c")), 37), "! 37");
    });
}

/// Answers each question only when it has arrived, and returns the last line.
fn converse(mut program: Command, secret: u32) -> String {
    let mut child = program.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let (mut answers, mut last) = (child.stdin.take().unwrap(), String::new());
    for line in BufReader::new(child.stdout.take().unwrap()).lines() {
        last = line.unwrap();
        if let Some(guess) = last.strip_prefix("? ") {
            let is_higher = secret > guess.parse().unwrap();
            writeln!(answers, "{}", if is_higher { "higher" } else { "no" }).unwrap();
        }
    }
    assert!(child.wait().unwrap().success());
    last
}

#[test]
#[ignore = "needs RUSTC_OLD and RUSTC_WASM with the wasm target"]
fn what_cannot_work_is_refused_by_name() {
    with_each_compiler(|checkout, bundle| {
        for (body, offence) in [
            ("fs::read_to_string(\"input.txt\").unwrap();", "uses files"),
            ("fs::File::create(\"output.txt\").unwrap();", "uses files"),
            ("time::Instant::now();", "reads the clock"),
            ("time::SystemTime::now();", "reads the clock"),
            ("thread::sleep(time::Duration::ZERO);", "waits on the clock"),
            ("env::args();", "reads its environment"),
            ("net::TcpListener::bind(\"127.0.0.1:0\");", "uses the network"),
            ("process::Command::new(\"true\").status();", "starts a process"),
            ("panic::catch_unwind(|| ());", "catches panics"),
            ("thread::scope(|scope| drop(scope.spawn(|| ())));", "runs real threads"),
            ("let child = thread::spawn(|| ()); println!(); child.join();", "runs real threads"),
            ("if usize::BITS == 32 { println!(\"!\") }", "usize and isize have 32 bits"),
            ("let n: usize = 10_000_000_000; print!(\"{n}\");", "odd.rs:1: literal out of range for `usize`"),
            ("let n = 1usize << 40; print!(\"{n}\");", "odd.rs:1: attempt to shift left by `40_i32`"),
            (
                "fn down(n: u32) -> u32 { if n == 0 { 0 } else { std::hint::black_box(down(n - 1)) } } down(300_000);",
                "the stack of 2 MiB that hdu gives it. ",
            ),
        ] {
            let imports = "use std::{env, fs, net, panic, process, thread, time};";
            checkout.add_problem("odd", &format!("{imports} fn main() {{ {body} }}"), "", "");
            bundle("odd", "hdu").assert_refused(&[offence]);
        }

        add_program(checkout, "floats");
        bundle("floats", "sdnu").assert_refused(&["over the limit of 32767"]);
        for (name, shortage) in
            [("two-growing", "runs out of memory"), ("local-table", "overflows its stack")]
        {
            add_program(checkout, name);
            checkout.write(&format!("samples/{name}/problem.toml"), "c_memory = 1");
            bundle(name, "hdu").assert_refused(&[shortage, "1 MiB", "c_memory"]);
        }

        let mut coach = checkout.command(env!("CARGO_BIN_EXE_coach"));
        coach.env("CC", "no-such-compiler").args(["bundle", "odd", "--judge=hdu"]);
        run(&mut coach, "").assert_refused(&["apt install"]);
    });
}

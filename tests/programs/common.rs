//! Runs the real binaries, as a judge does.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::{env, fs, thread};

pub const PROBLEMS: [&str; 5] = ["hdu1010", "sdnu1253", "hdu5795", "zuma", "maze"];

#[derive(Debug, PartialEq, Eq)]
pub struct Outcome {
    pub status: Option<i32>,
    pub output: String,
    pub stderr: String,
}

/// Found by name, so that a new problem needs no entry in a list.
pub fn command(problem: &str) -> Command {
    let name = format!("{problem}{}", env::consts::EXE_SUFFIX);
    let mut command = Command::new(Path::new(env!("CARGO_BIN_EXE_maze")).with_file_name(name));
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    command
}

pub fn run(problem: &str, input: impl AsRef<[u8]>) -> Outcome {
    run_with(problem, &[], input.as_ref())
}

pub fn run_with(problem: &str, arguments: &[&str], input: &[u8]) -> Outcome {
    let child = command(problem).args(arguments).spawn();
    let mut child =
        child.unwrap_or_else(|error| panic!("cannot run src/bin/{problem}.rs: {error}"));
    let mut pipe = child.stdin.take().unwrap();
    let ended = thread::scope(|scope| {
        // A program may stop reading early, which fails this write and is no fault.
        scope.spawn(move || pipe.write_all(input));
        child.wait_with_output().unwrap()
    });
    let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
    Outcome {
        status: ended.status.code(),
        output: text(&ended.stdout),
        stderr: text(&ended.stderr),
    }
}

pub fn samples_folder() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("samples")
}

/// The text of `samples/PROBLEM/sample.EXTENSION`.
pub fn sample(problem: &str, extension: &str) -> String {
    fs::read_to_string(samples_folder().join(problem).join("sample").with_extension(extension))
        .unwrap()
}

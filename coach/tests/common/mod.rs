//! Runs coach and the solutions as a user does, in scratch folders.
#![allow(dead_code)] // Each test file uses a part.

mod package;

use std::io::{Seek, Write};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs, sync::Once};
use tempfile::TempDir;

pub const PROBLEMS: [&str; 5] = ["hdu1010", "sdnu1253", "hdu5795", "zuma", "maze"];

#[derive(Debug)]
pub struct Outcome {
    pub status: Option<i32>,
    pub output: String,
    pub stderr: String,
}

impl Outcome {
    /// The output of a run that must have gone well.
    #[track_caller]
    pub fn success(self) -> String {
        assert_eq!(self.status, Some(0), "{}{}", self.output, self.stderr);
        self.output
    }

    /// Checks that coach found the program wrong, and that its report has all of `parts`.
    #[track_caller]
    pub fn assert_found(&self, parts: &[&str]) {
        assert_eq!(self.status, Some(1), "{self:?}");
        assert!(parts.iter().all(|part| self.output.contains(part)), "{}", self.output);
    }

    /// Checks that coach gave up, and that its message has all of `parts`.
    #[track_caller]
    pub fn assert_refused(&self, parts: &[&str]) {
        assert_eq!(self.status, Some(2), "{self:?}");
        assert!(parts.iter().all(|part| self.stderr.contains(part)), "{}", self.stderr);
    }
}

pub fn run(command: &mut Command, input: &str) -> Outcome {
    let mut file = tempfile::tempfile().unwrap();
    file.write_all(input.as_bytes()).and_then(|()| file.rewind()).unwrap();
    let ended = command.stdin(file).output();
    let ended = ended.unwrap_or_else(|error| panic!("cannot start {command:?}: {error}"));
    let [output, stderr] =
        [ended.stdout, ended.stderr].map(|bytes| String::from_utf8_lossy(&bytes).into_owned());
    Outcome { status: ended.status.code(), output, stderr }
}

pub fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap()
}

pub fn executable(folder: &Path, name: &str) -> PathBuf {
    folder.join(format!("{name}{}", env::consts::EXE_SUFFIX))
}

/// The folder where coach and the five binaries stand side by side, as after `cargo install`.
fn binaries() -> &'static Path {
    static BUILD: Once = Once::new();
    let folder = Path::new(env!("CARGO_BIN_EXE_coach")).parent().unwrap();
    // `cargo test -p coach` alone does not build them.
    BUILD.call_once(|| {
        let mut cargo = Command::new(env!("CARGO"));
        cargo.current_dir(root()).args(["build", "--package", "oj-classics", "--bins"]);
        cargo.arg("--target-dir").arg(folder.parent().unwrap());
        run(cargo.args((!cfg!(debug_assertions)).then_some("--release")), "").success();
    });
    folder
}

pub fn solve(problem: &str, flags: &[&str], input: &str) -> String {
    run(Command::new(executable(binaries(), problem)).args(flags), input).success()
}

/// A folder to run coach in.
pub struct Scratch(TempDir);

impl Scratch {
    /// Outside any checkout.
    pub fn new() -> Self {
        binaries();
        Self(TempDir::new().unwrap())
    }

    /// A copy of the root package, which a test may change. It has the five problems alone, so
    /// that no name which a test picks can clash with one of the user's.
    pub fn checkout() -> Self {
        let scratch = Self::new();
        for name in ["src", "samples", "tests", "referee", "Cargo.lock", "LICENSE-MIT", "README.md"]
        {
            copy(&root().join(name), &scratch.path(name));
        }
        for folder in ["src/bin", "samples"] {
            for entry in fs::read_dir(scratch.path(folder)).unwrap() {
                let path = entry.unwrap().path();
                if !PROBLEMS.iter().any(|&problem| path.file_stem().unwrap() == problem) {
                    fs::remove_file(&path).or_else(|_| fs::remove_dir_all(&path)).unwrap();
                }
            }
        }
        let manifest = fs::read_to_string(root().join("Cargo.toml")).unwrap();
        let lines = manifest.lines().filter(|line| !line.starts_with("members ="));
        scratch.write("Cargo.toml", &lines.collect::<Vec<_>>().join("\n"));
        scratch
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, text: &str) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), text).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    /// Adds a problem with one sample to a checkout.
    pub fn add_problem(&self, name: &str, source: &str, input: &str, output: &str) {
        self.write(&format!("src/bin/{name}.rs"), source);
        self.write(&format!("samples/{name}/sample.in"), input);
        self.write(&format!("samples/{name}/sample.out"), output);
    }

    pub fn command(&self, program: impl AsRef<std::ffi::OsStr>) -> Command {
        let mut command = Command::new(program);
        // A copy of the checkout must not build over the real one's binaries.
        command.current_dir(self.0.path()).env("CARGO_TARGET_DIR", self.path("target"));
        command
    }

    pub fn coach(&self, arguments: &[&str]) -> Outcome {
        run(self.command(env!("CARGO_BIN_EXE_coach")).args(arguments), "")
    }

    /// Compiles `source` with `compiler` and `flags`, and returns the executable.
    pub fn compile(&self, compiler: &str, flags: &[&str], source: &str) -> PathBuf {
        let program = executable(self.0.path(), "program");
        run(self.command(compiler).args(flags).arg(source).arg("-o").arg(&program), "").success();
        program
    }
}

fn copy(from: &Path, to: &Path) {
    if from.is_file() {
        fs::copy(from, to).unwrap();
        return;
    }
    fs::create_dir(to).unwrap();
    for entry in fs::read_dir(from).unwrap().map(Result::unwrap) {
        copy(&entry.path(), &to.join(entry.file_name()));
    }
}

/// The path of a compiler that `.ci/run` installs and names in `variable`.
pub fn compiler_in(variable: &str) -> String {
    env::var(variable).unwrap_or_else(|_| panic!("set {variable} to a rustc, as .ci/run does"))
}

//! Runs coach and the solutions as a user does, in scratch folders.

mod package;

use std::collections::BTreeMap;
use std::io::{Seek, Write};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::{Arc, Mutex, Once, OnceLock};
use std::{env, fs};
use tempfile::TempDir;

pub const PROBLEMS: [&str; 5] = ["hdu1010", "sdnu1253", "hdu5795", "zuma", "maze"];

#[derive(Debug, Clone)]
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

    /// Checks that `hack` found nothing, and in no fewer inputs than `least`.
    #[track_caller]
    pub fn assert_cleared(self, least: usize) -> String {
        let report = self.success();
        let (before, _) = report.split_once(" inputs").unwrap();
        let inputs: usize = before.rsplit([' ', '(']).next().unwrap().parse().unwrap();
        assert!(report.starts_with("No failure in") && inputs >= least, "{report}");
        report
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
pub struct Scratch(TempDir, OnceLock<TargetFolder>);

/// One of a pool, for Cargo. Each is lent to one scratch package after another, which so find their
/// dependencies built. Their own files are new, so Cargo always builds those again.
struct TargetFolder {
    path: PathBuf,
    _lock: fs::File,
}

impl TargetFolder {
    fn borrow() -> Self {
        let free = (0..).find_map(|number| {
            let path = Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("target-{number}"));
            let lock = fs::File::create(path.with_extension("lock")).unwrap();
            lock.try_lock().is_ok().then_some(Self { path, _lock: lock })
        });
        free.unwrap()
    }
}

impl Scratch {
    /// Outside any checkout.
    pub fn new() -> Self {
        binaries();
        Self(TempDir::new().unwrap(), OnceLock::new())
    }

    /// A copy of the root package, which a test may change. It has the five problems alone, so
    /// that no name which a test picks can clash with one of the user's.
    pub fn checkout() -> Self {
        let scratch = Self::checkout_with_harness();
        // Cargo would build these for every example.
        let manifest = scratch.read("Cargo.toml");
        let (before, rest) = manifest.split_once("[dev-dependencies]").unwrap();
        scratch.write("Cargo.toml", &format!("{before}{}", &rest[rest.find("\n[").unwrap()..]));
        scratch
    }

    /// The same, with the short solutions and their samples.
    pub fn checkout_with_examples() -> Self {
        let scratch = Self::checkout();
        for name in ["examples", "samples"] {
            copy(&root().join(name), &scratch.path(name));
        }
        scratch
    }

    /// One in which `cargo test` works.
    pub fn checkout_with_harness() -> Self {
        let scratch = Self::new();
        scratch.borrow_target_folder();
        for name in ["src", "samples", "tests", "Cargo.lock", "LICENSE-MIT", "README.md"] {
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
        let manifest =
            manifest.replace("path = \"referee\"", &format!("path = {:?}", root().join("referee")));
        let lines = manifest.lines().filter(|line| !line.starts_with("members ="));
        scratch.write("Cargo.toml", &lines.collect::<Vec<_>>().join("\n"));
        scratch
    }

    /// Must come before any source is written, or that could seem older than another's build.
    fn borrow_target_folder(&self) {
        self.1.get_or_init(TargetFolder::borrow);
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
        command.current_dir(self.0.path()).env("XDG_CACHE_HOME", self.path("cache"));
        // What Cargo builds here runs for less time than it would take to optimise it fully.
        command.env("CARGO_PROFILE_DEV_OPT_LEVEL", "0").env("CARGO_PROFILE_RELEASE_OPT_LEVEL", "1");
        // A copy of the checkout must not build over the real one's binaries.
        command.env(
            "CARGO_TARGET_DIR",
            self.1.get().map_or(self.path("target"), |it| it.path.clone()),
        );
        command
    }

    pub fn coach(&self, arguments: &[&str]) -> Outcome {
        run(self.command(env!("CARGO_BIN_EXE_coach")).args(arguments), "")
    }

    /// Bundles one of the project's own programs, unchanged. Several tests look at the same bundle,
    /// and only the first to ask for it waits.
    pub fn shared_bundle(&self, arguments: &[&str]) -> Outcome {
        static MADE: Mutex<BTreeMap<String, Arc<OnceLock<Outcome>>>> = Mutex::new(BTreeMap::new());
        let slot = MADE.lock().unwrap().entry(arguments.join(" ")).or_default().clone();
        slot.get_or_init(|| self.coach(&[&["bundle"], arguments].concat())).clone()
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
        // Unlike a copy on some systems, this file is newer than any build so far.
        fs::write(to, fs::read(from).unwrap()).unwrap();
        return;
    }
    fs::create_dir_all(to).unwrap();
    for entry in fs::read_dir(from).unwrap().map(Result::unwrap) {
        copy(&entry.path(), &to.join(entry.file_name()));
    }
}

/// The path of a compiler that `.ci/run` installs and names in `variable`.
pub fn compiler_in(variable: &str) -> String {
    env::var(variable).unwrap_or_else(|_| panic!("set {variable} to a rustc, as .ci/run does"))
}

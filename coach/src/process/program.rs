//! From what the user names on the command line to something that can be started.

use super::{c_compiler, executable, invoke, PYTHON};
use crate::{bundle, checkout::Checkout};
use anyhow::{bail, ensure, Context, Result};
use std::ffi::{OsStr, OsString};
use std::path::{self, Path, PathBuf};
use std::process::Command;
use tempfile::TempDir;

/// The user's program, as arguments of `hack` and `bench`.
#[derive(clap::Args)]
pub struct Attempt {
    /// A C, C++, Rust or Python file
    #[arg(conflicts_with = "command")]
    pub source: Option<PathBuf>,
    /// Any program and its arguments, started without a shell
    #[arg(last = true)]
    command: Vec<OsString>,
    /// The program reads this file, such as input.txt, and not standard input
    #[arg(long, value_name = "NAME", value_parser = file_name)]
    input_file: Option<String>,
    /// The program writes this file, such as output.txt, and not standard output
    #[arg(long, value_name = "NAME", value_parser = file_name)]
    output_file: Option<String>,
}

fn file_name(text: &str) -> Result<String> {
    let is_plain = Path::new(text).file_name() == Some(text.as_ref());
    ensure!(is_plain, "give a plain name, with no folder: the file lives in a scratch folder");
    Ok(text.to_string())
}

impl Attempt {
    pub fn is_given(&self) -> bool {
        self.source.is_some() || !self.command.is_empty()
    }

    /// The files that the attempt is made of.
    pub fn files(&self) -> impl Iterator<Item = &Path> {
        self.source.as_deref().into_iter().chain(self.command.iter().map(Path::new))
    }

    pub fn prepare(&self) -> Result<Program> {
        let program = match (&self.source, &self.command[..]) {
            (Some(source), _) => Program::compile(source)?,
            (None, []) => bail!("name a SOURCE file, or a COMMAND after `--`"),
            (None, command) => {
                let words =
                    command.iter().enumerate().map(|(index, word)| self.anchored(index, word));
                Program::new(words.collect::<Result<_>>()?)
            }
        };
        Ok(Program {
            input_file: self.input_file.clone(),
            output_file: self.output_file.clone(),
            ..program
        })
    }

    /// Runs happen in another folder, so a word that names a file here needs its full path.
    fn anchored(&self, index: usize, word: &OsStr) -> Result<OsString> {
        let path = Path::new(word);
        let mut scratch_files = self.input_file.iter().chain(&self.output_file);
        let is_searched_for = index == 0 && path.file_name() == Some(word);
        let is_here = path.is_file() || path.is_dir() && path.file_name() != Some(word);
        if is_here && !is_searched_for && !scratch_files.any(|name| word == name.as_str()) {
            return Ok(path::absolute(path)?.into());
        }
        Ok(word.to_owned())
    }
}

/// A program that is ready to run.
pub struct Program {
    pub(super) command: Vec<OsString>,
    pub(super) input_file: Option<String>,
    pub(super) output_file: Option<String>,
    /// Holds the executable, if coach compiled it.
    _build: Option<TempDir>,
}

impl Program {
    fn new(command: Vec<OsString>) -> Self {
        Self { command, input_file: None, output_file: None, _build: None }
    }

    pub fn at(executable: PathBuf) -> Self {
        Self::new(vec![executable.into()])
    }

    /// Runs `compiler` with `-o` and a path in a scratch folder added.
    pub fn built_by(compiler: &mut Command) -> Result<Self> {
        let build = TempDir::new()?;
        let output = executable(build.path(), "program");
        invoke(compiler.arg("-o").arg(&output))?;
        Ok(Self { _build: Some(build), ..Self::at(output) })
    }

    pub fn compile(source: &Path) -> Result<Self> {
        let shown = source.display();
        ensure!(source.is_file(), "there is no file {shown}");
        // In full, a name such as `-o.cpp` cannot be taken for an option.
        let source = path::absolute(source)?;
        let extension = source.extension().and_then(OsStr::to_str).unwrap_or_default();
        let program = match extension.to_ascii_lowercase().as_str() {
            "c" if extension == "c" => Self::compile_c(&source, "c"),
            "c" | "cc" | "cpp" | "cxx" | "c++" => Self::compile_c(&source, "c++"),
            "rs" => Self::compile_rust(&source),
            "py" => {
                // A syntax error is the compiler's to report, not a crash to be shrunk.
                let check = "import sys; sys.tracebacklimit = 0; compile(open(sys.argv[1], 'rb').read(), sys.argv[1], 'exec')";
                invoke(Command::new(PYTHON).args(["-c", check]).arg(&source))
                    .map(|_| Self::new(vec![PYTHON.into(), "-B".into(), source.into()]))
            }
            _ => bail!(
                "{shown} is not a .c, .cpp, .rs or .py file; to run a program, write `-- COMMAND`"
            ),
        };
        program.with_context(|| format!("cannot compile {shown}"))
    }

    fn compile_c(source: &Path, language: &str) -> Result<Self> {
        // Contestants wrap their `freopen` calls in `#ifndef ONLINE_JUDGE`.
        let flags = ["-O2", "-DONLINE_JUDGE", "-x", language];
        Self::built_by(c_compiler(language == "c++")?.args(flags).arg(source).arg("-lm"))
    }

    /// Inside a checkout, the file may use the library, proconio and itertools.
    fn compile_rust(source: &Path) -> Result<Self> {
        let (rustc, libraries) = (Path::new("rustc"), TempDir::new()?);
        let links = match Checkout::find() {
            Ok(checkout) => bundle::link_crates_for(&checkout, source, rustc, libraries.path())?,
            Err(_) => Vec::new(),
        };
        let compile = |edition: &str| {
            let flags = ["-O", "--crate-name", "attempt", "--edition", edition];
            Self::built_by(Command::new(rustc).args(flags).args(&links).arg(source))
        };
        compile("2021").or_else(|error| compile("2024").or(Err(error)))
    }
}

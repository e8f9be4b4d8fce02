//! The files of a new problem, for `new` and `listen`. Nothing that exists is written over.

use crate::files::warn;
use anyhow::{ensure, Context, Result};
use cargo_metadata::Package;
use referee::checkout::{folder_of, Checkout};
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

const TEMPLATE: &str = include_str!("../templates/problem.rs");
/// Cargo keeps these for its own folders, or the workspace already uses them.
const RESERVED: &str =
    "build coach deps examples incremental oj-classics oj_classics std core alloc self crate super";
/// Windows allows no file of these names.
const DEVICES: &str = "con prn aux nul com1 com2 com3 com4 com5 com6 com7 com8 com9 lpt1 lpt2 lpt3 lpt4 lpt5 lpt6 lpt7 lpt8 lpt9";

/// The package that new problems go into.
pub struct Scaffold {
    package: Package,
}

pub fn check_name(name: &str) -> Result<()> {
    let is_allowed = |c: char| c.is_ascii_lowercase() || c.is_ascii_digit() || c == '-' || c == '_';
    ensure!(
        name.starts_with(|c: char| c.is_ascii_lowercase()) && name.chars().all(is_allowed) && name.len() <= 64,
        "{name:?} will not do as a name: use up to 64 lower-case letters, digits, `-` and `_`, starting with a letter"
    );
    ensure!(
        !RESERVED.split(' ').chain(DEVICES.split(' ')).any(|word| word == name),
        "the name {name:?} is reserved"
    );
    Ok(())
}

/// How the user has started us.
pub fn coach_command() -> &'static str {
    match std::env::var_os("CARGO") {
        Some(_) => "cargo coach",
        None => "coach",
    }
}

impl Scaffold {
    pub fn here() -> Result<Self> {
        let checkout = Checkout::find()?;
        let package = checkout.package().context(
            "this is a workspace with no package of its own: run this in the folder of one",
        )?;
        if !package.dependencies.iter().any(|dependency| dependency.name == "proconio") {
            warn(
                "note: a new problem uses proconio, so run `cargo add proconio --features derive`",
            );
        }
        Ok(Self { package: package.clone() })
    }

    fn path(&self, relative: impl AsRef<Path>) -> PathBuf {
        folder_of(&self.package).join(relative)
    }

    pub fn samples_folder(&self, name: &str) -> PathBuf {
        self.path("samples").join(name)
    }

    /// What already goes by `name`, if anything does.
    pub fn holder_of(&self, name: &str) -> Result<Option<String>> {
        // To Cargo `a-b` and `a_b` are one name, and to some file systems so are `a` and `A`.
        let plain = |name: &str| name.trim_end_matches(".rs").replace('-', "_").to_lowercase();
        for folder in ["src/bin", "examples", "samples"] {
            for entry in fs::read_dir(self.path(folder)).into_iter().flatten() {
                let taken = entry?.file_name().to_string_lossy().into_owned();
                if plain(&taken) == plain(name) {
                    return Ok(Some(format!("{folder}/{taken}")));
                }
            }
        }
        let mut targets = self.package.targets.iter().filter(|target| target.src_path.exists());
        let target = targets.find(|target| !target.is_test() && plain(&target.name) == plain(name));
        Ok(target.map(|target| target.src_path.to_string()))
    }

    /// Makes the source, and the samples folder with `files` in it: all of them or none.
    /// `title` must be one line.
    pub fn create(&self, name: &str, title: &str, files: &[(String, String)]) -> Result<()> {
        let (source, folder) = (self.path(format!("src/bin/{name}.rs")), self.samples_folder(name));
        let create = || {
            fs::create_dir_all(self.path("src/bin"))?;
            fs::create_dir_all(self.path("samples"))?;
            fs::create_dir(&folder)?;
            let written = (files.iter())
                .try_for_each(|(file, text)| write_new(&folder.join(file), text))
                .and_then(|()| write_new(&source, &TEMPLATE.replacen("PROBLEM", title, 1)));
            // Half a problem would fail the tests.
            written.inspect_err(|_| drop(fs::remove_dir_all(&folder)))
        };
        create().with_context(|| format!("cannot create the problem {name}"))?;
        let checkout = Checkout::at(folder_of(&self.package));
        if checkout.is_ok_and(|checkout| checkout.problem(name, false).is_err()) {
            warn(&format!(
                "note: this package lists its binaries, so add to Cargo.toml:\n  \
                 [[bin]]\n  name = \"{name}\"\n  path = \"src/bin/{name}.rs\""
            ));
        }
        Ok(())
    }
}

fn write_new(path: &Path, text: &str) -> io::Result<()> {
    let written = File::create_new(path)?.write_all(text.as_bytes());
    written.inspect_err(|_| drop(fs::remove_file(path)))
}

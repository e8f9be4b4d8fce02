//! Has Cargo build a solution, or the libraries that a single file is linked with.

use crate::activity::Activity;
use crate::checkout::{library_of, Checkout};
use crate::problem::Solution;
use crate::process::{executable, invoke, Program};
use anyhow::{Context, Result};
use cargo_metadata::{Artifact, DependencyKind, Message, Package};
use itertools::{chain, Itertools};
use std::path::{Path, PathBuf};
use std::process::{self, Command};
use std::{env, ffi::OsString, io::Write};

/// Holds the cfg that [`serve_as_rustc_wrapper`] adds.
const WRAPPER_CFG: &str = "REFEREE_RUSTC_CFG";

#[derive(Debug, Default, Clone, Copy, PartialEq, Eq)]
pub enum Profile {
    /// What `cargo test` has built already.
    Test,
    /// As a judge builds it.
    #[default]
    Release,
    /// As fast, but an overflow panics.
    Checked,
}

/// A way to build things in a checkout.
#[derive(Clone, Copy)]
pub struct Cargo<'a> {
    pub checkout: &'a Checkout,
    pub profile: Profile,
    /// The judge's cfg, which every crate of the user's own gets.
    pub cfg: Option<&'static str>,
}

/// Built libraries, for a call of `rustc`.
#[derive(Default)]
pub struct Libraries {
    pub flags: Vec<OsString>,
    /// Each changes whenever a crate below it does.
    pub files: Vec<PathBuf>,
}

impl Profile {
    /// With LTO or with panics that abort, a plain `rustc` could not link the libraries.
    fn flags(self, is_for_linking: bool) -> &'static [&'static str] {
        match self {
            Self::Test => &[],
            Self::Release if is_for_linking => &[
                "--release",
                "--config=profile.release.lto=false",
                "--config=profile.release.panic='unwind'",
            ],
            Self::Release => &["--release"],
            // Defined here, so that no package has to. It builds into a folder of its own.
            Self::Checked => &[
                "--profile=coach",
                "--config=profile.coach.inherits='release'",
                "--config=profile.coach.overflow-checks=true",
                "--config=profile.coach.lto=false",
                "--config=profile.coach.panic='unwind'",
            ],
        }
    }
}

impl Cargo<'_> {
    /// RUSTFLAGS would replace the flags in the user's configuration, so a wrapper adds the cfg.
    /// Cargo cannot see what a wrapper adds, so each cfg has a folder of its own.
    pub fn command(&self) -> Result<Command> {
        let mut cargo = self.checkout.cargo();
        if let Some(cfg) = self.cfg {
            let folder = self.checkout.workspace.target_directory.join(format!("cfg-{cfg}"));
            cargo.env("RUSTC_WRAPPER", env::current_exe()?).env(WRAPPER_CFG, cfg);
            cargo.env("CARGO_TARGET_DIR", &folder).env("CARGO_BUILD_BUILD_DIR", &folder);
        }
        Ok(cargo)
    }

    /// Builds this program and no other, so that it is never stale and no other can block it.
    pub fn build(&self, solution: Solution) -> Result<Program> {
        let _activity = Activity::start(format!("Building {}", solution.target.name));
        let selection = [format!("--package={}", solution.package.id), target_flag(solution)];
        let artifacts =
            build(self.command()?.arg("build").args(self.profile.flags(false)), selection)?;
        let executable = artifacts.into_iter().find_map(|artifact| artifact.executable);
        Ok(Program::at(executable.context("cargo built no executable")?.into()))
    }

    /// Builds the package's library and its dependencies.
    pub fn libraries_of(&self, package: &Package) -> Result<Libraries> {
        let metadata = self.checkout.resolved()?;
        let dependencies = (metadata.resolve.iter().flat_map(|resolve| &resolve[&package.id].deps))
            .filter(|edge| edge.dep_kinds.iter().any(|info| info.kind == DependencyKind::Normal))
            .map(|edge| (edge.name.as_str(), &metadata[&edge.pkg]));
        let own = library_of(package).map(|library| (library.name.as_str(), package));
        self.libraries(&chain!(dependencies, own).collect_vec(), Vec::new(), None)
    }

    /// Builds some of the crates that `solution` uses, to be linked under these names.
    /// `toolchain` is the compiler's sysroot, if it is not the usual one.
    pub fn libraries_for(
        &self,
        solution: Solution,
        crates: &[(&str, &Package)],
        toolchain: Option<&Path>,
    ) -> Result<Libraries> {
        // Cargo builds a development dependency only along with something that needs it.
        let needs_example = solution.target.is_example()
            && solution.package.dependencies.iter().any(|wanted| {
                wanted.kind == DependencyKind::Development
                    && crates.iter().any(|(_, package)| package.name == wanted.name)
            });
        // With none of the workspace's packages named, it reads them all. An old Cargo may not.
        let own = (needs_example || toolchain.is_some()).then(|| package_flag(solution.package));
        let selection = chain!(own, needs_example.then(|| target_flag(solution))).collect();
        self.libraries(crates, selection, toolchain)
    }

    /// `selection` is whatever else Cargo is to build.
    fn libraries(
        &self,
        crates: &[(&str, &Package)],
        mut selection: Vec<String>,
        toolchain: Option<&Path>,
    ) -> Result<Libraries> {
        let mut libraries = Libraries::default();
        if crates.is_empty() {
            return Ok(libraries);
        }
        let _activity = Activity::start("Building the libraries");
        let mut cargo = self.command()?;
        if let Some(folder) = toolchain.map(|sysroot| sysroot.join("bin")) {
            // A newer Cargo passes flags that an older compiler refuses.
            let own = executable(&folder, "cargo");
            if own.is_file() {
                cargo = Command::new(own);
            }
            cargo.current_dir(&self.checkout.root).env("RUSTC", executable(&folder, "rustc"));
        }
        selection.extend(crates.iter().map(|(_, package)| package_flag(package)));
        let artifacts =
            build(cargo.args(["build", "--lib"]).args(self.profile.flags(true)), selection)?;
        for (name, package) in crates {
            // Ids are spelled differently from one Cargo to the next, but all have the version.
            let is_its = |artifact: &&Artifact| {
                library_of(package)
                    .is_some_and(|own| own.name == artifact.target.name.replace('-', "_"))
                    && artifact.package_id.repr.contains(&package.version.to_string())
            };
            // A crate that a macro uses too is built twice, and only our copy is optimised.
            let built =
                artifacts.iter().filter(is_its).max_by_key(|built| built.profile.opt_level != "0");
            let files = built.iter().flat_map(|artifact| &artifact.filenames);
            let file = files.min_by_key(|file| file.extension() != Some("rlib"));
            let file = file.with_context(|| format!("cargo built no library {name}"))?;
            libraries.flags.push(format!("--extern={name}={file}").into());
            libraries.files.push(file.into());
        }
        let files = artifacts.iter().flat_map(|artifact| &artifact.filenames);
        let folders = files.filter_map(|file| file.parent()).sorted().dedup();
        libraries.flags.extend(folders.map(|folder| format!("-Ldependency={folder}").into()));
        Ok(libraries)
    }
}

fn target_flag(Solution { target, .. }: Solution) -> String {
    format!("--{}={}", if target.is_example() { "example" } else { "bin" }, target.name)
}

/// In the form that every Cargo takes.
fn package_flag(package: &Package) -> String {
    format!("--package={}@{}", package.name, package.version)
}

fn build(
    cargo: &mut Command,
    selection: impl IntoIterator<Item = String>,
) -> Result<Vec<Artifact>> {
    let flags = ["--quiet", "--message-format=json-render-diagnostics"];
    let messages = invoke(cargo.args(flags).args(selection))?;
    let artifacts =
        Message::parse_stream(messages.as_bytes()).filter_map(|message| match message {
            Ok(Message::CompilerArtifact(artifact)) => Some(artifact),
            _ => None,
        });
    Ok(artifacts.collect())
}

/// If Cargo has started this process as `WRAPPER RUSTC ARGUMENTS...`, runs that with the cfg added.
pub(crate) fn serve_as_rustc_wrapper() {
    let mut words = env::args_os().skip(1);
    let (Some(cfg), Some(rustc)) = (env::var_os(WRAPPER_CFG), words.next()) else { return };
    let status = Command::new(&rustc).args(words).arg("--cfg").arg(cfg).status();
    if let Err(error) = &status {
        let _ = writeln!(std::io::stderr(), "cannot start {rustc:?}: {error}");
    }
    process::exit(status.ok().and_then(|status| status.code()).unwrap_or(1))
}

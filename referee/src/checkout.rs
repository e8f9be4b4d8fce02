//! The Cargo workspace that the user works in.

use crate::{activity::Activity, process::invoke};
use anyhow::{Context, Result};
use cargo_metadata::{Metadata, MetadataCommand, Package, Target};
use itertools::Itertools;
use std::path::{Path, PathBuf};
use std::{env, process::Command};

/// A workspace, seen from one folder in it.
pub struct Checkout {
    /// The nearest folder with a Cargo.toml.
    pub root: PathBuf,
    /// The workspace's own packages, without their dependencies.
    pub workspace: Metadata,
}

impl Checkout {
    /// The checkout that the current folder is in.
    pub fn find() -> Result<Self> {
        Self::around_here()?
            .context("this command needs a checkout of a Cargo package, and is not run inside one")
    }

    /// The checkout that the current folder is in, if it is in one.
    pub fn around_here() -> Result<Option<Self>> {
        let here = env::current_dir().context("cannot tell the current folder")?;
        let root = here.ancestors().find(|folder| folder.join("Cargo.toml").is_file());
        root.map(Self::at).transpose()
    }

    pub fn at(root: &Path) -> Result<Self> {
        let json = invoke(cargo(root).args(["metadata", "--format-version=1", "--no-deps"]))?;
        Ok(Self { root: root.to_path_buf(), workspace: MetadataCommand::parse(json)? })
    }

    pub fn cargo(&self) -> Command {
        cargo(&self.root)
    }

    /// The package whose folder is [`root`](Self::root). A virtual workspace has none.
    pub fn package(&self) -> Option<&Package> {
        self.workspace.packages.iter().find(|package| folder_of(package) == self.root)
    }

    /// The workspace's packages, the nearest first.
    pub fn packages(&self) -> impl Iterator<Item = &Package> {
        self.workspace.packages.iter().sorted_by_key(|package| folder_of(package) != self.root)
    }

    /// The workspace with every dependency that this platform needs.
    pub fn resolved(&self) -> Result<Metadata> {
        let _activity = Activity::start("Fetching the dependencies");
        // Unfiltered, Cargo would download every other platform's dependencies.
        let version = invoke(self.cargo().arg("-vV"))?;
        let host = version.lines().find_map(|line| line.strip_prefix("host: "));
        let flags = ["metadata", "--format-version=1", "--filter-platform"];
        let json = invoke(self.cargo().args(flags).arg(host.context("cargo names no host")?))?;
        Ok(MetadataCommand::parse(json)?)
    }
}

pub fn folder_of(package: &Package) -> &Path {
    package.manifest_path.parent().map_or(Path::new(""), |folder| folder.as_std_path())
}

pub fn library_of(package: &Package) -> Option<&Target> {
    let is_library = |target: &&Target| {
        target.is_lib() || target.is_rlib() || target.is_dylib() || target.is_proc_macro()
    };
    package.targets.iter().find(is_library)
}

fn cargo(root: &Path) -> Command {
    let mut cargo = Command::new(env::var_os("CARGO").unwrap_or("cargo".into()));
    cargo.current_dir(root);
    cargo
}

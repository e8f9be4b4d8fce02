//! From a source file, in any language that we take, to a program that is ready to run.

mod c;
mod cache;
mod diagnostics;
mod file;
mod java;
mod python;
mod rust;
mod tokens;

pub use diagnostics::first_errors;
pub use file::{Language, Source};
pub use tokens::Tokens;

use crate::{activity::Activity, cargo::Cargo, process::Program};
use anyhow::{Context, Result};
use cargo_metadata::Package;
use std::path::Path;

/// How a Rust file is compiled. Other languages have one way each.
#[derive(Default, Clone, Copy)]
pub struct Compiler<'a> {
    /// The package whose library and dependencies it may use, and how those are built.
    pub libraries: Option<(Cargo<'a>, &'a Package)>,
    pub cfg: Option<&'static str>,
    /// An overflow panics, where at a judge it would wrap around.
    pub checks_overflow: bool,
}

impl Compiler<'_> {
    pub fn compile_file(&self, path: &Path) -> Result<Program> {
        self.compile(&Source::read(path)?)
    }

    pub fn compile(&self, source: &Source) -> Result<Program> {
        let _activity = Activity::start(format!("Compiling {}", source.name));
        let program = match source.language {
            Language::C | Language::Cpp => c::compile(source),
            Language::Java => java::compile(source),
            Language::Python => python::compile(source),
            Language::Rust => rust::compile(source, self),
        };
        program.map_err(first_errors).with_context(|| format!("cannot compile {}", source.name))
    }
}

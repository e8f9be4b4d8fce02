//! Finding the checkout, its samples, and our own solutions.

use crate::process::{executable, invoke, Program};
use anyhow::{ensure, Context, Result};
use cargo_metadata::Message;
use std::path::{Path, PathBuf};
use std::{env, fs, process::Command};

pub struct Checkout {
    pub root: PathBuf,
}

pub struct Sample {
    pub name: String,
    pub input: Vec<u8>,
    pub output: String,
}

impl Checkout {
    /// The checkout that the current folder is in.
    pub fn find() -> Result<Self> {
        let here = env::current_dir().context("cannot tell the current folder")?;
        let is_root = |folder: &&Path| {
            let manifest = fs::read_to_string(folder.join("Cargo.toml")).unwrap_or_default();
            manifest.lines().any(|line| line.replace(' ', "") == r#"name="oj-classics""#)
        };
        let root = here.ancestors().find(is_root).with_context(|| {
            format!(
                "this command needs a checkout of oj-classics, and {} is not inside one",
                here.display()
            )
        })?;
        Ok(Self { root: root.to_path_buf() })
    }

    pub fn cargo(&self) -> Command {
        let mut cargo = Command::new(env::var_os("CARGO").unwrap_or("cargo".into()));
        cargo.current_dir(&self.root);
        cargo
    }

    /// Fails if writing `path` would replace one of the sources or samples.
    pub fn check_outside_sources(&self, path: &Path) -> Result<()> {
        let (Ok(existing), Ok(root)) = (path.canonicalize(), self.root.canonicalize()) else {
            return Ok(());
        };
        let kept = ["src", "samples", "Cargo.toml", "Cargo.lock"];
        ensure!(
            !kept.iter().any(|name| existing.starts_with(root.join(name))),
            "will not write over {}, which is part of the crate",
            path.display()
        );
        Ok(())
    }

    /// A problem's samples, but for those named `*.extras.in`, which a bundle cannot read.
    pub fn plain_samples(&self, problem: &str) -> Result<Vec<Sample>> {
        let mut samples = Vec::new();
        for entry in fs::read_dir(self.root.join("samples").join(problem)).into_iter().flatten() {
            let path = entry?.path();
            let name = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
            if name.ends_with(".in") && !name.ends_with(".extras.in") {
                let output = fs::read_to_string(path.with_extension("out"))
                    .with_context(|| format!("cannot read the .out file of {}", path.display()))?;
                samples.push(Sample { name, input: fs::read(&path)?, output });
            }
        }
        samples.sort_by(|a, b| a.name.cmp(&b.name));
        Ok(samples)
    }

    /// Builds a problem's release binary, so that it is never stale.
    pub fn build(&self, problem: &str) -> Result<Program> {
        let flags = ["build", "--quiet", "--release", "--message-format=json-render-diagnostics"];
        let messages =
            invoke(self.cargo().args(flags).args(["--package", "oj-classics", "--bin", problem]))?;
        let binary = Message::parse_stream(messages.as_bytes()).find_map(|message| match message {
            Ok(Message::CompilerArtifact(artifact)) => artifact.executable,
            _ => None,
        });
        Ok(Program::at(binary.context("cargo built no executable")?.into()))
    }
}

/// Our solution: built from the checkout if there is one, else installed beside coach.
pub fn our_solution(problem: &str) -> Result<Program> {
    if let Ok(checkout) = Checkout::find() {
        return checkout.build(problem);
    }
    let coach =
        env::current_exe().and_then(fs::canonicalize).context("cannot tell where coach is")?;
    let binary = executable(coach.parent().unwrap_or(&coach), problem);
    ensure!(
        binary.is_file(),
        "{} is missing: install oj-classics beside coach, or run coach inside a checkout",
        binary.display()
    );
    Ok(Program::at(binary))
}

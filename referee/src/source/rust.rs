//! Rust, on either of the editions that judges have.

use super::{cache, file::Source, Compiler};
use crate::cargo::Libraries;
use crate::process::{executable, invoke, invoke_with_input, scratch_folder, Program};
use anyhow::{anyhow, Result};
use std::{ffi::OsString, fs, process::Command};

pub fn compile(source: &Source, compiler: &Compiler) -> Result<Program> {
    // A file that needs no crate should not wait for any to be built.
    compile_with(source, compiler, &Libraries::default()).or_else(|error| {
        let Some((cargo, package)) = compiler.libraries else { return Err(error) };
        compile_with(source, compiler, &cargo.libraries_of(package)?)
    })
}

fn compile_with(source: &Source, compiler: &Compiler, libraries: &Libraries) -> Result<Program> {
    let mut flags = ["-O", "-Awarnings", "--crate-name=attempt"].map(OsString::from).to_vec();
    flags.extend(compiler.checks_overflow.then(|| "-Coverflow-checks".into()));
    flags.extend(compiler.cfg.map(|cfg| format!("--cfg={cfg}").into()));
    flags.extend(libraries.flags.iter().cloned());
    // rustup picks a toolchain by the current folder, which is about to change.
    let sysroot = invoke(Command::new("rustc").arg("--print=sysroot"))?;
    let own = executable(&std::path::Path::new(sysroot.trim_end()).join("bin"), "rustc");
    let rustc = if own.is_file() { own } else { "rustc".into() };

    let key = (cache::identity_of(&rustc), &flags, &source.path, source.text());
    let folder = cache::compiled(key, |folder| {
        let scratch = scratch_folder()?;
        let on = |edition: &str| {
            let mut command = Command::new(&rustc);
            command.args(&flags).args(["--emit=link,dep-info", "--edition", edition]);
            // From standard input, a changed text still finds the modules beside its file.
            command.current_dir(source.folder()).arg("--out-dir").arg(scratch.path());
            command.arg(if source.is_on_disk { source.path.as_os_str() } else { "-".as_ref() });
            invoke_with_input(&mut command, source.text())
        };
        let compiled = on("2021").or_else(|error| on("2024").or(Err(error)));
        crate::process::check_interrupt()?;
        compiled.map_err(|error| anyhow!(format!("{error:#}").replace("<anon>", &source.name)))?;
        fs::rename(executable(scratch.path(), "attempt"), executable(folder, "program"))?;
        let rule = fs::read_to_string(scratch.path().join("attempt.d"))?;
        let read = cache::prerequisites(&rule).into_iter().map(|file| source.folder().join(file));
        // What it took from the environment cannot be checked later.
        Ok((!rule.contains("# env-dep:")).then(|| read.chain(libraries.files.clone()).collect()))
    })?;
    Ok(Program::at(executable(folder.path(), "program")).keeping(folder))
}

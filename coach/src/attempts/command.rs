//! A command as the user typed it, made fit to run in another folder.

use anyhow::{bail, Result};
use referee::process::{invoke, Program};
use std::env;
use std::ffi::{OsStr, OsString};
use std::path::{self, Path};
use std::process::Command;

/// The start of an interpreter's name, and the arguments with which it starts and does nothing.
const INTERPRETERS: [(&str, &[&str]); 6] = [
    ("python", &["-c", ""]),
    ("pypy", &["-c", ""]),
    ("java", &["-version"]),
    ("node", &["-e", ""]),
    ("perl", &["-e", ""]),
    ("ruby", &["-e", ""]),
];
const CLASS_PATH_FLAGS: [&str; 3] = ["-cp", "-classpath", "--class-path"];

/// `words` is not empty. `scratch_files` are names that mean files in a run's own folder.
pub fn prepare(words: &[OsString], scratch_files: &[&String]) -> Result<Program> {
    let anchor = |(index, word): (usize, &OsString)| {
        let is_scratch_file = scratch_files.iter().any(|name| word == name.as_str());
        if is_scratch_file {
            Ok(word.clone())
        } else {
            anchored(index, word)
        }
    };
    let mut words: Vec<OsString> = words.iter().enumerate().map(anchor).collect::<Result<_>>()?;
    let name = Path::new(&words[0]).file_stem().unwrap_or_default().to_string_lossy().into_owned();
    if name == "java" {
        anchor_class_path(&mut words)?;
        check_main_class(&words)?;
    }
    let name = name.trim_end_matches(|sign: char| sign.is_ascii_digit());
    let interpreter = Program::at(words[0].clone().into());
    let program = Program::new(words);
    match INTERPRETERS.iter().find(|(known, _)| name == *known) {
        Some((_, idle)) => program.starting_like(&interpreter.with_arguments(*idle)),
        None => Ok(program),
    }
}

/// A word that names a file here needs its full path.
fn anchored(index: usize, word: &OsStr) -> Result<OsString> {
    let path = Path::new(word);
    let is_searched_for = index == 0 && path.file_name() == Some(word);
    let is_here = path.is_file() || path.is_dir() && path.file_name() != Some(word);
    Ok(if is_here && !is_searched_for { path::absolute(path)?.into() } else { word.to_owned() })
}

/// Spells out the class path, which by default is the current folder.
fn anchor_class_path(words: &mut Vec<OsString>) -> Result<()> {
    let flag = words.iter().position(|word| CLASS_PATH_FLAGS.iter().any(|flag| word == flag));
    let flag = flag.unwrap_or_else(|| {
        words.splice(1..1, ["-cp".into(), env::var_os("CLASSPATH").unwrap_or(".".into())]);
        1
    });
    if let Some(class_path) = words.get_mut(flag + 1) {
        let here = env::current_dir()?;
        *class_path = env::join_paths(env::split_paths(class_path).map(|entry| here.join(entry)))?;
    }
    Ok(())
}

/// A class that cannot be loaded would look like a crash on the first input.
fn check_main_class(words: &[OsString]) -> Result<()> {
    match invoke(Command::new(&words[0]).arg("--dry-run").args(&words[1..])) {
        // Java 8 has no dry run.
        Err(error) if !error.to_string().contains("--dry-run") => bail!(
            "{error:#}\nCompile the class with javac and give its folder to -cp, \
             or name the .java file in place of the command."
        ),
        _ => Ok(()),
    }
}

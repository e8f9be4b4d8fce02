//! A judge's tests as they unzip, for `--tests`.

use crate::console::{counted, warn};
use anyhow::{ensure, Result};
use itertools::{chain, Itertools};
use referee::samples::{Sample, ANSWER_EXTENSIONS};
use std::collections::HashSet;
use std::path::{Path, PathBuf};
use walkdir::{DirEntry, WalkDir};

const MOST_NAMED: usize = 20;

/// The tests at any depth of `folder`, in natural order. A warning names the files that belong to
/// none. An input is a test by itself only if it `needs_no_answer`.
pub fn tests_in(folder: &Path, needs_no_answer: bool) -> Result<Vec<Sample>> {
    ensure!(
        folder.is_dir(),
        "there is no folder {}: --tests takes one, unzipped",
        folder.display()
    );
    let root = folder.canonicalize()?;
    let is_litter = |entry: &DirEntry| {
        let name = entry.file_name().to_string_lossy();
        entry.depth() > 0 && (name.starts_with('.') || name == "__MACOSX")
    };
    let entries =
        WalkDir::new(&root).follow_links(true).into_iter().filter_entry(|it| !is_litter(it));
    // What cannot be read, such as a link that leads nowhere, is named among the strays.
    let files = entries.filter_map(|entry| match entry {
        Ok(entry) => entry.file_type().is_file().then(|| entry.into_path()),
        Err(error) => error.path().map(Path::to_path_buf),
    });
    let mut files = files.collect_vec();
    alphanumeric_sort::sort_path_slice(&mut files);

    let relative = |file: &Path| file.strip_prefix(&root).unwrap_or(file).to_path_buf();
    let (mut tests, mut used) = (Vec::new(), HashSet::new());
    for input in files.iter().filter(|file| is_input(file) && file.is_file()) {
        let answers = answers_to(input).filter(|answer| answer.is_file()).collect_vec();
        if needs_no_answer || !answers.is_empty() {
            let parts = relative(input).with_extension("");
            let name = parts
                .iter()
                .filter(|&part| part != "in")
                .map(|part| part.to_string_lossy())
                .join("/");
            tests.push(Sample { name, input: input.clone(), answer: answers.first().cloned() });
            used.extend(chain!([input.clone()], answers));
        }
    }
    // The files that look most like half of a test are named first.
    let strays =
        files.iter().filter(|&file| !used.contains(file)).sorted_by_key(|file| !is_input(file));
    let strays = strays.map(|file| format!("{:?}", relative(file))).collect_vec();
    if !strays.is_empty() {
        let more = if strays.len() > MOST_NAMED { ", ..." } else { "" };
        let (count, names) =
            (counted(strays.len(), "file"), strays.iter().take(MOST_NAMED).join(", "));
        warn(&format!("warning: skipped {count} that paired with nothing: {names}{more}"));
    }
    ensure!(
        !tests.is_empty(),
        "{} has no tests: a test is X.in with X.out or X.ans, or in/X with out/X",
        folder.display()
    );
    Ok(tests)
}

fn is_input(file: &Path) -> bool {
    let has = |extension: &str| file.extension() == Some(extension.as_ref());
    has("in") || is_in_input_folder(file) && !ANSWER_EXTENSIONS.into_iter().any(has)
}

fn is_in_input_folder(file: &Path) -> bool {
    file.parent().is_some_and(|folder| folder.ends_with("in"))
}

/// Where the answer to `input` may be, the preferred place first.
fn answers_to(input: &Path) -> impl Iterator<Item = PathBuf> {
    let renamed = |path: &Path| ANSWER_EXTENSIONS.map(|extension| path.with_extension(extension));
    let twin = (input.parent().zip(input.file_name()).filter(|_| is_in_input_folder(input)))
        .map(|(folder, name)| folder.with_file_name("out").join(name));
    chain!(renamed(input), twin.as_deref().map(renamed).into_iter().flatten(), twin)
}

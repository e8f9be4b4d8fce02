//! A source file's language and text. Whatever has to change in it changes in a copy.

use anyhow::{bail, ensure, Context, Result};
use std::ffi::OsStr;
use std::fs;
use std::path::{self, Path, PathBuf};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Language {
    C,
    Cpp,
    Java,
    Python,
    Rust,
}

#[derive(Debug, Clone)]
pub struct Source {
    /// The path as the user wrote it, for messages.
    pub name: String,
    /// In full, so that a name such as `-o.cpp` cannot be taken for an option.
    pub path: PathBuf,
    pub language: Language,
    text: String,
    /// Whether a compiler that reads the file sees `text`.
    pub(super) is_on_disk: bool,
}

impl Source {
    pub fn read(path: &Path) -> Result<Self> {
        let name = path.display().to_string();
        ensure!(path.is_file(), "there is no file {name}");
        let extension = path.extension().and_then(OsStr::to_str).unwrap_or_default();
        let language = match extension.to_ascii_lowercase().as_str() {
            "c" if extension == "c" => Language::C,
            "c" | "cc" | "cpp" | "cxx" | "c++" => Language::Cpp,
            "java" => Language::Java,
            "py" => Language::Python,
            "rs" => Language::Rust,
            _ => bail!(
                "{name} is not a .c, .cpp, .java, .py or .rs file; to run a program, write `-- COMMAND`"
            ),
        };
        let bytes = fs::read(path).with_context(|| format!("cannot read {name}"))?;
        // Comments in a local code page, such as GBK, are common, and may come out damaged.
        let (text, encoding, _) = encoding_rs::UTF_8.decode(&bytes);
        let is_on_disk = encoding == encoding_rs::UTF_8;
        Ok(Self { name, path: path::absolute(path)?, language, text: text.into(), is_on_disk })
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    /// As if the file held `text`.
    pub fn with_text(&self, text: String) -> Self {
        Self { text, is_on_disk: false, ..self.clone() }
    }

    pub(super) fn folder(&self) -> &Path {
        self.path.parent().unwrap_or(&self.path)
    }
}

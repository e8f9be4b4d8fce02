//! From a problem's name to the text of one Rust file.

use super::crates::Crate;
use super::inline::{Inliner, Library};
use super::judges::{Form, Judge};
use super::{print, shake::shake};
use anyhow::{Context, Result};
use itertools::Itertools;
use quote::format_ident;
use syn::ItemMod;

/// What makes a problem into the method that LeetCode calls, and a `main` to test that with.
pub struct Adapter {
    pub method: &'static str,
    pub driver: &'static str,
}

pub fn adapter(problem: &str) -> Result<Adapter> {
    let zuma = Adapter {
        method: include_str!("../../templates/leetcode_zuma.rs"),
        driver: include_str!("../../templates/leetcode_zuma_driver.rs"),
    };
    (problem == "zuma")
        .then_some(zuma)
        .with_context(|| format!("{problem} is no LeetCode problem; zuma is"))
}

pub struct Assembly {
    solution: String,
    libraries: Vec<ItemMod>,
    /// The licence notices, as lines of plain text.
    pub notices: Vec<String>,
}

pub fn assemble(binary: &Crate, judge: &Judge) -> Result<Assembly> {
    let mut inliner =
        Inliner { external: judge.crates, is_wasm: judge.form == Form::C, libraries: Vec::new() };
    let mut source = inliner.read(binary)?;
    if judge.form == Form::Method {
        // LeetCode puts code of its own above ours, where inner doc comments are an error.
        let editorial = source.lines().map_while(|line| line.strip_prefix("//!"));
        source = editorial.map(|line| format!("//{line}\n")).join("")
            + "\n"
            + adapter(&binary.target.name)?.method;
    }
    let solution = inliner.adopt(&source, binary, None)?;

    let mut modules = Vec::new();
    for Library { name, module, .. } in &inliner.libraries {
        let name = format_ident!("{name}");
        modules.push(module.as_ref().map_or(Ok(syn::parse_quote!(mod #name {})), print::stripped)?);
    }
    let shaken = shake(syn::parse_str::<syn::File>(&solution)?.items, modules);
    let mut assembly = Assembly { solution, libraries: Vec::new(), notices: Vec::new() };
    for (library, kept) in inliner.libraries.into_iter().zip(shaken.libraries) {
        if shaken.entered.contains(&library.name) {
            library.module?;
        }
        if let Some(module) = kept {
            assembly.libraries.push(module);
            assembly.notices.extend(library.origin.notice());
        }
    }
    if !assembly.notices.is_empty() {
        let terms = "The licences in full: https://spdx.org/licenses/";
        assembly.notices.push(terms.to_string());
    }
    Ok(assembly)
}

impl Assembly {
    /// The solution as it was written, and below it the libraries as `print` lays them out.
    pub fn text(&self, print: fn(&ItemMod) -> String) -> String {
        let mut text = self.solution.trim_end().to_string() + "\n";
        if !self.libraries.is_empty() {
            text += "\n// Inlined by `coach bundle`:\n";
            text += &self.notices.iter().map(|line| format!("// {line}\n")).join("");
            text += &self.libraries.iter().map(print).join("");
        }
        text
    }
}

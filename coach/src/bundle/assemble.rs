//! From a program to the text of one Rust file.

use super::crates::Crate;
use super::inline::{Imports, InlinedCrate, Inliner};
use super::shake::{self, shake};
use super::text::{identifiers, without_imports, without_strict_lints};
use super::{licence, print, strip::stripped};
use crate::console::warn;
use anyhow::Result;
use itertools::Itertools;
use quote::{format_ident, ToTokens};
use referee::judges::{Form, Judge};
use referee::process::check_interrupt;
use std::collections::BTreeSet;
use syn::{spanned::Spanned, Item, ItemMod};

pub struct Assembly<'a> {
    /// The solution, cut in two where the libraries go.
    solution: [String; 2],
    /// The user's own come first.
    pub libraries: Vec<ItemMod>,
    /// The edition that it is written for.
    pub edition: &'static str,
    /// The judge's crates that it uses.
    pub external: Vec<Crate<'a>>,
    /// Why each crate that it may need was left out.
    pub left_out: Vec<anyhow::Error>,
    /// The licence notices, as lines of plain text.
    pub notices: Vec<String>,
}

pub fn assemble<'a>(binary: &Crate<'a>, judge: &Judge) -> Result<Assembly<'a>> {
    assemble_part(binary, judge, &mut Ok)
}

/// `select` gets the program as one text, and returns what is to be bundled of it.
pub fn assemble_part<'a>(
    binary: &Crate<'a>,
    judge: &Judge,
    select: &mut dyn FnMut(String) -> Result<String>,
) -> Result<Assembly<'a>> {
    let fits =
        |assembly: &Assembly| judge.form == Form::C || judge.takes(&assembly.text(print::minified));
    let cautious = assemble_with(binary, judge, Imports::Cautious, select);
    if cautious.as_ref().is_ok_and(fits) {
        return cautious;
    }
    check_interrupt()?;
    // An import that was kept in doubt may have brought in a crate that cannot be bundled.
    let Some(bold) = assemble_with(binary, judge, Imports::AsRustcSays, select).ok().filter(fits)
    else {
        return cautious;
    };
    warn("note: imports that are unused here were dropped, even if code under another cfg needs them");
    Ok(bold)
}

fn assemble_with<'a>(
    binary: &Crate<'a>,
    judge: &Judge,
    imports: Imports,
    select: &mut dyn FnMut(String) -> Result<String>,
) -> Result<Assembly<'a>> {
    // Code can be carried to a later edition, but not back. So the newest crate decides.
    let mut edition = judge.edition_for(binary.edition());
    loop {
        let mut inliner = Inliner::new(*judge, edition, imports);
        let source = select(inliner.read(binary)?)?;
        let solution = inliner.adopt_solution(&source, binary)?;
        let (assembly, newest) = put_together(solution, inliner, edition)?;
        if judge.edition_for(newest) <= edition {
            return Ok(assembly);
        }
        edition = judge.edition_for(newest);
    }
}

/// Returns the newest edition among the inlined crates too.
fn put_together<'a>(
    solution: String,
    inliner: Inliner<'a>,
    edition: &'static str,
) -> Result<(Assembly<'a>, &'static str)> {
    let mut modules = Vec::new();
    for InlinedCrate { name, module, origin } in &inliner.libraries {
        let name = format_ident!("{name}");
        modules.push(shake::Library {
            module: module.as_ref().map_or(Ok(syn::parse_quote!(mod #name {})), stripped)?,
            has_proven_macros: origin.is_proven() && !origin.is_local(),
        });
    }
    let shaken = shake(syn::parse_str::<syn::File>(&solution)?.items, modules);
    let mut solution = without_imports(&solution, |leaf| {
        shaken.dead_imports.contains(&leaf.span().byte_range().start)
    })?;

    let (mut libraries, mut origins, mut left_out) = (Vec::new(), Vec::new(), Vec::new());
    let all = inliner.libraries.into_iter().zip(shaken.libraries);
    for (library, kept) in all.sorted_by_key(|(library, _)| !library.origin.is_local()) {
        match (library.module, kept) {
            (Err(error), Some(_)) => return Err(error),
            (Err(error), None) => left_out.push(error),
            (Ok(_), Some(module)) => {
                libraries.push(module);
                origins.push(library.origin);
            }
            (Ok(_), None) => {}
        }
    }
    if !libraries.is_empty() {
        solution = without_strict_lints(&solution)?;
    }
    for name in &inliner.macro_crates {
        solution += &format!("\n#[macro_use]\nextern crate {name} as _;\n");
    }
    let file: syn::File = syn::parse_str(&solution)?;
    let mut words = identifiers(quote::quote!(#(#libraries)*));
    let below = solution.split_off(first_clash(&file, &words).unwrap_or(solution.len()));
    words.extend(identifiers(file.to_token_stream()));
    let mut external = inliner.external;
    external.retain(|origin| words.contains(&origin.name()));
    let (solution, notices) = ([solution, below], licence::notices(&origins));
    let newest = origins.iter().map(Crate::edition).max().unwrap_or(edition);
    Ok((Assembly { solution, libraries, edition, external, left_out, notices }, newest))
}

/// Where the solution first defines a macro that is named in `words`. A macro reaches all the text
/// below it, so a library there would call the solution's `println!` or `max!` in place of its own.
fn first_clash(solution: &syn::File, words: &BTreeSet<String>) -> Option<usize> {
    let clashes = |item: &&Item| {
        let can_leak = match item {
            Item::Mod(module) => module.attrs.iter().any(|it| it.path().is_ident("macro_use")),
            other => matches!(other, Item::Macro(_)),
        };
        let text = item.to_token_stream().to_string();
        let mut names =
            text.split("macro_rules ! ").skip(1).filter_map(|rest| rest.split(' ').next());
        can_leak && names.any(|name| words.contains(name))
    };
    solution.items.iter().find(clashes).map(|item| item.span().byte_range().start)
}

impl Assembly<'_> {
    /// The solution as it was written, and below it the libraries as `print` lays them out.
    pub fn text(&self, print: impl Fn(&ItemMod) -> String) -> String {
        let [above, below] = &self.solution;
        let mut text = above.trim_end().to_string() + "\n";
        if !self.libraries.is_empty() {
            text += "\n// Inlined by `coach bundle`:\n";
            text += &self.notices.iter().map(|line| format!("// {line}\n")).join("");
            text += &self.libraries.iter().map(print).join("");
        }
        if !below.is_empty() {
            text += &format!("\n{}\n", below.trim_end());
        }
        text
    }
}

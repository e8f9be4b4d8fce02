//! Mends a crate's paths for its new home: each library becomes a module of the bundle's root.

use super::Edits;
use anyhow::Result;
use proc_macro2::{TokenStream, TokenTree};
use quote::ToTokens;
use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;
use syn::visit::{self, Visit};
use syn::{spanned::Spanned, Item};

/// The module inside each inlined crate that holds its exported macros.
pub const MACROS: &str = "__macros";

pub struct Relocation<'a> {
    /// The module that this crate becomes. The solution stays at the root.
    pub module: Option<&'a str>,
    pub edition: &'a str,
    /// The module of each inlined dependency, by the name that this crate knows it under.
    pub dependencies: BTreeMap<String, String>,
}

/// Every identifier in `tokens`.
pub fn identifiers(tokens: TokenStream) -> BTreeSet<String> {
    let of_token = |token| match token {
        TokenTree::Ident(name) => BTreeSet::from([name.to_string()]),
        TokenTree::Group(group) => identifiers(group.stream()),
        _ => BTreeSet::new(),
    };
    tokens.into_iter().flat_map(of_token).collect()
}

pub fn relocate(source: &str, relocation: &Relocation) -> Result<String> {
    let file: syn::File = syn::parse_str(source)?;
    let mut relocator = Relocator {
        source,
        relocation,
        edits: Edits::default(),
        has_alloc: false,
        macro_imports: String::new(),
        inner_macros: Vec::new(),
    };
    relocator.visit_file(&file);
    for item in &file.items {
        // At the root, a module has the name that its crate had, so plain paths can stay plain.
        let is_at_root =
            relocation.module.is_none() && !matches!(item, Item::Mod(_) | Item::Macro(_));
        relocator.mend(item.to_token_stream(), is_at_root, false);
    }
    Ok(relocator.edits.apply(source))
}

struct Relocator<'a> {
    source: &'a str,
    relocation: &'a Relocation<'a>,
    edits: Edits,
    /// `extern crate alloc` works only at a crate's root, but std has all that it has.
    has_alloc: bool,
    /// What stands in for `#[macro_use] extern crate`, in every module.
    macro_imports: String,
    /// The bodies of the macros marked `local_inner_macros`.
    inner_macros: Vec<Range<usize>>,
}

impl Visit<'_> for Relocator<'_> {
    fn visit_item_extern_crate(&mut self, item: &syn::ItemExternCrate) {
        let name = item.ident.to_string();
        let mut replacement = String::new();
        let path = match self.relocation.dependencies.get(&name) {
            Some(module) => format!("crate::{module}"),
            None if self.relocation.module.is_none() => return,
            None if name == "alloc" => "::std".to_string(),
            None => format!("::{name}"),
        };
        self.has_alloc |= name == "alloc";
        if item.attrs.iter().any(|attribute| attribute.path().is_ident("macro_use"))
            && path.starts_with("crate")
        {
            replacement = format!("#[allow(unused_imports)] use {path}::{MACROS}::*;");
            self.macro_imports += &replacement;
        }
        if let Some((_, alias)) = &item.rename {
            replacement += &format!("use {path} as {alias};");
        }
        self.edits.replace(item.span().byte_range(), replacement);
    }

    fn visit_item_mod(&mut self, module: &syn::ItemMod) {
        if let Some(first) = module.content.as_ref().and_then(|(_, items)| items.first()) {
            self.edits.insert(first.span().byte_range().start, self.macro_imports.clone());
        }
        visit::visit_item_mod(self, module);
    }

    fn visit_item_macro(&mut self, item: &syn::ItemMacro) {
        if item.attrs.iter().any(|attribute| {
            identifiers(attribute.to_token_stream()).contains("local_inner_macros")
        }) {
            self.inner_macros.push(item.mac.delimiter.span().join().byte_range());
        }
    }
}

impl Relocator<'_> {
    /// In a list such as `a::{b::c}`, no path starts afresh: that is `is_in_list`.
    fn mend(&mut self, tokens: TokenStream, is_at_root: bool, is_in_list: bool) {
        let tokens: Vec<TokenTree> = tokens.into_iter().collect();
        let spell = |token: &TokenTree| match token {
            TokenTree::Group(_) => "(group)",
            // Only the spelling of identifiers and punctuation matters, and a doc comment has none.
            _ => &self.source[token.span().byte_range()],
        };
        let words: Vec<&str> = tokens.iter().map(spell).collect();
        for (index, token) in tokens.iter().enumerate() {
            let (before, after) = (&words[..index], &words[index + 1..]);
            match token {
                TokenTree::Group(group) => {
                    self.mend(group.stream(), is_at_root, before.ends_with(&[":", ":"]))
                }
                TokenTree::Ident(_) => {
                    let range = token.span().byte_range();
                    self.mend_word(words[index], range.clone(), before, after);
                    if !is_in_list {
                        self.mend_path(&tokens[..=index], &words, is_at_root);
                    }
                }
                _ => {}
            }
        }
    }

    fn mend_word(&mut self, word: &str, range: Range<usize>, before: &[&str], after: &[&str]) {
        let Relocation { module, edition, .. } = *self.relocation;
        let is_inner_macro = after.starts_with(&["!", "(group)"])
            && !matches!(before.last(), Some(&(":" | "$" | "if" | "while")))
            && syn::parse_str::<syn::Ident>(word).is_ok()
            && self.inner_macros.iter().any(|body| body.contains(&range.start));
        match (word, module) {
            ("crate", Some(module))
                if after.starts_with(&[":", ":"]) || after.starts_with(&["as"]) =>
            {
                self.edits.insert(range.end, format!("::{module}"));
            }
            (_, Some(module)) if is_inner_macro => {
                self.edits.insert(range.start, format!("$crate::{module}::"))
            }
            // The bundle has one edition, which may be later than the crate's.
            ("gen", _) if edition < "2024" && !matches!(before.last(), Some(&("'" | "$"))) => {
                self.edits.insert(range.start, "r#")
            }
            ("pat", _) if edition < "2021" && matches!(before, [.., "$", _, ":"]) => {
                self.edits.insert(range.end, "_param")
            }
            _ => {}
        }
    }

    /// Redirects the last of `tokens`, if it is a dependency's name at the start of a path.
    fn mend_path(&mut self, tokens: &[TokenTree], words: &[&str], is_at_root: bool) {
        let index = tokens.len() - 1;
        let (before, name, after) = (&words[..index], words[index], &words[index + 1..]);
        let module = self.relocation.dependencies.get(name);
        let target = match module {
            Some(module) => format!("crate::{module}"),
            None if name == "alloc" && self.has_alloc => "std".to_string(),
            None => return,
        };
        let is_global = match before {
            [.., previous, ":", ":"] if is_path_segment(previous) => return,
            [.., "-" | "=", ">", ":", ":"] => true,
            [.., ">", ":", ":"] | [.., "$"] => return,
            [.., ":", ":"] => true,
            _ => false,
        };
        // A variable or a function with the crate's name is followed by neither.
        let is_path = matches!(after, [":", ":", next, ..] if *next != "<");
        let is_import = matches!((before, after), ([.., "use"], [";" | "as", ..]));
        if is_global
            || (is_path || is_import)
                && !(is_at_root && module.is_some_and(|module| module == name))
        {
            let first = &tokens[index - if is_global { 2 } else { 0 }];
            self.edits.replace(
                first.span().byte_range().start..tokens[index].span().byte_range().end,
                format!(" {target}"),
            );
        } else if is_import && after[0] == ";" {
            // `use itertools;` would now import the module over itself.
            self.edits.insert(tokens[index].span().byte_range().end, " as _");
        }
    }
}

fn is_path_segment(word: &str) -> bool {
    matches!(word, "self" | "Self" | "super" | "crate")
        || syn::parse_str::<syn::Ident>(word).is_ok()
}

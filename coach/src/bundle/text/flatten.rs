//! Turns a crate into one text: module files are inlined, and code that is configured off is cut.

use super::cfg::{string_value, Arguments, Configuration, Truth};
use super::Edits;
use anyhow::{anyhow, bail, ensure, Context, Result};
use proc_macro2::{Span, TokenStream, TokenTree};
use quote::ToTokens;
use std::fs;
use std::path::{Path, PathBuf};
use syn::parse::{ParseStream, Parser};
use syn::visit::{self, Visit};
use syn::{ext::IdentExt, spanned::Spanned, Attribute, ItemMod, Meta};

pub fn flatten(root: &Path, configuration: &Configuration) -> Result<String> {
    flatten_file(root, root.with_file_name(""), configuration, &[])
}

/// `folder` holds the files of this file's child modules.
fn flatten_file(
    path: &Path,
    folder: PathBuf,
    configuration: &Configuration,
    parents: &[PathBuf],
) -> Result<String> {
    let source =
        fs::read_to_string(path).with_context(|| format!("cannot read {}", path.display()))?;
    let identity = path.canonicalize()?;
    ensure!(!parents.contains(&identity), "{} is a module of itself", path.display());
    // As rustc does, also inside string literals.
    let source = source.trim_start_matches('\u{feff}').replace("\r\n", "\n");
    let file: syn::File = syn::parse_str(&source).map_err(|error| {
        let at = error.span().start();
        anyhow!("{}:{}:{}: {error}", path.display(), at.line, at.column + 1)
    })?;
    let mut flattener = Flattener {
        source: &source,
        configuration,
        parents: &[parents, &[identity]].concat(),
        folder,
        path_base: path.with_file_name(""),
        edits: Edits::default(),
        outcome: Ok(()),
    };
    flattener.visit_file(&file);
    flattener.outcome?;
    Ok(flattener.edits.apply(&source))
}

struct Flattener<'a> {
    source: &'a str,
    configuration: &'a Configuration<'a>,
    parents: &'a [PathBuf],
    folder: PathBuf,
    /// What a `#[path]` is relative to.
    path_base: PathBuf,
    edits: Edits,
    outcome: Result<()>,
}

impl Flattener<'_> {
    /// The condition of a `cfg` or a `cfg_attr`, and the attributes that the latter stands for.
    fn condition(&self, attribute: &Attribute, name: &str) -> Option<(Truth, Vec<Meta>)> {
        let arguments = attribute
            .path()
            .is_ident(name)
            .then(|| attribute.parse_args_with(Arguments::parse_terminated))?;
        let mut arguments = arguments.ok()?.into_iter();
        Some((self.configuration.decide(&arguments.next()?), arguments.collect()))
    }

    /// Cuts `node`, with its comma, if it is configured off.
    fn cut(&mut self, node: &impl ToTokens) -> bool {
        let leading = |input: ParseStream| {
            Ok((Attribute::parse_outer(input)?, input.parse::<TokenStream>()?))
        };
        let (attributes, _) = leading.parse2(node.to_token_stream()).unwrap_or_default();
        let is_off = attributes.iter().any(|attribute| {
            matches!(self.condition(attribute, "cfg"), Some((Truth::Known(false), _)))
        });
        if is_off {
            let range = node.span().byte_range();
            let comma = usize::from(self.source[range.end..].starts_with(','));
            self.edits.delete(self.source, range.start..range.end + comma);
        }
        is_off
    }

    /// The `#[path]` in force, if any.
    fn explicit_path(&mut self, module: &ItemMod) -> Result<Option<String>> {
        let mut path = None;
        for attribute in &module.attrs {
            let (truth, metas) = self
                .condition(attribute, "cfg_attr")
                .unwrap_or((Truth::Known(true), vec![attribute.meta.clone()]));
            let Some(named) = metas.iter().find(|meta| meta.path().is_ident("path")) else {
                continue;
            };
            self.drop_attribute(attribute.span());
            match truth {
                Truth::Known(true) => path = path.or(string_value(named)),
                Truth::Known(false) => {}
                Truth::Open(condition) => {
                    bail!("the file of module {} depends on {condition}", module.ident)
                }
            }
        }
        Ok(path)
    }

    fn inline(&mut self, module: &ItemMod) -> Result<()> {
        let explicit = self.explicit_path(module)?.map(|path| self.path_base.join(path));
        let folder = self.folder.join(module.ident.unraw().to_string());
        let Some(semicolon) = module.semi else {
            let inner = explicit.unwrap_or(folder);
            let outer = (
                std::mem::replace(&mut self.folder, inner.clone()),
                std::mem::replace(&mut self.path_base, inner),
            );
            visit::visit_item_mod(self, module);
            (self.folder, self.path_base) = outer;
            return Ok(());
        };
        visit::visit_item_mod(self, module);
        let (path, folder) = match (explicit, folder.with_extension("rs"), folder.join("mod.rs")) {
            (Some(path), ..) => (path.clone(), path.with_file_name("")),
            (None, beside, inside) if beside.exists() && inside.exists() => {
                bail!(
                    "module {} is in both {} and {}",
                    module.ident,
                    beside.display(),
                    inside.display()
                )
            }
            (None, _, inside) if inside.exists() => (inside, folder),
            (None, beside, _) => (beside, folder),
        };
        let body = flatten_file(&path, folder, self.configuration, self.parents)?;
        self.edits.replace(semicolon.span.byte_range(), format!(" {{\n{}\n}}", body.trim_end()));
        Ok(())
    }

    /// Inside a macro there is no syntax tree to cut from, so conditions are only simplified.
    fn simplify_conditions(&mut self, tokens: TokenStream) {
        let mut after_cfg = false;
        for token in tokens {
            match &token {
                TokenTree::Group(group) if after_cfg => self.simplify(group.stream()),
                TokenTree::Group(group) => self.simplify_conditions(group.stream()),
                _ => {}
            }
            after_cfg = match token {
                TokenTree::Ident(name) => name == "cfg" || name == "cfg_attr",
                TokenTree::Punct(mark) => after_cfg && mark.as_char() == '!',
                _ => false,
            };
        }
    }

    fn simplify(&mut self, arguments: TokenStream) {
        let first =
            |input: ParseStream| Ok((input.parse::<Meta>()?, input.parse::<TokenStream>()?));
        if let Ok((condition, _)) = first.parse2(arguments) {
            self.edits.replace(
                condition.span().byte_range(),
                self.configuration.decide(&condition).condition(),
            );
        }
    }

    fn drop_attribute(&mut self, span: Span) {
        self.edits.delete(self.source, span.byte_range());
    }
}

macro_rules! cut_or_visit {
    ($($method:ident: $node:ident),*) => {$(
        fn $method(&mut self, node: &syn::$node) {
            if !self.cut(node) {
                visit::$method(self, node);
            }
        }
    )*};
}

impl Visit<'_> for Flattener<'_> {
    cut_or_visit!(visit_item: Item, visit_impl_item: ImplItem, visit_trait_item: TraitItem, visit_stmt: Stmt);
    cut_or_visit!(visit_field: Field, visit_field_value: FieldValue, visit_variant: Variant, visit_arm: Arm);

    fn visit_item_mod(&mut self, module: &ItemMod) {
        if let Err(error) = self.inline(module) {
            self.outcome = Err(error);
        }
    }

    fn visit_attribute(&mut self, attribute: &Attribute) {
        match (self.condition(attribute, "cfg"), self.condition(attribute, "cfg_attr")) {
            (Some((Truth::Known(true), _)), _) | (_, Some((Truth::Known(false), _))) => {
                self.drop_attribute(attribute.span())
            }
            _ => self.simplify_conditions(attribute.meta.to_token_stream()),
        }
    }

    fn visit_macro(&mut self, call: &syn::Macro) {
        self.simplify_conditions(call.to_token_stream());
    }
}

//! Gathers a solution and the crates that it uses into the parts of one file.

use super::consult::consult;
use super::crates::Crate;
use super::module::{confine, drop_redundant_refs, export_macros};
use super::text::{self, BuildFacts, Configuration, Home, Relocation, Scopes};
use anyhow::{anyhow, ensure, Context, Result};
use quote::{format_ident, ToTokens};
use referee::judges::{Form, Judge};
use std::collections::{BTreeMap, BTreeSet};
use syn::{parse_quote, ItemMod};

/// A crate that has become a module.
pub struct InlinedCrate<'a> {
    pub name: String,
    pub origin: Crate<'a>,
    /// A crate that cannot be inlined is an error only if the solution turns out to need it.
    pub module: Result<ItemMod>,
}

/// What becomes of an import that rustc calls unused, in a crate with code that is off here and
/// may be on at the judge.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Imports {
    /// It stays if any code seems to need it, going by names.
    Cautious,
    /// It is dropped.
    AsRustcSays,
}

pub struct Inliner<'a> {
    imports: Imports,
    judge: Judge,
    /// What the bundle will be compiled as.
    edition: &'static str,
    /// The names that mean something else to the solution, and that no module may have.
    taken: BTreeSet<String>,
    pub libraries: Vec<InlinedCrate<'a>>,
    /// The crates met so far that the judge supplies.
    pub external: Vec<Crate<'a>>,
    /// Those of them whose macros a library takes with `#[macro_use]`.
    pub macro_crates: BTreeSet<String>,
}

impl<'a> Inliner<'a> {
    pub fn new(judge: Judge, edition: &'static str, imports: Imports) -> Self {
        Self {
            imports,
            judge,
            edition,
            taken: BTreeSet::new(),
            libraries: Vec::new(),
            external: Vec::new(),
            macro_crates: BTreeSet::new(),
        }
    }

    /// The crate as one text. Cargo is asked about it only where that can matter, as a first
    /// check takes as long as a build.
    pub fn read(&self, origin: &Crate) -> Result<String> {
        let plain = self.flatten(origin, &BuildFacts::default());
        let needs_cargo = origin.has_build_script()
            || origin.edition() < self.edition && !origin.is_proven()
            || origin.is_local()
                && plain.as_ref().is_ok_and(|text| self.uses_unproven(text, origin));
        if !needs_cargo {
            return plain;
        }
        match consult(origin, self.edition) {
            Ok(mut facts) => {
                // rustc sees only the code that is on here. On the judge, other code may need an import.
                if self.imports == Imports::Cautious
                    && plain.as_deref().is_ok_and(text::has_open_cfg)
                {
                    facts.files.values_mut().for_each(|file| file.unused_imports.clear());
                }
                self.flatten(origin, &facts)
            }
            // LeetCode takes a file with no `main`, which Cargo does not.
            Err(_) if origin.is_program() && self.judge.form == Form::Method => plain,
            Err(error) => Err(error),
        }
    }

    fn flatten(&self, origin: &Crate, facts: &BuildFacts) -> Result<String> {
        let inlined = self.inlined_dependencies(origin);
        let configuration = Configuration {
            features: &origin.features,
            is_wasm: self.judge.form == Form::C,
            is_library: !origin.is_program(),
            variables: &origin.variables(),
            facts,
            inlined: &inlined.keys().cloned().collect::<Vec<_>>(),
        };
        let root = origin.target.src_path.as_std_path();
        let source = text::flatten(root, &origin.name(), &configuration)?;
        match inlined.iter().find(|(_, library)| library.package.name == "proconio") {
            Some((name, _)) => text::expand_attributes(&source, name),
            None => Ok(source),
        }
    }

    /// Whether it names a crate that may not bundle, so that an unused import could break the file.
    fn uses_unproven(&self, source: &str, origin: &Crate) -> bool {
        let (dependencies, mut is_found) = (origin.dependencies(), false);
        let home_of = &mut |name: &str| {
            let library = dependencies.get(name);
            is_found |= library.is_some_and(|it| !it.is_proven() && !self.is_supplied(it, origin));
            None
        };
        let relocation = Relocation { module: None, edition: origin.edition(), home_of };
        text::relocate(source, relocation).is_ok() && is_found
    }

    /// Those that the judge does not supply, by the names that `origin` gives them.
    fn inlined_dependencies<'b>(&self, origin: &Crate<'b>) -> BTreeMap<String, Crate<'b>> {
        let mut inlined = origin.dependencies();
        inlined.retain(|_, library| !self.is_supplied(library, origin));
        inlined
    }

    /// The user's own code takes whichever version the judge has. A published crate takes it only
    /// if it is compatible with the version that it was built with.
    fn is_supplied(&self, library: &Crate, user: &Crate) -> bool {
        let is_published =
            library.package.source.as_ref().is_some_and(|it| !it.repr.starts_with("git+"));
        let version = self.judge.version_of(&library.package.name).filter(|_| is_published);
        version.is_some_and(|version| user.is_local() || library.is_compatible_with(&version))
    }

    /// Inlines the crates that the solution names, and mends its paths to match.
    pub fn adopt_solution(&mut self, source: &str, origin: &Crate<'a>) -> Result<String> {
        let inlined = self.inlined_dependencies(origin);
        let file: syn::File = syn::parse_str(source)?;
        self.taken = text::identifiers(file.to_token_stream());
        self.taken.retain(|name| inlined.get(name).is_none_or(|library| library.name() != *name));
        self.taken.extend(Scopes::of(&file).root_names().iter().cloned());
        // `use itertools;` would now import the module over itself.
        let source = text::without_imports(source, |leaf| {
            leaf.path == [leaf.name.as_str()] && inlined.contains_key(&leaf.name)
        })?;
        self.adopt(&source, origin, None)
    }

    fn adopt(&mut self, source: &str, origin: &Crate<'a>, module: Option<&str>) -> Result<String> {
        let dependencies = origin.dependencies();
        let home_of = &mut |name: &str| Some(self.home_of(dependencies.get(name)?, origin));
        let relocated =
            text::relocate(source, Relocation { module, edition: origin.edition(), home_of })?;
        self.macro_crates.extend(relocated.macro_crates);
        Ok(relocated.text)
    }

    /// Each crate is inlined once, however many others use it.
    fn home_of(&mut self, origin: &Crate<'a>, user: &Crate) -> Home {
        let mut name = origin.name();
        if self.is_supplied(origin, user) {
            if self.external.iter().all(|known| known.name() != name) {
                self.external.push(origin.clone());
            }
            return Home::External(name);
        }
        let mut libraries = self.libraries.iter();
        if let Some(known) = libraries.find(|known| known.origin.package.id == origin.package.id) {
            return Home::Module(known.name.clone());
        }
        let is_direct = |name: &str| user.is_program() && *name == origin.name();
        while self.taken.contains(&name)
            || self.judge.version_of(&name).is_some() && !is_direct(&name)
        {
            name.push('_');
        }
        self.taken.insert(name.clone());
        let index = self.libraries.len();
        let module = Err(anyhow!("unread"));
        self.libraries.push(InlinedCrate { name: name.clone(), origin: origin.clone(), module });
        self.libraries[index].module = (self.as_module(origin, &name))
            .with_context(|| format!("the crate {} cannot be inlined", origin.package.name));
        Home::Module(name)
    }

    fn as_module(&mut self, origin: &Crate<'a>, name: &str) -> Result<ItemMod> {
        ensure!(!origin.target.is_proc_macro(), "it is a procedural macro");
        let source = self.read(origin)?;
        let syn::File { mut attrs, items, .. } =
            syn::parse_str(&self.adopt(&source, origin, Some(name))?)?;
        // Other inner attributes, such as `no_std`, are for a crate and stay behind.
        attrs.retain(|attribute| attribute.path().is_ident("allow"));
        if origin.is_proven() && self.judge.editions.len() > 1 {
            // Any generic value may have a `drop`, so these would keep edition 2024 from being advised.
            attrs.push(parse_quote!(#![allow(if_let_rescope, tail_expr_drop_order)]));
        }
        let name = format_ident!("{name}");
        let mut module: ItemMod = parse_quote!(mod #name { #(#attrs)* #(#items)* });
        confine(&mut module, origin.is_proven().then_some(&self.taken));
        export_macros(&mut module);
        if origin.package.name == "itertools" && (origin.is_proven() || self.edition < "2024") {
            drop_redundant_refs(&mut module);
        }
        if self.judge.form == Form::C && origin.package.name == "proconio" {
            super::line_source::stream_lines(&mut module);
        }
        Ok(module)
    }
}

//! Every item of the bundle in one table, and the resolution of paths in it.

use super::expand::Macro;
use super::mentions::Path;
use itertools::Itertools;
use proc_macro2::TokenTree;
use std::collections::HashMap;
use syn::visit::Visit;
use syn::{ext::IdentExt, Item, ItemMod, ItemUse, UseTree};

pub type EntryId = usize;
pub type ModuleId = usize;
pub const ROOT: ModuleId = 0;

/// An item. An import has been split, so that each entry has one name or one glob.
pub struct Entry {
    pub module: ModuleId,
    pub item: Item,
    pub kind: Kind,
    pub names: Vec<String>,
    /// The items that a macro call stands for.
    pub expansion: Vec<Item>,
    /// An import inside a function, which is indexed as if it were the module's.
    pub is_nested: bool,
}

pub enum Kind {
    Module(ModuleId),
    Import(Path),
    Glob(Path),
    Macro(Macro),
    Other,
}

#[derive(Default)]
pub struct Module {
    pub parent: Option<ModuleId>,
    /// The library's top module, or the root for the solution.
    pub owner: ModuleId,
    pub entries: Vec<EntryId>,
    names: HashMap<String, Vec<EntryId>>,
    globs: Vec<EntryId>,
}

pub struct Index {
    pub entries: Vec<Entry>,
    pub modules: Vec<Module>,
    pub libraries: Vec<EntryId>,
}

/// Where a path leads. Namespaces are not told apart, so it may lead to several places.
#[derive(Default, Clone)]
pub struct Resolution {
    /// The modules, imports and items on the way, the targets included.
    pub touched: Vec<EntryId>,
    pub targets: Vec<EntryId>,
    modules: Vec<ModuleId>,
}

impl Index {
    pub fn new(solution: Vec<Item>, libraries: Vec<ItemMod>) -> Self {
        let mut index =
            Self { entries: Vec::new(), modules: vec![Module::default()], libraries: Vec::new() };
        solution.into_iter().for_each(|item| index.add(ROOT, item));
        for library in libraries {
            let module = index.modules.len();
            index.libraries.push(index.entries.len());
            index.add(ROOT, Item::Mod(library));
            index.modules[module..].iter_mut().for_each(|inner| inner.owner = module);
        }
        for id in 0..index.entries.len() {
            let Entry { module, item: Item::Macro(call), kind: Kind::Other, .. } =
                &index.entries[id]
            else {
                continue;
            };
            let expansion = index.expand_items(*module, &call.mac, 0);
            for name in expansion.iter().flat_map(names_of) {
                index.name(id, name);
            }
            index.entries[id].expansion = expansion;
        }
        index
    }

    fn add(&mut self, module: ModuleId, item: Item) {
        match item {
            Item::Use(import) => self.add_import(module, &import, false),
            Item::Mod(mut inner) => {
                let items = inner.content.as_mut().map(|(_, items)| std::mem::take(items));
                let id = self.modules.len();
                self.modules.push(Module { parent: Some(module), ..Module::default() });
                self.push(module, Item::Mod(inner), Kind::Module(id));
                items.into_iter().flatten().for_each(|item| self.add(id, item));
            }
            _ => {
                let mut nested = NestedImports(Vec::new());
                nested.visit_item(&item);
                nested.0.iter().for_each(|import| self.add_import(module, import, true));
                let definition = match &item {
                    Item::Macro(definition) if definition.ident.is_some() => {
                        Macro::parse(definition.mac.tokens.clone())
                    }
                    _ => None,
                };
                self.push(module, item, definition.map_or(Kind::Other, Kind::Macro));
            }
        }
    }

    fn add_import(&mut self, module: ModuleId, import: &ItemUse, is_nested: bool) {
        for (mut path, tree) in leaves(&import.tree) {
            let last = path.pop().unwrap_or_default();
            if import.leading_colon.is_some() {
                path.insert(0, "::".to_string());
            }
            let kind =
                if last == "*" { Kind::Glob(path.clone()) } else { Kind::Import(path.clone()) };
            let id = self.push(module, Item::Use(ItemUse { tree, ..import.clone() }), kind);
            self.entries[id].is_nested = is_nested;
            match (last.as_str(), path.last()) {
                ("*", _) => self.modules[module].globs.push(id),
                // A trait imported as `_` is found by its own name when its methods are called.
                ("_", Some(original)) => self.name(id, original.clone()),
                _ => self.name(id, last),
            }
        }
    }

    fn push(&mut self, module: ModuleId, item: Item, kind: Kind) -> EntryId {
        let (id, names) = (self.entries.len(), names_of(&item));
        self.entries.push(Entry {
            module,
            item,
            kind,
            names: Vec::new(),
            expansion: Vec::new(),
            is_nested: false,
        });
        self.modules[module].entries.push(id);
        names.into_iter().for_each(|name| self.name(id, name));
        id
    }

    fn name(&mut self, id: EntryId, name: String) {
        self.modules[self.entries[id].module].names.entry(name.clone()).or_default().push(id);
        self.entries[id].names.push(name);
    }

    fn expand_items(&self, module: ModuleId, call: &syn::Macro, depth: usize) -> Vec<Item> {
        let path =
            call.path.segments.iter().map(|segment| segment.ident.unraw().to_string()).collect();
        let mut definitions = self.macros(module, &path).into_iter().filter(|_| depth < 64);
        let expansion = definitions.find_map(|(_, definition)| definition.expand(&call.tokens));
        let file = expansion.and_then(|(_, tokens)| syn::parse2::<syn::File>(tokens).ok());
        let items = file.into_iter().flat_map(|file| file.items);
        items
            .flat_map(|item| match &item {
                Item::Macro(inner) if inner.ident.is_none() => {
                    [self.expand_items(module, &inner.mac, depth + 1), vec![item]].concat()
                }
                _ => vec![item],
            })
            .collect()
    }

    /// The macros that a call may mean: by its path, or by its name anywhere in the crate.
    pub fn macros(&self, module: ModuleId, path: &Path) -> Vec<(EntryId, &Macro)> {
        let crate_mates =
            self.modules.iter().filter(|other| other.owner == self.modules[module].owner);
        let by_name =
            crate_mates.filter(|_| path.len() == 1).filter_map(|other| other.names.get(&path[0]));
        let all = self
            .resolve(module, path)
            .targets
            .into_iter()
            .chain(by_name.flatten().copied())
            .unique();
        all.filter_map(|id| match &self.entries[id].kind {
            Kind::Macro(definition) => Some((id, definition)),
            _ => None,
        })
        .collect()
    }

    pub fn resolve(&self, module: ModuleId, path: &[String]) -> Resolution {
        self.follow(module, path, &mut Vec::new())
    }

    /// `open` holds the imports that are being followed, since they may lead in a circle.
    fn follow(&self, module: ModuleId, path: &[String], open: &mut Vec<EntryId>) -> Resolution {
        let mut found = Resolution { modules: vec![module], ..Resolution::default() };
        for (position, segment) in path.iter().enumerate() {
            found.targets.clear();
            for module in std::mem::take(&mut found.modules) {
                match segment.as_str() {
                    "crate" => found.modules.push(ROOT),
                    "self" => found.modules.push(module),
                    "super" => found.modules.extend(self.modules[module].parent),
                    name => self.look_up(module, name, position > 0, open, &mut found),
                }
            }
        }
        found
    }

    fn look_up(
        &self,
        module: ModuleId,
        name: &str,
        is_qualified: bool,
        open: &mut Vec<EntryId>,
        found: &mut Resolution,
    ) {
        let Module { names, globs, .. } = &self.modules[module];
        for &id in names.get(name).into_iter().flatten().chain(globs) {
            if open.contains(&id) {
                continue;
            }
            open.push(id);
            match &self.entries[id].kind {
                Kind::Import(path) => found.absorb(id, self.follow(module, path, open)),
                Kind::Glob(path) => {
                    let mut inside = self.follow(module, path, open);
                    let (before, sources) =
                        (inside.touched.len(), std::mem::take(&mut inside.modules));
                    inside.targets.clear();
                    sources
                        .iter()
                        .for_each(|&source| self.look_up(source, name, false, open, &mut inside));
                    // A name that must be here, yet is nowhere to be seen, may be in a crate that
                    // could not be read.
                    if inside.touched.len() > before
                        || is_qualified && !names.contains_key(name) && self.are_empty(&sources)
                    {
                        found.absorb(id, inside);
                    }
                }
                kind => {
                    found.touched.push(id);
                    found.targets.push(id);
                    if let Kind::Module(inner) = kind {
                        found.modules.push(*inner);
                    }
                }
            }
            open.pop();
        }
    }

    fn are_empty(&self, modules: &[ModuleId]) -> bool {
        modules.iter().all(|&module| self.modules[module].entries.is_empty())
    }
}

impl Resolution {
    fn absorb(&mut self, import: EntryId, other: Self) {
        self.touched.push(import);
        self.touched.extend(other.touched);
        self.targets.extend(other.targets);
        self.modules.extend(other.modules);
    }
}

/// Each leaf of an import: its path followed by the name that it binds, and a tree for it alone.
fn leaves(tree: &UseTree) -> Vec<(Path, UseTree)> {
    let word = |name: &syn::Ident| name.unraw().to_string();
    match tree {
        UseTree::Name(leaf) => vec![(vec![word(&leaf.ident); 2], tree.clone())],
        UseTree::Rename(leaf) => vec![(vec![word(&leaf.ident), word(&leaf.rename)], tree.clone())],
        UseTree::Glob(_) => vec![(vec!["*".to_string()], tree.clone())],
        UseTree::Group(group) => group.items.iter().flat_map(leaves).collect(),
        UseTree::Path(branch) => {
            let prefix = &branch.ident;
            let prefixed = |(path, leaf): (Path, UseTree)| match leaf {
                UseTree::Name(own) if own.ident == "self" => leaves(&syn::parse_quote!(#prefix)),
                UseTree::Rename(syn::UseRename { ident, rename, .. }) if ident == "self" => {
                    leaves(&syn::parse_quote!(#prefix as #rename))
                }
                _ => vec![([vec![word(prefix)], path].concat(), syn::parse_quote!(#prefix::#leaf))],
            };
            leaves(&branch.tree).into_iter().flat_map(prefixed).collect()
        }
    }
}

fn names_of(item: &Item) -> Vec<String> {
    let name = match item {
        Item::Const(item) => &item.ident,
        Item::Enum(item) => &item.ident,
        Item::Fn(item) => &item.sig.ident,
        Item::Macro(syn::ItemMacro { ident: Some(name), .. }) => name,
        Item::Mod(item) => &item.ident,
        Item::Static(item) => &item.ident,
        Item::Struct(item) => &item.ident,
        Item::Trait(item) => &item.ident,
        Item::Type(item) => &item.ident,
        Item::Union(item) => &item.ident,
        // `thread_local!` and the like cannot be expanded, but spell out what they declare.
        Item::Macro(call) => return declared(call.mac.tokens.clone()),
        Item::ForeignMod(block) => {
            return declared(block.items.iter().flat_map(quote::ToTokens::to_token_stream))
        }
        _ => return Vec::new(),
    };
    vec![name.unraw().to_string()]
}

fn declared(tokens: impl IntoIterator<Item = TokenTree>) -> Vec<String> {
    let words = tokens
        .into_iter()
        .map(|token| token.to_string())
        .filter(|word| word != "mut" && word != "ref");
    words
        .tuple_windows()
        .filter(|(keyword, _)| ["static", "fn", "struct"].contains(&keyword.as_str()))
        .map(|(_, name)| name)
        .collect()
}

struct NestedImports(Vec<ItemUse>);

impl Visit<'_> for NestedImports {
    fn visit_item_use(&mut self, import: &ItemUse) {
        self.0.push(import.clone());
    }
}

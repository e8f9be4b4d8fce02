//! Marks what is in use, starting from the solution, until nothing more turns up.

use super::index::{EntryId, Index, Kind, ModuleId, ROOT};
use super::mentions::{Mentions, Path};
use proc_macro2::{TokenStream, TokenTree};
use quote::ToTokens;
use std::collections::{BTreeSet, HashSet};
use syn::{ext::IdentExt, ImplItem, Item, ItemImpl, ItemTrait, TraitItem};

/// Deeper than rustc's own limit on recursion.
const DEEPEST_EXPANSION: usize = 200;

pub struct Marks {
    pub entries: Vec<bool>,
    /// The members of impls and traits, and the rules of macros, by position.
    pub parts: HashSet<(EntryId, usize)>,
}

struct Marker<'a> {
    index: &'a Index,
    marks: Marks,
    /// For each module: the members that its kept code mentions, and the items that it names.
    members: Vec<BTreeSet<String>>,
    named: Vec<HashSet<EntryId>>,
    /// The macros whose every rule has been scanned as if it were called from a module.
    whole_macros: HashSet<(EntryId, ModuleId)>,
}

pub fn mark(index: &Index) -> Marks {
    let mut marker = Marker {
        index,
        marks: Marks { entries: vec![false; index.entries.len()], parts: HashSet::new() },
        members: vec![BTreeSet::new(); index.modules.len()],
        named: vec![HashSet::new(); index.modules.len()],
        whole_macros: HashSet::new(),
    };
    for (id, entry) in index.entries.iter().enumerate() {
        if index.modules[entry.module].owner == ROOT && !index.libraries.contains(&id) {
            marker.keep(id);
            marker.scan(entry.module, entry.item.to_token_stream(), 0);
        }
    }
    loop {
        let before = marker.progress();
        (0..index.entries.len()).for_each(|id| marker.reconsider(id));
        if marker.progress() == before {
            return marker.marks;
        }
    }
}

/// The members of an inherent impl or a trait, which are kept one by one. `None` always stays.
pub fn member_names(item: &Item) -> Option<Vec<Option<String>>> {
    match item {
        Item::Impl(ItemImpl { trait_: None, items, .. }) => {
            Some(items.iter().map(impl_member_name).collect())
        }
        Item::Trait(ItemTrait { items, .. }) => Some(
            items
                .iter()
                .map(|member| trait_member_name(member).filter(|_| is_provided(member)))
                .collect(),
        ),
        _ => None,
    }
}

fn is_provided(member: &TraitItem) -> bool {
    matches!(member, TraitItem::Fn(function) if function.default.is_some())
}

fn impl_member_name(member: &ImplItem) -> Option<String> {
    match member {
        ImplItem::Fn(function) => Some(function.sig.ident.unraw().to_string()),
        ImplItem::Const(constant) => Some(constant.ident.unraw().to_string()),
        _ => None,
    }
}

fn trait_member_name(member: &TraitItem) -> Option<String> {
    match member {
        TraitItem::Fn(function) => Some(function.sig.ident.unraw().to_string()),
        TraitItem::Const(constant) => Some(constant.ident.unraw().to_string()),
        _ => None,
    }
}

/// `item` with only the members that `is_kept` accepts.
pub fn with_members(item: &Item, is_kept: impl Fn(usize) -> bool) -> Item {
    let (mut item, mut positions) = (item.clone(), 0..);
    match &mut item {
        Item::Impl(block) => block.items.retain(|_| positions.next().is_some_and(&is_kept)),
        Item::Trait(block) => block.items.retain(|_| positions.next().is_some_and(&is_kept)),
        _ => {}
    }
    item
}

impl Marker<'_> {
    fn progress(&self) -> (usize, usize) {
        (self.marks.entries.iter().filter(|&&kept| kept).count(), self.marks.parts.len())
    }

    fn keep(&mut self, id: EntryId) {
        if std::mem::replace(&mut self.marks.entries[id], true) {
            return;
        }
        let entry = &self.index.entries[id];
        if let Item::Impl(block) = &entry.item {
            // A method that is overridden must still exist in its trait.
            let overridden =
                block.items.iter().filter(|_| block.trait_.is_some()).filter_map(impl_member_name);
            self.members[entry.module].extend(overridden);
        }
        match &entry.kind {
            Kind::Module(_) | Kind::Macro(_) => {}
            Kind::Import(path) | Kind::Glob(path) => self.keep_path(entry.module, path),
            Kind::Other if member_names(&entry.item).is_some() => {
                self.scan(entry.module, with_members(&entry.item, |_| false).to_token_stream(), 0);
            }
            Kind::Other => self.scan(entry.module, entry.item.to_token_stream(), 0),
        }
    }

    fn keep_path(&mut self, module: ModuleId, path: &Path) {
        let resolution = self.index.resolve(module, path);
        self.named[module].extend(resolution.targets);
        resolution.touched.into_iter().for_each(|id| self.keep(id));
    }

    fn scan(&mut self, module: ModuleId, tokens: TokenStream, depth: usize) {
        let Mentions { paths, members, macro_calls } = Mentions::of(tokens);
        self.members[module].extend(members);
        paths
            .iter()
            .collect::<BTreeSet<_>>()
            .into_iter()
            .for_each(|path| self.keep_path(module, path));
        for (path, arguments) in macro_calls {
            for (id, definition) in self.index.macros(module, &path) {
                self.keep(id);
                // Inside another macro's definition, the arguments are not known yet.
                let is_known = depth < DEEPEST_EXPANSION && !has_dollar(arguments.clone());
                if let Some((rule, output)) =
                    is_known.then(|| definition.expand(&arguments)).flatten()
                {
                    self.marks.parts.insert((id, rule));
                    self.scan(module, output, depth + 1);
                } else if self.whole_macros.insert((id, module)) {
                    for (position, rule) in definition.rules.iter().enumerate() {
                        self.marks.parts.insert((id, position));
                        self.scan(module, rule.body.stream(), 0);
                    }
                }
            }
        }
    }

    /// Applies the rules for what is used without being named.
    fn reconsider(&mut self, id: EntryId) {
        let entry = &self.index.entries[id];
        for item in entry.expansion.iter().chain([&entry.item]) {
            match item {
                Item::Impl(block)
                    if !self.marks.entries[id] && self.is_wanted(entry.module, block) =>
                {
                    self.keep(id)
                }
                Item::Trait(definition) => self.keep_where_called(id, definition),
                _ => {}
            }
        }
        if !self.marks.entries[id] && self.works_unnamed(id) && self.is_alive(entry.module) {
            self.keep(id);
        }
        let Some(names) = member_names(&entry.item).filter(|_| self.marks.entries[id]) else {
            return;
        };
        // A trait such as `Itertools` has many common names, and is called only where it is in
        // scope. Any other may be reached through a bound, from anywhere.
        let is_extension = matches!(&entry.item, Item::Trait(definition) if definition.items.iter().all(is_provided));
        for (position, name) in names.into_iter().enumerate() {
            let is_called_from = |module: ModuleId| {
                let sees_it = !is_extension
                    || module == entry.module
                    || self.index.modules[module].owner == ROOT
                    || self.named[module].contains(&id);
                sees_it && name.as_ref().is_none_or(|name| self.members[module].contains(name))
            };
            if (0..self.members.len()).any(is_called_from)
                && self.marks.parts.insert((id, position))
            {
                self.scan(
                    entry.module,
                    with_members(&entry.item, |other| other == position).to_token_stream(),
                    0,
                );
            }
        }
    }

    /// Keeps a trait, and the imports that bring it in, for each module that calls its methods.
    fn keep_where_called(&mut self, id: EntryId, definition: &ItemTrait) {
        let path = vec![definition.ident.unraw().to_string()];
        let methods: Vec<String> = definition.items.iter().filter_map(trait_member_name).collect();
        for module in 0..self.members.len() {
            if !methods.iter().any(|method| self.members[module].contains(method)) {
                continue;
            }
            let imported =
                self.index.modules[module].entries.iter().flat_map(|&entry| {
                    match self.index.entries[entry].kind {
                        Kind::Import(_) => &self.index.entries[entry].names[..],
                        _ => &[],
                    }
                });
            for path in imported.map(|name| vec![name.clone()]).chain([path.clone()]) {
                if self.index.resolve(module, &path).targets.contains(&id) {
                    self.keep_path(module, &path);
                }
            }
        }
    }

    /// An impl that names a type or a trait which is gone cannot be needed.
    fn is_wanted(&self, module: ModuleId, block: &ItemImpl) -> bool {
        let mut header = block.self_ty.to_token_stream();
        header.extend(block.trait_.iter().map(|(_, path, _)| quote::quote!(, #path)));
        let is_parameter =
            |path: &Path| block.generics.type_params().any(|parameter| parameter.ident == path[0]);
        Mentions::of(header)
            .paths
            .iter()
            .filter(|path| !is_parameter(path))
            .all(|path| self.exists(module, path))
    }

    fn exists(&self, module: ModuleId, path: &Path) -> bool {
        let targets = self.index.resolve(module, path).targets.into_iter();
        let mut types = targets.filter_map(|id| match &self.index.entries[id].item {
            Item::Type(alias) => {
                let aliased = Mentions::of(alias.ty.to_token_stream()).paths;
                Some(aliased.iter().all(|inner| {
                    inner == path || self.exists(self.index.entries[id].module, inner)
                }))
            }
            Item::Struct(_) | Item::Enum(_) | Item::Union(_) | Item::Trait(_) | Item::Macro(_) => {
                Some(self.marks.entries[id])
            }
            _ => None,
        });
        // A path that leads out of the bundle is no obstacle.
        types.next().is_none_or(|first| first || types.any(|exists| exists))
    }

    fn is_alive(&self, module: ModuleId) -> bool {
        let is_code = |id: EntryId| matches!(self.index.entries[id].kind, Kind::Other);
        self.index.modules[module].entries.iter().any(|&id| self.marks.entries[id] && is_code(id))
    }

    fn works_unnamed(&self, id: EntryId) -> bool {
        let entry = &self.index.entries[id];
        let targets = |path: &Path| self.index.resolve(entry.module, path).targets;
        match (&entry.kind, &entry.item) {
            _ if entry.is_nested => false,
            // A trait from outside may be imported for its methods, and only its case tells.
            (Kind::Import(path), _) => {
                let is_capitalised =
                    path.last().is_some_and(|name| name.starts_with(char::is_uppercase));
                is_capitalised && self.index.resolve(entry.module, path).touched.is_empty()
            }
            // The names in std's modules and in enums are not in the index.
            (Kind::Glob(path), _) => !targets(path)
                .iter()
                .any(|&id| matches!(self.index.entries[id].kind, Kind::Module(_))),
            (_, Item::Static(item)) => {
                item.attrs.iter().any(|attribute| attribute.path().is_ident("global_allocator"))
            }
            (Kind::Other, Item::Macro(_)) => entry.names.is_empty() && entry.expansion.is_empty(),
            _ => false,
        }
    }
}

fn has_dollar(tokens: TokenStream) -> bool {
    tokens.into_iter().any(|token| match token {
        TokenTree::Punct(mark) => mark.as_char() == '$',
        TokenTree::Group(group) => has_dollar(group.stream()),
        _ => false,
    })
}

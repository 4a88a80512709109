//! Parses source files as modules, and works out which module imports from which.

use std::collections::{BTreeMap, BTreeSet};

use syn::visit::{self, Visit};
use syn::{Attribute, Item, UseTree};

/// The names that lead to a module from the crate's root, or the names in a path.
pub type Names = Vec<String>;

#[derive(Default)]
pub struct Module {
    /// The modules that this module declares, in the order of their declarations.
    pub children: Names,
    defined: BTreeSet<String>,
    /// The path behind each name that this module imports.
    imported: BTreeMap<String, Names>,
    /// The modules that this module imports with `*`.
    globs: Vec<Names>,
    /// Every path in this module's imports and code.
    paths: Vec<Names>,
}

pub struct Crate(pub BTreeMap<Names, Module>);

impl Crate {
    /// Parses files, each given as its path below `src` and its text. Code that is only for tests is left out.
    pub fn read(files: impl IntoIterator<Item = (String, String)>) -> Self {
        let read = |(path, text): (String, String)| {
            let names = path.trim_end_matches(".rs").split('/').filter(|name| !["mod", "lib"].contains(name));
            let mut module = Module::default();
            module.visit_file(&syn::parse_file(&text).expect("the source compiles"));
            (names.map(String::from).collect(), module)
        };
        let all: BTreeMap<Names, Module> = files.into_iter().map(read).collect();
        let is_declared = |names: &Names| {
            (0..names.len())
                .all(|depth| all.get(&names[..depth]).is_some_and(|parent| parent.children.contains(&names[depth])))
        };
        let declared: BTreeSet<_> = all.keys().filter(|names| is_declared(names)).cloned().collect();
        Self(all.into_iter().filter(|(names, _)| declared.contains(names)).collect())
    }

    /// Returns every pair `(from, to)` in which the module `from` names something that the module `to` defines.
    pub fn imports(&self) -> BTreeSet<(Names, Names)> {
        let of = |(from, module): (&Names, &Module)| {
            Vec::from_iter(module.paths.iter().filter_map(|path| Some((from.clone(), self.home(from, path, 0)?))))
        };
        self.0.iter().flat_map(of).collect()
    }

    /// The module that defines what `path` names within the module `at`. It follows re-exports.
    fn home(&self, at: &[String], path: &[String], depth: usize) -> Option<Names> {
        // The depth is limited, because `*` imports can form a loop.
        let module = self.0.get(at).filter(|_| depth < 20)?;
        let Some((first, rest)) = path.split_first() else { return Some(at.to_vec()) };
        let through = |prefix: &[String], rest: &[String]| self.home(at, &[prefix, rest].concat(), depth + 1);
        match first.as_str() {
            "crate" => self.home(&[], rest, depth),
            "super" => self.home(at.split_last()?.1, rest, depth),
            "self" => self.home(at, rest, depth),
            _ if module.children.contains(first) => self.home(&[at, &path[..1]].concat(), rest, depth),
            _ if module.defined.contains(first) => Some(at.to_vec()),
            name => match module.imported.get(name) {
                Some(import) => through(import, rest),
                None => module.globs.iter().find_map(|glob| through(glob, path)),
            },
        }
    }
}

fn is_for_tests(attributes: &[Attribute]) -> bool {
    attributes.iter().any(|it| it.path().is_ident("cfg") && it.parse_args::<syn::Ident>().is_ok_and(|it| it == "test"))
}

impl Module {
    fn import(&mut self, mut path: Names, tree: &UseTree) {
        let (name, known_as) = match tree {
            UseTree::Path(step) => return self.import([path, vec![step.ident.to_string()]].concat(), &step.tree),
            UseTree::Group(group) => return group.items.iter().for_each(|tree| self.import(path.clone(), tree)),
            UseTree::Glob(_) if ["crate", "super", "self"].contains(&&*path[0]) => return self.globs.push(path),
            UseTree::Glob(_) => return,
            UseTree::Name(name) => (name.ident.to_string(), None),
            UseTree::Rename(rename) => (rename.ident.to_string(), Some(rename.rename.to_string())),
        };
        path.extend((name != "self").then_some(name));
        self.imported.insert(known_as.unwrap_or_else(|| path[path.len() - 1].clone()), path.clone());
        self.paths.push(path);
    }
}

impl Visit<'_> for Module {
    fn visit_item(&mut self, item: &Item) {
        let name = match item {
            Item::Mod(it) if is_for_tests(&it.attrs) => return,
            Item::Use(it) if is_for_tests(&it.attrs) => return,
            Item::Mod(it) => return self.children.push(it.ident.to_string()),
            Item::Use(it) => return self.import(Vec::new(), &it.tree),
            Item::Const(it) => Some(&it.ident),
            Item::Enum(it) => Some(&it.ident),
            Item::Fn(it) => Some(&it.sig.ident),
            Item::Static(it) => Some(&it.ident),
            Item::Struct(it) => Some(&it.ident),
            Item::Trait(it) => Some(&it.ident),
            Item::Type(it) => Some(&it.ident),
            _ => None,
        };
        self.defined.extend(name.map(ToString::to_string));
        visit::visit_item(self, item);
    }

    fn visit_path(&mut self, path: &syn::Path) {
        // A single name may be a local variable. If it is anything else, its import has been noted.
        if path.segments.len() > 1 {
            self.paths.push(path.segments.iter().map(|segment| segment.ident.to_string()).collect());
        }
        visit::visit_path(self, path);
    }
}

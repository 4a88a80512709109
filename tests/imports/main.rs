//! Tests the structure of the source: imports point one way, no files form a circle, and only `game/` uses Bevy.

mod modules;

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use self::modules::{Crate, Names};

fn source_files() -> Vec<(String, String)> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let files = walkdir::WalkDir::new(&root).into_iter().map(|entry| entry.unwrap().into_path());
    let read = |file: std::path::PathBuf| {
        let name = file.strip_prefix(&root).unwrap().to_string_lossy().replace('\\', "/");
        (name, std::fs::read_to_string(file).unwrap())
    };
    files.filter(|file| file.extension().is_some_and(|it| it == "rs")).map(read).collect()
}

/// For each folder, which of its files and subfolders import which. A folder's own `mod.rs` takes no part.
fn imports_by_folder(source: &Crate) -> BTreeMap<Names, BTreeSet<(String, String)>> {
    let mut folders = BTreeMap::<_, BTreeSet<_>>::new();
    for (from, to) in source.imports() {
        if let Some(depth) = from.iter().zip(&to).position(|(a, b)| a != b) {
            folders.entry(from[..depth].to_vec()).or_default().insert((from[depth].clone(), to[depth].clone()));
        }
    }
    folders
}

/// The imports that lie on a circle, each as "folder/a -> b".
fn circles(source: &Crate) -> Vec<String> {
    let mut found = Vec::new();
    for (folder, mut imports) in imports_by_folder(source) {
        // An import is on no circle if nothing imports its source, or its target imports nothing.
        loop {
            let all = imports.clone();
            imports.retain(|(from, to)| all.iter().any(|it| it.1 == *from) && all.iter().any(|it| it.0 == *to));
            if imports == all {
                break;
            }
        }
        found.extend(imports.iter().map(|(from, to)| format!("{}/{from} -> {to}", folder.join("/"))));
    }
    found
}

#[test]
fn no_files_import_one_another_in_a_circle() {
    assert_eq!(circles(&Crate::read(source_files())), Vec::<String>::new());
}

#[test]
fn a_circle_is_found_at_any_depth_and_through_a_re_export() {
    let circles_if = |last: &str| {
        let files = [
            ("lib.rs", "mod game;"),
            ("game/mod.rs", "mod editor;"),
            ("game/editor/mod.rs", "mod pen; mod save; mod view; pub use self::pen::Pen; struct Editor;"),
            ("game/editor/pen.rs", "use super::{Editor, save}; pub struct Pen;"),
            ("game/editor/save.rs", "pub fn save() { crate::game::editor::view::show() }"),
            ("game/editor/view.rs", last),
        ];
        circles(&Crate::read(files.map(|(path, text)| (path.into(), text.into()))))
    };
    assert_eq!(circles_if("use super::Editor; pub fn show() {}"), Vec::<String>::new());
    let circle = ["game/editor/pen -> save", "game/editor/save -> view", "game/editor/view -> pen"];
    assert_eq!(circles_if("use super::Pen; pub fn show() {}"), circle);
}

#[test]
fn the_layers_of_the_crate_and_of_the_game_import_only_from_those_listed_above_them() {
    let source = Crate::read(source_files());
    let imports = imports_by_folder(&source);
    for folder in [vec![], vec!["game".to_owned()]] {
        let rank = |name: &String| source.0[&folder].children.iter().position(|child| child == name);
        assert!(imports[&folder].len() > 30, "too few imports were understood");
        assert_eq!(
            Vec::from_iter(imports[&folder].iter().filter(|(from, to)| rank(to) > rank(from))),
            Vec::<&(String, String)>::new()
        );
    }
}

#[test]
fn only_the_game_knows_bevy() {
    let knows_bevy = source_files().into_iter().filter(|(_, text)| text.contains("bevy::"));
    assert_eq!(
        Vec::from_iter(knows_bevy.map(|(path, _)| path).filter(|path| !path.starts_with("game/"))),
        Vec::<String>::new()
    );
}

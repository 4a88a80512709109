//! Tests of packs, in the editor and in the level select.

use super::*;

fn names(path: &Path) -> Vec<String> {
    Playlist::open(path).unwrap().entries.into_iter().map(|entry| entry.level.unwrap().name.clone()).collect()
}

fn write_all(folder: &Path, files: &[(&str, &str)]) {
    for (name, text) in files {
        let path = folder.join(name);
        fs::create_dir_all(path.parent().unwrap()).and_then(|()| fs::write(path, text)).unwrap();
    }
}

#[test]
fn the_levels_of_a_folder_are_gone_through_and_reordered() {
    let folder = tempfile::tempdir().unwrap();
    write_all(
        folder.path(),
        &[("1-hut.ron", r#"(name: "Hut", map: ["a"])"#), ("2-mill.ron", r#"(name: "Mill", map: ["b"])"#)],
    );
    let mut game = Headless::new(Start::Edit(LevelFile::open(folder.path(), 0).unwrap()), None);
    game.tap("PageDown");
    assert_eq!(game.rows(), "b");
    game.tap("Ctrl+PageUp");
    game.expect("SAVED · 1-MILL.RON");
    assert_eq!(names(folder.path()), ["Mill", "Hut"]);
    game.tap("$ PageDown Up Enter");
    assert_eq!(game.rows(), "a");
}

#[test]
fn a_level_taken_out_of_a_pack_gets_a_file_of_its_own() {
    let folder = tempfile::tempdir().unwrap();
    let pack = r#"Pack(chapters: [(levels: [(name: "Hut", map: ["a"]), (name: "Mill", map: ["b"])])])"#;
    let mut game = editing_text(folder.path(), pack);
    game.tap("F2 Up Enter");
    assert_eq!(game.rows(), "b");
    assert_eq!([names(&folder.path().join("draft.ron")), names(&folder.path().join("hut.ron"))], [["Mill"], ["Hut"]]);
}

#[test]
fn the_level_select_tells_chapters_apart_and_accounts_for_every_file() {
    let home = tempfile::tempdir().unwrap();
    let long = "the-collected-and-much-revised-burglaries-of-a-long-and-blameless-life-in-the-provinces-and-abroad";
    let (first, second) = (format!("{long}/1-spring/a.ron"), format!("{long}/2-autumn/a.ron"));
    let files = [
        (&*first, "(map: [\"$\"])"),
        (&*second, "(map: [\"$\"])"),
        ("cases.txt", "1 2\n$.\n"),
        ("notes.txt", "To do: 2"),
    ];
    write_all(&home.path().join("levels"), &files);
    let mut game = Headless::new(Start::Title, Some(home.path()));
    game.tap("Down Enter");
    game.expect(": notes.txt; `latchkey check` tells why");
    for district in ["|cases.txt|", "|Autumn|", "|Spring|"] {
        game.tap("Up");
        game.expect(district);
    }
}

#[test]
fn of_two_identical_plans_the_level_select_opens_on_the_one_being_played() {
    let folder = tempfile::tempdir().unwrap();
    let twin = r#"(name: "Twin", map: [".$"])"#;
    write_all(folder.path(), &[("1.ron", twin), ("2.ron", twin)]);
    let mut game = Headless::new(Start::Play(Playlist::open(folder.path()).unwrap(), 1), None);
    game.tap("Esc");
    game.settle();
    game.click("Levels");
    game.tap("Enter");
    game.expect("2 OF 2");
}

/// Follows the table in `docs/levels.md`, where `"words"` are typed and `Key×3` is pressed three times.
#[test]
fn the_guide_makes_a_pack_from_nothing() {
    let guide = include_str!("../../../../docs/levels.md").split("## A pack in the editor").nth(1).unwrap();
    let steps = guide.lines().skip_while(|line| !line.starts_with("|---")).take_while(|line| line.starts_with('|'));
    let home = tempfile::tempdir().unwrap();
    let mut game = Headless::new(Start::Title, Some(home.path()));
    game.settle();
    game.click("Level editor");
    for step in steps {
        for keys in step.split('`').skip(1).step_by(2) {
            let (key, times) = keys.split_once('×').map_or((keys, 1), |(key, times)| (key, times.parse().unwrap()));
            match key.strip_prefix('"').and_then(|it| it.strip_suffix('"')) {
                Some(words) => game.type_text(words),
                None => game.tap(&format!("{key} ").repeat(times)),
            }
        }
        game.settle();
    }
    insta::assert_snapshot!(fs::read_to_string(home.path().join("levels/night-work.ron")).unwrap());
}

fn pack_of(rows: &str) -> String {
    let levels = Vec::from_iter(rows.split(' ').map(|row| format!("(map: [\"{row}\"])")));
    format!("Pack(chapters: [(levels: [{}])])", levels.join(", "))
}

fn plans(path: &Path) -> String {
    let rows = Playlist::open(path).unwrap().entries.into_iter().map(|it| it.level.unwrap().plan.lines().collect());
    rows.collect::<Vec<String>>().join(" ")
}

#[test]
fn the_editor_stays_on_its_level_when_another_is_inserted_above_it() {
    for (before, after, expected) in [("$ Ctrl+s", "Ctrl+z Ctrl+s", "a x b c"), ("$", "Ctrl+s", "a x $ c")] {
        let folder = tempfile::tempdir().unwrap();
        let (mut game, path) = (editing_text(folder.path(), &pack_of("a b c")), folder.path().join("draft.ron"));
        game.tap(&format!("PageDown {before}"));
        fs::write(&path, pack_of(&plans(&path).replace('a', "a x"))).unwrap();
        game.tap(after);
        assert_eq!(plans(&path), expected);
        game.expect("SAVED · DRAFT.RON · LEVEL 3");
    }
}

#[test]
fn a_level_keeps_its_undo_history_when_it_is_left_or_moved() {
    let folder = tempfile::tempdir().unwrap();
    let mut game = editing_text(folder.path(), &pack_of("a b c"));
    game.tap("$ Ctrl+s PageDown * Ctrl+s PageUp Ctrl+PageDown Ctrl+PageDown Ctrl+z Ctrl+s PageUp PageUp Ctrl+z Ctrl+s");
    assert_eq!(plans(&folder.path().join("draft.ron")), "b c a");
}

//! Tests of a pack's story in the game: briefs, loot, openings and closings, and the case file.

use std::fs;

use super::*;

const FIRST: &str = r#"(name: "Hut", brief: "Rob the <b>hut</b>.", loot: ["A will.", "A bill."], map: ["$.$"])"#;

/// Writes a folder whose one chapter has two levels.
fn pack_in(home: &Path) -> std::path::PathBuf {
    let chapter = home.join("pack/1-night");
    fs::create_dir_all(&chapter).unwrap();
    let files = [
        ("1.ron", FIRST),
        ("2.ron", r#"(name: "Mill", loot: ["A deed."], map: ["$"])"#),
        ("chapter-opening.txt", "It begins."),
        ("chapter-closing.txt", "It ends."),
    ];
    files.into_iter().for_each(|(name, text)| fs::write(chapter.join(name), text).unwrap());
    home.join("pack")
}

#[test]
fn the_opening_gives_way_to_the_brief_and_then_to_each_document_and_the_board_stays_still() {
    let home = tempfile::tempdir().unwrap();
    let mut game = opening(&pack_in(home.path()), None);
    game.settle();
    let corner = game.pixel_of(crate::rules::Pos::START);
    for (keys, words) in [
        ("", "It begins."),
        ("Right Right Down", "Rob the <b>hut</b>."),
        ("Right", "A bill."),
        ("Left Left", "A will."),
        ("z", "A bill."),
    ] {
        game.tap(keys);
        game.settle();
        game.expect(&format!("|{words}|"));
        assert_eq!(game.pixel_of(crate::rules::Pos::START), corner);
    }
    game.tap("Left Up Enter");
    game.expect("The haul|A bill.|A will.|");
}

#[test]
fn the_case_file_keeps_what_has_been_found_and_the_closing_waits_for_the_last_building() {
    let home = tempfile::tempdir().unwrap();
    let pack = pack_in(home.path());
    let read_case_file = || {
        let mut game = opening(&pack, Some(home.path()));
        game.tap("Esc");
        game.settle();
        game.click("Levels");
        game.tap("f");
        game.text()
    };
    let (saves, list) = (saves_in(home.path()), Playlist::open(&pack).unwrap());
    keep_record(&saves, list.entries[0].level.as_ref().unwrap(), moves("DRL"));
    let text = read_case_file();
    assert!(
        text.contains("It begins.|Hut|A will.|1 document still to find|Mill|") && !text.contains("It ends."),
        "{text}"
    );
    keep_record(&saves, list.entries[1].level.as_ref().unwrap(), moves("DRL"));
    assert!(read_case_file().contains("Mill|A deed.|It ends.|"));
}

#[test]
fn a_change_to_a_chapters_text_or_to_the_loot_is_reloaded() {
    let home = tempfile::tempdir().unwrap();
    let pack = pack_in(home.path());
    let mut game = opening(&pack, None);
    fs::write(pack.join("1-night/chapter-opening.txt"), "It begins again.").unwrap();
    game.wait_for("It begins again.");
    game.tap("Down Right");
    fs::write(pack.join("1-night/1.ron"), FIRST.replace("A will.", "A codicil.")).unwrap();
    game.wait_for("A codicil.");
}

#[test]
fn the_editor_writes_a_brief_and_a_line_for_each_document() {
    let home = tempfile::tempdir().unwrap();
    let path = home.path().join("hut.ron");
    fs::write(&path, r#"(map: ["$.$"])"#).unwrap();
    let mut game = Headless::new(Start::Edit(crate::editing::LevelFile::open(&path, 0).unwrap()), None);
    game.tap("Ctrl+d Up b Up Up w Enter Ctrl+s");
    assert_eq!(fs::read_to_string(&path).unwrap(), r#"(brief: "w", map: ["$.$"], loot: ["", "b"])"#);
}

//! Tests of the pack view, and of steering the editor's suggestions.

use super::*;
use crate::art::Mark;

const PACK: &str = r#"Pack(name: "Mine", chapters: [
    (name: "One", levels: [(name: "Ring", map: ["***!***", "*.$!..*", "*.***.*", "*.!$..*", "*!*****"]), (name: "Hut", map: ["$"])]),
    (name: "Two", levels: [(name: "Mill", map: ["$."])]),
])"#;

fn viewing(folder: &Path) -> Headless {
    let mut game = editing_text(folder, PACK);
    game.tap("F10");
    game.settle();
    game
}

/// Lists the levels as saved, each after the name of its chapter.
fn saved(folder: &Path) -> String {
    let entries = Playlist::open(&folder.join("draft.ron")).unwrap().entries;
    Vec::from_iter(entries.into_iter().map(|it| format!("{}:{}", it.chapter.name, it.level.unwrap().name))).join(" ")
}

#[test]
fn keys_move_copy_sort_and_delete_and_undo_lasts_through_a_visit_to_the_editor() {
    let folder = tempfile::tempdir().unwrap();
    let mut game = viewing(folder.path());
    game.wait_for("3. Mill|par 2 · 0.0 bits|");
    game.expect("1. Ring|par 18 · ");
    for (keys, order) in [
        ("7", "One:Hut One:Ring Two:Mill"),
        ("Right Right Shift+Right", "One:Hut Two:Ring Two:Mill"),
        ("Ctrl+c", "One:Hut Two:Ring Two:Ring (copy) Two:Mill"),
        ("Left Delete", "One:Hut Two:Ring (copy) Two:Mill"),
        ("Up Shift+Up", "Two:Ring (copy) Two:Mill One:Hut"),
    ] {
        game.tap(keys);
        assert_eq!(saved(folder.path()), order);
    }
    game.tap("Right Right Enter");
    assert_eq!(game.rows(), "$.");
    game.tap(&format!("F10 {}", "Ctrl+z ".repeat(5)));
    assert_eq!(fs::read_to_string(folder.path().join("draft.ron")).unwrap(), PACK);
}

#[test]
fn a_level_is_dragged_into_another_chapter() {
    let folder = tempfile::tempdir().unwrap();
    let mut game = viewing(folder.path());
    let [from, to] = ["2. Hut", "3. Mill"].map(|name| game.place_of(name));
    game.point(from);
    game.button(MouseButton::Left, ButtonState::Pressed);
    game.point(to);
    game.button(MouseButton::Left, ButtonState::Released);
    game.tap("");
    assert_eq!(saved(folder.path()), "One:Ring Two:Hut Two:Mill");
}

#[test]
fn words_are_edited_in_place_and_play_begins_at_the_level_in_focus() {
    let folder = tempfile::tempdir().unwrap();
    let mut game = viewing(folder.path());
    game.tap("Tab Enter s Tab h i Enter Right Ctrl+d Up w Enter");
    assert_eq!(saved(folder.path()), "One:Ring One:Hut Twos:Mill");
    game.expect("LOOT|w|");
    game.tap("F5");
    game.expect("|hi|");
    game.tap("Down Right Left F6");
    game.expect("LOOT|w|");
    assert!(fs::read_to_string(folder.path().join("draft.ron")).unwrap().contains(r#"solution: "DRL""#));
}

#[test]
fn a_pack_of_a_thousand_levels_has_cards_only_near_the_focus() {
    let folder = tempfile::tempdir().unwrap();
    let mut game =
        editing_text(folder.path(), &format!("Pack(chapters: [(levels: [{}])])", r#"(map: ["$"]),"#.repeat(1000)));
    game.tap("F10");
    game.expect("1000 LEVELS");
    game.expect("|Later levels|");
    game.expect_no("500. Level 500");
}

#[test]
fn suggestions_follow_the_aim_and_a_pin_shows_on_the_board() {
    let folder = tempfile::tempdir().unwrap();
    let mut game = editing_text(folder.path(), r#"(map: ["*****", "..$.*", "*****"])"#);
    game.tap("Down Right 5 4 4 4 4 4");
    game.expect("Aim: smaller, same solution|");
    assert_eq!(game.marked(Mark::Pin), [(1, 1)]);
    game.wait_for("|Suggestions|");
    game.expect_no("cut out column 2");
    game.tap("1 1");
    assert_eq!((game.rows().as_str(), game.marked(Mark::Pin)), ("**** .$.* ****", vec![(0, 1)]));
}

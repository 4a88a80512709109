//! Tests of the report on a level, as shown in the editor and after a live reload.

use super::*;
use crate::art::Mark;

const CELLAR: &str = "***!*** *.$!..* *.***.* *.!$..* *!*****";

#[test]
fn each_route_is_shown_with_its_stops_and_a_warning_is_marked() {
    let folder = tempfile::tempdir().unwrap();
    let mut game = editing_rows(folder.path(), CELLAR);
    game.settle();
    game.expect("Planner|misses 1 document|Orders at par|2|");
    let (first, second) = (game.place_of("1"), game.place_of("2"));
    game.expect("|1|2|7 × 5");
    assert_ne!(first, second);
    game.tap("Ctrl+p");
    game.settle();
    game.expect("|1|7 × 5");
    game.tap("Down Right Shift+Q");
    game.settle();
    assert!(game.marked(Mark::Fault).contains(&(1, 1)));
}

#[test]
fn a_suggestion_is_shown_by_its_key_and_made_by_the_same_key_again() {
    let folder = tempfile::tempdir().unwrap();
    let mut game = editing_rows(folder.path(), "***!*** *.$!..* *.***.* *..$..* *!*****");
    game.settle();
    let before = game.level();
    game.tap("1");
    game.expect("Suggested: ");
    let suggested = game.level();
    assert!(suggested != before && !game.marked(Mark::Target).is_empty());
    game.tap("Esc");
    assert_eq!(game.level(), before);
    game.expect("SAVED");
    game.tap("1 1");
    game.settle();
    game.expect("Planner|misses 1 document");
    assert_eq!(game.level(), suggested);
}

#[test]
fn a_test_play_becomes_the_solution_which_a_short_cut_then_beats() {
    let folder = tempfile::tempdir().unwrap();
    let mut game = editing_rows(folder.path(), "*** ..$ ***");
    game.tap("Down Right Right * Left $ F5 F6");
    game.expect("Walk your route first");
    game.tap("Down Down Right Right Left Left F6");
    game.wait_for("Solution|holds");
    assert_eq!(game.level().solution, "DDRRLL");
    game.tap("Up $");
    game.wait_for("The solution is beaten: it takes 1 document, and 2 can be had.");
}

#[test]
fn play_gives_the_report_on_one_line_after_a_reload() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("hall.ron");
    fs::write(&path, "(map: [\"..$\"])").unwrap();
    let mut game = opening(&path, None);
    fs::write(&path, CELLAR.replace(' ', "\n")).unwrap();
    game.wait_for(
        "Reloaded. 2 of 2 documents · par 18 · greedy misses 1 document · planner misses 1 document · 2 orders",
    );
}

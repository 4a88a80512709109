//! The campaign, from the title screen to the ending.

use super::*;

#[test]
fn the_solvers_routes_finish_the_campaign_with_three_stars_by_key_presses() {
    let mut game = Headless::new(Start::Title, None);
    game.tap("Enter");
    for entry in Playlist::campaign().entries {
        game.expect(&format!("|{}|", entry.level.unwrap().name));
        game.play_par();
        game.expect("★★★A perfect heist|New best|");
        game.tap("Enter");
    }
    game.settle();
    game.expect("Not a step wasted");
    game.expect("120 / 120");
}

#[test]
fn endless_deals_the_typed_seed_then_the_next_and_keeps_records() {
    let mut game = Headless::new(Start::Title, None);
    for (keys, best) in [("Down Down Enter", "New best|"), ("Esc Up Up Enter Enter", "|")] {
        game.tap(&format!("{keys} Right 4 1 9 Backspace Enter"));
        game.wait_for("SEED 41 · MEDIUM|");
        game.play_par();
        game.expect(&format!("★★★A perfect heist|{best}"));
        game.tap("Enter");
        game.wait_for("SEED 42 ·");
    }
}

#[test]
fn the_daily_heist_can_be_saved_as_a_file_and_edited() {
    let home = tempfile::tempdir().unwrap();
    let mut game = Headless::new(Start::Title, Some(home.path()));
    game.tap("Down Down Down Enter");
    game.wait_for("DAILY HEIST · 20");
    let level = game.level();
    game.tap("Esc Up Up Up Up Enter");
    assert_eq!(Playlist::open(&home.path().join("levels")).unwrap().entries[0].level, Ok(level));
    game.tap("Esc Up Up Up Enter");
    game.wait_for("Greedy play");
}

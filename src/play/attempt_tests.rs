//! Tests how an attempt is saved, resumed, reloaded and marked as hinted, with no window.

use std::sync::Arc;
use std::time::Duration;

use super::*;
use crate::rules::testing::{level, moves};
use crate::rules::{Direction, Level, Score};
use crate::save::{LevelId, Memory, Origin, Saves};

const NOW: Duration = Duration::ZERO;
const ESCAPE: Action = Action::Escape { confirmed: true };

fn hall() -> Arc<Level> {
    level("**** .$$* ****", "").into()
}

fn new_saves() -> Saves {
    Saves::new(Arc::new(Memory::default()))
}

fn played(saves: &Saves, beginning: Beginning, route: &str) -> Attempt {
    let mut attempt = Attempt::begin(&hall(), Origin::Loose, beginning, saves.clone());
    for way in moves(route) {
        attempt.act(Action::Walk(way), NOW);
    }
    attempt.save_now();
    attempt
}

fn route_of(attempt: &Attempt) -> String {
    Direction::spell(attempt.run().moves())
}

#[test]
fn a_run_is_resumed_and_a_fresh_start_keeps_it_as_another_run() {
    let saves = new_saves();
    played(&saves, Beginning::Fresh, "DDR");
    assert_eq!(route_of(&played(&saves, Beginning::Resumed, "")), "DDR");
    let mut fresh = played(&saves, Beginning::Fresh, "R");
    let [(other, _)] = &fresh.other_runs()[..] else { panic!("there is one other run") };
    fresh.take_up(other, NOW);
    assert_eq!(route_of(&fresh), "DDR");
    assert_eq!(Vec::from_iter(fresh.other_runs().iter().map(|(_, run)| run.path().len())), [1]);
}

#[test]
fn an_escape_is_recorded_and_its_run_is_kept_only_if_it_missed_a_document() {
    let saves = new_saves();
    let mut short = played(&saves, Beginning::Fresh, "DDRRLL");
    short.act(ESCAPE, NOW);
    assert_eq!(short.latest_escape(), Recorded { is_best: true, earlier: None, has_missed: true });
    let mut whole = played(&saves, Beginning::Resumed, "RRRLLL");
    whole.act(ESCAPE, NOW);
    let earlier = Some(Score { documents: 1, steps: 4 });
    assert_eq!(whole.latest_escape(), Recorded { is_best: true, earlier, has_missed: false });
    assert_eq!(route_of(&played(&saves, Beginning::Resumed, "")), "");
}

#[test]
fn a_test_play_saves_nothing() {
    let saves = new_saves();
    played(&saves, Beginning::Trial, "DDRRRLLL").act(ESCAPE, NOW);
    let id = LevelId::of(&hall());
    assert!(saves.record(id).is_none() && saves.history(id).is_none() && saves.bookmark().is_none());
}

#[test]
fn a_run_that_one_reload_cuts_short_comes_back_with_the_next_unless_the_player_has_moved() {
    for has_moved in [false, true] {
        let mut attempt = played(&new_saves(), Beginning::Fresh, "DDRRR");
        assert_eq!(attempt.reload(level("**** .*$* ****", "").into(), NOW), Reloaded { moves_kept: 3, moves_made: 5 });
        if has_moved {
            attempt.act(Action::Walk(Direction::Left), NOW);
        }
        attempt.reload(hall(), NOW);
        assert_eq!(route_of(&attempt), if has_moved { "DDRL" } else { "DDRRR" });
    }
}

#[test]
fn a_route_shown_in_one_window_marks_an_escape_in_another() {
    let saves = new_saves();
    let mut first = played(&saves, Beginning::Fresh, "DDRRRLLL");
    played(&saves, Beginning::Fresh, "").note_route_shown();
    assert!(!first.run().is_hinted());
    first.act(ESCAPE, NOW);
    assert!(saves.record(LevelId::of(&hall())).unwrap().hinted);
}

//! Tests of the review after an escape, of retrying a level, and of previewing a route with the pointer.

use bevy::prelude::*;

use super::*;
use crate::art::{Line, Mark, Sprite};
use crate::game::board::{BoardArea, Double};
use crate::game::cue::Cue;
use crate::game::profile::{Preferences, Store};
use crate::rules::{Blocked, Direction, Level, Pos};
use crate::save::{LevelId, ShowPar};

impl Headless {
    fn escape(&mut self, route: &str) {
        self.walk(&moves(route));
        self.tap("Enter");
        self.settle();
    }

    fn places_with(&mut self, is_it: impl Fn(Sprite) -> bool) -> Vec<(i32, i32)> {
        let tiles = self.tiles().into_iter().filter(|(_, sprites)| sprites.iter().any(|&sprite| is_it(sprite)));
        tiles.map(|(pos, _)| (pos.x, pos.y)).collect()
    }

    pub(super) fn marked(&mut self, mark: Mark) -> Vec<(i32, i32)> {
        self.places_with(|sprite| sprite == Sprite::Mark(mark))
    }

    fn lined(&mut self, line: Line) -> Vec<(i32, i32)> {
        self.places_with(|sprite| matches!(sprite, Sprite::Line(found, _) if found == line))
    }

    fn is_record_hinted(&mut self) -> bool {
        let id = LevelId::of(&self.level());
        self.app.world().resource::<Store>().record(id).unwrap().hinted
    }
}

/// The key of this level is not needed.
const NEEDLESS_KEY: &str = "******* .....$* *a***** *******";
/// One lockpick serves for either door, and only door A leads to the document.
const ONE_PICK: &str = "****** ./.A$* **B*** **.***";

#[test]
fn the_heaviest_loss_is_played_first_and_the_player_can_go_on_from_any_loss_unmarked() {
    // The route loses two steps on a needless key, and then four more by doubling back.
    let mut game = playing(NEEDLESS_KEY, "");
    game.escape("DDRRDURRRRLLRRLLLLLL");
    game.expect(
        "Where 6 steps went|+4 steps|at step 11|You doubled back here, on the way to the street.|+2 steps|at step 3|",
    );
    game.expect("Your best possible went from 14 to 18 steps.");
    game.tap("Tab");
    assert_eq!(game.thief(), Pos::new(1, 1));
    game.settle();
    game.expect("This key was not worth the walk.|");
    game.expect("Your best possible went from 12 to 14 steps.");
    assert_eq!((game.rows().as_str(), game.marked(Mark::Fault)), (NEEDLESS_KEY, vec![(1, 2)]));
    assert_eq!((game.marked(Mark::Target), game.lined(Line::Solver)), (vec![], vec![]));
    game.tap("Space");
    game.escape("RRRRLLLLLL");
    game.expect("A perfect heist");
    assert!(!game.is_record_hinted());
}

#[test]
fn advice_comes_on_request_then_its_way_and_it_marks_the_run_but_not_the_record_before() {
    let mut game = playing(NEEDLESS_KEY, "");
    game.escape("DDRRDURRRRLLLLLL");
    game.expect_no("Take this document first.");
    game.tap("h");
    game.settle();
    game.expect("Take this document first.");
    assert_eq!((game.marked(Mark::Target), game.lined(Line::Solver)), (vec![(5, 1)], vec![]));
    game.tap("h");
    game.settle();
    assert_eq!((game.lined(Line::Solver).len(), game.thief()), (5, Pos::new(5, 1)));
    assert!(!game.is_record_hinted());
    game.tap("Space");
    game.escape("RRRRLLLLLL");
    assert!(game.is_record_hinted());
}

#[test]
fn a_double_races_the_thief_round_a_detour_and_arrives_first() {
    let mut game = playing("***** ...$* *.*.* *...* *****", "");
    game.escape("DDRRDDRRUULLLL");
    game.tap("Tab");
    (0..25).for_each(|_| game.frame(Duration::from_millis(50)));
    let mut doubles = game.app.world_mut().query::<&Double>();
    let mut double = |game: &Headless| doubles.iter(game.app.world()).find_map(|it| it.0).map(|(at, _)| at);
    assert_eq!(double(&game), Some(Vec2::new(3.5, 1.5)));
    assert_ne!(game.thief(), Pos::new(3, 1));
    game.settle();
    assert_eq!((double(&game), game.thief()), (None, Pos::new(3, 1)));
}

fn cues_of_seven_seconds(game: &mut Headless) -> Vec<Cue> {
    let mut cursor = game.app.world().resource::<Messages<Cue>>().get_cursor_current();
    let mut cues = Vec::new();
    for _ in 0..140 {
        game.frame(Duration::from_millis(50));
        cues.extend(cursor.read(game.app.world().resource::<Messages<Cue>>()).cloned());
    }
    cues
}

#[test]
fn an_extra_walk_is_walked_and_the_board_then_rests_at_the_mistake() {
    let [(moving_flips, moving_rest), (still_flips, still_rest)] = [false, true].map(|is_still| {
        let mut game = Headless::playing([(*campaign_level("The Checkpoint")).clone()]);
        game.app.world_mut().resource_mut::<Preferences>().settings.reduced_motion = is_still;
        game.escape("DDDDDDDDRRRUUUDRRRRUULLLLUUDDRRRRDDLLLLUURRRRUUDDLLLLDDDD");
        game.expect("Flipping the gates here meant flipping them again.");
        game.tap("Tab Shift+Tab");
        let is_flip = |cue: &&Cue| matches!(cue, Cue::Walked(strides) if strides.iter().any(|it| it.flips_gates));
        (cues_of_seven_seconds(&mut game).iter().filter(is_flip).count(), (game.tiles(), game.thief()))
    });
    // With reduced motion the board is at the mistake at once, and nothing is played after that.
    assert_eq!((moving_flips, still_flips), (2, 0));
    assert_eq!(moving_rest, still_rest);
}

#[test]
fn a_guard_who_would_catch_the_thief_is_seen_to_do_so() {
    let mut game = Headless::playing([(*campaign_level("The Lost Property Office")).clone()]);
    game.escape("DDDDDDDDRRRRRUUURRDRRR");
    game.expect("this guard catches you if you go for this document");
    game.tap("Tab Shift+Tab");
    let cues = cues_of_seven_seconds(&mut game);
    assert_eq!(cues.iter().filter(|cue| matches!(cue, Cue::Bumped(Direction::Left, Blocked::Guard(_)))).count(), 1);
}

#[test]
fn a_lost_document_comes_before_lost_steps_and_confirm_then_tries_again() {
    let mut game = Headless::playing([level(ONE_PICK, ""), level(TWO_WINGS, "")]);
    game.escape("DDRLRRRDDD");
    game.expect(
        "What went wrong|−1 document|at step 6|Spending a lockpick here left too few for this document.|+2 steps|",
    );
    assert_eq!([Mark::Fault, Mark::Obstacle, Mark::Lost].map(|mark| game.marked(mark)), [[(2, 2)], [(3, 1)], [(4, 1)]]);
    game.tap("Tab Tab");
    assert_eq!((game.thief(), game.marked(Mark::Lost)), (Pos::new(2, 1), vec![]), "the move is played again");
    game.tap("Enter");
    game.expect("LEVEL 1 OF 2|");
    game.expect("Restarted.");
    game.escape("DDRRRDDD");
    game.tap("Esc");
    game.click("Skip this level");
    game.settle();
    assert_eq!(game.rows(), TWO_WINGS);
}

#[test]
fn a_double_press_of_enter_does_not_skip_the_result() {
    for route in [PAR_ROUTE, &format!("DDRLUU{PAR_ROUTE}")] {
        let mut game = Headless::playing([level(TWO_WINGS, ""), level(ONE_PICK, "")]);
        game.walk(&moves(route));
        game.tap("Enter");
        game.frame(Duration::from_millis(300));
        game.tap("Enter");
        game.expect("Solver");
        game.frame(Duration::from_millis(400));
        game.tap("Enter");
        game.settle();
        game.expect("LEVEL 2 OF 2|");
    }
}

#[test]
fn a_hint_after_a_document_is_lost_names_the_move_and_one_key_goes_back_to_it() {
    let mut game = Headless::playing([Level { hints: vec!["Mind the pick.".into()], ..level(ONE_PICK, "") }]);
    game.walk(&moves("DDRRRDD"));
    game.expect_no("Look back");
    game.tap("h");
    game.expect("Look back at step 4: spending a lockpick here");
    assert_eq!([Mark::Fault, Mark::Obstacle, Mark::Lost].map(|mark| game.marked(mark)), [[(2, 2)], [(3, 1)], [(4, 1)]]);
    game.tap("Space");
    assert_eq!((game.thief(), game.marked(Mark::Lost)), (Pos::new(2, 1), vec![]));
    game.tap("h");
    game.expect("Mind the pick.");
}

#[test]
fn a_thief_who_is_shut_in_is_shown_the_move_that_did_it_however_long_ago() {
    let mut game = playing("****** .!..$* ******", "DDRRRRR");
    game.wait_for("You are shut in. Look back at step 3: this shutter closed your only way out.");
    assert_eq!(game.marked(Mark::Fault), [(1, 1)]);
    game.tap("Space");
    assert_eq!(game.thief(), Pos::new(1, 1));
    game.expect_no("hinted");
}

#[test]
fn the_idea_stays_once_the_solver_has_been_watched() {
    let mut game = Headless::playing([Level { idea: "Key first.".into(), ..level(TWO_WINGS, "") }]);
    game.escape("DDRRLL");
    game.expect_no("Key first.");
    game.tap("v Esc z y");
    game.expect("Key first.");
}

#[test]
fn a_chosen_document_keeps_the_kind_of_its_ring() {
    let mut game = playing("***** .$*$* *****", "");
    game.escape("DDRRLL");
    game.tap("Tab");
    assert_eq!(game.marked(Mark::Left { is_in_reach: false, is_chosen: true }), [(3, 1)]);
}

#[test]
fn par_and_the_best_run_show_on_a_retry_unless_the_setting_says_otherwise() {
    let mut game = playing(TWO_WINGS, "");
    let show = |game: &mut Headless, when| {
        game.app.world_mut().resource_mut::<Preferences>().settings.show_par = when;
        game.settle();
    };
    show(&mut game, ShowPar::Always);
    game.expect("par 12 with 2 documents|");
    show(&mut game, ShowPar::OnRetries);
    game.expect_no("par 12");
    game.escape("DDRRLL");
    game.tap("r");
    game.expect("par 12 with 2 documents|your best 4 with 1|");
    assert_eq!(game.lined(Line::Best), []);
    game.tap("t");
    assert_eq!(game.lined(Line::Best), [(-1, 1), (0, 1), (1, 1)]);
    show(&mut game, ShowPar::Never);
    game.expect_no("par 12");
}

#[test]
fn the_solvers_route_is_shown_a_leg_at_a_time() {
    let mut game = playing(TWO_WINGS, "");
    game.escape("DDRRLL");
    game.tap("n");
    game.settle();
    game.expect("solver, part 1 of 4");
    assert_eq!((game.lined(Line::Solver), game.thief()), (vec![(-1, 3), (0, 3), (1, 3)], Pos::new(1, 3)));
    game.tap("n Right Right Right Right Right Right Right");
    assert_eq!(game.thief(), Pos::new(4, 1));
    game.tap("v");
    game.settle();
    game.expect("step 12 of 12");
}

#[test]
fn watching_marks_every_later_run_even_after_a_restart_of_the_game_but_no_earlier_record() {
    let home = tempfile::tempdir().unwrap();
    let open = || {
        Headless::new(
            Start::Play(Playlist::single(crate::save::Origin::Loose, level(TWO_WINGS, "").into()), 0),
            Some(home.path()),
        )
    };
    let mut game = open();
    game.escape("DDRRLL");
    game.tap("n");
    game.expect_no("hinted");
    game.tap("z Enter");
    assert!(!game.is_record_hinted());
    let mut game = open();
    game.tap("Down r");
    game.escape(PAR_ROUTE);
    game.expect("New best · hinted");
    assert!(game.is_record_hinted());
}

#[test]
fn hints_seen_after_a_restart_mark_the_run_that_undo_brings_back() {
    let mut game = playing(TWO_WINGS, &PAR_ROUTE[..7]);
    game.tap("r h h h z");
    game.escape(&PAR_ROUTE[7..]);
    assert!(game.is_record_hinted());
}

#[test]
fn the_mouse_and_the_cursor_show_the_way_that_a_click_walks_and_its_cost() {
    let mut game = playing(TWO_WINGS, "DDDD");
    let place = game.pixel_of(Pos::new(2, 3));
    game.point(place);
    game.tap("");
    game.expect("|3 steps|");
    assert_eq!(game.lined(Line::Preview), [(-1, 3), (0, 3), (1, 3), (2, 3)]);
    game.tap("p Right Right");
    game.expect("2 steps away");
    assert_eq!(game.thief(), Pos::new(-1, 3));
    game.tap("Enter Right");
    assert_eq!((game.thief(), game.lined(Line::Preview)), (Pos::new(2, 3), vec![]));
    game.tap("p Up");
    game.expect("That is a wall.");
    game.tap("Esc");
    game.expect_no("Paused");
    game.expect_no("That is a wall.");
}

#[test]
fn a_click_on_a_locked_door_or_beyond_it_names_the_key() {
    let mut game = playing(TWO_WINGS, "");
    for (x, words) in [(3, "Door A needs key a."), (4, "Door A is in the way. It needs key a.")] {
        let place = game.pixel_of(Pos::new(x, 1));
        game.click_at(place);
        game.tap("");
        game.expect(words);
    }
}

#[test]
fn whatever_a_message_points_at_is_in_view() {
    let bank = campaign_level("The Central Bank");
    let mut game = Headless::playing([Level { hints: Vec::new(), ..(*bank).clone() }]);
    game.resize(900, 480);
    let expect_in_view = |game: &mut Headless| {
        game.settle();
        let (rings, thief) = (game.marked(Mark::Target), game.thief());
        assert!(!rings.is_empty());
        for (x, y) in rings.into_iter().chain([(thief.x, thief.y)]) {
            let pixel = game.pixel_of(Pos::new(x, y));
            assert!(game.app.world().resource::<BoardArea>().0.contains(pixel), "{x},{y} is out of view");
        }
    };
    game.tap("+ + h h");
    expect_in_view(&mut game);
    game.walk(&crate::design::greedy_moves(&bank));
    game.tap("Enter");
    game.settle();
    game.tap("+ + + + + Tab h");
    expect_in_view(&mut game);
}

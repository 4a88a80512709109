//! Tests of the review after an escape, of retrying a level, and of previewing a route with the pointer.

use bevy::prelude::*;

use super::*;
use crate::art::{Line, Mark, Sprite};
use crate::game::board::BoardArea;
use crate::game::profile::{Preferences, Store};
use crate::rules::{Level, Pos};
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

#[test]
fn a_loss_is_lit_as_it_stood_and_play_goes_on_from_the_earliest() {
    // The route loses two steps on a needless key, and then four more by doubling back.
    let mut game = playing("******* .....$* *a***** *******", "");
    game.escape("DDRRDURRRRLLRRLLLLLL");
    game.expect("Where 6 steps went|+2|at step 3|Key a was not needed: take the document instead.|+4|");
    game.expect("play on from here|Par can still be made.");
    assert_eq!((game.marked(Mark::Fault), game.marked(Mark::Target)), (vec![(1, 2)], vec![(5, 1)]));
    assert_eq!((game.thief(), game.rows().as_str()), (Pos::new(1, 1), "******* .....$* *a***** *******"));
    game.tap("Tab");
    game.expect("The best from here is 14 steps, 2 over par.");
    game.tap("Tab Space");
    game.escape("RRRRLLLLLL");
    game.expect("A perfect heist");
}

#[test]
fn the_move_that_lost_a_document_comes_before_lost_steps() {
    let mut game = playing("****** ./.A$* **B*** **.***", "");
    game.escape("DDRLRRRDDD");
    game.expect(
        "What went wrong|−1 document|at step 6|That pick is better spent on door A than on door B.|+2|at step 2|",
    );
    game.expect("Par can still be made.");
    game.tap("Tab");
    game.expect("The best from here is 12 steps, 2 over par.");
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
    let bank = Playlist::campaign().entries.pop().unwrap().level.unwrap();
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
    game.tap("+ + + + + Tab");
    expect_in_view(&mut game);
}

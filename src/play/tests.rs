//! Tests a session by sending it actions: travel, escapes, hints, verdicts and replays.

use std::sync::Arc;
use std::time::Duration;

use super::*;
use crate::rules::testing::{level, moves};
use crate::rules::{Blocked, Change, Direction, Letter, Pos, Run, Score, State};

const TWO_WINGS: &str = "******* .$.A$** ***.*** .a...** *******";

fn session(rows: &str, route: &str) -> Session {
    let mut session = Session::new(Run::new(level(rows, "").into()));
    walk(&mut session, route);
    session
}

fn walk(session: &mut Session, route: &str) {
    for direction in moves(route) {
        assert!(matches!(session.act(Action::Walk(direction)), Event::Changed(_)));
    }
}

fn settle(session: &mut Session) {
    while session.is_busy() {
        session.poll();
        std::thread::yield_now();
    }
}

fn route(session: &Session) -> String {
    Direction::spell(session.run().moves())
}

fn hint(session: &mut Session) -> String {
    assert_eq!(session.act(Action::Hint), Event::Hinted);
    settle(session);
    session.hint().unwrap().sentence(session.par())
}

#[test]
fn running_stops_at_items_openings_walls_and_the_street() {
    let mut session = session("******.** ..$.a.... *********", "");
    let stops = "DRRRRLLLDD".chars().map(|letter| {
        session.act(Action::Run(Direction::from_letter(letter).unwrap()));
        (session.run().state().at().x, session.run().state().at().y)
    });
    let expected = [(-1, 1), (2, 1), (4, 1), (6, 1), (9, 1), (6, 1), (-1, 1), (-1, 1), (-1, 3), (-1, 3)];
    assert_eq!(stops.collect::<Vec<_>>(), expected);
}

#[test]
fn running_crosses_an_open_room_in_one_action() {
    let mut session = session("****** *....* .....* *....* ******", "DDDRR");
    session.act(Action::Run(Direction::Right));
    assert_eq!(route(&session), "DDDRRRRR");
    session.act(Action::Undo);
    assert_eq!(route(&session), "DDDRR");
}

#[test]
fn tab_goes_round_to_ways_in_and_past_locked_doors() {
    let mut session = session("*A* **$ *.*", "");
    let stops = [true, true, true, false].map(|clockwise| {
        session.act(Action::NextWayIn { clockwise });
        session.run().state().at()
    });
    assert_eq!(stops, [Pos::new(3, 1), Pos::new(1, 3), Pos::new(3, 1), Pos::new(1, 3)]);
    assert_eq!(session.run().state().score().steps, 0);
    assert!(matches!(self::session("*", "").act(Action::NextWayIn { clockwise: true }), Event::Refused(_)));
}

#[test]
fn a_click_takes_the_free_street_where_that_saves_steps() {
    let mut session = session("******* ....... *******", "DDR");
    session.act(Action::WalkTo(Pos::new(6, 1)));
    assert_eq!((session.run().state().at(), session.run().state().score().steps), (Pos::new(6, 1), 3));
    assert_eq!(session.act(Action::WalkTo(Pos::new(0, 0))), Event::NoWay(NoWay::Shut(Blocked::Wall)));
}

#[test]
fn a_bump_names_the_door_and_is_not_recorded() {
    let mut session = session(TWO_WINGS, "DDRRR");
    let door = Blocked::Door(Letter::new('a').unwrap());
    assert_eq!(session.act(Action::Run(Direction::Right)), Event::Bumped(Direction::Right, door));
    assert_eq!(route(&session), "DDRRR");
}

#[test]
fn escape_needs_the_street_asks_before_the_first_step_and_can_be_undone() {
    let (escape, mut session) = (Action::Escape { confirmed: false }, session(TWO_WINGS, "DD"));
    assert_eq!(session.act(escape), Event::AreYouSure);
    walk(&mut session, "R");
    assert!(matches!(session.act(escape), Event::Refused(why) if why.contains("street")));
    walk(&mut session, "L");
    assert_eq!(session.act(escape), Event::Escaped);
    assert!(matches!(session.act(Action::Walk(Direction::Up)), Event::Refused(_)));
    assert_eq!(session.act(Action::Undo), Event::EscapeUndone);
    assert_eq!(route(&session), "DDRL");
    assert_eq!(session.act(Action::Redo), Event::Escaped);
}

#[test]
fn leaving_at_once_wins_where_nothing_is_in_reach() {
    let mut session = session("*** *$* ***", "");
    session.act(Action::Escape { confirmed: true });
    settle(&mut session);
    assert_eq!(session.verdict().unwrap().stars(session.par()), Some(3));
}

#[test]
fn resuming_before_a_loss_makes_par_possible_again() {
    let mut session = session(TWO_WINGS, "DDDDRRRRRLUURLLLLL");
    session.act(Action::Escape { confirmed: false });
    settle(&mut session);
    let verdict = session.verdict().unwrap();
    let [loss] = verdict.loss_list() else { panic!("one leg lost steps") };
    assert_eq!((loss.steps, loss.step, verdict.stars(session.par())), (2, 5, Some(2)));
    session.act(Action::ResumeBefore(loss.first_move));
    assert_eq!(route(&session), "DDDDRRRR");
    assert_eq!(hint(&mut session), "Par is still possible from here.");
}

#[test]
fn hints_deepen_and_stay_while_they_are_followed() {
    let mut session = session(TWO_WINGS, "DDRL");
    assert_eq!(hint(&mut session), "Par is out of reach: 2 steps lost so far.");
    assert_eq!(session.hint().unwrap().target(), None);
    assert_eq!(hint(&mut session), "Next, fetch key a in the ring.");
    assert_eq!((session.hint().unwrap().target(), session.hint().unwrap().way().len()), (Some(Pos::new(1, 3)), 0));
    hint(&mut session);
    assert_eq!(Direction::spell(session.hint().unwrap().way().iter().map(|stride| stride.direction)), "DDRR");
    walk(&mut session, "DDR");
    assert!(session.hint().is_some());
    walk(&mut session, "R");
    assert!(session.hint().is_none() && session.run().is_hinted());
}

#[test]
fn the_way_is_rubbed_out_when_the_player_leaves_it() {
    let mut session = session(TWO_WINGS, "DD");
    (0..3).for_each(|_| _ = hint(&mut session));
    walk(&mut session, "R");
    assert!(session.hint().is_none());
}

#[test]
fn a_run_that_beats_an_unproven_par_becomes_the_par() {
    let rows = (0..30).map(|y| (0..30).map(move |x| if (x * x * 7 + y * y * 13 + x * y) % 11 < 2 { '$' } else { '.' }));
    let level = Arc::new(level(&rows.map(String::from_iter).collect::<Vec<_>>().join(" "), ""));
    let mut session = Session::with_par(Run::new(level.clone()), Par::within(level.clone(), 0));
    settle(&mut session);
    let better = crate::solver::par_within(&level, 200 * crate::effort::WORK_PER_MS);
    assert!(better.score.beats(session.par().solver_score().unwrap()), "the level is too easy for this test");
    walk(&mut session, &Direction::spell(better.moves));
    session.act(Action::Escape { confirmed: false });
    let (verdict, par) = (session.verdict().unwrap(), session.par());
    assert!(verdict.beats_solver(par));
    assert_eq!((par.solution().unwrap().score, verdict.stars(par)), (better.score, Some(3)));
}

#[test]
fn a_replay_goes_by_steps_and_starts_over_from_its_end() {
    let level = level("$.", "");
    let mut replay = Replay::new(&level, &moves("RDU"));
    replay.show(usize::MAX, Duration::ZERO);
    let mut state = State::start(&level);
    let Some(Change::Walked(strides)) = replay.tick(Duration::from_millis(250)) else { panic!("a step was due") };
    assert_eq!(strides, state.walk(&level.plan, moves("RD")));
    assert_eq!(state.score(), Score { documents: 1, steps: 1 });
    assert!(matches!(replay.step(false), Some(Change::TookBack(strides)) if strides.len() == 2));
    assert!(!replay.is_playing() && replay.step(true).is_some() && replay.step(true).is_some());
    assert!(matches!(replay.toggle(Duration::ZERO), Some(Change::TookBack(strides)) if strides.len() == 3));
}

#[test]
fn a_run_works_only_the_gadget_that_it_is_aimed_at() {
    for (row, gadget) in [("...!..", 3), ("...%.=", 3), ("...&.-", 3), ("/..A..", 3)] {
        let mut session = session(&format!("****** {row} ******"), "DDR");
        let mut run = || {
            session.act(Action::Run(Direction::Right));
            session.run().state().at().x
        };
        assert_eq!([run(), run()], [gadget - 1, gadget], "{row}");
    }
}

#[test]
fn a_click_goes_round_gadgets_or_says_that_one_is_in_the_way() {
    let mut session = session("******* /.%.A$* *...*** *!***** *.*****", "");
    session.act(Action::WalkTo(Pos::new(3, 1)));
    assert!(session.run().state().at() == Pos::new(3, 1) && !session.run().path().iter().any(|it| it.works_gadget()));
    assert_eq!(session.act(Action::WalkTo(Pos::new(5, 1))), Event::NoWay(NoWay::PastGadget));
    session.act(Action::WalkTo(Pos::new(4, 1)));
    assert!(session.run().path().last().unwrap().spends_pick);
}

#[test]
fn tab_stops_outside_a_gadget_on_the_edge() {
    let mut session = session("*!*%*=*", "");
    let stops = [(); 2].map(|()| {
        session.act(Action::NextWayIn { clockwise: true });
        session.run().state().at()
    });
    assert_eq!((stops, session.run().state().score().steps), ([Pos::new(1, -1), Pos::new(3, -1)], 0));
}

#[test]
fn going_back_from_a_trap_tells_of_a_document_that_was_lost_before_it() {
    let mut session = session("*!***** *.!a..* *A***.* *.$.!.* *****.* ....*.*", "RRDDRRRRDDLLL");
    for (step, is_shut_in) in [(10, true), (2, false)] {
        settle(&mut session);
        let blunder = session.blunder().unwrap().clone();
        assert_eq!((blunder.step, session.is_shut_in()), (step, is_shut_in));
        session.act(Action::ResumeBefore(blunder.index));
    }
    settle(&mut session);
    assert!(session.blunder().is_none() && !session.run().is_hinted());
}

#[test]
fn a_thief_who_is_shut_in_knows_at_once_and_a_lost_document_waits_for_the_result() {
    let mut session = session("***** !.$** ***** !$.!. *****", "DDR");
    assert!(!session.is_shut_in());
    walk(&mut session, "R");
    assert!(session.is_shut_in());
    walk(&mut session, "R");
    assert!(session.is_shut_in());
    (0..2).for_each(|_| _ = session.act(Action::Undo));
    walk(&mut session, "LDDRL");
    assert!(!session.is_shut_in());
    session.act(Action::Hint);
    assert!(session.blunder().is_some_and(|blunder| blunder.reason.lost.len() == 1));
    assert_eq!(hint(&mut session), "Par is out of reach: a document has been lost for good.");
    session.act(Action::Escape { confirmed: false });
    settle(&mut session);
    let (verdict, par) = (session.verdict().unwrap(), session.par());
    assert_eq!((verdict.stars(par), par.most_documents(), par.knows_most_documents()), (Some(0), 1, true));
    assert_eq!(verdict.leftovers()[0].turn().map(|turn| turn.step), Some(4));
}

#[test]
fn following_the_hints_makes_par_with_every_gadget() {
    let mut session = session("***!*** /.A%=$* ***.*** *&..*** ***!***", "");
    let mut sentences = Vec::new();
    while sentences.last().is_none_or(|last: &String| !last.contains("escape")) {
        sentences.push([(); 3].map(|()| hint(&mut session))[2].clone());
        let way = Direction::spell(session.hint().unwrap().way().iter().map(|stride| stride.direction));
        walk(&mut session, &way);
    }
    assert!(sentences.iter().any(|it| it.starts_with("Next, step on the switch")), "{sentences:?}");
    session.act(Action::Escape { confirmed: false });
    assert_eq!((session.verdict().unwrap().stars(session.par()), session.par().most_documents()), (Some(3), 2));
}

#[test]
fn the_designers_nudges_come_first_stay_on_show_and_come_round_again() {
    let level = crate::rules::Level { hints: vec!["One.".into(), "Two.".into()], ..level(TWO_WINGS, "") };
    let mut session = Session::new(Run::new(level.into()));
    let ask = |session: &mut Session| {
        session.act(Action::Hint);
        (session.nudge().unwrap_or("").to_owned(), session.hint().is_some())
    };
    assert_eq!(ask(&mut session), ("One.".into(), false));
    walk(&mut session, "DDR");
    assert_eq!((session.nudge(), session.run().is_hinted()), (Some("One."), true));
    for expected in [("Two.", false), ("", true), ("", true), ("", true), ("One.", false)] {
        assert_eq!(ask(&mut session), (expected.0.into(), expected.1));
    }
    session.act(Action::Restart);
    assert_eq!(session.nudge(), None);
}

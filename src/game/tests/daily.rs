//! Tests of the daily heist and its calendar.

use super::*;
use crate::game::frame::Today;
use crate::play::daily::parse_date;
use crate::save::{Bookmark, Origin};

/// Sets the game's date to this day of January 2027, in which the 4th is a Monday.
fn turn_to<const DAY: u8>(game: &mut Headless) {
    game.app.world_mut().resource_mut::<Today>().clock = || parse_date(&format!("2027-01-{DAY}")).unwrap();
    game.settle();
}

#[test]
fn a_day_gets_its_tick_and_its_result_and_leaves_continue_alone() {
    let mut game = Headless::new(Start::Title, None);
    turn_to::<5>(&mut game);
    game.tap("Enter Right Esc Up Up Enter Down Down Down Enter Right Down");
    game.expect("Tuesday 5 · easy, gadgets · not played");
    for (keys, date, streak) in [("Enter", "2027-01-05", ""), ("Left Enter", "2027-01-04", " · 2 days running")] {
        game.tap(keys);
        game.wait_for(&format!("DAILY HEIST · {date}"));
        assert_eq!(game.level().plan.is_classic(), date == "2027-01-04");
        game.play_par();
        game.expect(if streak.is_empty() { "streak: 1 day|" } else { "streak: 2 days|" });
        game.tap("l Enter");
        assert_eq!(game.clipboard(), format!("Latchkey {date} ★★★ at par · first time{streak}\n#daily/{date}"));
    }
    game.settle();
    game.expect("4|✓|★★★5|✓|★★★6|");
    game.tap("Esc");
    game.expect("Continue|The Garden Shed|Levels|Endless|Daily heist|✓ done · streak 2|");
    turn_to::<6>(&mut game);
    game.expect("Daily heist|streak 2|");
    turn_to::<7>(&mut game);
    game.expect_no("streak");
}

#[test]
fn a_link_opens_a_day_that_has_begun_somewhere() {
    let mut game = Headless::new(Start::Title, None);
    turn_to::<4>(&mut game);
    game.paste("#daily/2027-01-06");
    game.expect("The heist of 2027-01-06 opens on that day.");
    game.paste("#daily/2027-01-05");
    game.wait_for("DAILY HEIST · 2027-01-05");
}

#[test]
fn continue_passes_over_the_finished_daily_that_an_earlier_release_left_there() {
    let home = tempfile::tempdir().unwrap();
    let mut game = Headless::new(Start::Title, Some(home.path()));
    game.tap("Enter");
    game.play_par();
    let daily = Bookmark { origin: Origin::Daily { date: "2026-12-26".into() }, level: level("$", "").into() };
    saves_in(home.path()).keep_bookmark(&daily);
    Headless::new(Start::Title, Some(home.path())).expect("Continue|The Cottage");
}

fn heist_of(date: &str) -> Level {
    crate::design::generator(crate::play::daily::recipe(parse_date(date).unwrap())).finish()
}

#[test]
fn a_heist_that_came_as_a_link_to_its_plan_counts_for_its_day() {
    let mut game = Headless::new(Start::Title, None);
    turn_to::<5>(&mut game);
    game.paste(&crate::format::link::Link::to_level(&heist_of("2027-01-05")).fragment().unwrap());
    game.play_par();
    game.tap("Esc Up Up Enter");
    game.wait_for("✓ done · streak 1");
}

#[test]
fn a_day_that_is_half_played_is_begun_and_an_old_day_claims_no_streak() {
    let mut game = Headless::new(Start::Title, None);
    turn_to::<12>(&mut game);
    game.tap("Down Down Down Enter");
    for (keys, date) in [("Enter", "2027-01-12"), ("Left Enter", "2027-01-11"), ("Up Enter", "2027-01-04")] {
        game.tap(keys);
        game.wait_for(&format!("DAILY HEIST · {date}"));
        game.play_par();
        game.tap("l Enter");
    }
    assert_eq!(game.clipboard(), "Latchkey 2027-01-04 ★★★ at par · first time\n#daily/2027-01-04");
    game.expect("Streak: 2 days");
    game.tap("l");
    assert!(!game.clipboard().contains("running"));
    game.tap("Right Enter");
    game.wait_for("DAILY HEIST · 2027-01-05");
    game.tap("Right Right");
    game.arrive(crate::game::platform::PlatformEvent::Back);
    game.expect("Tuesday 5 · easy, gadgets · begun");
}

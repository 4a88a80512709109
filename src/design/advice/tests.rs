//! Tests that each suggestion does what it says, and keeps to its aim and its pins.

use std::collections::HashSet;
use std::time::Duration;

use super::*;
use crate::design::TimedReport;
use crate::rules::Tile;
use crate::rules::testing::level;

const HALL: &str = "******** $.a$.A$* *.****** ...***** ********";
const RING: &str = "***!*** *.$!..* *.***.* *..$..* *!*****";
const ROOM: &str = "******** *$...$.* *......* ...$...* *......* ********";

fn advice(rows: &str, aim: Aim, pins: &[Pos]) -> Vec<Suggestion> {
    let mut adviser = suggest(Arc::new(level(rows, "")), Steering { aim, pins: pins.to_vec() });
    adviser.advance(u64::MAX);
    adviser.so_far().suggestions
}

fn report(level: &Level) -> Report {
    TimedReport::begin(level, Depth::Orders, Duration::MAX).finish()
}

#[test]
fn every_change_is_tried_once() {
    let changes = Changes::of(&level("*.** .$%= ****", ""), Aim::Harder, &[]);
    let all: HashSet<_> = (0..changes.count()).map(|number| format!("{:?}", changes.nth(number))).collect();
    // Open 7 walls, lay 7 kinds of tile on 2 floors, make 1 prize, remove 3 things, and move each of them to 2 floors.
    assert_eq!((changes.count(), all.len()), (7 + 14 + 1 + 3 + 6, 31));
}

#[test]
fn each_suggestion_is_borne_out_by_a_report_on_its_level() {
    let behind = |report: &Report| {
        report.orders.runner_up.clone().flatten().map_or(u32::MAX, |it| it.steps - report.par.score.steps)
    };
    let cases: [(Aim, &str, &dyn Fn(&Report, &Report) -> bool); 5] = [
        (Aim::Gap, HALL, &|_, new| new.par.score.beats(new.greedy_runs[0].score())),
        (Aim::Trap, RING, &|_, new| new.par.score.beats(new.planner().unwrap())),
        (Aim::Unique, ROOM, &|old, new| new.orders.at_par < old.orders.at_par),
        (Aim::Race, RING, &|old, new| behind(new) < behind(old)),
        (Aim::Harder, HALL, &|old, new| new.bits > old.bits),
    ];
    for (aim, rows, is_met) in cases {
        let (old, suggestions) = (report(&level(rows, "")), advice(rows, aim, &[]));
        assert!(!suggestions.is_empty() && suggestions.is_sorted_by(|a, b| a.merit >= b.merit), "{aim:?}");
        for suggestion in suggestions {
            let new = report(&suggestion.level);
            assert!(new.par.is_proven() && new.par.score.documents == new.documents_drawn, "{}", suggestion.words);
            assert!(is_met(&old, &new) && suggestion.effect.contains('→'), "{aim:?}: {}", suggestion.words);
        }
    }
}

#[test]
fn a_smaller_level_is_solved_in_the_same_way_and_keeps_its_trap() {
    let trap = "********* *********  $...$.A$* ********* ...a***** *********".replace("  ", " ");
    let suggestions = advice(&trap, Aim::Smaller, &[]);
    assert_eq!(suggestions[0].effect, "9x6 → 9x5, same solution");
    assert!(suggestions.iter().any(|it| matches!(it.change, Change::CutColumn(_))));
    for new in suggestions.iter().map(|it| report(&it.level)) {
        assert!(new.par.score.beats(new.greedy_runs[0].score()));
    }
}

#[test]
fn a_pinned_tile_is_never_changed_and_stays_on_the_route() {
    let pins = [Pos::new(2, 1), Pos::new(5, 1)];
    let is_kept = |it: &Suggestion| {
        let passed = passed_by(&it.level, &it.report.par.moves);
        pins.iter().all(|&pin| !it.change.touches(pin) && passed.contains(&pin))
    };
    assert!(!advice(HALL, Aim::Gap, &[]).iter().all(is_kept), "without pins, the key or its door is changed");
    for aim in [Aim::Gap, Aim::Harder] {
        let suggestions = advice(HALL, aim, &pins);
        assert!(!suggestions.is_empty() && suggestions.iter().all(is_kept), "{aim:?}");
    }
}

#[test]
fn a_moved_document_keeps_its_loot_and_a_plan_with_nothing_to_take_gets_no_advice() {
    let old = Level { loot: vec!["a".into(), "b".into()], ..level("$$.", "") };
    assert_eq!(Change::Move { from: Pos::new(0, 0), to: Pos::new(2, 0) }.applied_to(&old).loot, ["b", "a"]);
    assert_eq!(Change::Set(Pos::new(0, 0), Tile::Floor).applied_to(&old).loot, ["b"]);
    assert_eq!([advice("*", Aim::Gap, &[]), advice("...", Aim::Gap, &[])], [[], []]);
}

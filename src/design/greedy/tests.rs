//! Tests the greedy players on plans small enough to count by hand, and against a slow player on the real rules.

use std::collections::{HashMap, HashSet};

use proptest::prelude::*;

use super::*;
use crate::rules::testing::{any_level, level, seeded};
use crate::rules::{Pickup, Plan, Pos, Score, State, Tile};
use crate::solver::most_documents;

fn runs(level: &Level, slice: u64) -> Vec<PlayerRun> {
    let mut greedy = Greedy::new(level);
    while !greedy.is_finished() {
        greedy.advance(slice);
    }
    let mut runs = greedy.runs(level);
    runs.sort_by_key(|run| run.player == PlayerKind::NextDocument);
    runs
}

fn both(rows: &str) -> Vec<u32> {
    runs(&level(rows, ""), u64::MAX).iter().map(|run| run.steps).collect()
}

#[test]
fn players_leave_by_the_nearest_way_and_cross_by_the_street() {
    assert_eq!(both("****** .$.$.. ******"), [7, 7]);
    assert_eq!(both("********* $.......$ *********"), [4, 4]);
    assert_eq!(both("***** .a$.A *****"), [6, 6]);
    assert_eq!(both("*** *$* ***"), [0, 0]);
}

#[test]
fn only_the_first_player_fetches_a_key_for_its_own_sake() {
    let (decoy, key) = ("aA******", "a*******");
    let plan = |hall, nook| format!("******** {hall} ******** {nook} ********");
    assert_eq!(both(&plan("..$*****", decoy)), [8, 6]);
    assert_eq!(both(&plan("..$*****", key)), [6, 6]);
    assert_eq!(both(&plan(".$..$.$A", key)), [11, 14]);
}

#[test]
fn the_second_player_fetches_a_key_that_lies_on_its_shortest_way() {
    assert_eq!(both("********* .......$A ********* a******** *********"), [6, 6]);
}

#[test]
fn ties_are_broken_luckily_whichever_way_the_plan_faces() {
    assert_eq!(both("****** *$.$.$ **.***"), [8, 8]);
    assert_eq!(both("****** $.$.$* ***.**"), [8, 8]);
}

#[test]
fn a_field_of_documents_and_keys_ends_within_the_work_cap() {
    let symbols = (0..60 * 60).map(|at| if at % 7 == 0 { b'$' } else { b"aAbBcC.dDeE"[at % 11] + (at % 5) as u8 * 5 });
    let symbols = symbols.map(|symbol| if Tile::is_classic_symbol(symbol) { symbol } else { b'.' });
    let level = Level::unnamed(Plan::from_symbols(60, symbols.collect()), Default::default());
    assert!(greedy_steps(&level) > most_documents(&level).unwrap());
}

/// Returns a greedy player's fewest steps, by trying every tie-break with the real step function and no pruning.
fn slow_player(level: &Level, from: &State, player: PlayerKind, known: &mut HashMap<State, u32>) -> u32 {
    if let Some(&steps) = known.get(from) {
        return steps;
    }
    let (plan, is_leaving) = (&level.plan, from.score().documents == most_documents(level).unwrap());
    let (mut layer, mut seen, mut arrivals) = (vec![from.clone()], HashSet::new(), Vec::new());
    while arrivals.is_empty() {
        let mut further = Vec::new();
        while let Some(state) = layer.pop() {
            if is_leaving && plan.is_street(state.at()) {
                return state.score().steps;
            }
            if !seen.insert((state.at(), state.keys())) {
                continue;
            }
            for way in Direction::ALL {
                let mut next = state.clone();
                let Ok(stride) = next.step(plan, way) else { continue };
                match stride.pickup {
                    Some(Pickup::Document) => arrivals.push(next),
                    Some(Pickup::Key(letter))
                        if player == PlayerKind::NearestItem
                            && !is_leaving
                            && plan.tiles().any(|(_, tile)| tile == Tile::Door(letter)) =>
                    {
                        arrivals.push(next);
                    }
                    _ if stride.is_step => further.push(next),
                    _ => layer.push(next),
                }
            }
        }
        layer = further;
    }
    let steps = arrivals.iter().map(|state| slow_player(level, state, player, known)).min().unwrap();
    *known.entry(from.clone()).or_insert(steps)
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn the_players_agree_with_slow_ones(level in any_level(6)) {
        for run in runs(&level, u64::MAX) {
            prop_assert_eq!(run.steps, slow_player(&level, &State::start(&level), run.player, &mut HashMap::new()));
        }
    }

    #[test]
    fn a_run_is_legal_takes_most_documents_and_is_the_same_in_slices(level in any_level(10), slice in 1..2000u64) {
        let runs_unbroken = runs(&level, u64::MAX);
        prop_assert_eq!(&runs_unbroken, &runs(&level, slice));
        for run in runs_unbroken {
            let mut state = State::start(&level);
            let end = state.walk(&level.plan, run.moves).last().map_or(Pos::START, |stride| stride.to());
            prop_assert!(level.plan.is_street(end));
            prop_assert_eq!(state.score(), Score { documents: most_documents(&level).unwrap(), steps: run.steps });
        }
    }
}

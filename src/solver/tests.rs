//! Tests that compare the search and the planner with plain versions that use the real step function.

use std::collections::{HashMap, HashSet, VecDeque};
use std::sync::Arc;

use proptest::prelude::*;

use super::classic::Cores;
use super::positions::{self, Sweep};
use super::testing::{after, any_gadget_opening, any_guard_opening, any_opening, identifier, plain_search};
use super::*;
use crate::effort::run_to_end;
use crate::rules::testing::{GUARD_PUZZLES, any_level, level, moves, seeded};
use crate::rules::{Direction, Kind, Level, Pos, Score, State};

fn finished(kind: Kind, level: &Level, from: State) -> Option<Solution> {
    let mut search = Search::with(kind, Cores::One, Arc::new(level.clone()), from);
    search.advance(u64::MAX);
    assert!(search.is_finished());
    search.best().cloned()
}

fn planned(kind: Kind, level: &Level, foresight: Foresight) -> Score {
    let start = State::start(level);
    let (score, route) = run_to_end(async |meter| {
        let space = positions::space(kind, level, &start, Goal::EveryPickup, meter).await.unwrap();
        planner::best_run(&*space, foresight, meter).await.unwrap()
    });
    assert_eq!(State::after_escape(level, &route).map(|end| end.score()), Some(score));
    score
}

/// A plain version of the planner, which searches one move at a time.
fn plain_planner(level: &Level) -> Score {
    let (plan, position, mut best) = (&level.plan, identifier(&level.plan), Score::default());
    let (mut rests, mut rested) = (vec![State::start(level)], HashSet::new());
    while let Some(nearest) = (0..rests.len()).min_by_key(|&index| rests[index].score().steps) {
        let rest = rests.swap_remove(nearest);
        let is_outside = plan.is_street(rest.at());
        if !rested.insert(position(&rest)) {
            continue;
        }
        if is_outside && rest.score().beats(best) {
            best = rest.score();
        }
        let (mut queue, mut seen, mut nearest) = (VecDeque::from([rest]), HashSet::new(), HashMap::new());
        while let Some(state) = queue.pop_front() {
            if !seen.insert((state.at(), position(&state))) {
                continue;
            }
            for way in Direction::ALL {
                let mut next = state.clone();
                let Ok(stride) = next.step(plan, way) else { continue };
                let leaves = stride.is_step && plan.is_street(next.at());
                if stride.gains() || leaves && !is_outside {
                    let target = if leaves { Pos::START } else { next.at() };
                    if *nearest.entry(target).or_insert(next.score().steps) == next.score().steps {
                        rests.push(next.clone());
                    }
                }
                match (stride.gains(), stride.is_step) {
                    (true, _) => {}
                    (false, true) => queue.push_back(next),
                    (false, false) => queue.push_front(next),
                }
            }
        }
    }
    best
}

proptest! {
    #![proptest_config(seeded(1500))]

    #[test]
    fn on_a_classic_level_it_proves_what_a_plain_search_finds((level, opening) in any_opening()) {
        expect_par(Kind::Classic, &level, &opening);
    }

    #[test]
    fn with_gadgets_both_spaces_prove_what_a_plain_search_finds((level, opening) in any_gadget_opening()) {
        expect_par(Kind::StaticGadgets, &level, &opening);
        expect_par(Kind::Other, &level, &opening);
    }
}

proptest! {
    #![proptest_config(seeded(500))]

    #[test]
    fn with_guards_both_spaces_prove_what_a_plain_search_finds((level, opening) in any_guard_opening()) {
        expect_par(Kind::Guarded, &level, &opening);
        expect_par(Kind::Other, &level, &opening);
    }
}

#[test]
fn each_way_to_outwit_a_guard_has_its_par() {
    for (rows, steps) in GUARD_PUZZLES {
        let par = par_within(&level(rows, ""), u64::MAX);
        assert_eq!((par.score, par.is_proven()), (Score { documents: 1, steps }, true), "{rows}");
    }
}

#[test]
fn eight_guards_on_a_large_plan_get_a_route_and_no_false_proof() {
    let (bare, guarded) = (format!("{} ", ".".repeat(60)), format!("{}$.?.$ ", ".".repeat(55)));
    let best = par_within(&level(&(bare.repeat(6) + &guarded).repeat(8), ""), 100 * crate::effort::WORK_PER_MS);
    assert!(best.score.documents > 0 && best.lower_bound <= best.score.steps);
    assert!(!best.is_proven() && best.documents_bound == 16);
}

fn expect_par(kind: Kind, level: &Level, opening: &[Direction]) {
    let from = after(level, opening);
    let (solution, expected) = (finished(kind, level, from.clone()), plain_search(level, &from));
    assert_eq!(run_to_end(async |meter| is_shut_in(level, &from, meter).await), expected.is_none());
    let replayed = |solution: Solution| {
        let end = State::after_escape(level, &[opening, &solution.moves].concat());
        (solution.score, solution.is_proven(), end.map(|end| end.score()))
    };
    assert_eq!(solution.map(replayed), expected.map(|score| (score, true, Some(score))));
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn the_graph_agrees_with_the_plain_space_on_every_goal((level, opening) in any_gadget_opening()) {
        let from = after(&level, &opening);
        let documents = level.plan.tiles().filter(|(_, tile)| tile.is_document()).map(|(pos, _)| Goal::Document(pos));
        for goal in documents.chain([Goal::Par, Goal::EveryPickup, Goal::WayOut]) {
            let [graph, plain] = [Kind::StaticGadgets, Kind::Other].map(|kind| run_to_end(async |meter| {
                let space = positions::space(kind, &level, &from, goal, meter).await.unwrap();
                Sweep::new(&*space, usize::MAX).best_escape(meter).await.unwrap()
            }));
            prop_assert_eq!(graph, plain, "{:?}", goal);
        }
    }

    #[test]
    fn sliced_and_unbroken_searches_agree(
        (level, slice) in prop_oneof![(any_level(30), 1..50_000_u64), (any_gadget_opening().prop_map(|it| it.0), 1..3_000_u64)],
        slices in 1..300_u64,
    ) {
        let [mut sliced, mut run_to_end] = [(); 2].map(|()| Search::new(Arc::new(level.clone()), State::start(&level)));
        for _ in 0..slices {
            sliced.advance(slice);
        }
        run_to_end.advance(slice * slices);
        prop_assert_eq!((sliced.best(), sliced.is_finished()), (run_to_end.best(), run_to_end.is_finished()));
    }

    #[test]
    fn the_planner_agrees_with_a_plain_one_and_a_greedy_player_does_no_better((level, _) in any_gadget_opening()) {
        prop_assume!(positions_kept(Kind::Other, &level).is_some_and(|(_, positions, _)| positions < 10_000));
        let [planner, greedy] = [Foresight::EveryOrder, Foresight::Nearest].map(|foresight| {
            [Kind::StaticGadgets, Kind::Other].map(|kind| planned(kind, &level, foresight))
        });
        prop_assert_eq!(planner, [plain_planner(&level); 2]);
        prop_assert!(greedy[0] == greedy[1] && !greedy[0].beats(planner[0]));
    }

    #[test]
    fn the_planner_makes_par_on_a_classic_level(level in any_level(6)) {
        prop_assert_eq!(planned(Kind::Classic, &level, Foresight::EveryOrder), par_within(&level, u64::MAX).score);
    }
}

#[test]
fn a_thief_who_may_not_fiddle_with_a_switch_takes_longer_in_both_spaces() {
    let level = level("****** .%.-$* ******", "");
    for kind in [Kind::StaticGadgets, Kind::Other] {
        let steps = [Goal::Par, Goal::ParWithoutFiddling].map(|goal| {
            let start = State::start(&level);
            run_to_end(async |meter| {
                let space = positions::space(kind, &level, &start, goal, meter).await.unwrap();
                Sweep::new(&*space, usize::MAX).best_escape(meter).await.unwrap().unwrap().steps
            })
        });
        assert_eq!(steps, [12, 14]);
    }
}

#[test]
fn a_thief_who_is_shut_in_has_no_route() {
    let level = level("**** !.$* ****", "");
    assert_eq!(finished(Kind::StaticGadgets, &level, after(&level, &moves("DDRR"))), None);
    assert_eq!(
        finished(Kind::StaticGadgets, &level, State::start(&level)).map(|par| (par.score, par.is_proven())),
        Some((Score::default(), true))
    );
}

#[test]
fn a_sweep_stops_at_its_memory_cap() {
    let level = level(&"$.$!$.$! ".repeat(8), "");
    run_to_end(async |meter| {
        let start = State::start(&level);
        let space = positions::space(Kind::StaticGadgets, &level, &start, Goal::Par, meter).await.unwrap();
        let mut sweep = Sweep::new(&*space, 100_000);
        assert_eq!(sweep.best_escape(meter).await, Err(TooLarge));
        assert!(sweep.frontier.bytes() < 101_000);
    });
}

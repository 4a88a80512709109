//! Tests that what the coach says is true, on random runs of every campaign level and of generated levels.

use std::sync::Arc;

use proptest::prelude::*;
use proptest::strategy::ValueTree;
use proptest::test_runner::TestRunner;

use super::{Job, Playlist};
use crate::coach::{Loss, Reason, what_lost_a_document, what_shut_in};
use crate::design::{Difficulty, Recipe, Variety, generator};
use crate::effort::run_to_end;
use crate::rules::testing::{any_direction, level, moves, seeded};
use crate::rules::{Blocked, Direction, Level, Pickup, Pos, RoutesToGoal, State, Stride, Tile, yards};
use crate::solver::testing::after;
use crate::solver::{Goal, Search, Solution, best_score};

fn best_after(level: &Arc<Level>, opening: &[Direction]) -> Option<Solution> {
    let mut search = Search::new(level.clone(), after(level, opening));
    search.advance(u64::MAX);
    search.best().cloned()
}

fn losses(level: &Arc<Level>, run: &[Direction]) -> Vec<Loss> {
    let mut review = Job::review(level.clone(), run.to_vec(), best_after(level, &[]).unwrap());
    review.wait();
    assert!(review.answer().unwrap().is_complete, "{}", level.name);
    review.answer().unwrap().list.clone()
}

fn strides(level: &Level, route: &[Direction]) -> Vec<Stride> {
    State::start(level).walk(&level.plan, route.iter().copied())
}

/// Follows par for a while and then wanders, so that the mistakes fall anywhere in the level.
fn random_opening(level: &Arc<Level>, runner: &mut TestRunner) -> Vec<Direction> {
    let par = best_after(level, &[]).unwrap().moves;
    let wandering = prop::collection::vec((any_direction(), 1..5_usize), 2..14);
    let (followed, wandering) = (0..par.len(), wandering).new_tree(runner).unwrap().current();
    let mut state = after(level, &par[..followed]);
    let tried = wandering.into_iter().flat_map(|(way, times)| std::iter::repeat_n(way, times));
    par[..followed].iter().copied().chain(tried.filter(|&way| state.step(&level.plan, way).is_ok())).collect()
}

#[track_caller]
fn expect_short_and_without_bearings(sentence: &str) {
    assert!(sentence.split(' ').count() <= 16, "{sentence}");
    let words = ["north", "south", "east", "west", " row", "column"];
    assert!(!words.iter().any(|word| sentence.contains(word)), "{sentence}");
}

/// Checks that each thing that a reason names is lit, and does what is said of it in the moves that show it.
fn expect_true_reason(level: &Level, run: &[Direction], index: usize, reason: &Reason) {
    let (plan, said) = (&level.plan, reason.sentence.to_lowercase());
    let context = format!("{}: {} at move {index}: {reason:?}", level.name, Direction::spell(run.iter().copied()));
    let whole_run = strides(level, run);
    let shown = &whole_run[index..index + reason.moves_to_show];
    let (before, end) = (after(level, &run[..index]), after(level, &run[..index + shown.len()]));
    let lit = |is_it: &dyn Fn(Pos) -> bool| reason.faults.iter().chain(&reason.obstacles).any(|&pos| is_it(pos));
    let can_fetch = |document| {
        let best = run_to_end(async |meter| best_score(level, &end, Goal::Document(document), meter).await);
        best.unwrap().is_some_and(|best| best.documents == 1)
    };
    let is_cut_off = |goal, barriers: &[Blocked]| {
        let is_open = |pos| end.barrier(plan, pos).is_none_or(|it| it != Blocked::Wall && !barriers.contains(&it));
        RoutesToGoal::new(plan, end.at(), goal, is_open).steps_from(end.at()).is_none()
    };
    let later = |is_it: fn(&Stride) -> bool| whole_run[index + shown.len()..].iter().find(|it| is_it(it)).unwrap().to();
    let goal = reason.lost.first().copied().unwrap_or(Pos::START);
    let at_end_of_hope = || {
        let mut state = end.clone();
        state.walk(plan, reason.false_hope.iter().map(|it| it.direction));
        state
    };
    let claims: [(&str, &dyn Fn() -> bool); 31] = [
        ("", &|| whole_run[index + shown.len()..].starts_with(&reason.way_on)),
        ("", &|| reason.failing_move.is_none_or(|way| at_end_of_hope().step(plan, way).is_err())),
        ("", &|| end.clone().walk(plan, reason.false_hope.iter().map(|it| it.direction)) == reason.false_hope),
        ("turn back", &|| whole_run[index + shown.len()].to() == shown[shown.len() - 1].from),
        ("for another", &|| reason.snags == [later(|it| it.pickup == Some(Pickup::Pick))]),
        ("them again", &|| [&reason.snags, &reason.faults].contains(&&vec![later(|it| it.flips_gates)])),
        ("coming in", &|| shown.iter().any(|it| plan.is_street(it.from) && reason.faults.contains(&it.to()))),
        ("closed your only way", &|| is_cut_off(Pos::START, &[Blocked::Shutter]) && lit(&|pos| end.has_used(pos))),
        ("this shutter", &|| lit(&|pos| plan.tile(pos) == Tile::Shutter && before.barrier(plan, pos).is_none())),
        ("this switch", &|| {
            lit(&|pos| plan.tile(pos) == Tile::Switch && (end.at() == pos || end.guard_at(pos).is_some()))
        }),
        ("spending a lockpick", &|| shown.iter().any(|it| it.spends_pick && reason.faults.contains(&it.to()))),
        ("flipping", &|| shown.iter().any(|it| it.flips_gates && reason.faults.contains(&it.to()))),
        ("being seen", &|| shown.iter().any(|it| it.startles_guard() && reason.faults.contains(&it.to()))),
        ("so close", &|| shown.iter().any(|it| reason.faults == [it.to()]) && !end.guards().is_empty()),
        ("this guard", &|| lit(&|pos| end.guard_at(pos).is_some())),
        ("guard in your", &|| reason.obstacles.iter().any(|&pos| end.guard_at(pos).is_some())),
        ("this gate", &|| lit(&|pos| matches!(plan.tile(pos), Tile::Gate { .. }) && end.can_enter(plan, pos))),
        ("would trap you", &|| !can_fetch(goal) && !is_cut_off(goal, &[Blocked::Shutter, Blocked::Gate])),
        ("catches you if", &|| !can_fetch(goal)),
        ("no later flip", &|| !can_fetch(goal)),
        ("left too few", &|| shown[0].spends_pick && !can_fetch(goal)),
        ("giving up", &|| shown[0].spends_pick && can_fetch(goal)),
        ("leaving another", &|| can_fetch(goal)),
        ("", &|| reason.extra_walk.iter().all(|&pos| whole_run.iter().any(|it| it.to() == pos))),
        ("closed the only way", &|| is_cut_off(goal, &[Blocked::Shutter]) && lit(&|pos| end.has_used(pos))),
        ("shut the gate", &|| lit(&|pos| matches!(plan.tile(pos), Tile::Gate { .. }) && before.can_enter(plan, pos))),
        ("the gate to", &|| shown.len() > 1 || is_cut_off(goal, &[Blocked::Shutter, Blocked::Gate])),
        ("the yard", &|| reason.extra_walk.iter().all(|&pos| yards(level)[pos])),
        ("this document", &|| reason.lost.iter().chain(&reason.faults).any(|&pos| plan.tile(pos).is_document())),
        ("not worth", &|| shown.last().is_some_and(|last| last.gains() && reason.faults == [last.to()])),
        ("", &|| reason.lost.iter().all(|&pos| plan.tile(pos).is_document() && !after(level, run).has_used(pos))),
    ];
    for (words, holds) in claims {
        assert!(!said.contains(words) || holds(), "`{words}` is not true of {context}");
    }
    expect_short_and_without_bearings(&reason.sentence);
}

/// Checks that the better route is legal, is as good as was possible, and does what the advice says.
fn expect_true_advice(level: &Arc<Level>, run: &[Direction], loss: &Loss) {
    let (plan, said, better) = (&level.plan, loss.advice.sentence.to_lowercase(), loss.better_moves(run));
    let context = format!("{}: {}: {loss:?}", level.name, Direction::spell(run.iter().copied()));
    let possible = best_after(level, &run[..loss.first_move]).unwrap().score;
    assert!(better.starts_with(&run[..loss.first_move]), "{context}");
    assert_eq!(State::after_escape(level, &better).map(|end| end.score()), Some(possible), "{context}");

    let way = &strides(level, &better)[loss.first_move..][..loss.advice.way.len()];
    assert!(loss.advice.aims.iter().all(|&aim| way.iter().any(|it| it.to() == aim || it.from == aim)), "{context}");
    let ends = |is_it: &dyn Fn(&Stride) -> bool| {
        way.last().is_some_and(|last| is_it(last) && loss.advice.aims.last() == Some(&last.to()))
    };
    let enters = || way.iter().any(|it| it.is_step && plan.is_street(it.from) && loss.advice.aims.contains(&it.to()));
    let claims: [(&str, &dyn Fn() -> bool); 11] = [
        ("this document", &|| ends(&|last| plan.tile(last.to()) == Tile::Document && last.gains())),
        ("this key", &|| ends(&|last| matches!(plan.tile(last.to()), Tile::Key(_)) && last.gains())),
        ("pick door", &|| ends(&|last| last.spends_pick)),
        ("this shutter", &|| ends(&|last| plan.tile(last.to()) == Tile::Shutter)),
        ("this switch", &|| ends(&|last| last.flips_gates)),
        ("see you", &|| ends(&Stride::startles_guard)),
        ("this entrance", &enters),
        ("by the street", &enters),
        ("stay in", &|| way.iter().all(|it| plan.is_inside(it.to()))),
        ("stay outside", &|| way.iter().all(|it| !it.is_step)),
        (" first", &|| way.iter().rev().skip(1).all(|it| !(it.gains() && plan.tile(it.to()).is_document()))),
    ];
    for (words, holds) in claims {
        assert!(!said.contains(words) || holds(), "`{words}` is not true of {context}");
    }
    expect_short_and_without_bearings(&loss.advice.sentence);
}

fn expect_true_coaching(level: &Arc<Level>, mut opening: Vec<Direction>) -> Vec<Loss> {
    let outlook = |run: &[Direction], made: usize| best_after(level, &run[..made]).map(|best| best.score);
    if let Some(blunder) = run_to_end(async |meter| what_shut_in(level, &strides(level, &opening), meter).await) {
        assert!(outlook(&opening, blunder.index + 1).is_none(), "{}", level.name);
        expect_true_reason(level, &opening, blunder.index, &blunder.reason);
        opening.truncate(blunder.index);
    }
    let run = [&opening[..], &best_after(level, &opening).unwrap().moves].concat();
    let losses = losses(level, &run);
    for loss in &losses {
        let [before, after] = [0, 1].map(|more| outlook(&run, loss.first_move + more).unwrap());
        assert!(before.beats(after) && before.documents - after.documents == loss.documents, "{}", level.name);
        expect_true_reason(level, &run, loss.first_move, &loss.reason);
        expect_true_advice(level, &run, loss);
    }
    let blunder = run_to_end(async |meter| what_lost_a_document(level, &strides(level, &opening), meter).await);
    let first_lost = losses.first().filter(|loss| loss.documents > 0).map(|loss| (loss.first_move, loss.step));
    assert_eq!(blunder.as_ref().map(|it| (it.index, it.step)), first_lost, "{}", level.name);
    blunder.inspect(|it| expect_true_reason(level, &opening, it.index, &it.reason));
    losses
}

fn campaign_level(name: &str) -> Arc<Level> {
    Playlist::campaign().entries.into_iter().map(|entry| entry.level.unwrap()).find(|it| it.name == name).unwrap()
}

#[test]
fn every_reason_and_all_advice_is_true_and_most_reasons_have_twelve_words_or_fewer() {
    let campaign = Playlist::campaign().entries.into_iter().map(|entry| entry.level.unwrap());
    let generated = [(Variety::Classic, 2), (Variety::Gadgets, 4), (Variety::Guards, 16)].into_iter().flat_map(
        |(variety, seeds)| {
            let difficulty = |seed| if seed % 2 == 0 { Difficulty::Easy } else { Difficulty::Medium };
            (0..seeds)
                .map(move |seed| generator(Recipe { seed, difficulty: difficulty(seed), variety }).finish().into())
        },
    );
    let (mut runner, mut lengths) = (TestRunner::new(seeded(1)), Vec::new());
    for level in campaign.chain(generated) {
        for _ in 0..if level.plan.is_classic() { 2 } else { 6 } {
            let losses = expect_true_coaching(&level, random_opening(&level, &mut runner));
            lengths.extend(losses.iter().map(|loss| loss.reason.sentence.split(' ').count()));
        }
    }
    let long = lengths.iter().filter(|&&words| words > 12).count();
    assert!(lengths.len() > 200 && long < lengths.len() / 20, "{long} of {} are long", lengths.len());
}

#[test]
fn the_switch_beyond_a_shutter_is_blamed_for_the_gate_that_it_shuts() {
    let run = moves("DDDDDDRRRRRUURRRRUULLLLLLLRRRDDDD");
    let loss = losses(&campaign_level("The Swing Bridge"), &run).remove(0);
    assert_eq!(loss.reason.sentence, "The shutter led to this switch, which shut the gate to this document.");
    assert_eq!(loss.advice.sentence, "Take another way to this key.");
    assert_eq!(
        [loss.reason.faults, loss.reason.obstacles, loss.reason.lost],
        [(6, 3), (10, 1), (11, 1)].map(|(x, y)| [Pos::new(x, y)])
    );
}

#[test]
fn a_yard_is_not_called_the_long_way_round() {
    let losses = losses(&campaign_level("The Goods Yard"), &moves("DDDDRRDDRRRRRRUUUUDDDDLLLLUUUUDDDD"));
    assert!(losses.iter().any(|loss| loss.reason.sentence == "The yard costs steps, and the street does not."));
}

#[test]
fn a_way_that_is_no_shorter_is_not_called_a_short_cut_and_no_harmless_step_is_blamed() {
    let tie = Arc::new(level("**.** *.a.* *.*A* *.$.* *****", ""));
    let losses = expect_true_coaching(&tie, moves("RRRDDUDLDDRRUULUU"));
    assert!(losses.iter().all(|loss| loss.reason.sentence.starts_with("You doubled back")) && !losses.is_empty());
    assert!(!expect_true_coaching(&Arc::new(level("*$B ..B AaA ../", "")), moves("DDDDRLUUUURRDDUDDRDR")).is_empty());
}

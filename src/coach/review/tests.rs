//! Tests that compare a review's losses with a plain search, and check the sentence for each kind of mistake.

use proptest::prelude::*;

use super::*;
use crate::rules::State;
use crate::rules::testing::{level, moves, seeded};
use crate::solver::testing::{after, any_gadget_opening, any_guard_opening, any_opening, plain_search};
use crate::solver::{Search, par_within};

fn review(level: &Level, moves: &[Direction], par: Solution) -> Losses {
    let mut review = super::review(Arc::new(level.clone()), moves.to_vec(), par);
    while !review.is_finished() {
        review.advance(10_000);
    }
    review.so_far()
}

/// Finds the best score before each move, and after the last, by a plain search.
fn outlook(level: &Level, run: &[Direction]) -> Vec<Score> {
    let mut state = State::start(level);
    let mut scores = vec![plain_search(level, &state).unwrap()];
    for &way in run {
        let is_step = state.step(&level.plan, way).unwrap().is_step;
        scores.push(if is_step { plain_search(level, &state).unwrap() } else { scores[scores.len() - 1] });
    }
    scores
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn lost_steps_are_those_of_the_moves_and_add_up((level, mut opening) in prop_oneof![any_opening(), any_gadget_opening(), any_guard_opening()]) {
        let par = par_within(&level, u64::MAX);
        while plain_search(&level, &after(&level, &opening)).is_none_or(|best| best.documents < par.score.documents) {
            opening.pop();
        }
        let finish = Search::new(Arc::new(level.clone()), after(&level, &opening)).run_until(|_| false);
        let run = [opening, finish.moves].concat();
        let (best, strides) = (outlook(&level, &run), State::start(&level).walk(&level.plan, run.iter().copied()));
        let losses = review(&level, &run, par.clone());
        prop_assert!(losses.is_complete && losses.list.is_sorted_by_key(|loss| loss.first_move));
        prop_assert_eq!(losses.steps(), finish.score.steps - par.score.steps);
        let mut start = 0;
        for leg in strides.split_inclusive(|stride| stride.is_stop(&level.plan)) {
            let leg = start..start + leg.len();
            let found: Vec<_> = losses.list.iter().filter(|loss| leg.contains(&loss.first_move)).collect();
            prop_assert_eq!(found.iter().map(|loss| loss.steps).sum::<u32>(), best[leg.end].steps - best[leg.start].steps);
            prop_assert_eq!(found.first().map(|loss| loss.first_move), leg.clone().find(|&index| best[index + 1] != best[index]));
            start = leg.end;
        }
        for loss in &losses.list {
            let end = after(&level, &run[..=loss.first_move]);
            prop_assert_eq!((loss.step, loss.at, loss.still_possible), (end.score().steps, end.at(), Some(best[loss.first_move])));
            prop_assert!(loss.steps > 0 && loss.documents == 0);
        }
    }

    #[test]
    fn lost_documents_come_first_at_the_moves_that_lost_them((level, mut run) in prop_oneof![any_opening(), any_gadget_opening(), any_guard_opening()]) {
        while !level.plan.is_street(after(&level, &run).at()) {
            run.pop();
        }
        let (best, par, score) = (outlook(&level, &run), par_within(&level, u64::MAX), after(&level, &run).score());
        let falls = best.windows(2).enumerate().map(|(index, pair)| (index, pair[0].documents - pair[1].documents));
        let falls: Vec<_> = falls.filter(|&(_, documents)| documents > 0).collect();
        let Losses { list, is_complete } = review(&level, &run, par.clone());
        prop_assert!(is_complete && list.is_sorted_by_key(|loss| loss.documents == 0));
        prop_assert_eq!(list.iter().map(|loss| loss.documents).sum::<u32>(), par.score.documents - score.documents);
        prop_assert_eq!(Vec::from_iter(list[..falls.len()].iter().map(|loss| (loss.first_move, loss.documents))), falls);
        for loss in &list {
            prop_assert_eq!(loss.still_possible, Some(best[loss.first_move]));
        }
        let earliest = list.iter().min_by_key(|loss| loss.first_move);
        prop_assert!(earliest.is_none_or(|loss| loss.still_possible == Some(par.score)));
    }
}

#[test]
fn without_a_proof_the_detours_still_stand() {
    let level = level("******* $.$...$ *******", "");
    let par = Solution { lower_bound: 0, ..par_within(&level, u64::MAX) };
    assert_eq!(par.score.steps, 8);
    // A step back on the way in, and later the long way out.
    let losses = review(&level, &moves("RRRRRRRRDDLLRLLLLRRRRRUULLLLLLLLDDRL"), par);
    let found: Vec<_> = losses.list.iter().map(|loss| (loss.steps, loss.first_move, loss.step, loss.at)).collect();
    assert_eq!((found[0], losses.steps(), losses.is_complete), ((2, 12, 3, Pos::new(6, 1)), 6, false));
}

/// A route given by the places that it passes, as `column,row` from 1, with the shortest way between them.
fn route_through(level: &Level, places: &str) -> Vec<Direction> {
    let (mut state, mut route) = (State::start(level), Vec::new());
    for (x, y) in places.split(' ').map(|place| place.split_once(',').unwrap()) {
        let goal = Pos::new(x.parse::<i32>().unwrap() - 1, y.parse::<i32>().unwrap() - 1);
        let ways = crate::rules::RoutesToGoal::new(&level.plan, state.at(), goal, |pos| {
            state.can_cross_freely(&level.plan, pos)
        });
        let way = ways.moves_from(state.at()).unwrap();
        assert_eq!(state.walk(&level.plan, way.iter().copied()).len(), way.len());
        route.extend(way);
    }
    assert!(level.plan.is_street(state.at()));
    route
}

#[track_caller]
fn expect(cases: &[(&str, &str, &str)]) {
    let first = |&(rows, places, _): &(&str, &str, &str)| {
        let level = level(rows, "");
        let losses = review(&level, &route_through(&level, places), par_within(&level, u64::MAX));
        losses.list.first().map(|loss| format!("{} {}", loss.reason.sentence, loss.advice.sentence)).unwrap_or_default()
    };
    assert_eq!(Vec::from_iter(cases.iter().map(first)), Vec::from_iter(cases.iter().map(|case| case.2)));
}

#[test]
fn a_longer_way_to_the_same_place_is_named_for_its_kind() {
    expect(&[
        (
            "***** ...$* *.*** *****",
            "2,3 4,2 0,2",
            "You doubled back here, on the way to the document. Go straight on to this document.",
        ),
        (
            "***** ...$* *.*.* *...* *****",
            "2,4 4,4 4,2 0,2",
            "You went the long way round to the document. Take another way to this document.",
        ),
        (
            "***** .aA$* *.*.* *...* *****",
            "2,4 4,4 4,2 0,2",
            "You went the long way round to the document. Go through door A to this document.",
        ),
        (
            "****** ....$. ******",
            "2,2 3,2 4,2 5,2 7,2",
            "You went the long way round to the document. Use this entrance for this document.",
        ),
        (
            "******* .$.$.$. *******",
            "2,2 4,2 6,2 5,2 4,2 3,2 2,2 0,2",
            "That was a long way out. Leave by this way out.",
        ),
        (
            "*********** .$.......$. ***********",
            "2,2 4,2 6,2 8,2 10,2 12,2",
            "You went the long way round to the document. Go round by the street to this document.",
        ),
        (
            "***** .$.$. *****",
            "2,2 0,2 6,2 4,2 6,2",
            "You went the long way round to the document. Stay in the building on the way to this document.",
        ),
        ("*** .$* ***", "2,2 0,2 1,2 0,2", "Going back in gained you nothing. Stay outside, and escape."),
    ]);
}

#[test]
fn a_wrong_stop_is_named_with_the_right_one() {
    expect(&[
        ("***** ...$* *a*** *****", "2,3 4,2 0,2", "This key was not worth the walk. Take this document first."),
        (
            "******* ...aA$* *a***** *******",
            "2,3 6,2 0,2",
            "This key was not worth the walk. Fetch this key first, for door A.",
        ),
        (
            "******* ...$A$* *a***** *******",
            "4,2 2,3 6,2 0,2",
            "Going for this document so soon led to this extra walk. Fetch this key first, for door A.",
        ),
        (
            "*********** .......$A$* *a********* ***********",
            "8,2 2,3 10,2 0,2",
            "Fetching this document so soon made you walk this passage again. Fetch this key first, for door A.",
        ),
        (
            "********** ........$A *a******** **********",
            "9,2 0,2",
            "Fetching this document so soon made you walk this passage twice. Fetch this key first, for door A.",
        ),
        (
            "******** .$.A$.a. ********",
            "2,2 0,2 7,2 5,2 0,2",
            "Coming in here for this document led to this extra walk. Use this entrance, and fetch this key first, for door A.",
        ),
    ]);
}

#[test]
fn each_gadget_is_named_when_it_is_misused() {
    expect(&[
        (
            "******* !.A$!a. *******",
            "1,2 0,2",
            "After using this shutter, fetching this document would trap you. Use this entrance, and fetch this key first, for door A.",
        ),
        (
            "***** !.$.A **a** *****",
            "1,2 0,2",
            "Stepping off this shutter cost you a document. Take this document first.",
        ),
        (
            "****** /.A$** *B**** *.****",
            "1,2 2,3 2,5",
            "Spending a lockpick here left too few for this document. Pick door A first.",
        ),
        (
            "&*** **** -$** ****",
            "1,1 0,1",
            "This prize shut the gate to this document. Use this entrance, and take this document first.",
        ),
        (
            "*** -$* *** %**",
            "1,4 0,4 1,4 0,4 2,2 0,2",
            "Flipping the gates here meant flipping them again. Go straight on to this document.",
        ),
        (
            "*** .$* ***",
            "1,2 0,2",
            "You escaped without this document, which you could still have had. Use this entrance, and take this document next.",
        ),
    ]);
}

#[test]
fn steps_lost_on_the_way_to_losing_a_document_are_listed() {
    let level = level("******* /..A$** **.**** **B**** **.****", "");
    let losses = review(&level, &route_through(&level, "1,2 3,4 3,6"), par_within(&level, u64::MAX));
    let found = Vec::from_iter(losses.list.iter().map(|loss| (loss.step, loss.steps, &*loss.reason.sentence)));
    let picked = (4, 0, "Spending a lockpick here left too few for this document.");
    assert_eq!(found, [picked, (2, 4, "Stepping here led to this extra walk.")]);
}

#[test]
fn the_heaviest_loss_comes_first_and_slips_are_gathered_into_the_last() {
    let level = level("********* .......$* *a******* *********", "");
    let losses = review(&level, &moves("DDRRDURRRLLRRRRRLLLLRRRLLLLLLL"), par_within(&level, u64::MAX));
    assert_eq!(Vec::from_iter(losses.list.iter().map(|loss| loss.steps)), [2, 4, 6]);
    let steps = |losses: &Losses| Vec::from_iter(losses.by_weight().iter().map(|loss| loss.steps));
    assert_eq!(steps(&losses), [6, 4, 2]);

    let losses = review(&level, &moves("DDRRDURRLRRRRRLLRLLLLLLL"), par_within(&level, u64::MAX));
    assert_eq!(steps(&losses), [2, 4]);
    assert_eq!(losses.by_weight()[1].reason.sentence, "You made 2 small slips, of a step or two each.");
}

//! Scores how far a candidate level with gadgets misses its requirements.
//!
//! The cheapest tests come first, and failing one outweighs all that follow.

use super::requirements::{Requirements, Rival};
use crate::design::generator::small_candidate::SmallCandidate;
use crate::effort::Meter;
use crate::rules::{Keys, Level, Score, State, Tile};
use crate::solver::{Foresight, Goal, Reach, best_score, planner, safe_part};

const BLEMISH: u32 = 100_000;
const UNSOUND: u32 = 1_000;
const UNBEATEN: u32 = 30;

/// Returns 0 if the candidate meets the requirements. It may stop early once the result must exceed `to_match`, the
/// best so far.
pub async fn shortfall(
    candidate: &SmallCandidate<'_>,
    requirements: &Requirements,
    to_match: u32,
    meter: &Meter,
) -> u32 {
    let level = &candidate.level;
    meter.spend(6_000).await;
    let blemishes = candidate.blemishes(&requirements.parts);
    if blemishes > 0 {
        return BLEMISH * blemishes;
    }
    let in_the_open = documents_in_the_open(level);
    if UNSOUND * in_the_open > to_match {
        return u32::MAX;
    }
    let par = score(level, Goal::Par, meter).await;
    let flaws = in_the_open + requirements.parts.documents - par.documents
        + par.steps.saturating_sub(requirements.longest_par).div_ceil(8);
    if flaws > 0 {
        return UNSOUND * flaws;
    }

    // Whatever beats the planner beats the greedy player, who is much quicker to ask.
    let greedy = rivals_score(level, Rival::Greedy, meter).await;
    if greedy == par && requirements.rival > Rival::Nobody {
        return 3 * UNBEATEN;
    }
    let theirs =
        if requirements.rival <= Rival::Greedy { greedy } else { rivals_score(level, requirements.rival, meter).await };
    if requirements.rival > Rival::Nobody && !(Score { steps: par.steps + 1, ..par }).beats(theirs) {
        return 2 * UNBEATEN;
    }
    let is_too_close = theirs.documents == par.documents && requirements.rival == Rival::PlannerByADocument;
    if is_too_close || level.plan.has(Tile::Switch) && score(level, Goal::ParWithoutFiddling, meter).await != par {
        return UNBEATEN;
    }

    // Every item and barrier must affect par. That costs a search each, so it is tested only once the rival is beaten.
    let mut shortfall = 0;
    for (at, tile) in candidate.things() {
        let mut without = level.clone();
        without.plan.set(at, if tile == Tile::Prize { Tile::Document } else { Tile::Floor });
        let fewer = u32::from(tile == Tile::Document);
        shortfall +=
            u32::from(score(&without, Goal::Par, meter).await == Score { documents: par.documents - fewer, ..par });
        if shortfall > to_match {
            return shortfall;
        }
    }
    // Walling up an empty room must change par or the rival's score, or else the room has no purpose.
    for doorways in candidate.ways_into_empty_rooms() {
        let mut without = level.clone();
        doorways.into_iter().for_each(|at| without.plan.set(at, Tile::Wall));
        let is_idle = score(&without, Goal::Par, meter).await == par
            && rivals_score(&without, requirements.rival, meter).await == theirs;
        shortfall += u32::from(is_idle);
        if shortfall > to_match {
            break;
        }
    }
    shortfall
}

/// Counts the documents that can be fetched with no gadget and no key.
pub fn documents_in_the_open(level: &Level) -> u32 {
    let mut open = safe_part(level, &State::start(level)).expect("a candidate has only static gadgets").plan;
    // A document behind an open gate or a door is part of the puzzle, so gates and doors count as walls here.
    for (at, _) in level.plan.tiles().filter(|(_, tile)| matches!(tile, Tile::Gate { .. } | Tile::Door(_))) {
        open.set(at, Tile::Wall);
    }
    Reach::new(&open, Keys::NONE).documents
}

async fn rivals_score(level: &Level, rival: Rival, meter: &Meter) -> Score {
    let foresight = if rival <= Rival::Greedy { Foresight::Nearest } else { Foresight::EveryOrder };
    planner(level, foresight, meter).await.map_or(Score { documents: u32::MAX, steps: 0 }, |(score, _)| score)
}

async fn score(level: &Level, goal: Goal, meter: &Meter) -> Score {
    best_score(level, &State::start(level), goal, meter).await.ok().flatten().unwrap_or_default()
}

//! Finds and explains a *detour*: a leg of a run that had a shorter way to the very same position.

use std::ops::Range;

use rustc_hash::FxHashSet;

use super::Loss;
use super::advice::{Advice, Onward};
use super::recording::Recording;
use crate::coach::consequence::Reason;
use crate::coach::errand::way_out;
use crate::effort::Meter;
use crate::rules::{Plan, Pos, RoutesToGoal, State, Stride, Tile};

/// Returns the detour in `moves`, if any. They are a leg or the end of one, and `state` is the position before them.
pub(super) async fn find(recording: &Recording, state: &State, mut moves: Range<usize>, meter: &Meter) -> Option<Loss> {
    let (plan, last) = (&recording.level.plan, *recording.strides[moves.clone()].last()?);
    let goal = last.is_stop(plan).then(|| last.to());
    // Coming back to a switch takes a step off it.
    let skipped = usize::from(goal == Some(state.at()));
    let lead = moves.start..moves.start + skipped;
    moves.start += skipped;
    let (start, walked) = (recording.strides[moves.start].from, recording.steps_in(moves.clone()));
    if walked <= 1 {
        return None;
    }
    let ways = RoutesToGoal::new(plan, start, goal.unwrap_or(last.to()), |pos| state.is_uneventful(plan, pos));
    meter.spend(40 * ways.work + 10 * moves.len()).await;
    let fewest = ways.steps_from(start).filter(|&fewest| fewest < walked)?;
    let is_on_course = |index: usize| {
        ways.steps_from(recording.strides[index].to()).map(|rest| recording.steps_in(moves.start..index + 1) + rest)
            == Some(fewest)
    };
    let first_move = moves.clone().find(|&index| !is_on_course(index))?;

    let mut turning = state.clone();
    turning.walk(plan, recording.moves[lead.start..first_move].iter().copied());
    let mut played = turning.clone();
    played.walk(plan, recording.moves[first_move..moves.end].iter().copied());
    let better = turning.walk(plan, ways.moves_from(turning.at())?);
    // The way was found on the plan alone. Only the rules can tell that it leads to the very same position.
    recording.packer.are_alike(&turning, &played).then_some(())?;
    let yours = &recording.strides[first_move..moves.end];
    let reason = explain(recording, goal, yours, &better);
    let advice = Advice::to_go_by(plan, better, goal, yours, Onward::AsTheRun(moves.end));
    Some(Loss { steps: walked - fewest, is_detour: true, ..recording.loss_at(first_move, reason, advice) })
}

/// Says what made `yours` longer than `better`. Both lead from one place to `goal` or the street.
fn explain(recording: &Recording, goal: Option<Pos>, yours: &[Stride], better: &[Stride]) -> Reason {
    let plan = &recording.level.plan;
    let on_better: FxHashSet<_> = better.iter().flat_map(|stride| [stride.from, stride.to()]).collect();
    let astray =
        Vec::from_iter(yours.iter().map(Stride::to).filter(|pos| plan.is_inside(*pos) && !on_better.contains(pos)));
    let (straight, loops) = without_loops(plan, yours);
    let steps = |way: &[Stride]| way.iter().filter(|stride| stride.is_step).count();
    let target = goal.map_or("the street".into(), |goal| plan.tile(goal).described());
    let target = if goal.is_some_and(|goal| matches!(plan.tile(goal), Tile::Floor | Tile::Guard)) {
        "this tile"
    } else {
        &target
    };
    let is_over_a_yard = !astray.is_empty() && astray.iter().all(|&pos| recording.yards[pos]);
    let (words, extra_walk) = match goal {
        None if steps(better) == 0 => ("going back in gained you nothing".into(), astray),
        _ if is_over_a_yard && better.iter().any(|stride| !stride.is_step) => {
            ("the yard costs steps, and the street does not".into(), astray)
        }
        _ if straight <= steps(better) => (format!("you doubled back here, on the way to {target}"), loops),
        None if way_out(plan, yours) != way_out(plan, better) => ("that was a long way out".into(), astray),
        _ => (format!("you went the long way round to {target}"), astray),
    };
    let extra_walk = if extra_walk.is_empty() { vec![yours[0].to()] } else { extra_walk };
    Reason { extra_walk, ..Reason::new(&words, [], yours.len()) }
}

/// Cuts out every part of a way that comes back to where it began. Returns the steps that are left, and the tiles cut.
fn without_loops(plan: &Plan, way: &[Stride]) -> (usize, Vec<Pos>) {
    let place = |pos| if plan.is_inside(pos) { pos } else { Pos::START };
    let (mut kept, mut cut) = (vec![place(way[0].from)], Vec::new());
    let mut is_kept = FxHashSet::from_iter(kept.clone());
    for at in way.iter().filter(|stride| stride.is_step).map(|stride| place(stride.to())) {
        if is_kept.insert(at) {
            kept.push(at);
        }
        while let Some(last) = kept.pop_if(|last| *last != at) {
            is_kept.remove(&last);
            cut.extend(plan.is_inside(last).then_some(last));
        }
    }
    (kept.len() - 1, cut)
}

//! Finds and explains a *detour*: a leg of a run that had a shorter way to the very same position.

use std::ops::Range;

use rustc_hash::FxHashSet;

use super::names::Names;
use super::recording::Recording;
use super::{Loss, Reason};
use crate::effort::Meter;
use crate::format::sentence;
use crate::rules::{Plan, Pos, RoutesToGoal, State, Stride, Tile};

/// Returns the detour in `moves`, if any. They are a leg or the end of one, and `state` is the position before them.
pub(super) async fn find(
    recording: &Recording,
    names: &Names<'_>,
    state: &State,
    mut moves: Range<usize>,
    meter: &Meter,
) -> Option<Loss> {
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
    let mut better = turning.walk(plan, ways.moves_from(turning.at())?);
    // The way was found on the plan alone. Only the rules can tell that it leads to the very same position.
    recording.packer.are_alike(&turning, &played).then_some(())?;
    better.retain(|stride| stride.is_step);
    let yours: Vec<_> =
        recording.strides[first_move..moves.end].iter().copied().filter(|stride| stride.is_step).collect();
    Some(Loss { steps: walked - fewest, ..recording.loss_at(first_move, explain(plan, names, goal, &yours, better)) })
}

/// The last tile by which a way enters the building.
pub(super) fn way_in(plan: &Plan, way: &[Stride]) -> Option<Pos> {
    way.iter().rfind(|stride| stride.is_step && !plan.is_inside(stride.from)).map(Stride::to)
}

/// The first tile by which a way leaves the building.
pub(super) fn way_out(plan: &Plan, way: &[Stride]) -> Option<Pos> {
    way.iter().find(|stride| stride.is_step && !plan.is_inside(stride.to())).map(|stride| stride.from)
}

/// Says why `better` is shorter than `yours`. Both hold only steps, and lead from one place to `goal` or the street.
fn explain(plan: &Plan, names: &Names, goal: Option<Pos>, yours: &[Stride], better: Vec<Stride>) -> Reason {
    let on_better: FxHashSet<_> = better.iter().flat_map(|stride| [stride.from, stride.to()]).collect();
    let on_yours: FxHashSet<_> = yours.iter().flat_map(|stride| [stride.from, stride.to()]).collect();
    let mut seen = FxHashSet::from_iter(yours.first().map(|stride| stride.from));
    let doubles_back = yours.iter().any(|stride| !seen.insert(stride.to()));
    let is_door = |pos: &Pos| matches!(plan.tile(*pos), Tile::Door(_) | Tile::Gate { .. });
    let unused_door = better.iter().map(Stride::to).filter(is_door).find(|pos| !on_yours.contains(pos));
    let (enters, leaves) = (way_in(plan, &better), way_out(plan, &better));
    let target = goal.map_or("the street".into(), |goal| names.of(goal));
    let gap = |pos| names.of_way_in(pos);

    let (words, via) = match (goal, leaves, enters) {
        (None, None, _) => ("going back in gained you nothing".into(), vec![]),
        (None, Some(out), _) if !yours.iter().any(|stride| stride.from == out && !plan.is_inside(stride.to())) => {
            (format!("leaving by {} is shorter", gap(out)), vec![out])
        }
        (_, Some(out), Some(entry)) if way_out(plan, yours).is_none() => (
            format!("the street is free: out by {} and in by {} is a shorter way to {target}", gap(out), gap(entry)),
            vec![out, entry],
        ),
        (Some(_), None, None) if way_out(plan, yours).is_some() && way_out(plan, yours) != way_in(plan, yours) => {
            (format!("staying indoors is a shorter way to {target}"), vec![])
        }
        (_, _, Some(entry)) if way_in(plan, yours) != enters => {
            (format!("going in by {} is a shorter way to {target}", gap(entry)), vec![entry])
        }
        (Some(_), Some(out), _) if way_out(plan, yours) != leaves => {
            (format!("going out by {} is a shorter way to {target}", gap(out)), vec![out])
        }
        _ => match unused_door {
            Some(door) => (format!("{} was open, and is a short cut to {target}", names.of(door)), vec![door]),
            None if doubles_back => (format!("you doubled back on the way to {target}"), vec![]),
            None => (format!("you went the long way round to {target}"), vec![]),
        },
    };
    let faults = yours.iter().map(Stride::to).filter(|pos| plan.is_inside(*pos) && !on_better.contains(pos));
    Reason { sentence: sentence(&words), faults: faults.collect(), aims: via.into_iter().chain(goal).collect(), better }
}

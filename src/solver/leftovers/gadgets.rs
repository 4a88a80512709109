//! With gadgets a document can be lost for good. What cannot be had after one move cannot be had after the next,
//! so the move that lost it is found by bisection.

use std::collections::BTreeMap;

use super::{Leftover, Reason, grouped, left_behind};
use crate::rules::{Letter, Level, Pos, State, Stride, Tile};
use crate::solver::effort::{Meter, Shared, Task};
use crate::solver::{Goal, Reach, TooLarge, WORK_PER_MS, best_score, without_risk};

/// The work after which the documents that are left over stay unexplained.
const PATIENCE_MS: u64 = 3_000;

/// The move that lost a document.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Turn {
    /// Among the moves.
    pub index: usize,
    /// Among the steps, from 1.
    pub step: u32,
    /// The gadget, or else where the move ends.
    pub at: Pos,
    pub cause: Cause,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Cause {
    CrossedShutter,
    /// In the wrong direction.
    LeftShutter,
    PickedDoor(Letter),
    Switch,
    Prize,
    /// It worked several gadgets, or none.
    Unclear,
}

pub(super) async fn leftovers(
    level: &Level,
    run: &[Stride],
    end: &State,
    has_most: bool,
    meter: &Meter,
) -> Vec<Leftover> {
    let mut reasons: BTreeMap<_, _> = left_behind(level, end).into_iter().map(|pos| (pos, Reason::Unsettled)).collect();
    // What is out of reach even if every gadget helps has the reason that it would have without them.
    for group in super::leftovers(level, end) {
        if group.reason == Reason::WalledIn || !group.is_in_reach() && !level.plan.has(Tile::Pick) {
            reasons.extend(group.documents.iter().map(|&pos| (pos, group.reason.clone())));
        }
    }
    let safe = without_risk(level, end);
    let still_there = Reach::new(&safe.plan, safe.keys);
    meter.spend(100 * level.plan.width() * level.plan.height()).await;
    let open: Vec<_> =
        reasons.iter().filter(|(_, reason)| **reason == Reason::Unsettled).map(|(&pos, _)| pos).collect();
    let (easy, hard): (Vec<_>, Vec<_>) = open.into_iter().partition(|&pos| still_there.includes(pos));
    reasons.extend(easy.into_iter().map(|pos| (pos, Reason::StillThere)));

    let reasons = &Shared::new(reasons);
    let mut inquest = Task::new(|meter| async move {
        for document in hard {
            let reason = fate(level, run, document, has_most, &meter).await.unwrap_or(Reason::Unsettled);
            reasons.lock().insert(document, reason);
        }
    });
    for _ in 0..PATIENCE_MS {
        if inquest.is_finished() {
            break;
        }
        meter.spend(inquest.advance(WORK_PER_MS) as usize).await;
    }
    grouped(reasons.lock().iter().map(|(&pos, reason)| (pos, reason)))
}

async fn fate(level: &Level, run: &[Stride], document: Pos, has_most: bool, meter: &Meter) -> Result<Reason, TooLarge> {
    if !can_be_had(level, &[], document, meter).await? {
        return Ok(Reason::NoWayBack);
    } else if has_most {
        return Ok(Reason::Instead);
    } else if can_be_had(level, run, document, meter).await? {
        return Ok(Reason::StillThere);
    }
    let (mut sound, mut spoilt) = (0, run.len());
    while spoilt - sound > 1 {
        let middle = sound.midpoint(spoilt);
        *(if can_be_had(level, &run[..middle], document, meter).await? { &mut sound } else { &mut spoilt }) = middle;
    }
    let (stride, step) = (run[sound], run[..spoilt].iter().filter(|stride| stride.is_step).count() as u32);
    let cause = match (stride.closes_shutter, level.plan.tile(stride.to())) {
        (false, Tile::Shutter) => Cause::CrossedShutter,
        (false, Tile::Door(letter)) if stride.spends_pick => Cause::PickedDoor(letter),
        (false, Tile::Switch) => Cause::Switch,
        (false, Tile::Prize) if stride.flips_gates => Cause::Prize,
        (true, tile) if tile != Tile::Shutter && !stride.spends_pick && !stride.flips_gates => Cause::LeftShutter,
        _ => Cause::Unclear,
    };
    let at = if cause == Cause::LeftShutter { stride.from } else { stride.to() };
    Ok(Reason::LostAt(Turn { index: sound, step, at, cause }))
}

/// Whether some route that begins with `opening` takes the document and ends on the street.
async fn can_be_had(level: &Level, opening: &[Stride], document: Pos, meter: &Meter) -> Result<bool, TooLarge> {
    let mut state = State::start(level);
    state.walk(&level.plan, opening.iter().map(|stride| stride.direction));
    meter.spend(20 * opening.len()).await;
    Ok(best_score(level, &state, Goal::Document(document), meter).await?.is_some_and(|score| score.documents == 1))
}

//! Finds the move at which a gadget or a guard lost a document for good. Bisection works because a lost document stays lost.

use super::Reason;
use crate::effort::{Meter, Task, WORK_PER_MS};
use crate::rules::{Letter, Level, Pos, State, Stride, Tile};
use crate::solver::{Goal, Reach, TooLarge, best_score, safe_part};

/// How much work the searches get, in milliseconds' worth. Documents that they do not get to stay `Unsettled`.
const PATIENCE_MS: u64 = 3_000;

/// The move that lost a document.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Turn {
    /// The move's index among all the moves of the run.
    pub index: usize,
    /// The move's number among the steps, counted from 1.
    pub step: u32,
    /// Where the gadget to blame lies, or else where the move ends.
    pub at: Pos,
    pub cause: Cause,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Cause {
    CrossedShutter,
    /// The thief stepped off a shutter on the wrong side.
    LeftShutter,
    PickedDoor(Letter),
    Switch,
    Prize,
    /// The move worked no gadget, but a guard saw the thief or walked.
    Guard,
    /// The move worked several gadgets, or none.
    Unclear,
}

/// Replaces the `reasons` that took gadgets for floor, wherever a gadget could make a difference.
pub async fn explain(
    level: &Level,
    run: &[Stride],
    end: &State,
    has_most: bool,
    reasons: &mut [(Pos, Reason)],
    meter: &Meter,
) {
    let (has_picks, safe) =
        (level.plan.has(Tile::Pick), safe_part(level, end).map(|safe| Reach::new(&safe.plan, safe.keys)));
    meter.spend(100 * level.plan.width() * level.plan.height()).await;
    for (pos, reason) in reasons.iter_mut() {
        match reason {
            Reason::WalledIn => {}
            Reason::Locked(_) if !has_picks => {}
            _ if safe.as_ref().is_some_and(|safe| safe.includes(*pos)) => *reason = Reason::StillThere,
            _ => *reason = Reason::Unsettled,
        }
    }
    let mut searches = Task::new(|meter| async move {
        for (document, reason) in reasons.iter_mut().filter(|(_, reason)| *reason == Reason::Unsettled) {
            *reason = fate(level, run, *document, has_most, &meter).await.unwrap_or(Reason::Unsettled);
        }
    });
    searches.run_within(PATIENCE_MS, WORK_PER_MS, meter, || false).await;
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
        _ if stride.stirs_guard() && !stride.works_gadget() && !stride.reaches_thing(&level.plan) => Cause::Guard,
        // With guards about, a gadget may be only a part of the cause.
        _ if level.plan.has(Tile::Guard) => Cause::Unclear,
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

//! Finds the tiles that no route in the report could use, which the designer may want to remove.

use crate::effort::Meter;
use crate::rules::{Direction, Grid, Level, Pos, RoutesToGoal, State, Stride, yards};

/// Plans with more tiles than this are skipped, because every leg of every route costs two searches of the plan.
const LARGEST_PLAN: usize = 64 * 64;

/// Returns the indoor tiles that lie neither on one of `routes` nor on an equally short way between two of its stops.
/// Returns `None` if the plan is too large.
pub(super) async fn untouched(level: &Level, routes: &[Vec<Direction>], meter: &Meter) -> Option<Vec<Pos>> {
    let plan = Some(&level.plan).filter(|plan| plan.width() * plan.height() <= LARGEST_PLAN)?;
    let mut is_spared = yards(level);
    for moves in routes {
        let (mut before, strides) = (State::start(level), State::start(level).walk(plan, moves.iter().copied()));
        for leg in strides.split_inclusive(|stride| stride.is_stop(plan)) {
            meter.spend(mark_ties(level, &before, leg, &mut is_spared)).await;
            before.walk(plan, leg.iter().map(|stride| stride.direction));
        }
    }
    Some(plan.tiles().filter(|&(pos, tile)| !tile.is_solid() && !is_spared[pos]).map(|(pos, _)| pos).collect())
}

/// Marks the tiles of `leg` and of every way between its ends that is no longer. Returns the work that this took.
fn mark_ties(level: &Level, before: &State, leg: &[Stride], is_touched: &mut Grid<bool>) -> usize {
    let (plan, from, to) = (&level.plan, before.at(), leg[leg.len() - 1].to());
    let is_open = |pos| before.is_uneventful(plan, pos);
    let (out, back) = (RoutesToGoal::new(plan, from, to, is_open), RoutesToGoal::new(plan, to, from, is_open));
    let steps = leg.iter().filter(|stride| stride.is_step).count() as u32;
    for (pos, _) in plan.tiles() {
        is_touched[pos] |= out.steps_from(pos).zip(back.steps_from(pos)).is_some_and(|(a, b)| a + b <= steps);
    }
    leg.iter().for_each(|stride| is_touched[stride.to()] = true);
    40 * (out.work + back.work) + 5 * plan.width() * plan.height()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::effort::run_to_end;
    use crate::rules::testing::{level, moves};

    #[test]
    fn a_room_that_could_be_crossed_either_way_is_touched_and_a_cupboard_is_not() {
        let level = level("*.****.. *....*.. *..$**** *.*.**** ********", "");
        let found = run_to_end(async |meter| untouched(&level, &[moves("RRDDDRRLLUUU")], meter).await);
        assert_eq!(found.unwrap(), [Pos::new(4, 1), Pos::new(1, 3), Pos::new(3, 3)]);
    }
}

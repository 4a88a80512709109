//! The part of a level that needs no gadget worked. It is a classic level, so its routes come quickly at any size.

use super::stand_in::{StandIn, has_way_out};
use crate::effort::Meter;
use crate::rules::{Kind, Level, State, Tile};
use crate::solver::best::BestSoFar;

/// What is left from a position, with walls for the gadgets that would be worked or are in the way.
/// It is `None` on a level where the rules may forbid more than that.
pub fn safe_part(level: &Level, from: &State) -> Option<Level> {
    let mut plan = (level.plan.kind() <= Kind::StaticGadgets).then(|| level.plan.clone())?;
    for (pos, _) in level.plan.tiles().filter(|&(pos, tile)| tile.is_gadget() || from.has_used(pos)) {
        plan.set(pos, if from.can_cross_freely(&level.plan, pos) { Tile::Floor } else { Tile::Wall });
    }
    Some(Level::unnamed(plan, from.keys()))
}

pub(super) async fn offer_routes(best: &BestSoFar, meter: &Meter) {
    let Some(level) = safe_part(&best.level, &best.from) else { return };
    meter.spend(40 * level.plan.width() * level.plan.height()).await;
    if !has_way_out(&level, best.from.at()) {
        return;
    }
    let mut stand_in = StandIn::new(&level, best.from.at(), u64::MAX);
    while let Some((solution, is_new)) = stand_in.advance(meter).await {
        if is_new {
            best.offer_with_pauses(solution.moves.clone(), meter).await;
        }
    }
}

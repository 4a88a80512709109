//! The part of a level that needs no gadget worked. It is a classic level, so its routes come quickly at any size.

use super::Findings;
use crate::rules::{Level, State, Tile};
use crate::solver::effort::Meter;
use crate::solver::{Reach, Search, WORK_PER_MS};

/// Enough for a good route, and too little for the classic search to fill much memory.
const PATIENCE_MS: u64 = 400;

/// What is left from a position, with walls for the gadgets that would be worked or are in the way.
pub fn without_risk(level: &Level, from: &State) -> Level {
    let mut plan = level.plan.clone();
    for (pos, _) in level.plan.tiles().filter(|&(pos, tile)| tile.is_gadget() || from.has_used(pos)) {
        plan.set(pos, if from.can_cross_freely(&level.plan, pos) { Tile::Floor } else { Tile::Wall });
    }
    Level::unnamed(plan, from.keys())
}

pub(super) async fn offer_routes(findings: &Findings, meter: &Meter) {
    let (level, at) = (without_risk(&findings.level, &findings.from), findings.from.at());
    // The keys in hand must be enough to get out: the classic search takes that for granted.
    let mut keyless = level.plan.clone();
    level
        .plan
        .tiles()
        .filter(|(_, tile)| matches!(tile, Tile::Key(_)))
        .for_each(|(pos, _)| keyless.set(pos, Tile::Floor));
    meter.spend(40 * level.plan.width() * level.plan.height()).await;
    if !Reach::new(&keyless, level.keys).includes(at) {
        return;
    }
    let from = State::standing_at(&level, at);
    let (mut search, mut offered) = (Search::new(level.into(), from), None);
    for _ in 0..PATIENCE_MS {
        meter.spend(search.advance(WORK_PER_MS) as usize).await;
        if let Some(best) = search.best().filter(|best| offered.replace(best.score) != Some(best.score)) {
            findings.offer(best.moves.clone());
            meter.spend(20 * best.moves.len()).await;
        }
        if search.is_finished() {
            break;
        }
    }
}

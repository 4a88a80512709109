//! The part of a level that needs no gadget worked. It is a classic level, so its routes come quickly at any size.

use super::best::BestSoFar;
use super::classic::{self, Cores};
use super::reach::Reach;
use crate::effort::{Meter, Task, WORK_PER_MS};
use crate::rules::{Keys, Kind, Level, State, Tile};

/// This is enough work for a good route, and too little for the classic search to fill much memory.
const PATIENCE_MS: u64 = 400;

/// What is left from a position, with walls for the gadgets that would be worked or are in the way.
/// It is `None` on a level where the rules may forbid more than that.
pub fn safe_part(level: &Level, from: &State) -> Option<Level> {
    let mut plan = (level.plan.kind() != Kind::Other).then(|| level.plan.clone())?;
    for (pos, _) in level.plan.tiles().filter(|&(pos, tile)| tile.is_gadget() || from.has_used(pos)) {
        plan.set(pos, if from.can_cross_freely(&level.plan, pos) { Tile::Floor } else { Tile::Wall });
    }
    Some(Level::unnamed(plan, from.keys()))
}

pub(super) async fn offer_routes(best: &BestSoFar, meter: &Meter) {
    let Some(level) = safe_part(&best.level, &best.from) else { return };
    meter.spend(40 * level.plan.width() * level.plan.height()).await;
    // The keys in hand must be enough to get out, because the classic search takes that for granted.
    if !Reach::using(&level.plan, level.keys, Keys::NONE).includes(best.from.at()) {
        return;
    }
    let from = State::standing_at(&level, best.from.at());
    let (found, mut solution) = (&BestSoFar::new(level.into(), from), None);
    let mut search = Task::new(|meter| async move { classic::solve(found, Cores::One, &meter).await });
    for _ in 0..PATIENCE_MS {
        let offered = found.score();
        search.run_within(1, WORK_PER_MS, meter, || false).await;
        found.update(&mut solution);
        if let Some(better) = solution.as_ref().filter(|solution| Some(solution.score) != offered) {
            best.offer(better.moves.clone());
            meter.spend(20 * better.moves.len()).await;
        }
    }
}

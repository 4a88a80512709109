//! Generates small levels with gadgets, by changing a building's doorways and items until the level meets its
//! requirements.
//!
//! Every verdict follows from exact scores, so a faster solver, or one that finds another route, changes no level.

mod judge;
mod requirements;

#[cfg(test)]
mod tests;

use self::requirements::Requirements;
pub use self::requirements::sizes;
use super::Difficulty;
use super::building::Building;
use super::dice::Dice;
use super::layout::Layout;
use super::small_candidate::SmallCandidate;
use super::styles::SMALL_STYLES;
use crate::effort::Meter;
use crate::rules::Level;

/// How many changes in a row may bring no gain before the building is given up.
const IDLE_CHANGES: u32 = 700;
/// The first random stream for levels with gadgets. Classic levels use lower numbers, so the two never share one.
const FIRST_STREAM: u64 = 16;

pub async fn generate(seed: u64, difficulty: Difficulty, meter: &Meter) -> Level {
    let dice = &mut Dice::new(seed, FIRST_STREAM + difficulty as u64);
    let (mut requirements, mut changes) = (Requirements::new(difficulty, dice), 0);
    loop {
        let style = &SMALL_STYLES[dice.below(SMALL_STYLES.len())];
        let size = [dice.within(requirements.width.clone()), dice.within(requirements.height.clone())];
        meter.spend(10_000).await;
        let Some(layout) = Layout::new(style, size, dice) else { continue };
        let building = Building::new(&layout, dice);
        let mut candidate = SmallCandidate::new(&building, &requirements.parts, dice);
        let (mut shortfall, mut idle_changes) = (u32::MAX, 0);
        while idle_changes < IDLE_CHANGES {
            changes += 1;
            if changes == requirements.patience {
                (requirements, shortfall) = (requirements.eased(), u32::MAX);
            } else if changes == 2 * requirements.patience {
                requirements = Requirements::quickest(difficulty).eased();
                break;
            }
            let varied = candidate.varied(&requirements.parts, dice);
            let found = judge::shortfall(&varied, &requirements, shortfall, meter).await;
            idle_changes = if found < shortfall { 0 } else { idle_changes + 1 };
            // A change that is only as good is kept too, so that the search can cross a plateau.
            if found <= shortfall {
                (candidate, shortfall) = (varied, found);
            }
            if shortfall == 0 {
                return Level { name: style.name(dice), tip: requirements.tip.into(), ..candidate.level };
            }
        }
    }
}

//! Generates small levels with guards, by changing a building's doorways, items and guards until the level meets its
//! requirements.
//!
//! Every verdict follows from the rules alone, so a faster solver, or one that finds another route, changes no level.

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
use super::styles::GUARDED_STYLES;
use crate::effort::Meter;
use crate::rules::{Level, Theme};
use crate::solver::Bits;

/// How many changes in a row may bring no gain before the building is given up.
const IDLE_CHANGES: u32 = 250;
/// The first random stream for levels with guards. The other varieties use lower numbers.
const FIRST_STREAM: u64 = 32;

pub async fn generate(seed: u64, difficulty: Difficulty, meter: &Meter) -> Level {
    let dice = &mut Dice::new(seed, FIRST_STREAM + difficulty as u64);
    let (mut requirements, mut changes) = (Requirements::new(difficulty, dice), 0);
    loop {
        let style = &GUARDED_STYLES[dice.below(GUARDED_STYLES.len())];
        let size = [dice.within(requirements.width.clone()), dice.within(requirements.height.clone())];
        meter.spend(10_000).await;
        let Some(layout) = Layout::new(style, size, dice) else { continue };
        let building = Building::new(&layout, dice);
        let mut candidate = SmallCandidate::new(&building, &requirements.parts, dice);
        let (mut shortfall, mut idle_changes) = (u32::MAX, 0);
        while idle_changes < IDLE_CHANGES {
            changes += 1;
            if changes == requirements.patience {
                requirements = Requirements::quickest(difficulty);
                break;
            }
            // Few changes raise the bits, so a seed that has had no luck even now stops waiting for them.
            if changes == requirements.patience * 3 / 2 {
                requirements.least_bits = Bits::default();
            }
            let varied = candidate.varied(&requirements.parts, dice);
            let found = judge::shortfall(&varied, &requirements, shortfall, meter).await;
            idle_changes = if found < shortfall { 0 } else { idle_changes + 1 };
            // A change that is only as good is kept too, so that the search can cross a plateau.
            if found <= shortfall {
                (candidate, shortfall) = (varied, found);
            }
            if shortfall == 0 {
                let theme = dice.pick(&THEMES).and_then(Theme::named).unwrap_or_default();
                return Level { name: style.name(dice), tip: requirements.tip.into(), theme, ..candidate.level };
            }
        }
    }
}

/// The themes are listed here, so that a new theme in the game changes no seed's level.
const THEMES: [&str; 7] = ["brick", "velvet", "works", "gallery", "stone", "office", "vault"];

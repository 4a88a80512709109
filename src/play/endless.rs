//! Generated levels for the game: made ahead, from a seed or from the date.

use std::sync::Arc;

use time::OffsetDateTime;
use web_time::{SystemTime, UNIX_EPOCH};

use super::Job;
use crate::design::{Difficulty, Recipe};
use crate::rules::Level;

/// Makes one level at a time in the background, and holds it until it is wanted.
#[derive(Default)]
pub struct LevelMaker(Option<(Recipe, Job<Level>)>);

impl LevelMaker {
    /// The level if it is ready. Otherwise work on it starts or goes on, in place of any other.
    pub fn level(&mut self, recipe: Recipe) -> Option<Arc<Level>> {
        self.0.take_if(|(order, _)| *order != recipe);
        self.0.get_or_insert_with(|| (recipe, Job::generate(recipe))).1.answer().cloned().map(Arc::new)
    }

    pub fn is_busy(&self) -> bool {
        self.0.as_ref().is_some_and(|(_, job)| !job.is_finished())
    }

    pub fn poll(&mut self) {
        if let Some((_, job)) = &mut self.0 {
            job.poll();
        }
    }
}

/// The UTC date, and the recipe of its heist. The seed is the date's digits.
pub fn daily(now: SystemTime) -> (String, Recipe) {
    let date = (OffsetDateTime::UNIX_EPOCH + now.duration_since(UNIX_EPOCH).unwrap_or_default()).date();
    let seed = date.year() as u64 * 10_000 + date.month() as u64 * 100 + u64::from(date.day());
    (date.to_string(), Recipe { seed, difficulty: Difficulty::Medium, gadgets: false })
}

/// Short enough to read out to a friend.
pub fn random_seed() -> u64 {
    SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default().as_millis() as u64 * 7_919 % 1_000_000
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;

    #[test]
    fn the_daily_heist_changes_at_midnight_utc() {
        let midnight = UNIX_EPOCH + Duration::from_secs(1_709_251_200);
        assert_eq!(
            daily(midnight - Duration::from_secs(1)),
            ("2024-02-29".into(), Recipe { seed: 20_240_229, difficulty: Difficulty::Medium, gadgets: false })
        );
        assert_eq!(daily(midnight).1.seed, 20_240_301);
    }
}

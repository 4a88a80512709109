//! Generates endless and daily levels in the background, so that they are ready when the player wants them.

use std::sync::Arc;

use web_time::{SystemTime, UNIX_EPOCH};

use super::Job;
use crate::design::Recipe;
use crate::rules::Level;

/// Makes one level at a time in the background, and holds it until it is wanted.
#[derive(Default)]
pub struct LevelMaker(Option<(Recipe, Job<Level>)>);

impl LevelMaker {
    /// Returns the level if it is ready. Otherwise starts or continues making it, and cancels work on any other.
    pub fn level(&mut self, recipe: Recipe) -> Option<Arc<Level>> {
        self.0.take_if(|(order, _)| *order != recipe);
        self.0.get_or_insert_with(|| (recipe, Job::generate(recipe))).1.answer().cloned().map(Arc::new)
    }

    pub fn has_failed(&self) -> bool {
        self.0.as_ref().is_some_and(|(_, job)| job.has_failed())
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

/// Returns a seed of at most six digits, which is short enough to read out to a friend.
pub fn random_seed() -> u64 {
    SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default().as_millis() as u64 * 7_919 % 1_000_000
}

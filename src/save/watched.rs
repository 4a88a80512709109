//! Saves the plans for which the player has seen the solver's route. Every later run on such a plan counts as hinted.

use std::sync::{MutexGuard, PoisonError};

use serde::{Deserialize, Serialize};

use super::sightings::Sightings;
use super::version::Saved;
use super::{LevelId, Saves};
use crate::rules::Level;

#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Watched {
    name: String,
}

impl Saved for Watched {
    const VERSION: u32 = 1;
}

pub(super) fn watched_file(id: LevelId) -> String {
    format!("watched/{id}.ron")
}

impl Saves {
    fn sightings(&self) -> MutexGuard<'_, Sightings> {
        self.sightings.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn has_watched(&self, id: LevelId) -> bool {
        self.load(&watched_file(id), Some::<Watched>).is_some()
    }

    pub fn keep_watched(&self, level: &Level) {
        self.store(watched_file(LevelId::of(level)), Watched { name: level.name.clone() }, Some, |_, _| false);
    }

    /// Notes that the editor has shown a route for this plan. It is saved as watched if it can be played elsewhere.
    pub fn note_route_shown(&self, level: &Level) {
        let id = LevelId::of(level);
        self.sightings().shown.insert(id);
        let is_playable = self.sightings().playable.contains(&id);
        if is_playable || self.record(id).is_some() || self.has_run(id) {
            self.keep_watched(level);
        }
    }

    /// Notes that this plan can be played outside the editor, because it is in a file, in a link or on the clipboard.
    pub fn note_playable(&self, level: &Level) {
        let id = LevelId::of(level);
        self.sightings().playable.insert(id);
        let was_shown = self.sightings().shown.contains(&id);
        if was_shown {
            self.keep_watched(level);
        }
    }
}

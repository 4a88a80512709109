//! Tracks in memory which plans may have to be saved as watched, which means that the player has seen their route.

use std::collections::HashSet;

use super::LevelId;

/// The editor shows a route after every stroke, and a file for each of those plans would fill a browser's storage.
/// So a plan gets its file only once its route has been shown and it is playable outside the editor, in either order.
#[derive(Default)]
pub(super) struct Sightings {
    pub shown: HashSet<LevelId>,
    pub playable: HashSet<LevelId>,
}

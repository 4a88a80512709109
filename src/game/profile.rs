//! What belongs to the player: saved data, settings, their own levels, and the pars of what they have played.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use bevy::prelude::*;

use super::frame::{Clock, Frame, Pace};
use crate::art::Contrast;
use crate::play::ParBook;
use crate::save::{Saves, Settings, Storage};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        (save_settings.run_if(resource_changed::<Preferences>), find_pars, retry_saving).in_set(Frame::Advance),
    );
}

#[derive(Resource, Deref)]
pub struct Store(Saves);

/// A change is saved within the frame.
#[derive(Resource)]
pub struct Preferences {
    pub settings: Settings,
    saved: Settings,
}

/// Absent where the player has no home folder, and so no editor.
#[derive(Resource, Deref)]
pub struct LevelsFolder(PathBuf);

#[derive(Resource, Deref, DerefMut)]
pub struct Pars(ParBook);

/// The player's keys have been changed by something other than this game's screen for them.
#[derive(Event)]
pub struct KeysChanged;

/// Comes before the features, which ask whether there is a folder.
pub fn open(world: &mut World, storage: Arc<dyn Storage>, levels_folder: Option<PathBuf>) {
    let saves = Saves::new(storage);
    let settings = saves.settings();
    world.insert_resource(Preferences { saved: settings.clone(), settings });
    world.insert_resource(Pars(ParBook::new(saves.clone())));
    world.insert_resource(Store(saves));
    if let Some(folder) = levels_folder {
        world.insert_resource(LevelsFolder(folder));
    }
}

impl Preferences {
    pub fn contrast(&self) -> Contrast {
        if self.settings.high_contrast { Contrast::High } else { Contrast::Normal }
    }

    /// Takes the settings as they are stored, after an import has changed them.
    pub fn read_again(&mut self, store: &Store, commands: &mut Commands) {
        self.saved = store.settings();
        self.settings = self.saved.clone();
        commands.trigger(KeysChanged);
    }

    /// Keys follow what other games have stored, so that no key does one thing here and another after a restart.
    fn follow_stored_keys(&mut self, store: &Store, commands: &mut Commands) {
        let keys = store.settings().keys;
        if self.settings == self.saved && keys != self.saved.keys {
            (self.settings.keys, self.saved.keys) = (keys.clone(), keys);
            commands.trigger(KeysChanged);
        }
    }
}

fn save_settings(mut preferences: ResMut<Preferences>, store: Res<Store>, mut commands: Commands) {
    let preferences = preferences.bypass_change_detection();
    if preferences.settings != preferences.saved {
        store.keep_settings(&preferences.saved, &preferences.settings);
        preferences.saved = preferences.settings.clone();
        preferences.follow_stored_keys(&store, &mut commands);
    }
}

/// What could not be written is tried again every few seconds.
fn retry_saving(
    store: Res<Store>,
    mut preferences: ResMut<Preferences>,
    clock: Res<Clock>,
    mut due: Local<Duration>,
    mut commands: Commands,
) {
    if clock.now >= *due {
        *due = clock.now + Duration::from_secs(3);
        store.retry();
        preferences.bypass_change_detection().follow_stored_keys(&store, &mut commands);
    }
}

fn find_pars(mut pars: ResMut<Pars>, mut pace: ResMut<Pace>) {
    pars.poll();
    pace.wait_while(pars.is_busy());
}

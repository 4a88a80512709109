//! The player's data as resources: saves, settings, the folder of their own levels, and the pars of levels played.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use bevy::prelude::*;

use super::frame::{Clock, Frame, FrameDemand};
use crate::art::Contrast;
use crate::play::ParBook;
use crate::save::{Habits, Saves, Settings, Storage};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        (save_settings.run_if(resource_changed::<Preferences>), find_pars, retry_saving).in_set(Frame::Advance),
    );
}

#[derive(Resource, Deref)]
pub struct Store(Saves);

/// The player's settings. A change to them is saved automatically.
#[derive(Resource)]
pub struct Preferences {
    pub settings: Settings,
    saved: Settings,
}

/// What the game has learnt of the player.
#[derive(Resource, Deref)]
pub struct KnownHabits(pub(super) Habits);

impl KnownHabits {
    /// Changes the habits, and saves them if they now differ.
    pub fn change(&mut self, store: &Store, change: impl FnOnce(&mut Habits)) {
        let before = self.0.clone();
        change(&mut self.0);
        if self.0 != before {
            store.keep_habits(&self.0);
        }
    }
}

/// The folder of the player's own levels. It is absent if the player has no home folder, and then there is no editor.
#[derive(Resource, Deref)]
pub struct LevelsFolder(PathBuf);

#[derive(Resource, Deref, DerefMut)]
pub struct Pars(ParBook);

/// Announces that the key bindings were changed from outside: by an import, or by another running game.
#[derive(Event)]
pub struct KeysChanged;

/// Inserts the player's resources. Call it before adding the game's plugins, which check for a [`LevelsFolder`].
pub fn open(world: &mut World, storage: Arc<dyn Storage>, levels_folder: Option<PathBuf>) {
    let saves = Saves::new(storage);
    let settings = saves.settings();
    world.insert_resource(Preferences { saved: settings.clone(), settings });
    world.insert_resource(Pars(ParBook::new(saves.clone())));
    world.insert_resource(KnownHabits(saves.habits()));
    world.insert_resource(Store(saves));
    if let Some(folder) = levels_folder {
        world.insert_resource(LevelsFolder(folder));
    }
}

impl Preferences {
    pub fn contrast(&self) -> Contrast {
        if self.settings.high_contrast { Contrast::High } else { Contrast::Normal }
    }

    /// Reloads the stored settings, after an import has changed them.
    pub fn read_again(&mut self, store: &Store, commands: &mut Commands) {
        self.saved = store.settings();
        self.settings = self.saved.clone();
        commands.trigger(KeysChanged);
    }

    /// Adopts the key bindings that another running game has stored, so that keys will do the same after a restart.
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

/// Every few seconds, retries the saves that failed and looks for key bindings that another game has stored.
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

fn find_pars(mut pars: ResMut<Pars>, mut demand: ResMut<FrameDemand>) {
    pars.poll();
    demand.wait_while(pars.is_busy());
}

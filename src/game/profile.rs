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
    app.init_resource::<Pars>();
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

#[derive(Resource, Default, Deref, DerefMut)]
pub struct Pars(ParBook);

/// Comes before the features, which ask whether there is a folder.
pub fn open(world: &mut World, storage: Arc<dyn Storage>, levels_folder: Option<PathBuf>) {
    let saves = Saves::new(storage);
    let settings = saves.settings();
    world.insert_resource(Preferences { saved: settings.clone(), settings });
    world.insert_resource(Store(saves));
    if let Some(folder) = levels_folder {
        world.insert_resource(LevelsFolder(folder));
    }
}

impl Preferences {
    pub fn contrast(&self) -> Contrast {
        if self.settings.high_contrast { Contrast::High } else { Contrast::Normal }
    }
}

fn save_settings(mut preferences: ResMut<Preferences>, store: Res<Store>) {
    let Preferences { settings, saved } = preferences.bypass_change_detection();
    if settings != saved {
        store.keep_settings(saved, settings);
        saved.clone_from(settings);
    }
}

/// What could not be written is tried again every few seconds.
fn retry_saving(store: Res<Store>, clock: Res<Clock>, mut due: Local<Duration>) {
    if clock.now >= *due {
        *due = clock.now + Duration::from_secs(3);
        store.retry();
    }
}

fn find_pars(mut pars: ResMut<Pars>, mut pace: ResMut<Pace>) {
    pars.poll();
    pace.wait_while(pars.is_busy());
}

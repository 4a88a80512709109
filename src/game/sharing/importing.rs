//! The screen that shows while a backup is being imported, and the report that follows it.

use std::path::PathBuf;

use accesskit::Role;
use bevy::prelude::*;

use crate::format::Diagnostic;
use crate::game::frame::{Frame, FrameDemand};
use crate::game::level::Campaign;
use crate::game::profile::{LevelsFolder, Preferences, Store};
use crate::game::screen::{Overlay, Screen};
use crate::game::signal::{Signal, calling_with};
use crate::game::ui::dialog::message;
use crate::game::ui::widgets::{panel, veiled};
use crate::game::ui::{Tone, View, text};
use crate::play::Job;
use crate::save::{BackupFile, Imported};

/// A browser does the whole import within one frame, so the screen is given time to appear first.
const FRAMES_TO_APPEAR: u32 = 3;

pub(super) fn plugin(app: &mut App) {
    app.add_observer(report).add_systems(Update, close_when_done.in_set(Frame::Advance));
}

#[derive(Clone, PartialEq)]
pub(super) enum Import {
    File(PathBuf),
    Bytes { name: String, bytes: Vec<u8> },
}

impl From<Import> for Signal {
    fn from(choice: Import) -> Self {
        calling_with(import, choice)
    }
}

/// Announces that a backup has been imported, so that screens which show saved data can read it again.
#[derive(Event, Deref)]
pub struct ProgressImported(Imported);

#[derive(Component)]
#[require(Screen, Overlay)]
struct Importing {
    job: Job<Result<Imported, Diagnostic>>,
    frames_shown: u32,
}

pub(super) fn import(
    In(choice): In<Import>,
    store: Res<Store>,
    folder: Option<Res<LevelsFolder>>,
    campaign: Res<Campaign>,
    mut commands: Commands,
) {
    let (saves, folder) = (store.clone(), folder.map(|folder| folder.to_path_buf()));
    let built_in = Vec::from_iter(campaign.entries.iter().filter_map(|entry| entry.level.clone().ok()));
    let job = Job::once(move || {
        let file = match choice {
            Import::File(path) => BackupFile::open(&path),
            Import::Bytes { name, bytes } => BackupFile::decode(&name, &bytes),
        };
        Ok(saves.import(&file?, folder.as_deref(), &built_in))
    });
    let notice = panel([text("Importing…", 24.0, Tone::Text).bold()]).named(Role::Alert, "Importing");
    commands.spawn((Importing { job, frames_shown: 0 }, View::of(veiled(notice))));
}

fn close_when_done(screens: Query<(Entity, &mut Importing)>, mut demand: ResMut<FrameDemand>, mut commands: Commands) {
    for (screen, mut importing) in screens {
        importing.frames_shown += 1;
        if importing.frames_shown > FRAMES_TO_APPEAR && importing.job.poll() {
            commands.entity(screen).despawn();
        }
        *demand = FrameDemand::Moving;
    }
}

/// Reports on the import when its screen closes. If the screen was closed early, it waits for the import to finish.
fn report(
    closed: On<Remove, Importing>,
    mut screens: Query<&mut Importing>,
    store: Res<Store>,
    mut preferences: ResMut<Preferences>,
    mut commands: Commands,
) -> Result {
    let job = &mut screens.get_mut(closed.entity)?.job;
    job.wait();
    let (title, text) = match job.answer() {
        Some(Ok(imported)) => {
            preferences.read_again(&store, &mut commands);
            commands.trigger(ProgressImported(imported.clone()));
            (if imported.is_saved() { "Imported" } else { "Imported, but not saved" }, imported.summary())
        }
        Some(Err(error)) => ("Not imported", error.summary()),
        None => ("Not imported", "A fault in the game has stopped the import. Keep the backup.".into()),
    };
    commands.spawn(message(title, &text));
    Ok(())
}

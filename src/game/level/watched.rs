//! Live reload: watches a level's file, and updates the level's asset when the file changes.

use std::sync::Arc;

use bevy::prelude::*;

use super::{LevelAsset, LevelError, LevelHandle};
use crate::game::frame::{Frame, FrameDemand};
use crate::game::screen::{OwnBoard, Top};
use crate::play::{LevelSource, Waker, Watch};

pub(super) fn plugin(app: &mut App) {
    app.insert_resource(WakeWindow(Arc::new(|| {})));
    app.add_observer(watch).add_systems(Update, reload.in_set(Frame::Advance));
}

#[derive(Resource)]
pub struct WakeWindow(pub Waker);

#[derive(Component)]
struct Watched(Watch);

fn watch(added: On<Add, LevelSource>, sources: Query<&LevelSource>, wake: Res<WakeWindow>, mut commands: Commands) {
    if let Ok(source) = sources.get(added.entity)
        && let Some(((file, _), (list, index))) = source.file().zip(source.entry())
    {
        let story_folder = list.story_folder(index).map(Into::into);
        commands.entity(added.entity).insert(Watched(Watch::new(file.clone(), story_folder, wake.0.clone())));
    }
}

/// Reloads the top screen's level; other screens' changes wait. A level that has moved within its pack is followed.
fn reload(
    board: Top<&OwnBoard>,
    mut boards: Query<(&Watched, &mut LevelSource, &LevelHandle)>,
    mut assets: ResMut<Assets<LevelAsset>>,
    mut demand: ResMut<FrameDemand>,
    mut commands: Commands,
) {
    let Ok((Watched(watch), mut source, handle)) = boards.get_mut(board.entity()) else { return };
    let Some(reading) = watch.latest() else { return };
    let LevelSource::Listed(list, index) = &mut *source else { return };
    *demand = FrameDemand::Moving;
    match Arc::make_mut(list).reload(*index, reading) {
        Ok((place, level)) => {
            *index = place;
            handle.fill(&level, &mut assets);
            commands.entity(board.entity()).remove::<LevelError>();
        }
        Err(error) => _ = commands.entity(board.entity()).insert(LevelError(error)),
    }
}

//! Runs the level generator for boards that need it, and fills the level's asset when it is ready.

use bevy::prelude::*;

use super::{LevelAsset, LevelHandle};
use crate::game::frame::{Frame, FrameDemand};
use crate::game::screen::{OwnBoard, Top};
use crate::play::{LevelMaker, LevelSource};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<LevelMaking>().add_systems(Update, (order, make).chain().in_set(Frame::Advance));
}

/// Generates endless and daily levels a slice at a time.
#[derive(Resource, Default, Deref, DerefMut)]
pub struct LevelMaking(LevelMaker);

/// Asks the generator for the top screen's level, or, once that is there, for the level that will follow it.
fn order(
    board: Top<&OwnBoard>,
    sources: Query<(&LevelSource, &LevelHandle)>,
    mut maker: ResMut<LevelMaking>,
    mut assets: ResMut<Assets<LevelAsset>>,
    mut demand: ResMut<FrameDemand>,
) {
    match sources.get(board.entity()) {
        Ok((LevelSource::Generated { recipe, .. }, handle)) if !assets.contains(&handle.handle) => {
            if let Some(level) = maker.level(*recipe) {
                handle.fill(&level, &mut assets);
            }
            demand.wait_while(!maker.has_failed());
        }
        Ok((source, _)) => _ = source.origin().recipe().map(|recipe| maker.level(recipe.next())),
        Err(_) => {}
    }
}

fn make(mut maker: ResMut<LevelMaking>, mut demand: ResMut<FrameDemand>) {
    maker.poll();
    demand.wait_while(maker.is_busy());
}

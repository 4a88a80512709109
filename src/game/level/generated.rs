//! Fills the asset of a generated level when it has been made.

use bevy::prelude::*;

use super::{LevelAsset, LevelHandle, LevelSource};
use crate::game::frame::{Frame, Pace};
use crate::game::screen::{OwnBoard, Top};
use crate::play::LevelMaker;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Maker>().add_systems(Update, (order, make).chain().in_set(Frame::Advance));
}

#[derive(Resource, Default, Deref, DerefMut)]
pub struct Maker(LevelMaker);

/// The top screen's level comes first, and then the one after it.
fn order(
    board: Top<&OwnBoard>,
    sources: Query<(&LevelSource, &LevelHandle)>,
    mut maker: ResMut<Maker>,
    mut assets: ResMut<Assets<LevelAsset>>,
    mut pace: ResMut<Pace>,
) {
    match sources.get(***board) {
        Ok((LevelSource::Generated { recipe, .. }, handle)) if !assets.contains(&handle.handle) => {
            maker.level(*recipe).inspect(|level| handle.fill(level, &mut assets));
            pace.wait_while(!maker.has_failed());
        }
        Ok((source, _)) => _ = source.origin().recipe().map(|recipe| maker.level(recipe.next())),
        Err(_) => {}
    }
}

fn make(mut maker: ResMut<Maker>, mut pace: ResMut<Pace>) {
    maker.poll();
    pace.wait_while(maker.is_busy());
}

//! Loads levels as assets. An entity with a [`LevelSource`] gets [`LevelArrived`] for its level and for each change.
//!
//! Bevy's asset server is not used, because it cannot watch a file that is chosen while the game runs, and it would
//! deliver the next level a frame after the presses that are meant for it.

mod generated;
mod watched;

use std::sync::Arc;

use bevy::prelude::*;

pub use self::generated::LevelMaking;
pub use self::watched::WakeWindow;
use super::frame::Frame;
use crate::format::Diagnostic;
use crate::play::{LevelSource, Playlist};
use crate::rules::Level;

pub(super) fn plugin(app: &mut App) {
    let published = app.world().get_resource::<Published>().map(|pack| pack.0.clone());
    app.init_asset::<LevelAsset>().insert_resource(Campaign(published.unwrap_or_else(|| Playlist::campaign().into())));
    app.add_plugins((generated::plugin, watched::plugin)).add_observer(load);
    app.add_systems(Update, announce.run_if(resource_changed::<Assets<LevelAsset>>).in_set(Frame::Load));
}

#[derive(Asset, TypePath)]
pub struct LevelAsset(pub Arc<Level>);

#[derive(Resource, Deref)]
pub struct Campaign(Arc<Playlist>);

/// The pack that this copy of the game was published with. Insert it before the game's plugins are added.
#[derive(Resource, Deref)]
pub struct Published(pub Arc<Playlist>);

/// The handle to an entity's level. The asset is missing until the level is generated, or its file first loads.
#[derive(Component)]
pub struct LevelHandle {
    pub handle: Handle<LevelAsset>,
    announced: Option<Arc<Level>>,
}

/// What is wrong with the level's file. The asset keeps the last good level.
#[derive(Component)]
pub struct LevelError(pub Diagnostic);

#[derive(EntityEvent)]
pub struct LevelArrived {
    pub entity: Entity,
    pub level: Arc<Level>,
}

impl LevelHandle {
    /// Stores the level in the asset. If an equal level is there already, the assets are not marked as changed.
    pub fn fill(&self, level: &Arc<Level>, assets: &mut ResMut<Assets<LevelAsset>>) {
        if assets.get(&self.handle).is_none_or(|old| !Arc::ptr_eq(&old.0, level) && old.0 != *level) {
            assets.insert(&self.handle, LevelAsset(level.clone())).expect("a strong handle stays valid");
        }
    }
}

fn load(
    added: On<Add, LevelSource>,
    sources: Query<&LevelSource>,
    mut assets: ResMut<Assets<LevelAsset>>,
    mut maker: ResMut<LevelMaking>,
    mut commands: Commands,
) -> Result {
    let (mut entity, handle) = (commands.entity(added.entity), assets.reserve_handle());
    let handle = LevelHandle { handle, announced: None };
    match sources.get(added.entity)?.level(&mut maker) {
        Ok(Some(level)) => handle.fill(&level, &mut assets),
        Ok(None) => {}
        Err(error) => _ = entity.insert(LevelError(error)),
    }
    entity.insert(handle);
    // The level is announced at once, so that the next press finds a board.
    commands.run_system_cached(announce);
    Ok(())
}

fn announce(assets: Res<Assets<LevelAsset>>, handles: Query<(Entity, &mut LevelHandle)>, mut commands: Commands) {
    for (entity, mut handle) in handles {
        if let Some(LevelAsset(level)) = assets.get(&handle.handle)
            && handle.announced.as_ref().is_none_or(|old| !Arc::ptr_eq(old, level))
        {
            handle.announced = Some(level.clone());
            commands.trigger(LevelArrived { entity, level: level.clone() });
        }
    }
}

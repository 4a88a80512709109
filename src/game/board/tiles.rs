//! Loads a scene into one tilemap for each layer, and afterwards rewrites only what has changed.

use std::sync::LazyLock;

use bevy::prelude::*;
use bevy_ecs_tilemap::prelude::*;
use rustc_hash::FxHashMap;

use super::{Fit, world};
use crate::art::{Dirty, Layer, Sprite};
use crate::game::screens::Game;
use crate::game::ui::Textures;
use crate::rules::Pos;

/// A changed tile has its whole chunk meshed again.
const CHUNK: UVec2 = UVec2::splat(32);

static SHEET_INDEX: LazyLock<FxHashMap<Sprite, u32>> = LazyLock::new(|| Sprite::tiles().into_iter().zip(0..).collect());

#[derive(Resource, Default)]
pub struct Layers {
    /// For each of [`Layer::ALL`]. Empty while there is no board.
    maps: Vec<Entity>,
    /// With the street.
    size: TilemapSize,
    scene_seen: u64,
}

type Map =
    (&'static mut TilemapTexture, &'static mut TilemapTileSize, &'static mut TilemapGridSize, &'static mut Transform);

pub fn show(
    mut commands: Commands,
    mut game: NonSendMut<Game>,
    fit: Res<Fit>,
    mut layers: ResMut<Layers>,
    mut textures: ResMut<Textures>,
    mut images: ResMut<Assets<Image>>,
    mut maps: Query<Map>,
    mut storages: Query<&mut TileStorage>,
    mut tiles: Query<(&mut TileTextureIndex, &mut TileVisible)>,
) {
    let scene = game.stage().filter(|_| fit.tile > 0.0).map(|stage| &mut stage.scene);
    let plan = scene.as_ref().map(|scene| &scene.level().plan);
    let size = plan.map_or_else(default, |plan| TilemapSize::new(plan.width() as u32 + 2, plan.height() as u32 + 2));
    if size != layers.size {
        // Tiles are their map's children, and so go with it.
        layers.maps.iter().for_each(|&map| commands.entity(map).despawn());
        *layers = Layers { size, ..default() };
    }
    let Some(scene) = scene else { return };

    let side = fit.texture_side() as f32;
    let texture = TilemapTexture::Single(textures.sheet(fit.texture_side(), &mut images));
    let (tile_size, grid_size) = (TilemapTileSize::new(side, side), TilemapGridSize::new(side, side));
    let place = |layer: usize| {
        let bottom_left = world(Vec2::new(-1.0, size.y as f32 - 1.0), layer as f32);
        Transform::from_translation(bottom_left).with_scale(Vec3::new(1.0 / side, 1.0 / side, 1.0))
    };
    let is_new = layers.maps.is_empty();
    if is_new {
        layers.maps = Layer::ALL.iter().map(|_| commands.spawn_empty().id()).collect();
    }
    let dirty = match scene.take_dirty(&mut layers.scene_seen) {
        Dirty::Everything => scene.level().plan.positions().collect(),
        Dirty::Positions(mut positions) => {
            positions.sort_unstable();
            positions.dedup();
            positions
        }
    };
    let sprites: Vec<_> = dirty.iter().map(|&pos| scene.sprites(pos)).collect();

    for (layer, &map) in layers.maps.iter().enumerate() {
        let wanted = dirty.iter().zip(&sprites).map(|(&pos, sprites)| (tile_pos(pos, size), sprites[layer]));
        if let (Ok(mut storage), Ok(mut parts)) = (storages.get_mut(map), maps.get_mut(map)) {
            paint(&mut commands, map, &mut storage, &mut tiles, wanted);
            if *parts.0 != texture {
                (*parts.0, *parts.1, *parts.2, *parts.3) = (texture.clone(), tile_size, grid_size, place(layer));
            }
            continue;
        }
        let mut storage = TileStorage::empty(size);
        paint(&mut commands, map, &mut storage, &mut tiles, wanted);
        commands.entity(map).insert(TilemapBundle {
            size,
            storage,
            tile_size,
            grid_size,
            texture: texture.clone(),
            transform: place(layer),
            anchor: TilemapAnchor::BottomLeft,
            render_settings: TilemapRenderSettings { render_chunk_size: CHUNK, ..default() },
            ..default()
        });
    }
}

/// The tilemap counts from the street's bottom-left corner, with y up.
fn tile_pos(pos: Pos, size: TilemapSize) -> TilePos {
    TilePos::new((pos.x + 1) as u32, size.y - 1 - (pos.y + 1) as u32)
}

/// A tile gets an entity when it first has something to show.
fn paint(
    commands: &mut Commands,
    map: Entity,
    storage: &mut TileStorage,
    tiles: &mut Query<(&mut TileTextureIndex, &mut TileVisible)>,
    wanted: impl Iterator<Item = (TilePos, Option<Sprite>)>,
) {
    for (position, sprite) in wanted {
        let index = sprite.and_then(|sprite| SHEET_INDEX.get(&sprite)).map(|&index| TileTextureIndex(index));
        match (storage.checked_get(&position).and_then(|tile| tiles.get_mut(tile).ok()), index) {
            (Some((mut shown, mut visible)), _) => {
                visible.set_if_neq(TileVisible(index.is_some()));
                shown.set_if_neq(index.unwrap_or(*shown));
            }
            (None, Some(texture_index)) => {
                let tile = TileBundle { position, texture_index, tilemap_id: TilemapId(map), ..default() };
                storage.checked_set(&position, commands.spawn((tile, ChildOf(map))).id());
            }
            (None, None) => {}
        }
    }
}

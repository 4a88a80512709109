//! Loads a scene into one tilemap for each layer, and afterwards rewrites only what has changed.

use std::sync::LazyLock;

use bevy::ecs::entity::EntityHashSet;
use bevy::prelude::*;
use bevy_ecs_tilemap::prelude::*;
use rustc_hash::FxHashMap;

use super::overview::Overview;
use super::{BoardArea, BoardScene, Fit, world};
use crate::art::{Dirty, Layer, Sheet, Sprite};
use crate::game::frame::FrameDemand;
use crate::game::screen::{InView, Shown};
use crate::game::textures::Textures;
use crate::rules::{Plan, Pos};

/// The size of a render chunk, in tiles. It is small because one changed tile has its whole chunk meshed again.
const CHUNK: UVec2 = UVec2::splat(32);
/// With more positions than this in view, and tiles below [`SMALLEST_ART`], an [`Overview`] replaces the tiles.
const MOST_TILES: i32 = 12_000;
/// The smallest tile whose art can be made out, in physical pixels.
const SMALLEST_ART: f32 = 12.0;
const STEP: f32 = 8.0;

static SHEET_INDEX: LazyLock<FxHashMap<Sprite, u32>> =
    LazyLock::new(|| Sheet::all().flat_map(|sheet| sheet.sprites().into_iter().zip(0..)).collect());

/// A board's tilemaps, and which part of the plan they hold.
#[derive(Component, Default)]
pub struct Layers {
    /// One tilemap for each of [`Layer::ALL`]. A board that is out of view has none, since large tilemaps are costly.
    maps: Vec<Entity>,
    /// The size of each tilemap: the plan and the street around it.
    size: TilemapSize,
    /// The area in which every tile that shows something has an entity.
    laid: IRect,
    scene_seen: u64,
}

/// One of a board's tilemaps.
#[derive(Component)]
pub struct TileLayer(pub Layer);

/// Links a tile to its tilemap. `ChildOf` is not used, as it would hand transforms and visibility down to every tile.
#[derive(Component)]
#[relationship(relationship_target = Tiles)]
struct TileOf(Entity);

#[derive(Component)]
#[relationship_target(relationship = TileOf, linked_spawn)]
struct Tiles(EntityHashSet);

/// Gives the board in view empty tilemaps of its plan's size, and removes the tilemaps of other boards.
pub fn lay(boards: Query<(Entity, &BoardScene, &Fit, Has<InView>, &mut Layers)>, mut commands: Commands) {
    for (board, scene, fit, is_in_view, mut layers) in boards {
        let (plan, is_shown) = (&scene.level().plan, is_in_view && fit.tile > 0.0);
        let size =
            if is_shown { TilemapSize::new(plan.width() as u32 + 2, plan.height() as u32 + 2) } else { default() };
        if size == layers.size {
            continue;
        }
        layers.maps.iter().for_each(|&map| commands.entity(map).despawn());
        let maps = Layer::ALL.into_iter().filter(|_| is_shown).map(|layer| {
            let map = TilemapBundle {
                size,
                storage: TileStorage::empty(size),
                anchor: TilemapAnchor::BottomLeft,
                render_settings: TilemapRenderSettings { render_chunk_size: CHUNK, ..default() },
                ..default()
            };
            commands.spawn((TileLayer(layer), map, ChildOf(board))).id()
        });
        *layers = Layers { maps: maps.collect(), size, ..default() };
    }
}

/// Returns the area whose tiles need entities. Each costs kilobytes, so a large plan has them only where it is in view.
fn wanted(plan: &Plan, fit: &Fit, area: &BoardArea) -> IRect {
    let whole = IRect::new(-1, -1, plan.width() as i32 + 1, plan.height() as i32 + 1);
    let in_view = Rect::from_corners(fit.in_tiles(area.0.min), fit.in_tiles(area.0.max));
    // The area is rounded out to whole steps, so that it changes only now and then as the view moves.
    let (first, last) = ((in_view.min / STEP).floor() * STEP, (in_view.max / STEP).ceil() * STEP);
    let in_view = whole.intersect(Rect::from_corners(first, last).as_irect());
    match [whole, in_view].map(|rect| rect.size().element_product() <= MOST_TILES) {
        [true, _] => whole,
        [_, false] if fit.tile < SMALLEST_ART => IRect::default(),
        _ => in_view,
    }
}

fn positions(rect: IRect) -> impl Iterator<Item = Pos> {
    (rect.min.y..rect.max.y).flat_map(move |y| (rect.min.x..rect.max.x).map(move |x| Pos::new(x, y)))
}

fn holds(rect: IRect, pos: Pos) -> bool {
    (rect.min.x..rect.max.x).contains(&pos.x) && (rect.min.y..rect.max.y).contains(&pos.y)
}

pub fn paint(
    board: Shown<(&mut BoardScene, &Fit, &mut Layers, &mut Overview)>,
    mut maps: Query<(
        &TileLayer,
        &mut TileStorage,
        (&mut TilemapTexture, &mut TilemapTileSize, &mut TilemapGridSize, &mut Transform),
    )>,
    mut tiles: Query<(&mut TileTextureIndex, &mut TileVisible)>,
    area: Res<BoardArea>,
    mut textures: Textures,
    mut demand: ResMut<FrameDemand>,
    mut commands: Commands,
) -> Result {
    let (mut scene, fit, mut layers, mut overview) = board.into_inner();
    if layers.maps.is_empty() {
        return Ok(());
    }
    let (before, now) = (layers.laid, wanted(&scene.level().plan, fit, &area));
    let changes = scene.take_dirty(&mut layers.scene_seen);
    let mut dirty = match &changes {
        Dirty::Everything => positions(now).collect(),
        Dirty::Positions(changed) => Vec::from_iter(changed.iter().copied().filter(|&pos| holds(now, pos))),
    };
    overview.follow(now.is_empty().then_some(changes));
    let mut gone = Vec::new();
    if std::mem::replace(&mut layers.laid, now) != now {
        dirty.extend(positions(now).filter(|&pos| !holds(before, pos)));
        gone.extend(positions(before).filter(|&pos| !holds(now, pos)));
    }
    dirty.sort_unstable();
    dirty.dedup();
    let sprites: Vec<_> = dirty.iter().map(|&pos| scene.sprites(pos)).collect();
    let side = fit.texture_side() as f32;
    for &map in &layers.maps {
        let (&TileLayer(layer), mut storage, mut look) = maps.get_mut(map)?;
        for tile in gone.iter().filter_map(|&pos| storage.remove(&tile_pos(pos, layers.size))) {
            commands.entity(tile).despawn();
        }
        let wanted =
            dirty.iter().zip(&sprites).map(|(&pos, sprites)| (tile_pos(pos, layers.size), sprites[layer as usize]));
        paint_layer(&mut commands, map, &mut storage, &mut tiles, wanted);
        let (sheet, is_ready) = textures.sheet(layer.sheet(scene.level()), fit.texture_side());
        let texture = TilemapTexture::TextureContainer(sheet);
        demand.move_while(!is_ready);
        // The old sheet stays until the new one is ready, or the board would blink.
        if *look.0 != texture && (is_ready || *look.0 == TilemapTexture::default()) {
            let bottom_left = world(Vec2::new(-1.0, layers.size.y as f32 - 1.0), layer as u8 as f32);
            *look.0 = texture;
            (*look.1, *look.2) = (TilemapTileSize::new(side, side), TilemapGridSize::new(side, side));
            *look.3 = Transform::from_translation(bottom_left).with_scale(Vec3::new(1.0 / side, 1.0 / side, 1.0));
        }
    }
    Ok(())
}

/// Converts a position on the plan to one on the tilemap, which counts from the street's bottom-left corner, with y up.
fn tile_pos(pos: Pos, size: TilemapSize) -> TilePos {
    TilePos::new((pos.x + 1) as u32, size.y - 1 - (pos.y + 1) as u32)
}

/// Sets the sprites of one layer. A tile gets an entity when it first has something to show.
fn paint_layer(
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
                storage.checked_set(&position, commands.spawn((tile, TileOf(map))).id());
            }
            (None, None) => {}
        }
    }
}

//! Paints the sprite sheets that tilemaps draw from, and frees unused ones, since each can take tens of megabytes.
//!
//! The tilemap renderer never lets go of a texture that it has drawn with. So each sheet is handed to it as a finished
//! array of tiles, of which it makes no copy, and the game destroys that texture itself.

use std::collections::HashMap;

use bevy::asset::RenderAssetUsages;
use bevy::image::ImageSampler;
use bevy::prelude::*;
use bevy::render::render_asset::RenderAssets;
use bevy::render::render_resource::{Extent3d, TextureDimension, TextureFormat, TextureUsages};
use bevy::render::texture::GpuImage;
use bevy::render::{Extract, RenderApp};

use super::Textures;
use crate::art::{Contrast, Painter, Sheet};
use crate::game::frame::Frame;

/// How many bytes of unused sheets are kept, which spares painting them again on the way back from a menu.
const SPARE_BYTES: usize = 16 << 20;
/// For how many frames a tilemap may still be drawn with a sheet after it last asked for that sheet.
const FRAMES_IN_USE: u64 = 2;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Sheets>().add_systems(Update, free_unused.in_set(Frame::Rest));
    if let Some(renderer) = app.get_sub_app_mut(RenderApp) {
        renderer.add_systems(ExtractSchedule, destroy_freed);
    }
}

#[derive(Resource, Default)]
pub(super) struct Sheets {
    /// Every painted sheet. The number in the key is the side of a tile in pixels.
    all: HashMap<(Sheet, Contrast, u32), Painted>,
    frame: u64,
    /// The images that have been freed in this frame.
    freed: Vec<AssetId<Image>>,
}

struct Painted {
    image: Handle<Image>,
    bytes: usize,
    made_in: u64,
    used_in: u64,
}

impl Textures<'_> {
    /// Returns a sheet's image and whether it is ready. One that was painted in this frame is not ready until the next.
    pub fn sheet(&mut self, sheet: Sheet, side: u32) -> (Handle<Image>, bool) {
        let (painter, frame) = (&mut self.cache.painter, self.sheets.frame);
        let painted = self.sheets.all.entry((sheet, painter.contrast(), side)).or_insert_with(|| {
            let image = paint(painter, sheet, side);
            let bytes = image.data.as_ref().map_or(0, Vec::len);
            Painted { image: self.images.add(image), bytes, made_in: frame, used_in: frame }
        });
        painted.used_in = frame;
        (painted.image.clone(), painted.made_in < frame)
    }

    #[cfg(test)]
    pub fn sheet_in(&self, image: &Handle<Image>) -> Option<Sheet> {
        self.sheets.all.iter().find(|(_, painted)| painted.image == *image).map(|(&(sheet, ..), _)| sheet)
    }
}

fn paint(painter: &mut Painter, sheet: Sheet, side: u32) -> Image {
    let sprites = sheet.sprites();
    // OpenGL takes one layer for a plain texture, and a multiple of six for cubes, so those counts get a spare layer.
    let layers = sprites.len() + usize::from(sprites.len() == 1 || sprites.len().is_multiple_of(6));
    let mut pixels = Vec::with_capacity(layers * (4 * side * side) as usize);
    for sprite in sprites {
        pixels.extend(painter.paint(sprite, side).rgba);
    }
    pixels.resize(layers * (4 * side * side) as usize, 0);
    let size = Extent3d { width: side, height: side, depth_or_array_layers: layers as u32 };
    let mut image =
        Image::new(size, TextureDimension::D2, pixels, TextureFormat::Rgba8UnormSrgb, RenderAssetUsages::RENDER_WORLD);
    // The tilemap renderer waits for this flag, though it copies nothing.
    image.texture_descriptor.usage |= TextureUsages::COPY_SRC;
    // Tiles are scaled only during a pinch, and linear sampling keeps them smooth then.
    Image { sampler: ImageSampler::linear(), ..image }
}

fn free_unused(mut sheets: ResMut<Sheets>, mut images: ResMut<Assets<Image>>) {
    let Sheets { all, frame, freed } = &mut *sheets;
    let unused = all.iter().filter(|(_, painted)| painted.used_in + FRAMES_IN_USE < *frame);
    let mut unused = Vec::from_iter(unused.map(|(key, painted)| (*key, painted.used_in, painted.bytes)));
    unused.sort_by_key(|&(_, used_in, _)| std::cmp::Reverse(used_in));
    freed.clear();
    let mut room = SPARE_BYTES;
    for (key, _, bytes) in unused {
        match room.checked_sub(bytes) {
            Some(rest) => room = rest,
            None => freed.extend(all.remove(&key).map(|painted| painted.image.id())),
        }
    }
    for &id in &*freed {
        images.remove(id);
    }
    *frame += 1;
}

fn destroy_freed(sheets: Extract<Res<Sheets>>, mut textures: ResMut<RenderAssets<GpuImage>>) {
    for &id in &sheets.freed {
        if let Some(image) = textures.remove(id) {
            image.texture.destroy();
        }
    }
}

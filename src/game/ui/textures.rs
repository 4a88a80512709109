//! Art as Bevy images, each made once for the size at which it is shown.

use std::collections::HashMap;
use std::sync::Arc;

use bevy::asset::RenderAssetUsages;
use bevy::image::ImageSampler;
use bevy::prelude::*;
use bevy::render::render_resource::{Extent3d, TextureDimension, TextureFormat, TextureUsages};

use crate::art::{self, Contrast, Painter, Pixels, Sprite};
use crate::rules::Level;

/// More than a screen shows at once. Past it, those not in use are let go.
const SPRITES_KEPT: usize = 300;

#[derive(Resource, Default)]
pub struct Textures {
    painter: Painter,
    sprites: HashMap<(Sprite, u32), Handle<Image>>,
    /// Never let go: the tilemap renderer would keep its copy anyway. The board uses few sizes.
    sheets: HashMap<(Contrast, u32), Handle<Image>>,
}

impl Textures {
    pub fn set_contrast(&mut self, contrast: Contrast) {
        if self.painter.contrast() != contrast {
            self.painter = Painter::new(contrast);
            self.sprites.clear();
        }
    }

    pub fn sprite(&mut self, sprite: Sprite, side: u32, images: &mut Assets<Image>) -> Handle<Image> {
        if self.sprites.len() > SPRITES_KEPT {
            self.sprites.retain(|_, handle| matches!(handle, Handle::Strong(shared) if Arc::strong_count(shared) > 1));
        }
        // Smooth, for the moments when an animation scales it.
        let paint = || images.add(Image { sampler: ImageSampler::linear(), ..image(self.painter.paint(sprite, side)) });
        self.sprites.entry((sprite, side)).or_insert_with(paint).clone()
    }

    /// [`Sprite::tiles`], in order.
    pub fn sheet(&mut self, side: u32, images: &mut Assets<Image>) -> Handle<Image> {
        let key = (self.painter.contrast(), side);
        let paint = || {
            let mut sheet = image(self.painter.sheet(&Sprite::tiles(), side));
            sheet.texture_descriptor.usage |= TextureUsages::COPY_SRC;
            images.add(sheet)
        };
        self.sheets.entry(key).or_insert_with(paint).clone()
    }

    pub fn thumbnail(&mut self, level: &Arc<Level>, size: UVec2, images: &mut Assets<Image>) -> Handle<Image> {
        images.add(image(art::thumbnail(&mut self.painter, level, size.x, size.y)))
    }
}

fn image(pixels: Pixels) -> Image {
    let size = Extent3d { width: pixels.width, height: pixels.height, depth_or_array_layers: 1 };
    Image::new(size, TextureDimension::D2, pixels.rgba, TextureFormat::Rgba8UnormSrgb, RenderAssetUsages::default())
}

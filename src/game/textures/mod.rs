//! Turns the game's art into Bevy images, each painted once for the size at which it is shown.

mod sheets;

use std::collections::HashMap;
use std::sync::Arc;

use bevy::asset::RenderAssetUsages;
use bevy::ecs::system::SystemParam;
use bevy::image::{ImageAddressMode, ImageSampler, ImageSamplerDescriptor};
use bevy::prelude::*;
use bevy::render::render_resource::{Extent3d, TextureDimension, TextureFormat};
use rustc_hash::FxHashMap;

use self::sheets::Sheets;
use super::frame::Frame;
use super::profile::Preferences;
use crate::art::{self, Contrast, Painter, Pixels, Scene, Sprite};
use crate::rules::{Level, Pos};

/// How many bytes of sprites are painted before the unused ones are dropped. It is more than a screen shows at once.
const BYTES_BETWEEN_SWEEPS: u32 = 12 << 20;
/// The side in pixels at which a glow or a sky is painted. They have no edges, so they can be stretched to any size.
const SOFT_SIDE: u32 = 128;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Cache>().add_plugins(sheets::plugin);
    app.add_systems(Update, follow_contrast.run_if(resource_changed::<Preferences>).in_set(Frame::Stage));
}

#[derive(Resource, Default)]
struct Cache {
    painter: Painter,
    sprites: HashMap<(Sprite, u32), Handle<Image>>,
    bytes_since_sweep: u32,
}

fn follow_contrast(preferences: Res<Preferences>, mut cache: ResMut<Cache>) {
    if cache.painter.contrast() != preferences.contrast() {
        cache.painter = Painter::new(preferences.contrast());
        cache.sprites.clear();
    }
}

#[derive(SystemParam)]
pub struct Textures<'w> {
    cache: ResMut<'w, Cache>,
    sheets: ResMut<'w, Sheets>,
    images: ResMut<'w, Assets<Image>>,
}

impl Textures<'_> {
    pub fn contrast(&self) -> Contrast {
        self.cache.painter.contrast()
    }

    pub fn sprite(&mut self, sprite: Sprite, side: u32) -> Handle<Image> {
        // The sprite is sampled smoothly, because an animation may scale it.
        self.painted(sprite, side, ImageSamplerDescriptor::linear())
    }

    /// Returns a sprite that has no sharp edges, to be stretched to any size.
    pub fn soft(&mut self, sprite: Sprite) -> Handle<Image> {
        self.sprite(sprite, SOFT_SIDE)
    }

    /// Returns a sprite that repeats when more than its own area is asked for.
    pub fn repeating(&mut self, sprite: Sprite, side: u32) -> Handle<Image> {
        let mut sampler = ImageSamplerDescriptor::nearest();
        sampler.set_address_mode(ImageAddressMode::Repeat);
        self.painted(sprite, side, sampler)
    }

    fn painted(&mut self, sprite: Sprite, side: u32, sampler: ImageSamplerDescriptor) -> Handle<Image> {
        let Cache { painter, sprites, bytes_since_sweep } = &mut *self.cache;
        if *bytes_since_sweep > BYTES_BETWEEN_SWEEPS {
            sprites.retain(|_, handle| matches!(handle, Handle::Strong(shared) if Arc::strong_count(shared) > 1));
            *bytes_since_sweep = 0;
        }
        let paint = || {
            *bytes_since_sweep += 4 * side * side;
            self.images.add(Image { sampler: ImageSampler::Descriptor(sampler), ..image(painter.paint(sprite, side)) })
        };
        sprites.entry((sprite, side)).or_insert_with(paint).clone()
    }

    #[cfg(test)]
    pub fn sprite_in(&self, image: &Handle<Image>) -> Option<Sprite> {
        self.cache.sprites.iter().find(|(_, handle)| *handle == image).map(|(&(sprite, _), _)| sprite)
    }

    /// Paints an image with one pixel for each tile of a scene, with room for the street around it.
    pub fn overview(&mut self, scene: &Scene) -> Handle<Image> {
        let plan = &scene.level().plan;
        let (width, height) = (plan.width() as u32 + 2, plan.height() as u32 + 2);
        let handle = self.images.add(image(Pixels { width, height, rgba: vec![0; (4 * width * height) as usize] }));
        self.retouch_overview(&handle, scene, &Vec::from_iter(plan.positions()));
        handle
    }

    /// Repaints these places in an overview. Each pixel takes the colour of the topmost sprite on its tile.
    pub fn retouch_overview(&mut self, image: &Handle<Image>, scene: &Scene, places: &[Pos]) {
        let Some(mut image) = (!places.is_empty()).then(|| self.images.get_mut(image)).flatten() else { return };
        let (width, mut colours) = (image.width() as usize, FxHashMap::default());
        let Some(pixels) = image.data.as_mut() else { return };
        for &pos in places {
            let Some(sprite) = scene.sprites(pos).into_iter().flatten().last() else { continue };
            let [red, green, blue] =
                *colours.entry(sprite).or_insert_with(|| art::block_colour(&mut self.cache.painter, sprite).bytes());
            pixels.as_chunks_mut().0[(pos.y + 1) as usize * width + (pos.x + 1) as usize] = [red, green, blue, u8::MAX];
        }
    }

    pub fn thumbnail(&mut self, level: &Arc<Level>, size: UVec2) -> Handle<Image> {
        self.images.add(image(art::thumbnail(&mut self.cache.painter, level, size.x, size.y)))
    }
}

fn image(pixels: Pixels) -> Image {
    let size = Extent3d { width: pixels.width, height: pixels.height, depth_or_array_layers: 1 };
    Image::new(size, TextureDimension::D2, pixels.rgba, TextureFormat::Rgba8UnormSrgb, RenderAssetUsages::default())
}

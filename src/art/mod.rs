//! The game's art: SVG sources, composed into sprites and rasterised for the tilemap and for pictures alike.

mod building;
mod compose;
mod danger;
mod facade;
pub mod film;
pub mod fonts;
mod masonry;
mod page;
pub mod palette;
pub mod picture;
mod raster;
mod reel;
mod ribbon;
mod scene;
mod sheet;
mod sprite;
mod thumbnail;
mod trace;

#[cfg(test)]
mod tests;

pub use facade::Facade;
pub use masonry::{Doorway, Ground, Wall};
pub use raster::{Contrast, Painter, Pixels};
pub use scene::{Dirty, Layer, Scene};
pub use sheet::Sheet;
pub use sprite::{Line, Mark, Mood, Mount, Pose, Shutter, Sprite, Thief};
pub use thumbnail::{block_colour, thumbnail};

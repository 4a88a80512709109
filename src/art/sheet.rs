//! The sets of sprites that a tilemap draws from. They are split so that a new theme needs only one small new set.

use super::{Line, Mark, Shutter, Sprite};
use crate::rules::{Letter, Prop, Theme};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Sheet {
    /// The sprites that look the same in every theme, such as keys, doors and routes.
    Pieces,
    Building(Theme),
    Props,
}

impl Sheet {
    pub fn all() -> impl Iterator<Item = Self> {
        Theme::NAMES.iter().filter_map(|name| Theme::named(name)).map(Self::Building).chain([Self::Pieces, Self::Props])
    }

    /// Lists the sheet's sprites. There must be fewer than 256, which is a browser's limit for one texture array.
    pub fn sprites(self) -> Vec<Sprite> {
        match self {
            Self::Pieces => pieces(),
            Self::Building(theme) => {
                let ground = [false, true].map(|light| [Sprite::Floor { theme, light }, Sprite::Yard { theme, light }]);
                let walls = (0..=u8::MAX).map(|bits| {
                    let is_wall =
                        |side, corner: Option<_>| bits >> (side as u8 + 4 * u8::from(corner.is_some())) & 1 == 1;
                    Some(Sprite::Wall(theme, bits)).filter(|&wall| wall == Sprite::wall(theme, is_wall))
                });
                ground.into_iter().flatten().chain(walls.flatten()).collect()
            }
            Self::Props => Prop::things().map(Sprite::Prop).collect(),
        }
    }
}

fn pieces() -> Vec<Sprite> {
    let mut pieces = Vec::new();
    for flag in [false, true] {
        pieces.extend([Sprite::Street { upright: flag }, Sprite::Document { taken: flag }]);
        pieces.extend([Sprite::Pick { taken: flag }, Sprite::Switch { flipped: flag }, Sprite::Gate { open: flag }]);
        pieces.extend([false, true].map(|is_chosen| Sprite::Mark(Mark::Left { is_in_reach: flag, is_chosen })));
        pieces.extend(Letter::all().map(|letter| Sprite::Door { letter, open: flag }));
        pieces.extend(Letter::all().map(|letter| Sprite::Key { letter, taken: flag }));
    }
    pieces.extend([Shutter::Open, Shutter::Closing, Shutter::Closed].map(Sprite::Shutter));
    pieces.extend([Sprite::Prize, Sprite::Pickable]);
    pieces.extend((0..4).map(Sprite::StreetCorner));
    for line in [Line::Trail, Line::Yours, Line::Solver, Line::Best, Line::Preview] {
        pieces.extend((1..16).map(|sides| Sprite::Line(line, sides)));
    }
    pieces.extend([Mark::Fault, Mark::Target, Mark::Shade, Mark::Chosen].map(Sprite::Mark));
    pieces
}

//! The sets of sprites that a tilemap draws from. They are split so that a new theme needs only one small new set.

use super::{Doorway, Ground, Line, Mark, Mount, Shutter, Sprite, Wall};
use crate::rules::{Direction, Letter, Prop, Theme};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Sheet {
    /// The parts of a level that look the same in every theme, such as keys, doors and the street.
    Pieces,
    /// The lines and marks that are drawn over a level.
    Guides,
    Building(Theme),
    Props,
}

impl Sheet {
    pub fn all() -> impl Iterator<Item = Self> {
        Theme::all().map(Self::Building).chain([Self::Pieces, Self::Guides, Self::Props])
    }

    /// Lists the sheet's sprites. There must be fewer than 256, which is a browser's limit for one texture array.
    pub fn sprites(self) -> Vec<Sprite> {
        match self {
            Self::Pieces => pieces(),
            Self::Guides => guides(),
            Self::Building(theme) => {
                let ground = Ground::all(theme).into_iter().map(Sprite::Ground);
                ground.chain(Wall::all(theme).into_iter().map(Sprite::Wall)).collect()
            }
            Self::Props => {
                Prop::things().flat_map(|prop| [Mount::OnFace, Mount::OnTop].map(|it| Sprite::Prop(prop, it))).collect()
            }
        }
    }
}

fn pieces() -> Vec<Sprite> {
    let mut pieces = vec![Sprite::Prize, Sprite::Pickable];
    for flag in [false, true] {
        pieces.extend(Direction::ALL.map(|inward| Sprite::Pavement { inward, is_lit: flag }));
        pieces.extend([
            Sprite::Document { taken: flag },
            Sprite::Pick { taken: flag },
            Sprite::Switch { flipped: flag },
        ]);
        pieces.extend(Letter::all().map(|letter| Sprite::Key { letter, taken: flag }));
    }
    for doorway in Doorway::ALL {
        pieces.extend([Shutter::Open, Shutter::Closing, Shutter::Closed].map(|it| Sprite::Shutter(it, doorway)));
        pieces.extend([false, true].map(|open| Sprite::Gate { open, doorway }));
        pieces.extend(Letter::all().map(|letter| Sprite::OpenDoor(letter, doorway)));
    }
    pieces.extend(Letter::all().map(Sprite::Door));
    pieces.extend((0..4).map(Sprite::StreetCorner));
    pieces
}

fn guides() -> Vec<Sprite> {
    let marks = [
        Mark::Fault,
        Mark::Obstacle,
        Mark::Snag,
        Mark::ExtraWalk,
        Mark::Lost,
        Mark::Target,
        Mark::Shade,
        Mark::Pin,
        Mark::Chosen,
    ];
    let mut guides = Vec::from(marks.map(Sprite::Mark));
    for is_in_reach in [false, true] {
        guides.extend([false, true].map(|is_chosen| Sprite::Mark(Mark::Left { is_in_reach, is_chosen })));
    }
    guides.extend((1..16).map(Sprite::Sight).chain([Sprite::GuardGoal, Sprite::Catch]));
    for is_next in [false, true] {
        guides.extend(Direction::ALL.map(|direction| Sprite::GuardWay { direction, is_next }));
    }
    for line in [Line::Trail, Line::Yours, Line::Solver, Line::Best, Line::Preview, Line::FalseHope, Line::Guard] {
        guides.extend((1..16).map(|sides| Sprite::Line(line, sides)));
    }
    guides
}

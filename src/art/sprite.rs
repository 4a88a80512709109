//! Names every picture in the game. `compose.rs` makes each from the sources in `assets/art`.

use super::facade::Facade;
use super::masonry::{Doorway, Ground, Wall};
use super::palette::{self, Rgb};
use crate::rules::{Direction, Letter, Prop, Theme, Tile};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Sprite {
    /// A tile of the street. It is lit if the tile of the building beside it is an open way in.
    Pavement {
        inward: Direction,
        is_lit: bool,
    },
    /// A corner of the street, given as quarter turns clockwise from the top-left corner.
    StreetCorner(u8),
    Ground(Ground),
    Wall(Wall),
    Prop(Prop, Mount),
    Door(Letter),
    OpenDoor(Letter, Doorway),
    Key {
        letter: Letter,
        taken: bool,
    },
    Document {
        taken: bool,
    },
    Prize,
    Shutter(Shutter, Doorway),
    Pick {
        taken: bool,
    },
    /// The badge over a locked door that a pick would open.
    Pickable,
    Switch {
        flipped: bool,
    },
    Gate {
        open: bool,
        doorway: Doorway,
    },
    /// One tile of a route's line, with a bit set for each side by which the line leaves the tile.
    Line(Line, u8),
    Mark(Mark),
    Thief(Thief),
    Guard {
        facing: Direction,
        mood: Mood,
    },
    /// One tile of a guard's sight, with a bit set for each side by which the beam leaves the tile.
    Sight(u8),
    /// A tile that a guard will walk through. `is_next` marks the one that he steps onto next.
    GuardWay {
        direction: Direction,
        is_next: bool,
    },
    /// The tile that a guard has marked.
    GuardGoal,
    /// The warning on a tile where the thief's next step would be caught.
    Catch,
    /// The getaway van, facing right.
    Van,
    /// A house of the town, seen from the street.
    House {
        theme: Theme,
        is_lit: bool,
    },
    Facade(Facade),
    /// The mouth of the alley in which a chapter's side jobs lie.
    Alley,
    StreetLamp,
    /// A washing line, which joins up with copies of itself.
    Washing,
    /// What is seen far behind a district. It joins up with copies of itself.
    Horizon(Theme),
    /// A square of road, which joins up with copies of itself.
    Cobbles,
    Sky,
    Skyline,
    Moon,
    Glow(Rgb),
    Ring(Rgb),
    Spark(Rgb),
    Dust,
    Rewind,
    /// The corners that are drawn round whatever has blocked a move.
    Blocker,
    /// An arrow that points right.
    Arrow(Rgb),
    Cursor,
    Star {
        earned: bool,
    },
    Logo,
}

/// Where a prop is drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Mount {
    OnFace,
    /// The wall shows no face, so the prop is drawn faintly on its top.
    OnTop,
    /// The prop fills its picture, as in the editor's list.
    Alone,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Shutter {
    Open,
    /// Someone is standing on the shutter, which closes when they leave it.
    Closing,
    Closed,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Line {
    Trail,
    Yours,
    Solver,
    /// The player's best run.
    Best,
    /// The route that a click would walk.
    Preview,
    /// A way that looks open after a losing move, and is not.
    FalseHope,
    /// Where the guards walk during a route.
    Guard,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Mark {
    /// A document that was left behind.
    Left {
        is_in_reach: bool,
        is_chosen: bool,
    },
    /// A place that the review of a run blames for a loss, or that a warning in the editor points at.
    Fault,
    /// Something that the move under review has put in the thief's way.
    Obstacle,
    /// The place where a way that still looks open goes wrong.
    Snag,
    /// A tile that the move under review made the thief walk for nothing.
    ExtraWalk,
    /// A document that the move under review has lost.
    Lost,
    Target,
    Shade,
    /// A tile that suggestions must leave as it is.
    Pin,
    /// A tile under the pointer, or under a shape that is being drawn.
    Chosen,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Thief {
    pub facing: Direction,
    pub pose: Pose,
    /// How full the bag is, from 0 to [`Thief::FULL_BAG`].
    pub bag: u8,
    pub cap: Rgb,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Pose {
    Standing,
    Sneaking {
        left_foot: bool,
    },
    Reaching,
    /// The thief has both hands up.
    Caught,
    Glancing {
        left: bool,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Mood {
    AtEase,
    Startled,
    Walking {
        left_foot: bool,
    },
    /// He has reached his mark, and nobody is there.
    Puzzled,
    /// Something that is shut keeps him from his mark, or from the rest of the building.
    ShutIn,
    Grabbing,
}

impl Thief {
    pub const FULL_BAG: u8 = 3;
    /// The thief as menus show them.
    pub const PORTRAIT: Self = Self { facing: Direction::Down, pose: Pose::Standing, bag: 2, cap: palette::CAP };
}

impl Sprite {
    /// Returns the sprite of a tile on its own, as it is before the first move.
    pub fn of(tile: Tile) -> Self {
        match tile {
            Tile::Floor => Self::Ground(Ground::default()),
            Tile::Wall => Self::Wall(Wall::default()),
            Tile::Document => Self::Document { taken: false },
            Tile::Key(letter) => Self::Key { letter, taken: false },
            Tile::Door(letter) => Self::Door(letter),
            Tile::Shutter => Self::Shutter(Shutter::Open, Doorway::UpAndDown),
            Tile::Pick => Self::Pick { taken: false },
            Tile::Switch => Self::Switch { flipped: false },
            Tile::Gate { open } => Self::Gate { open, doorway: Doorway::UpAndDown },
            Tile::Prize => Self::Prize,
            Tile::Guard => Self::Guard { facing: Direction::Down, mood: Mood::AtEase },
        }
    }

    /// Returns this sprite in the default theme, because high contrast looks the same in every theme.
    pub(super) fn without_theme(self) -> Self {
        let theme = Theme::default();
        match self {
            Self::Ground(ground) => Self::Ground(Ground { theme, ..ground }),
            Self::Wall(wall) => Self::Wall(Wall { theme, ..wall }),
            other => other,
        }
    }
}

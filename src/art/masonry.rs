//! The kinds of ground, wall and doorway that a building is drawn from.

use crate::rules::Direction::{self, Down, Left, Right, Up};
use crate::rules::{Plan, Pos, Theme, Tile};

/// A tile of floor or of yard.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Ground {
    pub theme: Theme,
    pub is_yard: bool,
    /// Tiles are light and dark in turn, so that they can be counted.
    pub is_light: bool,
    pub shadow: Shadow,
    pub is_under_lamp: bool,
}

/// Where on a tile of ground the walls throw their shadow. The light comes from the top left.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Shadow {
    #[default]
    None,
    Corner,
    Left,
    Top,
    TopAndLeft,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Wall {
    pub theme: Theme,
    /// Bits 0 to 3 mean a wall on that side, in the order of [`Direction::ALL`]. Bits 4 to 7 mean that the corner
    /// clockwise of that side is filled in too.
    pub neighbours: u8,
    pub fitting: Fitting,
}

/// What is fixed to a wall's face.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Fitting {
    #[default]
    None,
    Window,
    Lamp,
}

/// Which way one walks through a door, a shutter or a gate.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Doorway {
    UpAndDown,
    Across,
}

impl Ground {
    /// Lists every tile of ground that a theme can show.
    pub(super) fn all(theme: Theme) -> Vec<Self> {
        let mut all = Vec::new();
        for shadow in [Shadow::None, Shadow::Corner, Shadow::Left, Shadow::Top, Shadow::TopAndLeft] {
            for is_light in [false, true] {
                let floor = Self { theme, is_light, shadow, ..Self::default() };
                all.extend([floor, Self { is_yard: true, ..floor }]);
                all.extend(shadow.is_under_wall().then_some(Self { is_under_lamp: true, ..floor }));
            }
        }
        all
    }
}

impl Shadow {
    pub(super) fn is_under_wall(self) -> bool {
        matches!(self, Self::Top | Self::TopAndLeft)
    }
}

impl Wall {
    /// Returns the bare wall that joins up with its neighbours. `is_wall` is asked about each neighbour, which is given
    /// as one move, or as two for a diagonal.
    pub(super) fn among(theme: Theme, is_wall: impl Fn(Direction, Option<Direction>) -> bool) -> Self {
        let bits = Direction::ALL.map(|side| {
            let next = side.clockwise();
            let joined = is_wall(side, None);
            let closed = joined && is_wall(next, None) && is_wall(side, Some(next));
            (u8::from(joined) | u8::from(closed) << 4) << side as u8
        });
        Self { theme, neighbours: bits.into_iter().sum(), fitting: Fitting::None }
    }

    /// Returns the wall that has walls all round it.
    pub fn solid(theme: Theme) -> Self {
        Self::among(theme, |_, _| true)
    }

    /// Lists every wall that a theme can show.
    pub(super) fn all(theme: Theme) -> Vec<Self> {
        let bare = (0..=u8::MAX).filter_map(|bits| {
            let is_wall = |side, corner: Option<_>| bits >> (side as u8 + 4 * u8::from(corner.is_some())) & 1 == 1;
            Some(Self::among(theme, is_wall)).filter(|wall| wall.neighbours == bits)
        });
        let fitted = bare
            .flat_map(|wall| [Fitting::None, Fitting::Window, Fitting::Lamp].map(|fitting| Self { fitting, ..wall }));
        fitted.filter(|wall| wall.has_face() || wall.fitting == Fitting::None).collect()
    }

    pub(super) fn joins(self, side: Direction) -> bool {
        self.neighbours >> side as u8 & 1 == 1
    }

    /// Whether the wall has a neighbour on both of these sides, and one in the corner between them.
    pub(super) fn fills_corner(self, side: Direction, other: Direction) -> bool {
        let first = if side.clockwise() == other { side } else { other };
        self.neighbours >> (4 + first as u8) & 1 == 1
    }

    /// The plan is seen from a little in front, so a wall shows its face unless another wall stands below it.
    pub(super) fn has_face(self) -> bool {
        !self.joins(Down)
    }
}

impl Doorway {
    pub const ALL: [Self; 2] = [Self::UpAndDown, Self::Across];

    /// Works out the way through the tile at `pos` from what stands on each side of it.
    pub fn at(plan: &Plan, pos: Pos) -> Self {
        let firmness = |side: Direction| match plan.tile(pos + side) {
            Tile::Wall => 2,
            Tile::Door(_) | Tile::Shutter | Tile::Gate { .. } => 1,
            _ => 0,
        };
        if firmness(Up) + firmness(Down) > firmness(Left) + firmness(Right) { Self::Across } else { Self::UpAndDown }
    }
}

//! Chooses the pictures of the parts of a level that never change: its ground, its walls and their props.

use rustc_hash::FxHashMap;

use super::{Mount, Sprite};
use crate::design::yards;
use crate::rules::Direction::{self, Down, Left, Right, Up};
use crate::rules::{Grid, Level, Plan, Pos, Prop, Theme, Tile};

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
    fn among(theme: Theme, is_wall: impl Fn(Direction, Option<Direction>) -> bool) -> Self {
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

/// What is worked out once about a level's look.
pub(super) struct Building {
    theme: Theme,
    yards: Grid<bool>,
    props: FxHashMap<Pos, Prop>,
}

impl Building {
    pub fn of(level: &Level) -> Self {
        let props = level.scenery.iter().filter(|&&(prop, pos)| prop != Prop::YARD && prop.can_stand(&level.plan, pos));
        Self { theme: level.theme, yards: yards(level), props: props.map(|&(prop, pos)| (pos, prop)).collect() }
    }

    pub fn is_indoors(&self, plan: &Plan, pos: Pos) -> bool {
        plan.is_inside(pos) && !self.yards[pos]
    }

    pub fn ground(&self, plan: &Plan, pos: Pos) -> Ground {
        let shadow = match [pos + Up, pos + Left, pos + Up + Left].map(|at| plan.tile(at) == Tile::Wall) {
            [true, true, _] => Shadow::TopAndLeft,
            [true, false, _] => Shadow::Top,
            [false, true, _] => Shadow::Left,
            [false, false, true] => Shadow::Corner,
            [false, false, false] => Shadow::None,
        };
        Ground {
            theme: self.theme,
            is_yard: self.yards[pos],
            is_light: (pos.x + pos.y) % 2 == 0,
            shadow,
            is_under_lamp: shadow.is_under_wall() && self.fitting(plan, pos + Up) == Fitting::Lamp,
        }
    }

    pub fn wall(&self, plan: &Plan, pos: Pos) -> Wall {
        let is_wall =
            |side, then: Option<_>| plan.tile(then.map_or(pos + side, |then| pos + side + then)) == Tile::Wall;
        Wall { fitting: self.fitting(plan, pos), ..Wall::among(self.theme, is_wall) }
    }

    pub fn prop(&self, plan: &Plan, pos: Pos) -> Option<Sprite> {
        let mount = if plan.tile(pos + Down) == Tile::Wall { Mount::OnTop } else { Mount::OnFace };
        self.props.get(&pos).map(|&prop| Sprite::Prop(prop, mount))
    }

    /// Spaces out windows along the faces that look outdoors, and lamps along those that look into a room.
    fn fitting(&self, plan: &Plan, wall: Pos) -> Fitting {
        let below = wall + Down;
        match plan.tile(below) {
            _ if self.props.contains_key(&wall) => Fitting::None,
            Tile::Wall | Tile::Door(_) | Tile::Shutter | Tile::Gate { .. } => Fitting::None,
            _ if self.is_indoors(plan, below) && (wall.x + wall.y) % 3 == 1 => Fitting::Lamp,
            _ if !self.is_indoors(plan, below) && self.is_indoors(plan, wall + Up) && wall.x % 2 == 1 => {
                Fitting::Window
            }
            _ => Fitting::None,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::testing::level;

    #[test]
    fn a_doorway_runs_between_the_walls_beside_it() {
        let plan = level("*A*.* ....B *...*", "").plan;
        assert_eq!([Pos::new(1, 0), Pos::new(4, 1)].map(|pos| Doorway::at(&plan, pos)), Doorway::ALL);
    }

    #[test]
    fn lamps_light_the_room_below_them_and_windows_look_outdoors() {
        let level = level("***** ....* *****", "");
        let (building, plan) = (Building::of(&level), &level.plan);
        let fittings = |y| Vec::from_iter((0..5).map(|x| building.wall(plan, Pos::new(x, y)).fitting));
        assert_eq!(fittings(0), [Fitting::None, Fitting::Lamp, Fitting::None, Fitting::None, Fitting::None]);
        assert_eq!(fittings(2), [Fitting::None, Fitting::Window, Fitting::None, Fitting::Window, Fitting::None]);
        assert_eq!([0, 1, 2].map(|x| building.ground(plan, Pos::new(x, 1)).is_under_lamp), [false, true, false]);
    }
}

//! Chooses the pictures of the parts of a level that never change: its ground, its walls and their props.

use rustc_hash::FxHashMap;

use super::masonry::{Fitting, Ground, Shadow, Wall};
use super::{Mount, Sprite};
use crate::rules::Direction::{Down, Left, Up};
use crate::rules::{Grid, Level, Plan, Pos, Prop, Theme, Tile, yards};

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
    use crate::art::Doorway;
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

//! Edits that move many tiles at once, such as resizing, mirroring and pasting. Props, loot and the solution move along.

use super::solution::carried_over;
use crate::rules::{Direction, Level, MAX_SIDE, Passage, Plan, Pos, Tile};

/// A rectangle of tiles.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Area {
    /// The position of the top-left tile.
    pub corner: Pos,
    pub width: i32,
    pub height: i32,
}

/// A row or a column, numbered from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Line {
    Row(i32),
    Column(i32),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Twist {
    LeftToRight,
    TopToBottom,
    Clockwise,
}

impl Area {
    pub fn between(a: Pos, b: Pos) -> Self {
        Self {
            corner: Pos::new(a.x.min(b.x), a.y.min(b.y)),
            width: (a.x - b.x).abs() + 1,
            height: (a.y - b.y).abs() + 1,
        }
    }

    pub fn of(plan: &Plan) -> Self {
        Self { corner: Pos::default(), width: plan.width() as i32, height: plan.height() as i32 }
    }

    pub fn contains(self, pos: Pos) -> bool {
        (0..self.width).contains(&(pos.x - self.corner.x)) && (0..self.height).contains(&(pos.y - self.corner.y))
    }

    pub fn places(self) -> impl Iterator<Item = Pos> {
        (0..self.height).flat_map(move |y| (0..self.width).map(move |x| Pos::new(self.corner.x + x, self.corner.y + y)))
    }
}

impl Line {
    /// The outermost row or column at `edge`, or with `is_beyond`, the place to insert a new one outside it.
    pub fn at_edge(plan: &Plan, edge: Direction, is_beyond: bool) -> Self {
        let last = |length: usize| length as i32 - i32::from(!is_beyond);
        match edge {
            Direction::Up => Self::Row(0),
            Direction::Left => Self::Column(0),
            Direction::Down => Self::Row(last(plan.height())),
            Direction::Right => Self::Column(last(plan.width())),
        }
    }

    /// Returns where the tile at `pos` goes if `lines` lines are inserted here, or removed if `lines` is negative.
    pub fn pushes(self, pos: Pos, lines: i32) -> Pos {
        match self {
            Self::Row(y) if pos.y >= y => Pos::new(pos.x, pos.y + lines),
            Self::Column(x) if pos.x >= x => Pos::new(pos.x + lines, pos.y),
            _ => pos,
        }
    }

    pub fn holds(self, pos: Pos) -> bool {
        self == Self::Row(pos.y) || self == Self::Column(pos.x)
    }

    /// Returns the plan's size with `lines` more lines, or `None` if that is too small or too large.
    fn size_with(self, plan: &Plan, lines: i32) -> Option<Pos> {
        let size = self.pushes(Pos::new(plan.width() as i32, plan.height() as i32), lines);
        [size.x, size.y].iter().all(|side| (1..=MAX_SIDE as i32).contains(side)).then_some(size)
    }
}

/// Does what [`Level::moved`] does, and carries the solution over too, so `to` must also handle places on the street.
/// A solution that cannot be carried over stays as it is.
fn reshaped(level: &Level, size: Pos, to: impl Fn(Pos) -> Option<Pos>) -> Level {
    let new = level.moved(size, &to);
    Level { solution: carried_over(&level.solution, &level.plan, &new.plan, to).unwrap_or(new.solution), ..new }
}

/// Inserts a row or a column, and continues the walls that cross it. Returns `None` if the plan would be too large.
pub fn with_line(level: &Level, line: Line) -> Option<Level> {
    let mut new = reshaped(level, line.size_with(&level.plan, 1)?, |pos| Some(line.pushes(pos, 1)));
    for pos in Area::of(&new.plan).places().filter(|&pos| line.holds(pos)) {
        let sides = [-1, 1].map(|side| new.plan.tile(line.pushes(pos, side)));
        if sides.contains(&Tile::Wall) && sides.iter().all(|tile| tile.passage() != Passage::Free) {
            new.plan.set(pos, Tile::Wall);
        }
    }
    Some(new)
}

pub fn without_line(level: &Level, line: Line) -> Option<Level> {
    Some(reshaped(level, line.size_with(&level.plan, -1)?, |pos| (!line.holds(pos)).then(|| line.pushes(pos, -1))))
}

pub fn twisted(level: &Level, twist: Twist) -> Level {
    let Area { width, height, .. } = Area::of(&level.plan);
    let size = if twist == Twist::Clockwise { Pos::new(height, width) } else { Pos::new(width, height) };
    reshaped(level, size, |Pos { x, y }| {
        Some(match twist {
            Twist::LeftToRight => Pos::new(width - 1 - x, y),
            Twist::TopToBottom => Pos::new(x, height - 1 - y),
            Twist::Clockwise => Pos::new(height - 1 - y, x),
        })
    })
}

/// Returns the part of the level that is in `area`. The solution is kept only if the area is the whole plan.
pub fn cropped(level: &Level, area: Area) -> Level {
    let within = |pos: Pos| Some(Pos::new(pos.x - area.corner.x, pos.y - area.corner.y));
    let solution = if area == Area::of(&level.plan) { level.solution.clone() } else { String::new() };
    Level { solution, ..level.moved(Pos::new(area.width, area.height), within) }
}

/// Returns `level` with the plan and the props of `piece`, and with the piece's loot and solution if it has any.
pub fn replaced(level: &Level, piece: &Level) -> Level {
    let solution = if piece.solution.is_empty() { &level.solution } else { &piece.solution }.clone();
    let loot = if piece.loot.is_empty() { level.loot_for(&piece.plan, Some) } else { piece.loot.clone() };
    Level { plan: piece.plan.clone(), scenery: piece.scenery.clone(), loot, solution, ..level.clone() }
}

pub fn cleared(level: &Level, area: Area) -> Level {
    let whole = Area::of(&level.plan);
    level.moved(Pos::new(whole.width, whole.height), |pos| (!area.contains(pos)).then_some(pos))
}

/// Pastes `piece` as near to `corner` as it fits, and returns the new level and the area that the piece covers.
/// The plan grows only if the piece is wider or taller than it.
pub fn stamped(level: &Level, piece: &Level, corner: Pos) -> (Level, Area) {
    let (old, Area { width, height, .. }) = (Area::of(&level.plan), Area::of(&piece.plan));
    let size = Pos::new(old.width.max(width), old.height.max(height));
    let corner = Pos::new(corner.x.clamp(0, size.x - width), corner.y.clamp(0, size.y - height));
    let (area, laid) = (Area { corner, width, height }, |pos: Pos| Pos::new(pos.x + corner.x, pos.y + corner.y));
    if size == Pos::new(width, height) {
        return (replaced(level, piece), area);
    }
    let mut new = level.moved(size, |pos| (!area.contains(pos)).then_some(pos));
    piece.plan.tiles().for_each(|(pos, tile)| new.plan.set(laid(pos), tile));
    let brought = piece.loot_lines().map(|(pos, line)| (laid(pos), line));
    new.loot = level.loot_with(&new.plan, |pos| (!area.contains(pos)).then_some(pos), brought);
    new.scenery
        .extend(piece.scenery.iter().map(|&(prop, pos)| (prop, laid(pos))).filter(|&(_, pos)| area.contains(pos)));
    (new, area)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::effort::WORK_PER_MS;
    use crate::format::route;
    use crate::rules::Prop;
    use crate::rules::testing::{any_gadget_level, level, seeded};
    use crate::solver::par_within;

    /// Makes a level with a prop on its top-left tile.
    fn dressed(rows: &str) -> Level {
        Level { scenery: vec![(Prop::named("crate").unwrap(), Pos::new(0, 0))], ..level(rows, "") }
    }

    fn drawn(level: &Level) -> String {
        let props = level.scenery.iter().map(|(_, pos)| pos.to_string());
        level.plan.lines().chain(props).collect::<Vec<_>>().join(" ")
    }

    #[test]
    fn a_new_line_carries_on_the_walls_that_cross_it_and_opens_no_way_past_a_door() {
        let room = dressed("**** A.$* *.**");
        assert_eq!(drawn(&with_line(&room, Line::Row(1)).unwrap()), "**** *..* A.$* *.** 1,1");
        assert_eq!(drawn(&with_line(&room, Line::Column(0)).unwrap()), ".**** .A.$* .*.** 2,1");
        assert_eq!(drawn(&without_line(&room, Line::Column(2)).unwrap()), "*** A.* *.* 1,1");
        assert_eq!(drawn(&without_line(&room, Line::Row(0)).unwrap()), "A.$* *.**");
        assert_eq!(without_line(&level("$", ""), Line::Row(0)), None);
    }

    #[test]
    fn mirrors_and_turns_take_the_props_along() {
        let twists = [Twist::LeftToRight, Twist::TopToBottom, Twist::Clockwise];
        let expected = ["ba* edc 3,1", "cde *ab 1,2", "c* da eb 2,1"];
        assert_eq!(twists.map(|twist| drawn(&twisted(&dressed("*ab cde"), twist))), expected);
    }

    #[test]
    fn the_solution_follows_a_plan_that_grows_or_shrinks() {
        let hall = Level { solution: "ddrr rr uuLd u".into(), ..level("**$ ..$ ***", "") };
        let solution = |level: Option<Level>| level.unwrap().solution;
        assert_eq!(solution(with_line(&hall, Line::Row(0))), "DDDRRRRUUULDDUU");
        assert_eq!(solution(with_line(&hall, Line::Column(3))), "DDRRRRRUULLDU");
        assert_eq!(solution(without_line(&hall, Line::Column(1))), "DDRRRUULDU");
        assert_eq!(solution(without_line(&hall, Line::Row(1))), hall.solution, "its way in is gone");
        let notes = Level { solution: "to do".into(), ..hall };
        assert_eq!(twisted(&notes, Twist::Clockwise).solution, "to do");
    }

    proptest! {
        #![proptest_config(seeded(300))]

        #[test]
        fn a_solution_scores_the_same_when_its_plan_is_mirrored_or_turned(
            level in any_gadget_level(5),
            twists in prop::collection::vec(prop::sample::select(&[Twist::LeftToRight, Twist::TopToBottom, Twist::Clockwise][..]), 1..4),
        ) {
            let par = par_within(&level, 50 * WORK_PER_MS);
            let level = Level { solution: Direction::spell(par.moves), ..level };
            let level = twists.into_iter().fold(level, |level, twist| twisted(&level, twist));
            prop_assert_eq!(route::walk(&level.solution, &level).map(|(_, state)| state.score()), Ok(par.score));
        }
    }

    #[test]
    fn a_piece_stays_on_the_plan_which_grows_only_if_it_must() {
        let (whole, area) = (dressed("*ab cde"), Area::between(Pos::new(1, 0), Pos::new(0, 0)));
        let (rest, piece) = (cleared(&whole, area), cropped(&whole, area));
        assert_eq!(drawn(&stamped(&rest, &piece, Pos::new(7, 7)).0), "..b c*a 2,2");
        assert_eq!(drawn(&stamped(&whole, &level("x y z", ""), Pos::new(1, 1)).0), "*xb cye .z. 1,1");
    }
}

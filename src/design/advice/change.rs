//! A single change to a plan, which may be suggested: moving one thing, replacing one tile, or cutting out one line.

use crate::rules::{Direction, Level, Plan, Pos, State, Tile};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Change {
    Move { from: Pos, to: Pos },
    Set(Pos, Tile),
    CutRow(i32),
    CutColumn(i32),
}

impl Change {
    /// Returns the places that this change alters. A line that is cut out has none, since it is no longer there.
    pub fn places(self) -> Vec<Pos> {
        match self {
            Self::Move { from, to } => vec![from, to],
            Self::Set(pos, _) => vec![pos],
            Self::CutRow(_) | Self::CutColumn(_) => Vec::new(),
        }
    }

    /// Returns where the place `pos` is after this change, or `None` if it is cut out.
    pub fn place_after(self, pos: Pos) -> Option<Pos> {
        match self {
            Self::CutRow(row) => (pos.y != row).then(|| Pos::new(pos.x, pos.y - i32::from(pos.y > row))),
            Self::CutColumn(column) => (pos.x != column).then(|| Pos::new(pos.x - i32::from(pos.x > column), pos.y)),
            Self::Move { .. } | Self::Set(..) => Some(pos),
        }
    }

    pub(super) fn touches(self, pos: Pos) -> bool {
        self.places().contains(&pos) || self.place_after(pos).is_none()
    }

    /// Whether two changes are of one kind, so that only one is worth suggesting.
    pub(super) fn is_akin_to(self, other: Self) -> bool {
        match (self, other) {
            (Self::Move { from: a, .. }, Self::Move { from: b, .. }) => a == b,
            (Self::Set(_, a), Self::Set(_, b)) => a.name() == b.name(),
            (Self::CutRow(_), Self::CutRow(_)) | (Self::CutColumn(_), Self::CutColumn(_)) => true,
            _ => false,
        }
    }

    /// Returns the changed level. A prop is removed if the change leaves it nowhere to stand.
    pub fn applied_to(self, level: &Level) -> Level {
        let (width, height) = (level.plan.width() as i32, level.plan.height() as i32);
        let mut new = match self {
            Self::CutRow(_) => return level.moved(Pos::new(width, height - 1), |pos| self.place_after(pos)),
            Self::CutColumn(_) => return level.moved(Pos::new(width - 1, height), |pos| self.place_after(pos)),
            Self::Move { from, to } => level.moved(Pos::new(width, height), |pos| {
                Some(if pos == from {
                    to
                } else if pos == to {
                    from
                } else {
                    pos
                })
            }),
            Self::Set(pos, tile) => {
                let mut new = level.clone();
                new.plan.set(pos, tile);
                new.loot = level.loot_for(&new.plan, Some);
                new
            }
        };
        new.scenery.clone_from(&level.scenery);
        new.scenery.retain(|&(prop, pos)| prop.can_stand(&new.plan, pos) || !self.touches(pos));
        new
    }

    /// Returns a route through `level` without the moves that cross into a line that is cut out.
    pub(super) fn route_after(self, level: &Level, moves: &[Direction]) -> Vec<Direction> {
        let strides = State::start(level).walk(&level.plan, moves.iter().copied());
        let is_kept = |from, to| self.place_after(to).is_some() || self.place_after(from).is_none();
        strides.iter().filter(|stride| is_kept(stride.from, stride.to())).map(|stride| stride.direction).collect()
    }

    /// Describes the change to the designer. `plan` is the plan before the change.
    pub fn in_words(self, plan: &Plan) -> String {
        match self {
            Self::CutRow(row) => format!("cut out row {}", row + 1),
            Self::CutColumn(column) => format!("cut out column {}", column + 1),
            Self::Move { from, to } => format!("move {} at {from} to {to}", plan.tile(from).described()),
            Self::Set(pos, Tile::Wall) => format!("close {pos} with a wall"),
            Self::Set(pos, Tile::Floor) if plan.tile(pos) == Tile::Wall => format!("open the wall at {pos}"),
            Self::Set(pos, Tile::Floor) => format!("remove {} at {pos}", plan.tile(pos).described()),
            Self::Set(pos, Tile::Gate { open }) => {
                format!("put {} gate at {pos}", if open { "an open" } else { "a shut" })
            }
            Self::Set(pos, tile @ (Tile::Key(_) | Tile::Door(_))) => format!("put {} at {pos}", tile.full_name()),
            Self::Set(pos, tile) if plan.tile(pos) == Tile::Floor => format!("put a {} at {pos}", tile.name()),
            Self::Set(pos, tile) => format!("make {} at {pos} a {}", plan.tile(pos).described(), tile.name()),
        }
    }
}

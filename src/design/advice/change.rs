//! The single changes to a plan that are tried as suggestions: moving one thing, or replacing one tile.

use crate::rules::{Direction, Level, MOST_GUARDS, Plan, Pos, Tile};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Change {
    Move { from: Pos, to: Pos },
    Set(Pos, Tile),
}

impl Change {
    /// Returns the positions that this change alters.
    pub fn places(self) -> Vec<Pos> {
        match self {
            Self::Move { from, to } => vec![from, to],
            Self::Set(pos, _) => vec![pos],
        }
    }

    /// Whether two changes move the same thing or lay the same kind of tile, so that only one is worth suggesting.
    pub(super) fn is_akin_to(self, other: Self) -> bool {
        match (self, other) {
            (Self::Move { from: a, .. }, Self::Move { from: b, .. }) => a == b,
            (Self::Set(_, a), Self::Set(_, b)) => a == b,
            _ => false,
        }
    }

    /// Returns the changed level. A prop is removed if the change leaves it nowhere to stand.
    pub fn applied_to(self, level: &Level) -> Level {
        let mut new = level.clone();
        match self {
            Self::Move { from, to } => [(to, level.plan.tile(from)), (from, Tile::Floor)].to_vec(),
            Self::Set(pos, tile) => vec![(pos, tile)],
        }
        .into_iter()
        .for_each(|(pos, tile)| new.plan.set(pos, tile));
        let moved = |pos| {
            Some(
                if let Self::Move { from, to } = self
                    && pos == from
                {
                    to
                } else {
                    pos
                },
            )
        };
        new.loot = level.loot_for(&new.plan, moved);
        new.scenery.retain(|&(prop, pos)| prop.can_stand(&new.plan, pos) || !self.places().contains(&pos));
        new
    }

    /// Describes the change to the designer. `plan` is the plan before the change.
    pub fn in_words(self, plan: &Plan) -> String {
        match self {
            Self::Move { from, to } => format!("move {} at {from} to {to}", plan.tile(from).described()),
            Self::Set(pos, Tile::Wall) => format!("close {pos} with a wall"),
            Self::Set(pos, Tile::Floor) if plan.tile(pos) == Tile::Wall => format!("open the wall at {pos}"),
            Self::Set(pos, Tile::Floor) => format!("remove {} at {pos}", plan.tile(pos).described()),
            Self::Set(pos, Tile::Gate { open }) => {
                format!("put {} gate at {pos}", if open { "an open" } else { "a shut" })
            }
            Self::Set(pos, tile) if plan.tile(pos) == Tile::Floor => format!("put a {} at {pos}", tile.name()),
            Self::Set(pos, tile) => format!("make {} at {pos} a {}", plan.tile(pos).described(), tile.name()),
        }
    }
}

/// Every change that is worth trying. Changes are looked up by number, since a large plan has too many to list.
pub(super) struct Changes {
    /// Each position paired with each tile that could be laid there.
    laid: Vec<(Pos, Tile)>,
    things: Vec<Pos>,
    floor: Vec<Pos>,
}

impl Changes {
    pub fn of(level: &Level) -> Self {
        let plan = &level.plan;
        let has = |is_it: &dyn Fn(Tile) -> bool| plan.tiles().any(|(_, tile)| is_it(tile));
        let (has_gates, has_flipper) =
            (has(&|it| matches!(it, Tile::Gate { .. })), plan.has(Tile::Switch) || plan.has(Tile::Prize));
        let gadgets = [
            (Tile::Shutter, true),
            (Tile::Pick, has(&|it| it.lock(level.keys).is_some())),
            (Tile::Switch, has_gates),
            (Tile::Gate { open: false }, has_flipper),
            (Tile::Gate { open: true }, has_flipper),
            // A first guard would make it another kind of level.
            (Tile::Guard, (1..MOST_GUARDS).contains(&plan.guards().count())),
        ];
        let gadgets: Vec<_> = gadgets.into_iter().filter_map(|(tile, is_of_use)| is_of_use.then_some(tile)).collect();
        let (mut laid, mut things, mut floor) = (Vec::new(), Vec::new(), Vec::new());
        for (pos, tile) in plan.tiles() {
            let mut lay = |tiles: &[Tile]| laid.extend(tiles.iter().map(|&tile| (pos, tile)));
            match tile {
                Tile::Wall if Direction::ALL.into_iter().any(|way| plan.is_walkable(pos + way)) => lay(&[Tile::Floor]),
                Tile::Floor => [&[Tile::Wall], &gadgets[..]].into_iter().for_each(lay),
                Tile::Document if has_gates => lay(&[Tile::Prize]),
                Tile::Prize => lay(&[Tile::Document]),
                _ if !tile.is_classic() => lay(&[Tile::Floor]),
                _ => {}
            }
            match tile {
                Tile::Floor => floor.push(pos),
                Tile::Document | Tile::Prize | Tile::Key(_) | Tile::Pick | Tile::Switch | Tile::Guard => {
                    things.push(pos)
                }
                _ => {}
            }
        }
        Self { laid, things, floor }
    }

    pub fn count(&self) -> u64 {
        self.laid.len() as u64 + self.things.len() as u64 * self.floor.len() as u64
    }

    /// Returns the change with this number. The numbering is scattered, so that the first few are a fair sample.
    pub fn nth(&self, number: u64) -> Change {
        // This prime is larger than any count, so multiplying by it visits every change exactly once.
        const STRIDE: u128 = 1_000_000_000_039;
        let number = (u128::from(number) * STRIDE % u128::from(self.count())) as u64;
        let (floors, laid) = (self.floor.len() as u64, self.laid.len() as u64);
        match number.checked_sub(laid) {
            Some(rest) => {
                Change::Move { from: self.things[(rest / floors) as usize], to: self.floor[(rest % floors) as usize] }
            }
            None => Change::Set(self.laid[number as usize].0, self.laid[number as usize].1),
        }
    }
}

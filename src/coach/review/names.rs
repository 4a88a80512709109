//! Names things on the board as a player would, for the review's sentences. No two things get the same name.

use rustc_hash::FxHashMap;

use crate::effort::Meter;
use crate::rules::{Level, Plan, Pos, Tile};

const SECTORS: [&str; 9] =
    ["north-west", "north", "north-east", "west", "middle", "east", "south-west", "south", "south-east"];

pub(super) struct Names<'a> {
    plan: &'a Plan,
    /// For each kind of thing, up to three in each sector, in reading order. Floor stands for entrances.
    things: FxHashMap<Tile, [Vec<Pos>; 9]>,
}

impl<'a> Names<'a> {
    pub async fn new(level: &'a Level, meter: &Meter) -> Self {
        let mut names = Self { plan: &level.plan, things: FxHashMap::default() };
        for (pos, tile) in level.plan.tiles() {
            if tile != Tile::Wall && (kind(tile) != Tile::Floor || level.plan.is_way_in(pos)) {
                let sector = names.sector_index(pos);
                let peers = &mut names.things.entry(kind(tile)).or_default()[sector];
                peers.extend((peers.len() < 3).then_some(pos));
            }
            meter.spend(4).await;
        }
        names
    }

    fn sector_index(&self, pos: Pos) -> usize {
        let third = |at: i32, side: usize| ((2 * at + 1) * 3 / (2 * side as i32)).clamp(0, 2) as usize;
        3 * third(pos.y, self.plan.height()) + third(pos.x, self.plan.width())
    }

    pub fn sector(&self, pos: Pos) -> &'static str {
        SECTORS[self.sector_index(pos)]
    }

    /// Names the thing at `pos`, as in "key a", "the north-east document" or "the left entrance in the north".
    pub fn of(&self, pos: Pos) -> String {
        let tile = kind(self.plan.tile(pos));
        let noun = match tile {
            // Bare floor is a stop only if a guard is startled there.
            Tile::Floor if !self.plan.is_way_in(pos) => return "the tile where a guard sees you".into(),
            Tile::Floor => "entrance".into(),
            other => other.full_name(),
        };
        let (sectors, sector) = (self.things.get(&tile).map_or(&[][..], |all| &all[..]), self.sector(pos));
        match (sectors.iter().map(Vec::len).sum(), sectors.get(self.sector_index(pos)).map(Vec::as_slice)) {
            (1, _) if matches!(tile, Tile::Key(_) | Tile::Door(_)) => noun,
            (1, _) if tile != Tile::Floor => format!("the {noun}"),
            (_, Some([_])) => format!("the {sector} {noun}"),
            (_, Some(&[first, second])) => {
                let other = if pos == first { second } else { first };
                let side = match (pos.x - other.x, pos.y - other.y) {
                    (across, down) if across.abs() >= down.abs() => ["right", "left"][usize::from(across < 0)],
                    (_, down) => ["lower", "upper"][usize::from(down < 0)],
                };
                format!("the {side} {noun} in the {sector}")
            }
            _ => format!("the {noun} in row {}, column {}", pos.y + 1, pos.x + 1),
        }
    }

    /// Names a place where a route enters or leaves. If it holds something such as a key, it is "the gap at" that.
    pub fn of_way_in(&self, pos: Pos) -> String {
        match self.plan.tile(pos) {
            Tile::Floor | Tile::Guard | Tile::Door(_) | Tile::Shutter | Tile::Gate { .. } => self.of(pos),
            _ => format!("the gap at {}", self.of(pos)),
        }
    }
}

/// Returns the kind that a tile is named by. Open and shut gates are one kind, because a flip swaps their looks.
fn kind(tile: Tile) -> Tile {
    match tile {
        Tile::Gate { .. } => Tile::Gate { open: false },
        Tile::Guard => Tile::Floor,
        other => other,
    }
}

//! The parts of a level that can be removed, so that solving the level without one shows what that part is worth.

use crate::rules::{Grid, Letter, Level, Plan, Pos, Tile};

/// A way in that leads to nothing but floor is left out of the report, unless the floor has more tiles than this.
const LARGEST_YARD: usize = 400;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Part {
    StartingKey(Letter),
    /// A key, a door, a gadget or a guard.
    Thing(Tile, Pos),
    /// A run of adjacent edge tiles through which the building can be entered, in clockwise order.
    WayIn(Vec<Pos>),
}

impl Part {
    pub fn all(level: &Level) -> Vec<Self> {
        let things = |is_it: fn(Tile) -> bool| {
            level.plan.tiles().filter(move |&(_, tile)| is_it(tile)).map(|(pos, tile)| Self::Thing(tile, pos))
        };
        let keys = level.keys.iter().map(Self::StartingKey).chain(things(|it| matches!(it, Tile::Key(_))));
        let rest = things(|it| !it.is_classic()).chain(things(|it| matches!(it, Tile::Door(_))));
        keys.chain(ways_in(&level.plan).map(Self::WayIn)).chain(rest).collect()
    }

    /// Returns the level without this part. A way in becomes wall, a prize a plain document, and any other tile floor.
    pub fn removed_from(&self, level: &Level) -> Level {
        let mut level = level.clone();
        match self {
            Self::StartingKey(letter) => level.keys = level.keys.without(*letter),
            Self::Thing(Tile::Prize, pos) => level.plan.set(*pos, Tile::Document),
            Self::Thing(_, pos) => level.plan.set(*pos, Tile::Floor),
            Self::WayIn(tiles) => tiles.iter().for_each(|&pos| level.plan.set(pos, Tile::Wall)),
        }
        level
    }
}

fn ways_in(plan: &Plan) -> impl Iterator<Item = Vec<Pos>> {
    let onward = |&pos: &Pos| Some(pos + plan.along_street(pos, true)).filter(|&next| next != Pos::START);
    let street = std::iter::successors(Some(Pos::START), onward);
    let mut edge: Vec<Pos> = street.filter_map(|pos| Some(pos + plan.inward(pos)?)).collect();
    // Walking round the street meets each corner tile twice, and every tile of a plan that is one tile thick.
    let mut seen = rustc_hash::FxHashSet::default();
    edge.retain(|&pos| seen.insert(pos));
    if plan.width().min(plan.height()) > 1 {
        let wall = edge.iter().position(|&pos| !plan.is_way_in(pos));
        edge.rotate_left(wall.unwrap_or(0));
    }
    let ways = edge.split(|&pos| !plan.is_way_in(pos)).filter(|tiles| !tiles.is_empty());
    let is_bare = bare_yards(plan, &edge);
    let mut ways: Vec<_> = ways.filter(|tiles| !is_bare[tiles[0]]).map(<[Pos]>::to_vec).collect();
    ways.sort();
    ways.into_iter()
}

/// Marks the ways in that lead only to a small area of empty floor, and that floor too.
fn bare_yards(plan: &Plan, edge: &[Pos]) -> Grid<bool> {
    let (mut seen, mut is_bare) = (Grid::new(plan, false), Grid::new(plan, false));
    for &way_in in edge.iter().filter(|&&pos| plan.is_way_in(pos)) {
        let region = plan.region(way_in, &mut seen, |from, way| plan.is_walkable(from + way));
        if region.len() <= LARGEST_YARD && region.iter().all(|&pos| plan.tile(pos) == Tile::Floor) {
            region.into_iter().for_each(|pos| is_bare[pos] = true);
        }
    }
    is_bare
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::testing::level;

    #[test]
    fn each_thing_and_each_run_of_open_edge_tiles_can_be_taken_away() {
        let without = |rows, keys| {
            let whole = level(rows, keys);
            Part::all(&whole).iter().map(|part| part.removed_from(&whole)).collect::<Vec<_>>()
        };
        let expected = [
            ("..** .a$A ****", ""),
            ("..** ..$A ****", "b"),
            ("**** *a$A ****", "b"),
            ("..** .a$* ****", "b"),
            ("..** .a$. ****", "b"),
        ];
        assert_eq!(without("..** .a$A ****", "b"), expected.map(|(rows, keys)| level(rows, keys)));
        assert_eq!(without("$*..", ""), [level("**..", "")], "a bare yard is not worth a line");
        assert_eq!(without("&!", "")[1..], [level("$!", ""), level("&.", "")]);
        assert_eq!(without("$.*$", ""), [level("***$", ""), level("$.**", "")]);
    }
}

//! Finds the tiles of the street from which it is worth going in, which are where Tab and a dash stop.

use std::collections::VecDeque;

use rustc_hash::FxHashSet;

use crate::rules::{Direction, Grid, Plan, Pos, State, Tile};

/// Returns each tile of the street that lies before an opening. A lawn along the street is not an opening at every
/// tile: for each door, passage or item on it, only the nearest tile of the street counts.
pub fn ways_in(plan: &Plan, yards: &Grid<bool>, state: &State) -> FxHashSet<Pos> {
    let is_lawn = |pos| yards[pos] && (plan.tile(pos) == Tile::Floor || state.has_used(pos));
    let street = std::iter::successors(Some(Pos::START), |&at| {
        Some(at + plan.along_street(at, true)).filter(|&next| next != Pos::START)
    });
    // Each entry is a tile to look at, with the tile of the street from which the walk to it is shortest.
    let mut ahead: VecDeque<_> = street.filter_map(|at| Some((at + plan.inward(at)?, at))).collect();
    let (mut seen, mut ways) = (FxHashSet::default(), FxHashSet::default());
    while let Some((pos, from)) = ahead.pop_front() {
        let is_doorstep = !is_lawn(pos) && Direction::ALL.into_iter().any(|way| from + way == pos);
        if !plan.is_inside(pos) || !state.can_enter(plan, pos) || !seen.insert(pos) && !is_doorstep {
            continue;
        }
        match is_lawn(pos) {
            true => ahead.extend(Direction::ALL.map(|way| (pos + way, from))),
            false => _ = ways.insert(from),
        }
    }
    ways
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::testing::level;
    use crate::rules::yards;

    fn stops(rows: &str) -> Vec<(i32, i32)> {
        let level = level(rows, "");
        let mut stops = Vec::from_iter(ways_in(&level.plan, &yards(&level), &State::start(&level)));
        stops.sort_by_key(|pos| (pos.x, pos.y));
        stops.into_iter().map(|pos| (pos.x, pos.y)).collect()
    }

    #[test]
    fn a_lawn_counts_only_where_it_is_nearest_to_a_doorway_or_an_item() {
        assert_eq!(stops("....... ....... ***.*** *$....* *.*****"), [(1, 5), (3, -1)]);
        assert_eq!(stops("....... ....... ******* *$....* *.*****"), [(1, 5)]);
        assert_eq!(stops("..$.... ....... ******* *$....* *A*****"), [(2, -1)]);
    }
}

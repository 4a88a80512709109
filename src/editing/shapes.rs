//! The tiles that a drawing tool covers.

use crate::rules::{Direction, Grid, Plan, Pos};

/// Returns the tiles of a straight line. It has no diagonal gaps, so that a line of floor can be walked.
pub fn line(from: Pos, to: Pos) -> Vec<Pos> {
    let (across, down) = ((to.x - from.x).abs(), (to.y - from.y).abs());
    let (mut x, mut y) = (0, 0);
    let mut tiles = vec![from];
    while (x, y) != (across, down) {
        if (2 * x + 1) * down < (2 * y + 1) * across {
            x += 1;
        } else {
            y += 1;
        }
        tiles.push(Pos::new(from.x + x * (to.x - from.x).signum(), from.y + y * (to.y - from.y).signum()));
    }
    tiles
}

/// The outline between two opposite corners.
pub fn rectangle(from: Pos, to: Pos) -> Vec<Pos> {
    let corners = [from, Pos::new(to.x, from.y), to, Pos::new(from.x, to.y), from];
    corners.windows(2).flat_map(|side| line(side[0], side[1])).collect()
}

/// Returns the tiles that a flood fill covers: those that match the tile at `from` and are connected to it.
pub fn region(plan: &Plan, from: Pos) -> Vec<Pos> {
    let is_alike = |pos: Pos, way: Direction| plan.tile(pos + way) == plan.tile(from);
    if plan.is_inside(from) { plan.region(from, &mut Grid::new(plan, false), is_alike) } else { Vec::new() }
}

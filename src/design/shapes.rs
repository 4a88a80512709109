//! The tiles that a drawing tool covers.

use crate::rules::{Direction, Grid, Plan, Pos};

/// Without diagonal gaps, so that a line of floor can be walked.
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

/// All tiles like the one at `from` that are joined to it.
pub fn region(plan: &Plan, from: Pos) -> Vec<Pos> {
    let mut met = Grid::new(plan, false);
    let (mut tiles, mut todo) = (Vec::new(), vec![from]);
    while let Some(pos) = todo.pop() {
        if plan.is_inside(pos) && plan.tile(pos) == plan.tile(from) && !std::mem::replace(&mut met[pos], true) {
            tiles.push(pos);
            todo.extend(Direction::ALL.map(|way| pos + way));
        }
    }
    tiles
}

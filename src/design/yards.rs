//! Which tiles of a plan are out of doors. No rule depends on it.

use crate::rules::{Direction, Grid, Level, Plan, Pos, Prop, Tile};

/// Ground with things on it is a yard only if at least one tile in this many borders the street.
const EXPOSURE: usize = 8;

/// Open ground that the street reaches without a doorway, the alleys off it, and the rooms that the scenery names.
pub fn yards(level: &Level) -> Grid<bool> {
    let plan = &level.plan;
    let is_ground = |pos| !matches!(plan.tile(pos), Tile::Wall | Tile::Door(_) | Tile::Shutter | Tile::Gate { .. });
    // A doorway is one tile wide, so two tiles are joined only where they lie in a square of four.
    let is_broad = |from: Pos, way: Direction| {
        let has_room = |side: Direction| is_ground(from + side) && is_ground(from + way + side);
        is_ground(from + way) && (has_room(way.clockwise()) || has_room(way.clockwise().opposite()))
    };
    let is_bare = |region: &[Pos]| region.iter().all(|&pos| plan.tile(pos) == Tile::Floor);
    let frontage = |pos: Pos| Direction::ALL.into_iter().filter(move |&way| plan.is_street(pos + way));
    let edge: Vec<_> = plan.positions().filter(|&pos| plan.is_inside(pos) && frontage(pos).next().is_some()).collect();
    let mut yards = Grid::new(plan, false);

    let mut seen = Grid::new(plan, false);
    for &pos in edge.iter().filter(|&&pos| is_ground(pos) && frontage(pos).any(|way| is_broad(pos, way))) {
        let region = flood(plan, pos, &mut seen, is_broad);
        let exposed = region.iter().filter(|&&pos| frontage(pos).next().is_some()).count();
        if is_bare(&region) || EXPOSURE * exposed >= region.len() {
            region.into_iter().for_each(|pos| yards[pos] = true);
        }
    }
    for &(_, pos) in level.scenery.iter().filter(|&&(prop, pos)| prop == Prop::YARD && prop.can_stand(plan, pos)) {
        flood(plan, pos, &mut yards, is_broad);
    }

    let (broad, mut seen) = (yards.clone(), yards.clone());
    let is_beside_yard = |pos: Pos| Direction::ALL.into_iter().any(|way| broad[pos + way]);
    for pos in plan.positions().filter(|&pos| plan.is_inside(pos) && !broad[pos] && is_beside_yard(pos)) {
        if plan.tile(pos) == Tile::Floor {
            let region = flood(plan, pos, &mut seen, |from, way| plan.tile(from + way) != Tile::Wall);
            if is_bare(&region) {
                region.into_iter().for_each(|pos| yards[pos] = true);
            }
        }
    }
    yards
}

/// The tiles not yet `seen` that are joined to `start`, which it marks.
fn flood(plan: &Plan, start: Pos, seen: &mut Grid<bool>, joins: impl Fn(Pos, Direction) -> bool) -> Vec<Pos> {
    let mut region = Vec::from_iter((!std::mem::replace(&mut seen[start], true)).then_some(start));
    let mut done = 0;
    while let Some(&from) = region.get(done) {
        done += 1;
        for way in Direction::ALL {
            if plan.is_inside(from + way) && !seen[from + way] && joins(from, way) {
                seen[from + way] = true;
                region.push(from + way);
            }
        }
    }
    region
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::testing::level;

    fn drawn(level: &Level) -> String {
        let yards = yards(level);
        let symbols: Vec<_> =
            level.plan.tiles().map(|(pos, tile)| if yards[pos] { '~' } else { tile.symbol() }).collect();
        symbols.chunks(level.plan.width()).map(String::from_iter).collect::<Vec<_>>().join(" ")
    }

    #[test]
    fn corners_and_alleys_are_out_of_doors_and_rooms_and_doorways_are_not() {
        assert_eq!(
            drawn(&level("****... *..*... *$.*.** *....*$ **.*.**", "")),
            "****~~~ *..*~~~ *$.*.** *....*$ **.*.**"
        );
        assert_eq!(drawn(&level("***... *$*... *.*.** *.*.*$", "")), "***~~~ *$*~~~ *.*~** *.*~*~");
        assert_eq!(drawn(&level(".a. ...", "")), "~~~ ~~~");
    }

    #[test]
    fn a_hall_with_a_wide_entrance_is_indoors_unless_the_scenery_says_otherwise() {
        let hall = level("******* *.....* *..$..* *.....* *.....* **..***", "");
        assert!(!drawn(&hall).contains('~'));
        let court = Level { scenery: vec![(Prop::YARD, Pos::new(1, 1))], ..hall };
        assert_eq!(drawn(&court), "******* *~~~~~* *~~~~~* *~~~~~* *~~~~~* **~~***");
    }
}

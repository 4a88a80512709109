//! Works out which tiles of a plan are out of doors. The art, the report and the coach use this, but no rule depends on it.

use super::{Direction, Grid, Level, Pos, Prop, Tile};

/// Ground with things on it is a yard only if at least one tile in this many borders the street.
const EXPOSURE: usize = 8;

/// Marks the outdoor tiles: open ground that the street reaches without a doorway, the empty alleys off that ground,
/// and the rooms that the level's scenery declares to be yards.
pub fn yards(level: &Level) -> Grid<bool> {
    let plan = &level.plan;
    let is_ground = |pos| !matches!(plan.tile(pos), Tile::Wall | Tile::Door(_) | Tile::Shutter | Tile::Gate { .. });
    // A doorway is one tile wide, so two tiles count as joined only if they lie in a 2x2 square of ground.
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
        let region = plan.region(pos, &mut seen, is_broad);
        let exposed = region.iter().filter(|&&pos| frontage(pos).next().is_some()).count();
        if is_bare(&region) || EXPOSURE * exposed >= region.len() {
            region.into_iter().for_each(|pos| yards[pos] = true);
        }
    }
    for &(_, pos) in level.scenery.iter().filter(|&&(prop, pos)| prop == Prop::YARD && prop.can_stand(plan, pos)) {
        plan.region(pos, &mut yards, is_broad);
    }

    let (broad, mut seen) = (yards.clone(), yards.clone());
    let is_beside_yard = |pos: Pos| Direction::ALL.into_iter().any(|way| broad[pos + way]);
    for pos in plan.positions().filter(|&pos| plan.is_inside(pos) && !broad[pos] && is_beside_yard(pos)) {
        if plan.tile(pos) == Tile::Floor {
            let region = plan.region(pos, &mut seen, |from, way| plan.tile(from + way) != Tile::Wall);
            if is_bare(&region) {
                region.into_iter().for_each(|pos| yards[pos] = true);
            }
        }
    }
    yards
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

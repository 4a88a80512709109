//! The rules of the guards: what they see, and what they do after each step. Only [`State::step`] applies them.

use super::{Direction, Guard, GuardMove, GuardMoves, MOST_GUARDS, Mark, Plan, Pos, Reaction, State, Tile};

impl State {
    /// The guards, in the reading order of where they started.
    pub fn guards(&self) -> &[Guard] {
        &self.guards
    }

    pub fn guard_at(&self, pos: Pos) -> Option<usize> {
        self.guards.iter().position(|guard| guard.at == pos)
    }

    /// Whether a guard's sight ends before this tile. He cannot walk onto such a tile either.
    pub fn ends_sight(&self, plan: &Plan, pos: Pos) -> bool {
        !plan.is_inside(pos) || self.barrier(plan, pos).is_some() || self.guard_at(pos).is_some()
    }

    /// The tiles that a guard who stands at `from` sees in one direction, the nearest first.
    pub fn sight(&self, plan: &Plan, from: Pos, direction: Direction) -> impl Iterator<Item = Pos> {
        (1..).map(move |tiles| from.ahead(direction, tiles)).take_while(move |&pos| !self.ends_sight(plan, pos))
    }

    fn sighting(&self, plan: &Plan, from: Pos) -> Option<Mark> {
        let (direction, tiles) = from.line_to(self.at)?;
        self.sight(plan, from, direction).nth(tiles as usize - 1).and(Mark::new(direction, tiles))
    }

    /// Lets the guards look, walk and look again, and writes what they do to `moves`. If one would step on the thief,
    /// this stops there and returns his number. The caller must then take back what has been done.
    pub(super) fn move_guards(&mut self, plan: &Plan, moves: &mut GuardMoves) -> Result<(), usize> {
        for (number, done) in moves.iter_mut().enumerate().take(self.guards.len()) {
            let Guard { at, mark } = self.guards[number];
            done.mark_before = mark;
            if let Some(seen) = self.sighting(plan, at) {
                let is_on_his_way = mark.is_some_and(|mark| mark.direction() == seen.direction());
                done.reaction = if is_on_his_way { Reaction::Follows } else { Reaction::Startled };
                self.guards[number].mark = Some(seen);
            }
        }
        for &number in &self.walking_order()[..self.guards.len()] {
            self.walk_guard(plan, number, &mut moves[number])?;
        }
        for (number, done) in moves.iter_mut().enumerate().take(self.guards.len()) {
            if let Some(seen) = self.sighting(plan, self.guards[number].at) {
                if done.reaction != Reaction::Startled {
                    done.reaction = if done.mark_before.is_some() { Reaction::Follows } else { Reaction::Startled };
                }
                self.guards[number].mark = Some(seen);
            }
        }
        Ok(())
    }

    /// The guards' numbers, in the reading order of where they stand.
    pub(super) fn walking_order(&self) -> [usize; MOST_GUARDS] {
        let mut order = std::array::from_fn(|number| number);
        order[..self.guards.len()].sort_unstable_by_key(|&number: &usize| self.guards[number].at);
        order
    }

    fn walk_guard(&mut self, plan: &Plan, number: usize, done: &mut GuardMove) -> Result<(), usize> {
        let Guard { at: from, mark: Some(mark) } = self.guards[number] else { return Ok(()) };
        let to = from + mark.direction();
        if self.ends_sight(plan, to) {
            return Ok(());
        }
        if to == self.at {
            return Err(number);
        }
        self.guards[number] = Guard { at: to, mark: mark.after_a_step() };
        self.used[from] |= plan.tile(from) == Tile::Shutter;
        self.is_flipped ^= plan.tile(to) == Tile::Switch;
        done.walked = Some(mark.direction());
        if mark.tiles() == 1 && done.reaction == Reaction::None {
            done.reaction = Reaction::Arrives;
        }
        Ok(())
    }

    pub(super) fn take_back_guards(&mut self, plan: &Plan, moves: &GuardMoves) {
        for (guard, done) in self.guards.iter_mut().zip(moves) {
            guard.mark = done.mark_before;
            if let Some(direction) = done.walked {
                self.is_flipped ^= plan.tile(guard.at) == Tile::Switch;
                guard.at = guard.at + direction.opposite();
                self.used[guard.at] &= plan.tile(guard.at) != Tile::Shutter;
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::super::testing::{any_direction, any_guard_level, level, moves, seeded};
    use super::super::{Blocked, Level};
    use super::*;

    fn after(level: &Level, route: &str) -> State {
        let mut state = State::start(level);
        assert_eq!(state.walk(&level.plan, moves(route)).len(), route.len(), "a move is blocked");
        state
    }

    /// Returns where each guard stands after a route, and the tile that he has marked.
    fn guards(rows: &str, route: &str) -> Vec<((i32, i32), Option<(i32, i32)>)> {
        let pair = |pos: Pos| (pos.x, pos.y);
        after(&level(rows, ""), route).guards.iter().map(|guard| (pair(guard.at), guard.goal().map(pair))).collect()
    }

    #[test]
    fn he_walks_to_where_he_saw_the_thief_one_tile_a_step_and_stays_there() {
        let rows = "...? *.** *.** *.**";
        assert_eq!(guards(rows, "DR"), [((2, 0), Some((0, 0)))]);
        assert_eq!(guards(rows, "DRL"), [((1, 0), Some((0, 0)))], "the step out counts");
        assert_eq!(guards(rows, "DRLDDDDRR"), [((1, 0), Some((0, 0)))], "the street takes no time");
        assert_eq!(guards("...? **** ....", "DRLDDRRR"), [((0, 0), None)]);
    }

    #[test]
    fn he_follows_round_a_corner_only_if_he_sees_the_thief_from_it() {
        assert_eq!(guards("..? .** .**", "DRD"), [((0, 0), Some((0, 1)))]);
        assert_eq!(guards("...? .*** ..**", "DRDD"), [((0, 0), Some((0, 2)))]);
        assert_eq!(guards("....? .**** ...**", "DRDDR"), [((0, 0), None)]);
    }

    #[test]
    fn his_sight_ends_at_walls_locked_doors_shut_gates_and_guards_but_not_at_things() {
        for (rows, is_seen) in [(".*.?", false), (".A.?", false), (".=.?", false), (".-!$a%?", true), ("aA.?", true)] {
            assert_eq!(guards(rows, "DR")[0].1.is_some(), is_seen, "{rows}");
        }
        assert_eq!(guards("..??", "DR"), [((1, 0), Some((0, 0))), ((3, 0), None)]);
    }

    #[test]
    fn he_closes_shutters_and_works_switches_but_takes_nothing() {
        let level = level("..&%!? ****** ......", "");
        let state = after(&level, "DRLDDRR");
        assert_eq!((state.guards[0].at.x, state.is_flipped, state.score.documents), (1, true, 0));
        assert!(state.has_used(Pos::new(4, 0)) && !state.has_used(Pos::new(2, 0)));
    }

    #[test]
    fn a_shut_gate_holds_him_and_he_sets_off_when_it_opens() {
        let rows = ".-..? ***** %....";
        assert_eq!(guards(rows, "DRLDDRRR"), [((2, 0), Some((0, 0)))]);
        assert_eq!(guards(rows, "DRLDDRRRLL"), [((1, 0), Some((0, 0)))]);
    }

    #[test]
    fn a_move_that_would_be_caught_changes_nothing() {
        for (rows, route) in [("?", "D"), ("$?", "D"), ("..&?", "DR")] {
            let level = level(rows, "");
            let (mut state, before) = (after(&level, route), after(&level, route));
            assert_eq!(state.blockage(&level.plan, Direction::Right), Some(Blocked::Guard(0)), "{rows}");
            assert_eq!((state.step(&level.plan, Direction::Right), state), (Err(Blocked::Guard(0)), before));
        }
    }

    proptest! {
        #![proptest_config(seeded(1000))]

        #[test]
        fn taking_back_a_move_restores_the_guards_and_all_that_they_worked(
            level in any_guard_level(6),
            ways in prop::collection::vec(any_direction(), 0..80),
        ) {
            let mut state = State::start(&level);
            for way in ways {
                let (before, mut undone) = (state.clone(), state.clone());
                if let Ok(stride) = state.step(&level.plan, way) {
                    undone.clone_from(&state);
                    undone.take_back(&level.plan, stride);
                } else {
                    prop_assert_eq!(&state, &before);
                }
                prop_assert_eq!(undone, before);
            }
        }
    }
}

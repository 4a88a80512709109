//! The state of a heist at one moment, and `State::step`, the only function that applies the rules to a move.

use std::fmt;

use super::{
    Direction, Grid, Guard, GuardMoves, Keys, Letter, Level, MOST_GUARDS, Passage, Plan, Pos, Reaction, Score, Tile,
};

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct State {
    pub(super) at: Pos,
    pub(super) keys: Keys,
    pub(super) picks: u32,
    pub(super) is_flipped: bool,
    pub(super) score: Score,
    /// Marks the items that have been taken, the doors that have been picked, and the shutters that have closed.
    pub(super) used: Grid<bool>,
    pub(super) guards: Vec<Guard>,
}

/// A move that was made, with all that is needed to show it or take it back.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stride {
    pub from: Pos,
    pub direction: Direction,
    /// Whether the move counts towards the score. Moves along the street are free.
    pub is_step: bool,
    pub pickup: Option<Pickup>,
    /// Whether the thief stepped off a shutter, which closed behind them.
    pub closes_shutter: bool,
    pub spends_pick: bool,
    /// Whether the thief flipped the gates. A guard may have flipped them again.
    pub flips_gates: bool,
    pub guards: GuardMoves,
}

impl Stride {
    pub fn to(&self) -> Pos {
        self.from + self.direction
    }

    /// Whether the move set off a gadget. Walking back would not undo that.
    pub fn works_gadget(&self) -> bool {
        self.closes_shutter || self.spends_pick || self.flips_gates
    }

    /// Whether a guard saw the thief or walked after this move.
    pub fn stirs_guard(&self) -> bool {
        self.guards.iter().any(|guard| guard.walked.is_some() || guard.reaction != Reaction::None)
    }

    /// Whether this move set a guard off, or called one away from where he was going.
    pub fn startles_guard(&self) -> bool {
        self.guards.iter().any(|guard| guard.reaction == Reaction::Startled)
    }

    /// Whether the move ends on a stop, where the thief gains something, sets off a gadget or startles a guard.
    pub fn is_stop(&self, plan: &Plan) -> bool {
        self.reaches_thing(plan) || self.startles_guard()
    }

    /// Whether the thief gains something or sets off a gadget at the end of the move.
    pub fn reaches_thing(&self, plan: &Plan) -> bool {
        self.gains() || self.spends_pick || self.flips_gates || plan.tile(self.to()) == Tile::Shutter
    }

    /// Whether the move picked up a document, a new key or a lockpick. A spare key does not count.
    pub fn gains(&self) -> bool {
        matches!(self.pickup, Some(Pickup::Document | Pickup::Key(_) | Pickup::Pick))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pickup {
    Document,
    Key(Letter),
    /// A key whose letter was held already.
    SpareKey(Letter),
    Pick,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Blocked {
    Wall,
    Door(Letter),
    StreetEdge,
    Shutter,
    Gate,
    /// The guard with this number would catch the thief.
    Guard(u8),
}

impl fmt::Display for Blocked {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Wall => write!(f, "a wall"),
            Self::Door(letter) => write!(f, "the locked door {}", letter.door()),
            Self::StreetEdge => write!(f, "the street's outer edge"),
            Self::Shutter => write!(f, "a shutter that has closed"),
            Self::Gate => write!(f, "a gate that is shut"),
            Self::Guard(_) => write!(f, "a guard, who would catch the thief"),
        }
    }
}

impl State {
    pub fn start(level: &Level) -> Self {
        Self::standing_at(level, Pos::START)
    }

    /// The starting state, but with the thief at `at`. Only the solver's simplified levels begin away from the start.
    pub fn standing_at(level: &Level, at: Pos) -> Self {
        let used = Grid::new(&level.plan, false);
        let guards = level.plan.guards().take(MOST_GUARDS).map(|at| Guard { at, mark: None }).collect();
        Self { at, keys: level.keys, picks: 0, is_flipped: false, score: Score::default(), used, guards }
    }

    /// The state after a whole route. Returns `None` if a move is blocked or the route does not end on the street.
    pub fn after_escape(level: &Level, moves: &[Direction]) -> Option<Self> {
        let mut state = Self::start(level);
        moves.iter().try_for_each(|&direction| state.step(&level.plan, direction).map(drop)).ok()?;
        level.plan.is_street(state.at).then_some(state)
    }

    pub fn at(&self) -> Pos {
        self.at
    }

    pub fn keys(&self) -> Keys {
        self.keys
    }

    pub fn score(&self) -> Score {
        self.score
    }

    pub fn picks(&self) -> u32 {
        self.picks
    }

    /// Whether the gates are flipped, so that those that began open are shut and those that began shut are open.
    pub fn is_flipped(&self) -> bool {
        self.is_flipped
    }

    /// Whether what was drawn at `pos` has been picked up, or opened with a pick, or has closed as a shutter.
    pub fn has_used(&self, pos: Pos) -> bool {
        self.used[pos]
    }

    /// What blocks the tile at `pos`, ignoring any lockpicks that the thief holds.
    pub fn barrier(&self, plan: &Plan, pos: Pos) -> Option<Blocked> {
        match plan.tile(pos).passage() {
            Passage::Free => None,
            Passage::Locked(letter) => (!self.keys.has(letter) && !self.used[pos]).then_some(Blocked::Door(letter)),
            Passage::Once => self.used[pos].then_some(Blocked::Shutter),
            Passage::Flipped(wanted) => (self.is_flipped != wanted).then_some(Blocked::Gate),
            Passage::Never if plan.is_inside(pos) => Some(Blocked::Wall),
            Passage::Never => Some(Blocked::StreetEdge),
        }
    }

    /// What would keep the thief from stepping to `to`, guards aside. A locked door is no obstacle to a lockpick.
    pub fn obstacle(&self, plan: &Plan, to: Pos) -> Option<Blocked> {
        self.barrier(plan, to).filter(|barrier| self.picks == 0 || !matches!(barrier, Blocked::Door(_)))
    }

    pub fn can_enter(&self, plan: &Plan, pos: Pos) -> bool {
        self.obstacle(plan, pos).is_none()
    }

    /// Whether the thief can walk over `pos` without spending a pick, closing a shutter, flipping the gates or stepping
    /// on a guard.
    pub fn can_cross_freely(&self, plan: &Plan, pos: Pos) -> bool {
        self.barrier(plan, pos).is_none()
            && plan.tile(pos) != Tile::Shutter
            && !self.would_flip(plan.tile(pos), pos)
            && self.guard_at(pos).is_none()
    }

    /// Whether the thief can cross `pos` freely, and would gain nothing there either.
    pub fn is_uneventful(&self, plan: &Plan, pos: Pos) -> bool {
        self.can_cross_freely(plan, pos)
            && matches!(self.pickup_at(plan.tile(pos), pos), None | Some(Pickup::SpareKey(_)))
    }

    fn would_flip(&self, tile: Tile, pos: Pos) -> bool {
        tile == Tile::Switch || tile == Tile::Prize && !self.used[pos]
    }

    fn pickup_at(&self, tile: Tile, pos: Pos) -> Option<Pickup> {
        match tile {
            _ if self.used[pos] => None,
            Tile::Document | Tile::Prize => Some(Pickup::Document),
            Tile::Key(letter) if self.keys.has(letter) => Some(Pickup::SpareKey(letter)),
            Tile::Key(letter) => Some(Pickup::Key(letter)),
            Tile::Pick => Some(Pickup::Pick),
            Tile::Floor
            | Tile::Wall
            | Tile::Door(_)
            | Tile::Shutter
            | Tile::Switch
            | Tile::Gate { .. }
            | Tile::Guard => None,
        }
    }

    /// Makes one move. A blocked move changes nothing.
    pub fn step(&mut self, plan: &Plan, direction: Direction) -> Result<Stride, Blocked> {
        let (from, to) = (self.at, self.at + direction);
        if let Some(blocked) = self.obstacle(plan, to).or_else(|| Some(Blocked::Guard(self.guard_at(to)? as u8))) {
            return Err(blocked);
        }
        let tile = plan.tile(to);
        let pickup = self.pickup_at(tile, to);
        let mut stride = Stride {
            from,
            direction,
            is_step: plan.is_step(from, to),
            pickup,
            closes_shutter: plan.tile(from) == Tile::Shutter,
            spends_pick: self.picks > 0 && self.barrier(plan, to).is_some(),
            flips_gates: self.would_flip(tile, to),
            guards: GuardMoves::default(),
        };
        self.at = to;
        self.used[from] |= stride.closes_shutter;
        self.used[to] |= pickup.is_some() || stride.spends_pick;
        self.picks -= u32::from(stride.spends_pick);
        self.is_flipped ^= stride.flips_gates;
        self.score.steps += u32::from(stride.is_step);
        match pickup {
            Some(Pickup::Document) => self.score.documents += 1,
            Some(Pickup::Key(letter)) => self.keys = self.keys.with(letter),
            Some(Pickup::Pick) => self.picks += 1,
            Some(Pickup::SpareKey(_)) | None => {}
        }
        if stride.is_step
            && !self.guards.is_empty()
            && let Err(catcher) = self.move_guards(plan, &mut stride.guards)
        {
            self.take_back(plan, stride);
            return Err(Blocked::Guard(catcher as u8));
        }
        Ok(stride)
    }

    /// What would block a move in `direction`, if anything. The move is not made.
    pub fn blockage(&self, plan: &Plan, direction: Direction) -> Option<Blocked> {
        match self.guards.is_empty() {
            true => self.obstacle(plan, self.at + direction),
            false => self.clone().step(plan, direction).err(),
        }
    }

    /// Restores the position before `stride`, which must be the latest move.
    pub fn take_back(&mut self, plan: &Plan, stride: Stride) {
        debug_assert_eq!(self.at, stride.to());
        if stride.is_step {
            self.take_back_guards(plan, &stride.guards);
        }
        self.used[self.at] &= stride.pickup.is_none() && !stride.spends_pick;
        self.used[stride.from] &= !stride.closes_shutter;
        self.at = stride.from;
        self.picks += u32::from(stride.spends_pick);
        self.is_flipped ^= stride.flips_gates;
        self.score.steps -= u32::from(stride.is_step);
        match stride.pickup {
            Some(Pickup::Document) => self.score.documents -= 1,
            Some(Pickup::Key(letter)) => self.keys = self.keys.without(letter),
            Some(Pickup::Pick) => self.picks -= 1,
            Some(Pickup::SpareKey(_)) | None => {}
        }
    }

    /// Makes `moves` in turn, up to the first that is blocked, and returns those made.
    pub fn walk(&mut self, plan: &Plan, moves: impl IntoIterator<Item = Direction>) -> Vec<Stride> {
        moves.into_iter().map_while(|direction| self.step(plan, direction).ok()).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::super::testing::{level, moves};
    use super::*;

    #[test]
    fn street_moves_are_free_and_crossing_the_threshold_is_not() {
        let level = level("$.", "");
        let mut state = State::start(&level);
        let strides = state.walk(&level.plan, moves("RDRRU"));
        let counted: Vec<_> = strides.iter().map(|stride| stride.is_step).collect();
        assert_eq!(counted, [false, true, true, true, false]);
        assert_eq!(state.score(), Score { documents: 1, steps: 3 });
    }

    #[test]
    fn a_blocked_move_says_why_and_changes_nothing() {
        let level = level("*A", "");
        let door = Blocked::Door(Letter::new('a').unwrap());
        for (before, blocked, why) in [("", "U", Blocked::StreetEdge), ("R", "D", Blocked::Wall), ("RR", "D", door)] {
            let mut state = State::start(&level);
            state.walk(&level.plan, moves(before));
            let unchanged = state.clone();
            assert_eq!(state.step(&level.plan, moves(blocked)[0]), Err(why));
            assert_eq!(state, unchanged);
        }
    }

    /// Plays `route` up to its first blocked move. Returns what blocked that move, and the state that was reached.
    fn outcome(rows: &str, keys: &str, route: &str) -> (Option<Blocked>, State) {
        let level = level(rows, keys);
        let mut state = State::start(&level);
        (moves(route).into_iter().find_map(|way| state.step(&level.plan, way).err()), state)
    }

    #[test]
    fn a_shutter_closes_when_it_is_left_in_any_direction() {
        assert_eq!(outcome(".!.", "", "DRRRL").0, Some(Blocked::Shutter));
        assert_eq!(outcome("!", "", "RDUD").0, Some(Blocked::Shutter));
        assert_eq!(outcome("!!", "", "DRRR").0, None);
    }

    #[test]
    fn a_pick_opens_one_door_tile_for_good_and_a_key_comes_first() {
        let door = Some(Blocked::Door(Letter::A));
        assert_eq!(outcome("/A.A", "", "DRRRLLRRR").0, door);
        assert_eq!(outcome("/A.A", "", "DRRRLLRR").0, None);
        assert_eq!(outcome("//BAB", "b", "DRRRRR").1.picks(), 1);
    }

    #[test]
    fn a_switch_flips_the_gates_at_every_arrival_and_a_prize_once() {
        assert_eq!(outcome("-%=", "", "DRRRR").0, None);
        assert_eq!(outcome("-%=", "", "DRRL").0, Some(Blocked::Gate));
        assert_eq!(outcome("-%=", "", "DRRRLR").0, Some(Blocked::Gate));
        let (blocked, state) = outcome("-&=", "", "DRRRLR");
        assert_eq!((blocked, state.is_flipped(), state.score().documents), (None, true, 1));
    }

    #[test]
    fn a_key_opens_every_door_of_its_letter_and_a_document_counts_once() {
        let level = level("aA$A", "");
        let mut state = State::start(&level);
        assert_eq!(state.walk(&level.plan, moves("DRRRRLRR")).len(), 8);
        assert_eq!(state.score(), Score { documents: 1, steps: 7 });
    }
}

//! A position in a heist, and the one step function that changes it.

use std::fmt;

use super::{Direction, Grid, Keys, Letter, Level, Passage, Plan, Pos, Score, Tile};

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct State {
    at: Pos,
    keys: Keys,
    score: Score,
    taken: Grid<bool>,
}

/// A move that was made, with all that is needed to show it or take it back.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stride {
    pub from: Pos,
    pub direction: Direction,
    /// False along the street, where moves are free.
    pub is_step: bool,
    pub pickup: Option<Pickup>,
}

impl Stride {
    pub fn to(&self) -> Pos {
        self.from + self.direction
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pickup {
    Document,
    Key(Letter),
    /// A key whose letter was held already.
    SpareKey(Letter),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Blocked {
    Wall,
    Door(Letter),
    StreetEdge,
}

impl fmt::Display for Blocked {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Wall => write!(f, "a wall"),
            Self::Door(letter) => write!(f, "the locked door {}", letter.door()),
            Self::StreetEdge => write!(f, "the street's outer edge"),
        }
    }
}

impl State {
    pub fn start(level: &Level) -> Self {
        Self { at: Pos::START, keys: level.keys, score: Score::default(), taken: Grid::new(&level.plan, false) }
    }

    /// Where a whole route leads, if every move is legal and it ends on the street.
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

    /// Whether the key or document that was drawn at `pos` has been picked up.
    pub fn has_taken(&self, pos: Pos) -> bool {
        self.taken[pos]
    }

    /// What would keep the thief from stepping to `to`, if anything.
    pub fn obstacle(&self, plan: &Plan, to: Pos) -> Option<Blocked> {
        match plan.tile(to).passage() {
            Passage::Free => None,
            Passage::Locked(letter) => (!self.keys.has(letter)).then_some(Blocked::Door(letter)),
            Passage::Never if plan.is_inside(to) => Some(Blocked::Wall),
            Passage::Never => Some(Blocked::StreetEdge),
        }
    }

    pub fn can_enter(&self, plan: &Plan, pos: Pos) -> bool {
        self.obstacle(plan, pos).is_none()
    }

    /// Makes one move. A blocked move changes nothing.
    pub fn step(&mut self, plan: &Plan, direction: Direction) -> Result<Stride, Blocked> {
        let (from, to) = (self.at, self.at + direction);
        if let Some(obstacle) = self.obstacle(plan, to) {
            return Err(obstacle);
        }
        let pickup = match plan.tile(to) {
            _ if self.taken[to] => None,
            Tile::Document => Some(Pickup::Document),
            Tile::Key(letter) if self.keys.has(letter) => Some(Pickup::SpareKey(letter)),
            Tile::Key(letter) => Some(Pickup::Key(letter)),
            Tile::Floor | Tile::Wall | Tile::Door(_) => None,
        };
        let is_step = plan.is_step(from, to);
        self.at = to;
        self.taken[to] |= pickup.is_some();
        self.score.steps += u32::from(is_step);
        match pickup {
            Some(Pickup::Document) => self.score.documents += 1,
            Some(Pickup::Key(letter)) => self.keys = self.keys.with(letter),
            Some(Pickup::SpareKey(_)) | None => {}
        }
        Ok(Stride { from, direction, is_step, pickup })
    }

    /// Restores the position before `stride`, which must be the latest move.
    pub fn take_back(&mut self, stride: Stride) {
        debug_assert_eq!(self.at, stride.to());
        self.taken[self.at] &= stride.pickup.is_none();
        self.at = stride.from;
        self.score.steps -= u32::from(stride.is_step);
        match stride.pickup {
            Some(Pickup::Document) => self.score.documents -= 1,
            Some(Pickup::Key(letter)) => self.keys = self.keys.without(letter),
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

    #[test]
    fn a_key_opens_every_door_of_its_letter_and_a_document_counts_once() {
        let level = level("aA$A", "");
        let mut state = State::start(&level);
        assert_eq!(state.walk(&level.plan, moves("DRRRRLRR")).len(), 8);
        assert_eq!(state.score(), Score { documents: 1, steps: 7 });
    }
}

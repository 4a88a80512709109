//! A run through a level: the moves made so far, and the history that undoes and redoes them an action at a time.
//!
//! History holds moves, never positions, so its size does not depend on the plan.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::edits::{Edit, Edits};
use super::{Direction, Level, State, Stride};

#[derive(Clone, Debug)]
pub struct Run {
    level: Arc<Level>,
    state: State,
    path: Vec<Stride>,
    hinted: bool,
    /// Whether the player has seen the solver's route, which makes every attempt count as hinted, even later ones.
    /// This flag is saved with the level, not with the run.
    knows_answer: bool,
    undo: Edits,
    redo: Edits,
}

/// What an action did to the path.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Change {
    Walked(Vec<Stride>),
    /// These moves were taken back. The latest move comes first.
    TookBack(Vec<Stride>),
}

/// A run without its level, as it is saved.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct History {
    moves: String,
    hinted: bool,
    undo: Edits,
    redo: Edits,
}

impl Run {
    pub fn new(level: Arc<Level>) -> Self {
        let state = State::start(&level);
        Self {
            level,
            state,
            path: Vec::new(),
            hinted: false,
            knows_answer: false,
            undo: Edits::default(),
            redo: Edits::default(),
        }
    }

    pub fn level(&self) -> &Arc<Level> {
        &self.level
    }

    pub fn state(&self) -> &State {
        &self.state
    }

    pub fn path(&self) -> &[Stride] {
        &self.path
    }

    pub fn moves(&self) -> impl Iterator<Item = Direction> {
        self.path.iter().map(|stride| stride.direction)
    }

    pub fn is_hinted(&self) -> bool {
        self.hinted || self.knows_answer
    }

    /// Marks this attempt as hinted, along with every attempt that undo or redo could bring back.
    pub fn mark_hinted(&mut self) {
        self.hinted = true;
        self.undo.mark_hinted();
        self.redo.mark_hinted();
    }

    /// Notes that the player has seen the solver's route.
    pub fn mark_answer_known(&mut self) {
        self.knows_answer = true;
    }

    pub fn knows_answer(&self) -> bool {
        self.knows_answer
    }

    pub fn can_restart(&self) -> bool {
        !self.path.is_empty() || self.hinted && !self.knows_answer
    }

    /// Makes `moves` as one action, up to the first that is blocked.
    pub fn walk(&mut self, moves: impl IntoIterator<Item = Direction>) -> Option<Change> {
        let strides = self.extend(moves);
        (!strides.is_empty()).then(|| {
            self.record(Edit::Back(strides.len()));
            Change::Walked(strides)
        })
    }

    /// Goes back to just after the first `moves` moves, as an action that can be undone.
    pub fn rewind(&mut self, moves: usize) -> Option<Change> {
        let count = self.path.len().checked_sub(moves).filter(|&count| count > 0)?;
        self.perform(&Edit::Back(count))
    }

    /// Begins a new, unhinted attempt. Undo brings back the old one, which is still hinted if it was before.
    pub fn restart(&mut self) -> Option<Change> {
        self.can_restart().then(|| self.perform(&Edit::Attempt(String::new(), false)))?
    }

    pub fn undo(&mut self) -> Option<Change> {
        let edit = self.undo.pop()?;
        let (change, reverse) = self.apply(&edit)?;
        self.redo.push(reverse);
        Some(change)
    }

    pub fn redo(&mut self) -> Option<Change> {
        let edit = self.redo.pop()?;
        let (change, reverse) = self.apply(&edit)?;
        self.undo.push(reverse);
        Some(change)
    }

    pub fn can_undo(&self) -> bool {
        self.undo.last().is_some()
    }

    pub fn can_redo(&self) -> bool {
        self.redo.last().is_some()
    }

    /// Whether the next undo would bring back an attempt that a restart or a rewind abandoned.
    pub fn undo_crosses_restart(&self) -> bool {
        matches!(self.undo.last(), Some(Edit::Walk(_) | Edit::Attempt(..)))
    }

    /// Whether the next redo would repeat a restart or a rewind, and so abandon this attempt.
    pub fn redo_crosses_restart(&self) -> bool {
        matches!(self.redo.last(), Some(Edit::Back(_) | Edit::Attempt(..)))
    }

    /// Replays this run on another level. The undo history is kept if all of it is legal there.
    /// Otherwise only the moves are replayed, up to the first that is blocked.
    pub fn replayed_on(&self, level: Arc<Level>) -> Self {
        if let Some(whole) = Self::restore(level.clone(), &self.history()) {
            return whole;
        }
        let mut run = Self { hinted: self.hinted, ..Self::new(level) };
        for direction in self.moves() {
            if run.walk([direction]).is_none() {
                break;
            }
        }
        run
    }

    pub fn history(&self) -> History {
        let moves = Direction::spell(self.moves());
        History { moves, hinted: self.hinted, undo: self.undo.clone(), redo: self.redo.clone() }
    }

    /// Rebuilds a saved run by replaying it. Returns `None` if any move, even an undone one, is illegal on `level`.
    pub fn restore(level: Arc<Level>, history: &History) -> Option<Self> {
        let mut run = Self::new(level);
        run.apply(&Edit::Attempt(history.moves.clone(), history.hinted))?;
        for mut edits in [history.undo.clone(), history.redo.clone()] {
            let mut trial = run.clone();
            std::iter::from_fn(|| edits.pop()).try_for_each(|edit| trial.apply(&edit).map(drop))?;
        }
        let mut undo = history.undo.clone();
        // Saves from the first release mark only the latest attempt as hinted, so mark the earlier ones too.
        if history.hinted {
            undo.mark_hinted();
        }
        Some(Self { undo, redo: history.redo.clone(), ..run })
    }

    fn perform(&mut self, edit: &Edit) -> Option<Change> {
        let (change, reverse) = self.apply(edit)?;
        self.record(reverse);
        Some(change)
    }

    fn record(&mut self, reverse: Edit) {
        self.undo.push(reverse);
        self.redo = Edits::default();
    }

    fn extend(&mut self, moves: impl IntoIterator<Item = Direction>) -> Vec<Stride> {
        let strides = self.state.walk(&self.level.plan, moves);
        self.path.extend(&strides);
        strides
    }

    /// Applies `edit`, and returns the change and the edit that reverses it.
    /// Returns `None` if the edit does not fit, which happens only with a damaged save or a changed level.
    fn apply(&mut self, edit: &Edit) -> Option<(Change, Edit)> {
        match edit {
            Edit::Back(count) => {
                let mut strides = self.path.split_off(self.path.len().checked_sub(*count)?);
                let moves = Direction::spell(strides.iter().map(|stride| stride.direction));
                strides.reverse();
                strides.iter().for_each(|&stride| self.state.take_back(&self.level.plan, stride));
                Some((Change::TookBack(strides), Edit::Walk(moves)))
            }
            Edit::Walk(moves) => {
                let strides = self.extend(moves.chars().map_while(Direction::from_letter));
                (strides.len() == moves.len()).then_some((Change::Walked(strides), Edit::Back(moves.len())))
            }
            Edit::Attempt(moves, hinted) => {
                let reverse =
                    Edit::Attempt(Direction::spell(self.moves()), std::mem::replace(&mut self.hinted, *hinted));
                let edit = if moves.is_empty() { Edit::Back(self.path.len()) } else { Edit::Walk(moves.clone()) };
                self.apply(&edit).map(|(change, _)| (change, reverse))
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::super::testing::{any_direction, any_gadget_level, any_guard_level, any_level, level, moves, seeded};
    use super::*;

    /// Generates a list of actions: `Some` is a walk, and `None` is a restart.
    fn any_actions() -> impl Strategy<Value = Vec<Option<Vec<Direction>>>> {
        prop::collection::vec(prop::option::weighted(0.95, prop::collection::vec(any_direction(), 1..4)), 0..80)
    }

    proptest! {
        #![proptest_config(seeded(256))]

        #[test]
        fn undo_and_redo_restore_every_position_exactly(level in prop_oneof![any_level(6), any_gadget_level(6), any_guard_level(6)], actions in any_actions()) {
            let mut run = Run::new(level.into());
            let mut positions = vec![run.state().clone()];
            for action in actions {
                let change = match action {
                    Some(moves) => run.walk(moves),
                    None => run.restart(),
                };
                positions.extend(change.map(|_| run.state().clone()));
            }
            for position in positions.iter().rev().skip(1) {
                prop_assert!(run.undo().is_some());
                prop_assert_eq!(run.state(), position);
            }
            prop_assert!(run.undo().is_none());
            for position in &positions[1..] {
                run = Run::restore(run.level().clone(), &run.history()).unwrap();
                prop_assert!(run.redo().is_some());
                prop_assert_eq!(run.state(), position);
            }
            prop_assert!(run.redo().is_none());
        }
    }

    #[test]
    fn the_hint_mark_survives_undo_and_returns_with_an_abandoned_attempt() {
        let mut run = Run::new(level("..", "").into());
        run.walk(moves("RD"));
        run.mark_hinted();
        run.undo();
        assert!(run.is_hinted());
        run.redo();
        run.restart();
        assert!(!run.is_hinted() && run.undo_crosses_restart());
        run.undo();
        assert!(run.is_hinted());
        run.redo();
        assert!(!run.is_hinted());
        run.mark_hinted();
        assert!(run.restart().is_some() && !run.is_hinted());
    }

    #[test]
    fn a_hint_marks_the_attempts_on_both_sides_of_a_restart() {
        for hint_after_undo in [false, true] {
            let mut run = Run::new(level("..", "").into());
            run.walk(moves("RDR"));
            run.restart();
            let cross = if hint_after_undo { Run::redo } else { Run::undo };
            hint_after_undo.then(|| run.undo());
            run.mark_hinted();
            assert!(cross(&mut run).is_some() && run.is_hinted());
        }
    }

    #[test]
    fn a_known_answer_marks_a_new_attempt_too() {
        let mut run = Run::new(level("..", "").into());
        run.walk(moves("RD"));
        run.mark_answer_known();
        assert!(run.restart().is_some() && run.is_hinted() && !run.can_restart());
    }

    #[test]
    fn a_history_that_does_not_fit_the_level_is_refused() {
        let mut run = Run::new(level("..", "").into());
        run.walk(moves("RD"));
        run.restart();
        assert!(Run::restore(level("*.", "").into(), &run.history()).is_none());
    }

    #[test]
    fn a_run_of_200_000_moves_on_the_largest_plan_undoes_to_the_start() {
        let plan = super::super::Plan::filled(512, 512, super::super::Tile::Document);
        let mut run = Run::new(Level::unnamed(plan, Default::default()).into());
        let start = run.state().clone();
        for direction in moves("RDLU").into_iter().cycle().take(200_000) {
            run.walk([direction]);
        }
        run.restart();
        run.undo();
        assert_eq!(run.state().score().steps, 100_000);
        assert_eq!(std::iter::from_fn(|| run.undo()).count(), 200_000);
        assert_eq!(run.state(), &start);
    }
}

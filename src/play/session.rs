//! One level being played, from the first move to the escape and back by undo.

use super::hint::Hint;
use super::{Job, NoWay, Par, Verdict, travel};
use crate::rules::{Blocked, Change, Direction, Pos, Run, Score, State, Stride};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    Walk(Direction),
    Run(Direction),
    NextWayIn {
        clockwise: bool,
    },
    WalkTo(Pos),
    Undo,
    Redo,
    Restart,
    /// Plays on from just before the move with this index.
    ResumeBefore(usize),
    Hint,
    Escape {
        confirmed: bool,
    },
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Event {
    Changed(Change),
    Bumped(Direction, Blocked),
    NoWay(NoWay),
    Hinted,
    Escaped,
    EscapeUndone,
    /// An escape before the first step has to be confirmed.
    AreYouSure,
    /// Nothing happened, for this reason.
    Refused(&'static str),
}

pub struct Session {
    run: Run,
    par: Par,
    best: Option<(Score, Vec<Direction>)>,
    hint: Option<Hint>,
    /// How many of the designer's nudges have been given, and whether the last of those is on show.
    nudges: (usize, bool),
    /// Present once the thief has escaped.
    verdict: Option<Verdict>,
    can_redo_escape: bool,
    has_gadgets: bool,
    /// Of the position now. Absent where nobody can be shut in.
    shut_in: Option<Job<bool>>,
}

impl Session {
    pub fn new(run: Run) -> Self {
        let par = Par::new(run.level().clone());
        Self::with_par(run, par)
    }

    pub(super) fn with_par(run: Run, par: Par) -> Self {
        let has_gadgets = run.level().plan.has_gadgets();
        let mut session = Self {
            run,
            par,
            best: None,
            hint: None,
            nudges: (0, false),
            verdict: None,
            can_redo_escape: false,
            has_gadgets,
            shut_in: None,
        };
        session.look_for_way_out();
        session
    }

    fn look_for_way_out(&mut self) {
        let may_be_shut_in = self.has_gadgets && !self.is_on_street();
        self.shut_in = may_be_shut_in.then(|| Job::is_shut_in(self.run.level().clone(), self.run.state().clone()));
    }

    /// Whether no moves lead back to the street.
    pub fn is_shut_in(&self) -> bool {
        self.shut_in.as_ref().and_then(Job::answer) == Some(&true)
    }

    pub fn run(&self) -> &Run {
        &self.run
    }

    pub fn par(&self) -> &Par {
        &self.par
    }

    /// Takes note of a route by which the player has escaped. It counts towards par.
    pub fn recall(&mut self, moves: Vec<Direction>) {
        let Some(score) = State::after_escape(self.run.level(), &moves).map(|state| state.score()) else { return };
        if self.best.as_ref().is_none_or(|(best, _)| score.beats(*best)) {
            self.best = Some((score, moves.clone()));
        }
        self.par.offer(moves);
    }

    /// Someone else's route, which counts towards par too.
    pub fn hear_of(&mut self, moves: Vec<Direction>) {
        self.par.offer(moves);
    }

    /// The player's best escape from this level.
    pub fn best(&self) -> Option<&(Score, Vec<Direction>)> {
        self.best.as_ref()
    }

    /// The player has seen the solver's route, or a part of it.
    pub fn mark_answer_known(&mut self) {
        self.run.mark_answer_known();
    }

    /// What a click there would walk.
    pub fn way_to(&self, goal: Pos) -> Result<Vec<Stride>, NoWay> {
        let (plan, state) = (&self.run.level().plan, self.run.state());
        travel::to_place(plan, state, goal).map(|moves| state.clone().walk(plan, moves))
    }

    pub fn hint(&self) -> Option<&Hint> {
        self.hint.as_ref()
    }

    /// The designer's nudge that is on show. It holds wherever the thief walks.
    pub fn nudge(&self) -> Option<&str> {
        let (given, is_shown) = self.nudges;
        is_shown.then(|| self.run.level().hints[given - 1].as_str())
    }

    /// Whether a hint is on show that the next one would add to.
    pub fn has_more_of_a_hint(&self) -> bool {
        self.nudge().is_some() || self.hint.as_ref().is_some_and(|hint| !hint.is_deepest())
    }

    /// The designer's nudges, then the solver's hints, and once those have no more to add, the nudges again.
    fn give_hint(&mut self) {
        let (count, is_spent) =
            (self.run.level().hints.len(), self.hint.as_ref().is_some_and(|it| it.is_spent(&self.run)));
        let given = if is_spent { 0 } else { self.nudges.0 };
        self.nudges = (count.min(given + 1), given < count);
        self.hint = (given == count).then(|| Hint::next(self.hint.take(), &self.run));
        self.run.mark_hinted();
    }

    pub fn verdict(&self) -> Option<&Verdict> {
        self.verdict.as_ref()
    }

    pub fn has_been_in_and_out(&self) -> bool {
        self.is_on_street() && self.run().state().score().steps > 0
    }

    pub fn is_on_street(&self) -> bool {
        self.run.level().plan.is_street(self.run.state().at())
    }

    /// Whether answers are still to come from the solver.
    pub fn is_busy(&self) -> bool {
        self.par.is_searching()
            || self.shut_in.as_ref().is_some_and(|job| !job.is_finished())
            || self.hint.as_ref().is_some_and(Hint::is_busy)
            || self.verdict.as_ref().is_some_and(Verdict::is_busy)
    }

    /// Collects the solver's answers. It says whether the par, the hint or the way out has changed.
    pub fn poll(&mut self) -> bool {
        let mut changed = self.par.poll() | self.shut_in.as_mut().is_some_and(Job::poll);
        if let Some(hint) = &mut self.hint {
            changed |= hint.poll(&self.run.level().plan, &mut self.par);
        }
        if let Some(verdict) = &mut self.verdict {
            verdict.poll(&self.run, &self.par);
        }
        changed
    }

    pub fn act(&mut self, action: Action) -> Event {
        let level = self.run.level().clone();
        let (plan, state) = (&level.plan, self.run.state());
        let (change, refusal) = match action {
            Action::Undo if self.verdict.is_some() => return self.undo_escape(),
            Action::Restart if self.verdict.is_some() && self.run.path().is_empty() => return self.undo_escape(),
            Action::ResumeBefore(index) if self.verdict.is_some() && index == self.run.path().len() => {
                return self.undo_escape();
            }
            Action::Restart => {
                // A nudge left on show would help a run that is not marked.
                self.nudges = (0, false);
                (self.run.restart(), "You are at the start.")
            }
            Action::ResumeBefore(index) => (self.run.rewind(index), "There is nothing to go back to."),
            _ if self.verdict.is_some() => (None, "You have escaped."),
            Action::Walk(direction) => return self.walk(direction, vec![direction]),
            Action::Run(direction) => return self.walk(direction, travel::run(plan, state, direction)),
            Action::NextWayIn { .. } if !self.is_on_street() => (None, "That works on the street only."),
            Action::NextWayIn { clockwise } => {
                let moves = travel::to_next_way_in(plan, state, clockwise);
                (moves.and_then(|moves| self.run.walk(moves)), "There is no other way in with the keys you hold.")
            }
            Action::WalkTo(goal) if goal == state.at() => (None, "You are there."),
            Action::WalkTo(goal) => match travel::to_place(plan, state, goal) {
                Ok(moves) => (self.run.walk(moves), "You are there."),
                Err(why) => return Event::NoWay(why),
            },
            Action::Undo => {
                self.can_redo_escape &= !self.run.can_undo();
                (self.run.undo(), "There is nothing to undo.")
            }
            Action::Redo if self.can_redo_escape => return self.escape(true),
            Action::Redo => (self.run.redo(), "There is nothing to redo."),
            Action::Hint if self.is_shut_in() => return Event::Refused("There is no way out from here."),
            Action::Hint => {
                self.give_hint();
                return Event::Hinted;
            }
            Action::Escape { confirmed } => return self.escape(confirmed),
        };
        change.map_or(Event::Refused(refusal), |change| self.changed(change))
    }

    /// Whether a move that way would work a gadget that the thief is not standing on.
    pub fn is_facing_gadget(&self, direction: Direction) -> bool {
        let (plan, state) = (&self.run.level().plan, self.run.state());
        state.can_enter(plan, state.at() + direction) && !state.can_cross_freely(plan, state.at() + direction)
    }

    pub fn can_redo(&self) -> bool {
        self.can_redo_escape || self.run.can_redo()
    }

    fn walk(&mut self, direction: Direction, moves: Vec<Direction>) -> Event {
        let state = self.run.state();
        match state.obstacle(&self.run.level().plan, state.at() + direction) {
            Some(obstacle) => Event::Bumped(direction, obstacle),
            None => self.run.walk(moves).map_or(Event::Refused("You are there."), |change| self.changed(change)),
        }
    }

    fn changed(&mut self, change: Change) -> Event {
        self.hint.take_if(|hint| !matches!(&change, Change::Walked(strides) if hint.outlasts(strides)));
        self.verdict = None;
        self.can_redo_escape = false;
        // Walking on cannot open a way that is not there.
        if !(self.is_shut_in() && matches!(change, Change::Walked(_))) {
            self.look_for_way_out();
        }
        Event::Changed(change)
    }

    fn escape(&mut self, confirmed: bool) -> Event {
        if !self.is_on_street() {
            return Event::Refused("Reach the street first: you can only escape from outside.");
        }
        if self.run.state().score().steps == 0 && !confirmed {
            return Event::AreYouSure;
        }
        self.par.wait_for_most_documents();
        self.recall(self.run.moves().collect());
        (self.hint, self.nudges.1) = (None, false);
        self.verdict.insert(Verdict::new(&self.run)).poll(&self.run, &self.par);
        Event::Escaped
    }

    fn undo_escape(&mut self) -> Event {
        self.verdict = None;
        self.can_redo_escape = true;
        Event::EscapeUndone
    }
}

//! A session is one level being played. It applies actions to the run, and keeps the par, hints and verdict current.

use std::sync::OnceLock;

use rustc_hash::FxHashSet;

use super::hint_request::HintRequest;
use super::ways_in::ways_in;
use super::{Job, NoWay, Par, Verdict, travel};
use crate::coach::Blunder;
use crate::rules::{Blocked, Change, Direction, Grid, Pos, Run, Score, State, Stride, yards};

const NOTHING_TO_GO_BACK_TO: &str = "There is nothing to go back to.";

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
    /// Goes back to just before the move with this index, so that play can go on from there.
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
    hint: Option<HintRequest>,
    /// How many of the designer's nudges have been given, and whether the last of those is on show.
    nudges: (usize, bool),
    /// The verdict on the run, which is present only once the thief has escaped.
    verdict: Option<Verdict>,
    can_redo_escape: bool,
    /// Whether the thief is shut in where they stand now.
    shut_in: Job<bool>,
    /// The search for the move that shut the thief in or, once a hint has been asked for, that lost a document.
    blunder: Option<Job<Option<Blunder>>>,
    documents_drawn: u32,
    yards: OnceLock<Grid<bool>>,
}

impl Session {
    pub fn new(run: Run) -> Self {
        let par = Par::new(run.level().clone());
        Self::with_par(run, par)
    }

    pub(super) fn with_par(run: Run, par: Par) -> Self {
        let mut session = Self {
            blunder: None,
            shut_in: Job::is_shut_in(&run),
            documents_drawn: run.level().plan.documents(),
            run,
            par,
            best: None,
            hint: None,
            nudges: (0, false),
            verdict: None,
            can_redo_escape: false,
            yards: OnceLock::new(),
        };
        session.explain_shut_in();
        session
    }

    /// The move that has spoilt the run for good, once that is to be told.
    pub fn blunder(&self) -> Option<&Blunder> {
        self.blunder.as_ref()?.answer()?.as_ref()
    }

    fn explain_shut_in(&mut self) {
        if self.is_shut_in() && self.blunder.is_none() {
            self.blunder = Some(Job::blunder(&self.run, true));
        }
    }

    /// Whether no moves lead back to the street.
    pub fn is_shut_in(&self) -> bool {
        self.shut_in.answer() == Some(&true)
    }

    pub fn run(&self) -> &Run {
        &self.run
    }

    pub fn par(&self) -> &Par {
        &self.par
    }

    /// Takes note of a route by which the player has escaped. It counts towards par.
    pub fn note_own_escape(&mut self, moves: Vec<Direction>) {
        let Some(score) = State::after_escape(self.run.level(), &moves).map(|state| state.score()) else { return };
        if self.best.as_ref().is_none_or(|(best, _)| score.beats(*best)) {
            self.best = Some((score, moves.clone()));
        }
        self.par.offer(moves);
    }

    /// Takes note of a route by which someone else has escaped. It counts towards par too.
    pub fn note_rival_escape(&mut self, moves: Vec<Direction>) {
        self.par.offer(moves);
    }

    /// The player's best escape from this level.
    pub fn best(&self) -> Option<&(Score, Vec<Direction>)> {
        self.best.as_ref()
    }

    /// Notes that the player has seen the solver's route, or a part of it.
    pub fn mark_answer_known(&mut self) {
        self.run.mark_answer_known();
    }

    /// Returns the strides that a click on `goal` would walk, without walking them.
    pub fn way_to(&self, goal: Pos) -> Result<Vec<Stride>, NoWay> {
        let (plan, state) = (&self.run.level().plan, self.run.state());
        travel::to_place(plan, state, goal).map(|moves| state.clone().walk(plan, moves))
    }

    pub fn hint(&self) -> Option<&HintRequest> {
        self.hint.as_ref()
    }

    /// The designer's nudge that is on show. Unlike a solver's hint, it stays wherever the thief walks.
    pub fn nudge(&self) -> Option<&str> {
        let (given, is_shown) = self.nudges;
        is_shown.then(|| self.run.level().hints[given - 1].as_str())
    }

    /// Whether a hint is on show that the next one would add to.
    pub fn has_more_of_a_hint(&self) -> bool {
        self.nudge().is_some() || self.hint.as_ref().is_some_and(|hint| !hint.is_deepest())
    }

    /// Notes that the player has been told what would have been better than a move of this run.
    pub fn mark_advised(&mut self) {
        self.run.mark_hinted();
    }

    /// Gives the next hint. The move that has lost a document comes first, if there is one. Then come the designer's
    /// nudges, the solver's hints, and after those the nudges again.
    fn give_hint(&mut self) {
        self.run.mark_hinted();
        if self.blunder.is_none() && self.hint.is_none() {
            self.blunder = Some(Job::blunder(&self.run, false));
            if self.blunder().is_some() {
                return;
            }
        }
        self.blunder.take_if(|job| job.is_finished());
        let (count, is_spent) =
            (self.run.level().hints.len(), self.hint.as_ref().is_some_and(|it| it.is_spent(&self.run)));
        let given = if is_spent { 0 } else { self.nudges.0 };
        self.nudges = (count.min(given + 1), given < count);
        self.hint = (given == count).then(|| HintRequest::next(self.hint.take(), &self.run));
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

    /// Whether the thief stands on the street with every document that the plan shows.
    pub fn has_brought_out_everything(&self) -> bool {
        self.has_been_in_and_out() && self.run.state().score().documents == self.documents_drawn
    }

    /// The tiles of the street from which it is worth going in. There are none for a thief who is inside.
    pub fn ways_in(&self) -> FxHashSet<Pos> {
        let level = self.run.level();
        match self.is_on_street() {
            true => ways_in(&level.plan, self.yards.get_or_init(|| yards(level)), self.run.state()),
            false => FxHashSet::default(),
        }
    }

    /// Whether answers are still to come from the solver.
    pub fn is_busy(&self) -> bool {
        self.par.is_searching()
            || !self.shut_in.is_finished()
            || self.blunder.as_ref().is_some_and(|job| !job.is_finished())
            || self.hint.as_ref().is_some_and(HintRequest::is_busy)
            || self.verdict.as_ref().is_some_and(Verdict::is_busy)
    }

    /// Collects the solver's answers. Returns whether anything that the play screen shows may have changed.
    pub fn poll(&mut self) -> bool {
        let mut changed = self.par.poll() | self.blunder.as_mut().is_some_and(Job::poll);
        if self.shut_in.poll() {
            (self.blunder, changed) = (self.blunder.take().filter(|_| !self.is_shut_in()), true);
            self.explain_shut_in();
        }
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
                // The nudge is hidden, because it would otherwise help a new run that is not marked as hinted.
                self.nudges = (0, false);
                (self.run.restart(), "You are at the start.")
            }
            Action::ResumeBefore(index) if self.is_shut_in() => return self.back_out_of_trap(index),
            Action::ResumeBefore(index) => (self.run.rewind(index), NOTHING_TO_GO_BACK_TO),
            _ if self.verdict.is_some() => (None, "You have escaped."),
            Action::Walk(direction) => return self.walk(direction, vec![direction]),
            Action::Run(direction) if self.would_be_caught(direction) => return Event::NoWay(NoWay::Caught),
            Action::Run(direction) => {
                let moves = travel::run(plan, state, direction, &self.ways_in());
                return self.walk(direction, travel::until_a_guard_stirs(plan, state, moves));
            }
            Action::NextWayIn { .. } if !self.is_on_street() => (None, "That works on the street only."),
            Action::NextWayIn { clockwise } => {
                let moves = travel::to_next_way_in(plan, state, clockwise, &self.ways_in());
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

    /// Goes back to before the move that shut the thief in. If a document was already lost by then, the move that
    /// lost it is told next, so that the player does not search for a win that is no longer there.
    fn back_out_of_trap(&mut self, index: usize) -> Event {
        let Some(change) = self.run.rewind(index) else { return Event::Refused(NOTHING_TO_GO_BACK_TO) };
        let event = self.changed(change);
        self.blunder.get_or_insert_with(|| Job::blunder(&self.run, false));
        event
    }

    fn would_be_caught(&self, direction: Direction) -> bool {
        matches!(self.run.state().blockage(&self.run.level().plan, direction), Some(Blocked::Guard(_)))
    }

    /// Whether a move that way would be caught, or would work a gadget that the thief is not standing on.
    pub fn is_facing_risk(&self, direction: Direction) -> bool {
        let (plan, state) = (&self.run.level().plan, self.run.state());
        let ahead = state.at() + direction;
        state.can_enter(plan, ahead) && !state.can_cross_freely(plan, ahead) || self.would_be_caught(direction)
    }

    pub fn can_redo(&self) -> bool {
        self.can_redo_escape || self.run.can_redo()
    }

    fn walk(&mut self, direction: Direction, moves: Vec<Direction>) -> Event {
        match self.run.state().blockage(&self.run.level().plan, direction) {
            Some(obstacle) => Event::Bumped(direction, obstacle),
            None => self.run.walk(moves).map_or(Event::Refused("You are there."), |change| self.changed(change)),
        }
    }

    fn changed(&mut self, change: Change) -> Event {
        self.hint.take_if(|hint| !matches!(&change, Change::Walked(strides) if hint.outlasts(strides)));
        self.verdict = None;
        self.can_redo_escape = false;
        // A thief who is shut in stays shut in by walking on, so no new search is needed then.
        if !(self.is_shut_in() && matches!(change, Change::Walked(_))) {
            (self.shut_in, self.blunder) = (Job::is_shut_in(&self.run), None);
            self.explain_shut_in();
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
        self.note_own_escape(self.run.moves().collect());
        (self.hint, self.blunder, self.nudges.1) = (None, None, false);
        self.verdict.insert(Verdict::new(&self.run)).poll(&self.run, &self.par);
        Event::Escaped
    }

    fn undo_escape(&mut self) -> Event {
        self.verdict = None;
        self.can_redo_escape = true;
        Event::EscapeUndone
    }
}

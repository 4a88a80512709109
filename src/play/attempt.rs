//! Keeps the level in play saved: its unfinished run, its record, and whether the player has had help.
//!
//! A [`Run`] is the moves with their undo history, and a [`Session`] turns the player's actions into moves of a run.
//! An [`Attempt`] wraps a session: it saves and resumes the run, follows changes to the level's file, and notes hints.

use std::ops::Deref;
use std::sync::Arc;
use std::time::Duration;

use super::autosave::Autosave;
use super::{Action, Event, LevelMaker, LevelSource, Session};
use crate::rules::{History, Level, Run, Score};
use crate::save::{Bookmark, Dailies, LevelId, Origin, Record, Saves};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Beginning {
    /// The attempt continues the saved run, if there is one.
    Resumed,
    Fresh,
    /// The attempt is a test play from the editor, and neither its run nor its record is saved.
    Trial,
}

/// How an escape compares with the level's record.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Recorded {
    pub is_best: bool,
    /// The record before this run.
    pub earlier: Option<Score>,
    /// Whether the run left a document that could have been had.
    pub has_missed: bool,
}

/// How much of a run is still legal on a level that has changed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Reloaded {
    pub moves_kept: usize,
    pub moves_made: usize,
}

/// A run that a change to its level has cut short. The next change may allow all of it again.
struct RunBeforeReload {
    whole: Run,
    what_was_left: History,
}

pub struct Attempt {
    session: Session,
    saves: Saves,
    origin: Origin,
    id: LevelId,
    /// The autosave, which is `None` in a test play.
    autosave: Option<Autosave>,
    /// The run that came with a link to this level.
    rival: Option<Record>,
    before_reload: Option<RunBeforeReload>,
    latest_escape: Recorded,
    /// Whether the player has asked for the whole of the solver's route since the level was opened.
    pub has_seen_whole_route: bool,
}

/// The session can be read freely. It changes only through the attempt, so that no change goes unsaved.
impl Deref for Attempt {
    type Target = Session;

    fn deref(&self) -> &Session {
        &self.session
    }
}

impl Attempt {
    pub fn begin(level: &Arc<Level>, origin: Origin, beginning: Beginning, saves: Saves) -> Self {
        let saved = (beginning == Beginning::Resumed).then(|| saves.run(level)).flatten();
        let own = saved.as_ref().and_then(|_| saves.history(LevelId::of(level)));
        Self::of(saved.unwrap_or_else(|| Run::new(level.clone())), own, origin, beginning != Beginning::Trial, saves)
    }

    /// Builds an attempt around `run`. `own` is the saved history that `run` was restored from, if any.
    fn of(run: Run, own: Option<History>, origin: Origin, is_saved: bool, saves: Saves) -> Self {
        let id = LevelId::of(run.level());
        if is_saved {
            saves.note_playable(run.level());
        }
        if let Origin::Daily { date } = &origin {
            let mut dailies = Dailies::default();
            dailies.add(date, id);
            saves.keep_dailies(&dailies);
        }
        let autosave = is_saved.then(|| Autosave::new(saves.clone(), id, own, bookmark(&origin, run.level())));
        let (mut session, rival) = (Session::new(run), saves.rival(id).filter(|_| is_saved));
        if let Some(rival) = &rival {
            session.note_rival_escape(rival.moves.clone());
        }
        let mut attempt = Self {
            session,
            saves,
            origin,
            id,
            autosave,
            rival,
            before_reload: None,
            latest_escape: Recorded::default(),
            has_seen_whole_route: false,
        };
        attempt.read_saves();
        attempt
    }

    fn replace_run(&mut self, run: Run, own: Option<History>) {
        *self = Self::of(run, own, self.origin.clone(), self.autosave.is_some(), self.saves.clone());
    }

    /// Whether this attempt has a saved run, either because it resumed one or because it has saved since.
    pub fn is_resumed(&self) -> bool {
        self.autosave.as_ref().is_some_and(|autosave| autosave.own().is_some())
    }

    pub fn rival(&self) -> Option<&Record> {
        self.rival.as_ref()
    }

    pub fn latest_escape(&self) -> Recorded {
        self.latest_escape
    }

    /// Reads the level's record from the saves, and whether the player has seen the solver's route for it.
    /// Call it whenever something else may have changed either.
    pub fn read_saves(&mut self) {
        if let Some(record) = self.saves.record(self.id) {
            self.session.note_own_escape(record.moves);
        }
        if self.autosave.is_some() && self.saves.has_watched(self.id) {
            self.session.mark_answer_known();
        }
    }

    pub fn act(&mut self, action: Action, now: Duration) -> Event {
        // Another window may have shown the solver's route during this run.
        if matches!(action, Action::Escape { .. }) {
            self.read_saves();
        }
        let event = self.session.act(action);
        match event {
            Event::Changed(_) | Event::Hinted | Event::EscapeUndone => self.save_soon(now),
            Event::Escaped => self.record_escape(),
            Event::Bumped(..) | Event::NoWay(_) | Event::AreYouSure | Event::Refused(_) => {}
        }
        event
    }

    fn record_escape(&mut self) {
        let (run, par) = (self.session.run(), self.session.par());
        let has_missed = run.state().score().documents < par.most_documents();
        let earlier = self.saves.record(self.id).map(|record| record.score);
        if earlier.is_none() && matches!(self.origin, Origin::Daily { .. }) {
            let mut dailies = Dailies::default();
            dailies.add_first_escape(self.id, run.moves());
            self.saves.keep_dailies(&dailies);
        }
        let is_best = self.autosave.is_some() && self.saves.offer_record(run);
        self.latest_escape = Recorded { is_best, earlier, has_missed };
        match &mut self.autosave {
            // A run that has missed a document is kept, because the player will want to go back into it.
            Some(autosave) if has_missed || !par.knows_most_documents() => autosave.flush(run),
            Some(autosave) => autosave.forget(),
            None => {}
        }
    }

    /// After an escape, makes the title's Continue item open the next level of `source`, or this one again if a
    /// document was missed.
    pub fn move_bookmark_on(&self, source: &LevelSource, maker: &mut LevelMaker) {
        let next = (!self.latest_escape.has_missed).then(|| source.bookmark_after(&self.saves, maker)).flatten();
        if let Some(bookmark) =
            next.or_else(|| bookmark(&self.origin, self.run().level())).filter(|_| self.autosave.is_some())
        {
            self.saves.keep_bookmark(&bookmark);
        }
    }

    /// Notes that the player has had advice on a loss. A record that the run has already set stays unmarked.
    pub fn note_advice(&mut self, now: Duration) {
        self.session.mark_advised();
        if self.is_resumed() {
            self.save_soon(now);
        }
    }

    /// Notes that the player has seen the solver's route, or a part of it.
    pub fn note_route_shown(&mut self) {
        // A test play marks only a plan that can also be played outside the editor, and the saves know which can.
        if self.autosave.is_none() {
            self.saves.note_route_shown(self.run().level());
        } else if !self.run().knows_answer() {
            self.session.mark_answer_known();
            self.saves.keep_watched(self.run().level());
        }
    }

    /// Moves the run to a changed version of its level, as far as it is legal there.
    pub fn reload(&mut self, level: Arc<Level>, now: Duration) -> Reloaded {
        // If the last reload cut the run short and the player has not moved since, the whole run is tried again.
        let earlier = self.before_reload.take().filter(|earlier| earlier.what_was_left == self.run().history());
        let whole = earlier.map_or_else(|| self.run().clone(), |earlier| earlier.whole);
        let run = whole.replayed_on(level);
        let reloaded = Reloaded { moves_kept: run.path().len(), moves_made: whole.path().len() };
        let is_cut = run.history() != whole.history();
        match &mut self.autosave {
            // A run that is cut short also stays saved, whole, under the plan that it was made on.
            Some(autosave) if is_cut => autosave.flush(self.session.run()),
            Some(autosave) => autosave.forget(),
            None => {}
        }
        self.replace_run(run, None);
        self.before_reload = is_cut.then(|| RunBeforeReload { whole, what_was_left: self.run().history() });
        if self.run().can_undo() {
            self.save_soon(now);
        }
        reloaded
    }

    /// The other unfinished runs of this level, the newest first.
    pub fn other_runs(&mut self) -> Vec<(History, Run)> {
        // A write that is still under way would make this very run look like another.
        self.save_now();
        self.autosave.as_ref().map_or(Vec::new(), |autosave| self.saves.other_runs(self.run().level(), autosave.own()))
    }

    /// Switches to one of the other runs. The current run is saved, and becomes one of the others.
    pub fn take_up(&mut self, other: &History, now: Duration) {
        if let Some(run) = Run::restore(self.run().level().clone(), other) {
            self.save_now();
            self.replace_run(run, Some(other.clone()));
            self.save_soon(now);
        }
    }

    /// Collects the solver's answers, and returns whether any has changed.
    pub fn poll(&mut self) -> bool {
        self.session.poll()
    }

    fn save_soon(&mut self, now: Duration) {
        if let Some(autosave) = &mut self.autosave {
            autosave.touch(now);
        }
    }

    /// Starts a save if one is due, and returns whether anything is still to be written. Call it once a frame.
    pub fn save_if_due(&mut self, now: Duration) -> bool {
        self.autosave.as_mut().is_some_and(|autosave| {
            autosave.tick(now, self.session.run());
            autosave.is_busy()
        })
    }

    /// Saves the run if it has changed, and blocks until it is written.
    pub fn save_now(&mut self) {
        if let Some(autosave) = &mut self.autosave {
            autosave.flush(self.session.run());
        }
    }
}

/// Returns the bookmark for a level, or `None` for a daily heist, which is resumed from the calendar instead.
fn bookmark(origin: &Origin, level: &Arc<Level>) -> Option<Bookmark> {
    (!matches!(origin, Origin::Daily { .. })).then(|| Bookmark { origin: origin.clone(), level: level.clone() })
}

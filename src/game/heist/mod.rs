//! The screen on which a level is played, and its result shown.

mod debrief;
mod hud;
mod labels;
mod onward;
mod pause;
mod playing;
mod result;

use std::sync::Arc;

use self::debrief::Debrief;
use super::board::Stage;
use super::input::{Command, Input};
use super::platform;
use super::screens::{Context, Nav, Pace, Scope, Screen};
use super::ui::{Element, Tone};
use crate::art::{Line, Scene, palette};
use crate::format::Diagnostic;
use crate::play::{Autosave, Playlist, Session, Watch};
use crate::rules::{Change, Keys, Level, Plan, Run, Tile};
use crate::save::{Bookmark, LevelId, Origin};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Beginning {
    /// From the saved run, if there is one.
    Resumed,
    Fresh,
    /// From the editor: nothing is saved.
    Trial,
}

pub struct Heist {
    list: Arc<Playlist>,
    index: usize,
    beginning: Beginning,
    session: Session,
    stage: Stage,
    /// Present while the result shows.
    debrief: Option<Debrief>,
    /// Stands in for the tip until the next action.
    remark: Option<(String, Tone)>,
    autosave: Option<Autosave>,
    watch: Option<Watch>,
    /// What is wrong with the file, shown over its last good level.
    error: Option<Diagnostic>,
    /// False while the file has never been good.
    has_level: bool,
}

impl Heist {
    pub fn new(list: Arc<Playlist>, index: usize, beginning: Beginning, context: &mut Context) -> Self {
        let entry = &list.entries[index];
        let stand_in = || Arc::new(Level::unnamed(Plan::filled(1, 1, Tile::Wall), Keys::NONE));
        let level = entry.level.clone().unwrap_or_else(|_| stand_in());
        let saved = (beginning == Beginning::Resumed).then(|| context.saves.run(&level)).flatten();
        let run = saved.unwrap_or_else(|| Run::new(level));
        Self {
            watch: entry.file.as_ref().map(|(file, _)| Watch::new(file.clone(), context.waker.clone())),
            error: entry.level.clone().err(),
            has_level: entry.level.is_ok(),
            stage: trail_of(&run),
            session: session_of(run, context),
            list,
            index,
            beginning,
            debrief: None,
            remark: None,
            autosave: None,
        }
    }

    fn level(&self) -> &Arc<Level> {
        self.session.run().level()
    }

    fn bookmark(&self, level: &Arc<Level>) -> Bookmark {
        Bookmark { origin: self.list.origin.clone(), level: level.clone() }
    }

    /// The run has changed, and is to be saved soon.
    fn touch(&mut self, context: &Context) {
        if self.beginning != Beginning::Trial {
            let bookmark = self.bookmark(self.level());
            self.autosave.get_or_insert_with(|| Autosave::new(context.saves.clone(), bookmark)).touch(context.now);
        }
    }

    /// Takes up a saved change to the file. It stays on this level, whatever the change.
    fn reload(&mut self, context: &mut Context) {
        let Some(reading) = self.watch.as_ref().and_then(Watch::latest) else { return };
        context.keep_pace(Pace::Moving);
        let level = reading.and_then(|levels| Arc::make_mut(&mut self.list).reload(self.index, levels));
        self.error = level.clone().err();
        let Some(level) = level.ok().filter(|level| !self.has_level || level != self.level()) else { return };
        let is_awaited = !self.has_level && self.beginning == Beginning::Resumed;
        let saved = is_awaited.then(|| context.saves.run(&level)).flatten();
        let run = saved.unwrap_or_else(|| self.session.run().replayed_on(level));
        // The run moves to the edited level, if it was this screen that read or wrote it.
        if self.has_level && (self.autosave.is_some() || self.beginning == Beginning::Resumed) {
            self.forget_run(context);
        }
        let (kept, made) = (run.path().len(), self.session.run().path().len());
        let news = if kept == made {
            "Reloaded.".into()
        } else {
            format!("Reloaded. {kept} of your {made} moves still stand.")
        };
        self.remark = self.has_level.then_some((news, Tone::Solver));
        (self.stage, self.debrief, self.has_level) = (trail_of(&run), None, true);
        self.session = session_of(run, context);
        if self.session.run().can_undo() {
            self.touch(context);
        }
    }

    fn forget_run(&mut self, context: &Context) {
        self.autosave.take().into_iter().for_each(|mut autosave| autosave.finish_writing());
        context.saves.forget_run(LevelId::of(self.level()));
    }
}

fn session_of(run: Run, context: &Context) -> Session {
    let record = context.saves.record(LevelId::of(run.level()));
    let mut session = Session::new(run);
    record.into_iter().for_each(|record| session.recall(record.moves));
    session
}

fn stage_of(run: &Run, line: Line) -> Stage {
    let mut scene = Scene::new(run.level().clone(), line);
    scene.follow(&Change::Walked(run.path().to_vec()));
    Stage::with_thief(scene, palette::CAP)
}

fn trail_of(run: &Run) -> Stage {
    stage_of(run, Line::Trail)
}

impl Screen for Heist {
    fn scope(&self) -> Scope {
        Scope::Play
    }

    fn handle(&mut self, input: Input, context: &mut Context) -> Nav {
        match input {
            Input::Answer(answer) => self.answered(answer, context),
            Input::Command(Command::Back, _) if self.debrief.as_ref().is_some_and(Debrief::is_watching) => {
                self.handle_result(input, context)
            }
            Input::Command(Command::Back | Command::TestPlay, _) if self.beginning == Beginning::Trial => Nav::Pop,
            Input::Command(Command::Back, _) => self.pause(context),
            _ if !self.has_level => Nav::Stay,
            _ if self.debrief.is_some() => self.handle_result(input, context),
            _ => self.handle_play(input, context),
        }
    }

    fn tick(&mut self, context: &mut Context) -> Nav {
        self.reload(context);
        if self.session.poll() && self.debrief.is_none() {
            self.show_hint();
        }
        if let Some(debrief) = &mut self.debrief {
            debrief.tick(&self.session, &mut self.stage, context);
        }
        if let Some(autosave) = &mut self.autosave {
            autosave.tick(context.now, self.session.run());
        }
        context.wait_while(self.session.is_busy() || self.autosave.as_ref().is_some_and(Autosave::is_busy));
        Nav::Stay
    }

    fn view(&self, context: &Context) -> Element {
        match &self.debrief {
            Some(debrief) => result::view(self, debrief, context),
            None => hud::view(self, context),
        }
    }

    fn stage(&mut self) -> Option<&mut Stage> {
        self.has_level.then_some(&mut self.stage)
    }

    fn shown(&mut self, context: &mut Context) {
        platform::show_address(Some(&self.list.origin));
        if let Origin::Endless { seed, difficulty } = self.list.origin {
            context.dealer.level(seed.wrapping_add(1), difficulty);
        }
    }

    fn hidden(&mut self, context: &mut Context) {
        if let Some(autosave) = &mut self.autosave {
            autosave.flush(self.session.run());
        }
        context.pars.note(LevelId::of(self.level()), self.session.par());
    }
}

//! The state of the result screen: what is selected, and the replay of the solver's route.

use std::time::Duration;

use super::labels::pickups;
use super::{Heist, stage_of};
use crate::art::{Line, Mark, Scene, palette};
use crate::game::board::Stage;
use crate::game::cue::Cue;
use crate::game::input::{Command, Input};
use crate::game::platform;
use crate::game::screens::{Context, Nav, Pace};
use crate::play::{Action, Replay, Session, Verdict};
use crate::rules::{Change, Direction, Pos, Score, Stride};

/// From the moment the stars are known until the last has landed.
pub(super) const STARS_TAKE: Duration = Duration::from_millis(1_000);

pub(super) struct Debrief {
    pub is_best: bool,
    /// The record before this run.
    pub earlier: Option<Score>,
    /// Counts through the worst stretches, then the groups of documents left behind.
    pub selected: usize,
    pub stars_since: Option<Duration>,
    /// With the score of the route that it plays.
    pub replay: Option<(Replay, Score)>,
    pub your_pickups: Vec<Pos>,
    /// Empty until the solver's route is asked for.
    pub solver_pickups: Vec<Pos>,
    /// Whether the player has pointed at a selection; until then no document is singled out.
    has_browsed: bool,
    /// How many stretches and groups there were when the board was last marked.
    marked: (usize, usize),
}

impl Debrief {
    pub fn new(route: &[Stride], is_best: bool, earlier: Option<Score>) -> Self {
        Self {
            is_best,
            earlier,
            selected: 0,
            stars_since: None,
            replay: None,
            your_pickups: pickups(route),
            solver_pickups: Vec::new(),
            has_browsed: false,
            marked: (0, 0),
        }
    }

    pub fn is_watching(&self) -> bool {
        self.replay.is_some()
    }

    /// The player's route and what was left; with the solver's too once it has been asked for.
    pub fn stage(&self, session: &Session) -> Stage {
        let run = session.run();
        let mut stage = match session.par().solution().filter(|_| self.is_watching()) {
            Some(par) => {
                let mut scene = Scene::new(run.level().clone(), Line::Yours);
                scene.draw_yours(run.path());
                scene.draw_solver_route(&par.moves);
                Stage::with_thief(scene, palette::SOLVER)
            }
            None => stage_of(run, Line::Yours),
        };
        stage.overview = true;
        session.verdict().inspect(|verdict| self.mark(verdict, &mut stage));
        stage
    }

    fn mark(&self, verdict: &Verdict, stage: &mut Stage) {
        let stretches = verdict.worst_stretches();
        let group = self.selected.checked_sub(stretches.len()).filter(|_| self.has_browsed);
        stage.scene.mark(verdict.leftovers().iter().enumerate().flat_map(|(index, leftover)| {
            let mark = match leftover.is_in_reach() {
                _ if group == Some(index) => Mark::Target,
                true => Mark::Missed,
                false => Mark::Unreachable,
            };
            leftover.documents.iter().map(move |&pos| (pos, mark))
        }));
        let document = group.and_then(|group| verdict.leftovers().get(group)?.documents.first().copied());
        stage.focus =
            document.or(stretches.get(self.selected).map(|stretch| stretch.at)).filter(|_| !self.is_watching());
    }

    fn select(&mut self, to: impl FnOnce(usize, usize) -> usize, verdict: &Verdict, stage: &mut Stage) {
        let count = verdict.worst_stretches().len() + verdict.leftovers().len();
        if count > 0 {
            (self.selected, self.has_browsed) = (to(self.selected, count) % count, true);
            self.mark(verdict, stage);
        }
    }

    fn watch(&mut self, session: &Session, stage: &mut Stage, now: Duration) {
        if let Some(par) = session.par().solution() {
            let replay = Replay::new(session.run().level(), &par.moves, now);
            (self.solver_pickups, self.replay) = (pickups(replay.route()), Some((replay, par.score)));
            *stage = self.stage(session);
        }
    }

    pub fn tick(&mut self, session: &Session, stage: &mut Stage, context: &mut Context) {
        let Some(verdict) = session.verdict() else { return };
        let known = (verdict.worst_stretches().len(), verdict.leftovers().len());
        if std::mem::replace(&mut self.marked, known) != known {
            self.selected = 0;
            self.mark(verdict, stage);
        }
        if let Some(stars) = verdict.stars(session.par()).filter(|_| self.stars_since.is_none()) {
            self.stars_since = Some(context.now);
            context.cues.push(Cue::Stars(stars));
        }
        // The search may find a shorter route while the old one plays.
        let is_stale = |(_, score): &(Replay, Score)| session.par().solution().is_some_and(|par| par.score != *score);
        if self.replay.as_ref().is_some_and(is_stale) {
            self.watch(session, stage, context.now);
        }
        if let Some((replay, _)) = &mut self.replay {
            show(replay.tick(context.now), stage, context);
        }
        let is_playing = self.replay.as_ref().is_some_and(|(replay, _)| replay.is_playing());
        if is_playing || self.stars_since.is_some_and(|since| context.now < since + STARS_TAKE) {
            context.keep_pace(Pace::Moving);
        }
    }
}

fn show(change: Option<Change>, stage: &mut Stage, context: &mut Context) {
    let Some(change) = change else { return };
    stage.scene.pose(&change);
    context.cues.push(match change {
        Change::Walked(strides) => {
            strides.last().inspect(|last| stage.face(last.direction));
            Cue::Walked(strides)
        }
        Change::TookBack(_) => Cue::TookBack,
    });
}

impl Heist {
    pub(super) fn handle_result(&mut self, input: Input, context: &mut Context) -> Nav {
        let (Some(debrief), Some(verdict)) = (&mut self.debrief, self.session.verdict()) else { return Nav::Stay };
        let stage = &mut self.stage;
        let (command, manner) = match input {
            Input::Command(command, manner) => (command, manner),
            Input::Choose(item) => {
                debrief.select(|_, _| item, verdict, stage);
                return Nav::Stay;
            }
            _ => return Nav::Stay,
        };
        let turn = |back: bool| move |selected: usize, count: usize| selected + if back { count - 1 } else { 1 };
        match (command, &mut debrief.replay) {
            (Command::Confirm, _) => return self.go_onward(context),
            (Command::Undo, _) => return self.act(Action::Undo, context),
            (Command::Restart, _) => return self.act(Action::Restart, context),
            (Command::Resume, _) => {
                let stretches = verdict.worst_stretches();
                if let Some(stretch) = stretches.get(debrief.selected).or(stretches.first()).copied() {
                    return self.act(Action::ResumeBefore(stretch.first_move), context);
                }
            }
            (Command::CopyRoute, _) if platform::has_clipboard() => {
                context.cues.push(Cue::Copy(Direction::spell(self.session.run().moves())))
            }
            (Command::Next, _) => debrief.select(turn(manner.modified), verdict, stage),
            (Command::Watch, None) => debrief.watch(&self.session, stage, context.now),
            (Command::Watch, Some((replay, _))) => show(replay.toggle(context.now), stage, context),
            (Command::Move(way @ (Direction::Left | Direction::Right)), Some((replay, _))) => {
                show(replay.step(way == Direction::Right), stage, context);
            }
            (Command::Move(way), Some((replay, _))) => replay.change_speed(way == Direction::Up),
            (Command::Move(way), None) => {
                debrief.select(turn(matches!(way, Direction::Up | Direction::Left)), verdict, stage)
            }
            (Command::Back, _) => {
                (debrief.replay, debrief.solver_pickups) = (None, Vec::new());
                *stage = debrief.stage(&self.session);
            }
            _ => {}
        }
        Nav::Stay
    }
}

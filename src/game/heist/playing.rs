//! From input to the session's actions, and from its events to what is seen and heard.

use super::debrief::Debrief;
use super::{Beginning, Heist, trail_of};
use crate::art::Mark;
use crate::game::cue::Cue;
use crate::game::input::{Command, Input, Place, Pointer};
use crate::game::screens::{Answer, Context, Dialog, Nav};
use crate::game::ui::Tone;
use crate::play::{Action, Event};
use crate::rules::{Blocked, Change, Letter, Stride, Tile};
use crate::save::LevelId;

impl Heist {
    pub(super) fn handle_play(&mut self, input: Input, context: &mut Context) -> Nav {
        let run = self.session.run();
        let action = match input {
            Input::Pointer(Pointer::Down { at, secondary: false }) => Action::WalkTo(at),
            Input::Command(command, manner) => match command {
                // A run is one action, however long its key is held.
                Command::Move(_) if manner.modified && manner.repeated => return Nav::Halt,
                Command::Move(direction) if manner.modified => Action::Run(direction),
                Command::Move(direction) => Action::Walk(direction),
                Command::Next => Action::NextWayIn { clockwise: !manner.modified },
                Command::Confirm => Action::Escape { confirmed: false },
                Command::Undo if manner.repeated && (run.undo_crosses_restart() || !run.can_undo()) => {
                    return Nav::Halt;
                }
                Command::Redo if manner.repeated && (run.redo_crosses_restart() || !run.can_redo()) => {
                    return Nav::Halt;
                }
                Command::Undo => Action::Undo,
                Command::Redo => Action::Redo,
                Command::Restart => Action::Restart,
                Command::Hint => Action::Hint,
                _ => return Nav::Stay,
            },
            _ => return Nav::Stay,
        };
        self.act(action, context)
    }

    pub(super) fn act(&mut self, action: Action, context: &mut Context) -> Nav {
        self.remark = None;
        match self.session.act(action) {
            Event::Changed(change) => return self.changed(change, action, context),
            Event::Bumped(direction, obstacle) => {
                self.stage.face(direction);
                context.cues.push(Cue::Bumped(direction, obstacle));
                if let Blocked::Door(letter) = obstacle {
                    self.remark = Some((self.locked_out(letter), Tone::You));
                }
            }
            Event::Hinted => {
                self.show_hint();
                self.touch(context);
            }
            Event::Escaped => self.escaped(context),
            Event::EscapeUndone => self.back_to_play(context),
            Event::AreYouSure => {
                let text = "You have not been inside. Leaving now wins only if nothing here can be taken.";
                return Nav::push(Dialog::new(
                    "Leave already?",
                    text,
                    [("Stay", Answer::Cancel), ("Leave", Answer::Escape)],
                ));
            }
            Event::Refused(why) => self.remark = Some((why.into(), Tone::You)),
        }
        Nav::Halt
    }

    fn changed(&mut self, change: Change, action: Action, context: &mut Context) -> Nav {
        if matches!(action, Action::Restart | Action::ResumeBefore(_)) {
            let undo = context.keymap.label(Command::Undo, Place::Play);
            let news =
                if action == Action::Restart { "Restarted." } else { "This is just before the steps were lost." };
            self.remark = Some((format!("{news} {undo} brings your run back."), Tone::Solver));
        }
        if self.debrief.is_some() {
            self.back_to_play(context);
            return Nav::Halt;
        }
        self.stage.scene.follow(&change);
        self.show_hint();
        self.touch(context);
        let (plan, path) = (&self.session.run().level().plan, self.session.run().path());
        let inward =
            plan.inward(self.session.run().state().at()).filter(|_| matches!(action, Action::NextWayIn { .. }));
        self.stage.face(inward.or(path.last().map(|last| last.direction)).unwrap_or(crate::rules::Direction::Down));
        let steps_out = |stride: &Stride| stride.is_step && plan.is_street(stride.to());
        let halts = matches!(action, Action::Walk(_)) && path.last().is_some_and(steps_out);
        context.cues.push(match change {
            Change::Walked(strides) if action != Action::Undo => Cue::Walked(strides),
            Change::Walked(_) | Change::TookBack(_) => Cue::TookBack,
        });
        if halts { Nav::Halt } else { Nav::Stay }
    }

    fn locked_out(&self, letter: Letter) -> String {
        let (door, key) = (letter.door(), letter.key());
        if self.stage.scene.places_of(Tile::Key(letter)).is_empty() {
            return format!("Door {door} needs key {key}, and there is none in this building.");
        }
        format!("Door {door} needs key {key}.")
    }

    pub(super) fn show_hint(&mut self) {
        let hint = self.session.hint();
        self.stage.scene.mark(hint.and_then(|hint| hint.target()).map(|target| (target, Mark::Target)));
        self.stage.scene.draw_solver(hint.map_or(&[][..], |hint| hint.way()));
    }

    fn back_to_play(&mut self, context: &mut Context) {
        (self.debrief, self.stage) = (None, trail_of(self.session.run()));
        context.cues.push(Cue::TookBack);
        self.touch(context);
    }

    fn escaped(&mut self, context: &mut Context) {
        let earlier = context.saves.record(LevelId::of(self.level()));
        let mut is_best = false;
        if self.beginning != Beginning::Trial {
            is_best = context.saves.offer_record(self.session.run());
            self.forget_run(context);
            let onward = self.onward_bookmark(context);
            context.saves.keep_bookmark(&onward);
            // After the saving, so that whoever reads the line can count on the record.
            (context.on_escape)(&self.session);
        }
        context.cues.push(Cue::Escaped);
        let debrief = Debrief::new(self.session.run().path(), is_best, earlier.map(|record| record.score));
        self.stage = debrief.stage(&self.session);
        self.debrief = Some(debrief);
    }
}

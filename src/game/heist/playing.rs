//! Turns keys and clicks on the play screen into actions.

use bevy::prelude::*;

use super::guides::Pointer;
use super::pause::pause;
use super::remarks::Remark;
use super::screens::{Act, PlayScreen};
use crate::game::cue::Cue;
use crate::game::frame::Frame;
use crate::game::input::{BoardPointer, Command, Commanded, stop_repeating};
use crate::game::screen::{Shown, Top};
use crate::game::signal::Call;
use crate::play::{Action, Attempt};
use crate::rules::Pos;

pub(super) fn plugin(app: &mut App) {
    app.add_observer(act_on_key).add_observer(walk_to_click);
    app.add_systems(Update, announce_shut_in.in_set(Frame::Stage));
}

fn act_on_key(
    input: On<Commanded>,
    mut pointer: Top<&mut Pointer>,
    board: Shown<(&Attempt, &mut Remark)>,
    mut commands: Commands,
) {
    let (attempt, mut remark) = board.into_inner();
    let (Commanded { command, modified, repeated }, run) = (*input, attempt.run());
    if let Some(goal) = pointer.cursor().filter(|_| command == Command::Confirm) {
        return commands.trigger(Act(Action::WalkTo(goal)));
    }
    if pointer.steer(&input, run) {
        return remark.clear();
    }
    let is_at_its_end = match command {
        // A held key does not repeat a run along a corridor, which is one whole action.
        // It also stops short of a gadget or a catch, so that the player does not walk into one by accident.
        Command::Move(direction) => modified || attempt.is_facing_risk(direction),
        Command::Undo => run.undo_crosses_restart() || !run.can_undo(),
        Command::Redo => run.redo_crosses_restart() || !run.can_redo(),
        _ => false,
    };
    if repeated && is_at_its_end {
        return stop_repeating(&mut commands);
    }
    commands.trigger(Act(match command {
        Command::Move(direction) if modified => Action::Run(direction),
        Command::Move(direction) => Action::Walk(direction),
        Command::Next => Action::NextWayIn { clockwise: !modified },
        Command::Confirm => Action::Escape { confirmed: false },
        Command::Undo => Action::Undo,
        Command::Redo => Action::Redo,
        Command::Restart => Action::Restart,
        Command::Hint => Action::Hint,
        Command::Resume => match attempt.blunder() {
            Some(blunder) => Action::ResumeBefore(blunder.index),
            None => return,
        },
        Command::Back => return commands.call(pause),
        _ => return,
    }));
}

fn walk_to_click(pointer: On<BoardPointer<Pos>>, _: Top<&PlayScreen>, mut commands: Commands) {
    if let BoardPointer::Down { at, secondary: false } = *pointer {
        commands.trigger(Act(Action::WalkTo(at)));
    }
}

fn announce_shut_in(attempt: Shown<&Attempt>, mut was_shut_in: Local<bool>, mut cues: MessageWriter<Cue>) {
    if !std::mem::replace(&mut *was_shut_in, attempt.is_shut_in()) && attempt.is_shut_in() {
        cues.write(Cue::ShutIn);
    }
}

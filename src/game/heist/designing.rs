//! Play features for designers: the report after a live reload, and keeping a test play's route as the solution.

use bevy::prelude::*;

use super::remarks::Remark;
use crate::game::destinations::KeepSolution;
use crate::game::frame::{Frame, FrameDemand};
use crate::game::input::{Command, Commanded, KeyScope};
use crate::game::screen::{Shown, Top};
use crate::game::ui::Notify;
use crate::play::{Attempt, Beginning};
use crate::rules::Direction;

pub(super) fn plugin(app: &mut App) {
    app.add_observer(keep_solution).add_systems(Update, report.in_set(Frame::Advance));
}

fn report(mut remark: Shown<&mut Remark>, mut demand: ResMut<FrameDemand>) {
    demand.wait_while(remark.poll());
}

fn keep_solution(
    input: On<Commanded>,
    top: Top<(Entity, &KeyScope)>,
    board: Shown<(&Beginning, &Attempt)>,
    mut commands: Commands,
) {
    let (&beginning, attempt) = *board;
    if input.command != Command::KeepSolution || beginning != Beginning::Trial || *top.1 != KeyScope::Play {
        return;
    }
    if !attempt.has_been_in_and_out() {
        return commands.notify("Walk your route first. A solution ends on the street.");
    }
    commands.entity(top.0).despawn();
    commands
        .trigger(KeepSolution { level: attempt.run().level().clone(), route: Direction::spell(attempt.run().moves()) });
}

//! What play does for a designer: a report after each live reload, and a test play's route as the solution.

use bevy::prelude::*;

use super::run::{Playing, Remark};
use crate::design::Report;
use crate::game::destinations::{Beginning, KeepSolution};
use crate::game::frame::{Frame, Pace};
use crate::game::input::{Command, Commanded, KeyScope};
use crate::game::screen::{Shown, Top};
use crate::game::ui::Notify;
use crate::play::Job;
use crate::rules::Direction;

pub(super) fn plugin(app: &mut App) {
    app.add_observer(keep_solution).add_systems(Update, report.in_set(Frame::Advance));
}

/// On a board whose level has just changed. The report follows these words, for as long as they stand.
#[derive(Component)]
pub(super) struct Reloaded(pub String, pub Job<Report>);

fn report(board: Shown<(Entity, &mut Reloaded, &mut Remark)>, mut pace: ResMut<Pace>, mut commands: Commands) {
    let (board, reloaded, mut remark) = board.into_inner();
    let Reloaded(news, survey) = reloaded.into_inner();
    let shown = remark.0.as_mut().map(|(words, _)| words).filter(|words| words.starts_with(&**news));
    let Some(words) = shown.filter(|_| !survey.is_finished()) else {
        commands.entity(board).remove::<Reloaded>();
        return;
    };
    if survey.poll() {
        survey.answer().inspect(|report| *words = format!("{news} {}", report.on_one_line()));
    }
    pace.wait_while(true);
}

fn keep_solution(
    input: On<Commanded>,
    top: Top<(Entity, &KeyScope)>,
    board: Shown<(&Beginning, &Playing)>,
    mut commands: Commands,
) {
    let (&beginning, playing) = *board;
    if input.command != Command::KeepSolution || beginning != Beginning::Trial || *top.1 != KeyScope::Play {
        return;
    }
    if !playing.has_been_in_and_out() {
        return commands.trigger(Notify("Walk your route first. A solution ends on the street.".into()));
    }
    commands.entity(top.0).despawn();
    commands.trigger(KeepSolution(Direction::spell(playing.run().moves())));
}

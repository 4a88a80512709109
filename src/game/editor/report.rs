//! What the solver makes of the draft, and showing that on the board.

use bevy::prelude::*;

use super::Editor;
use super::tools::{Pen, Tool};
use crate::art::Mark;
use crate::design::Report;
use crate::game::board::{Actor, BoardBuilt, BoardScene, Framing};
use crate::game::frame::{Frame, Pace};
use crate::game::input::{Command, Commanded};
use crate::game::screen::{BoardOf, Shown, Top};
use crate::play::Job;
use crate::rules::{Keys, Pos, Tile};
use crate::solver::Reach;

pub(super) fn plugin(app: &mut App) {
    app.add_observer(appraise).add_observer(read_key).add_observer(go_to_warning);
    app.add_systems(Update, (hear_survey.in_set(Frame::Advance), stage.in_set(Frame::Stage)));
}

#[derive(Component, Default)]
pub(super) struct Appraisal {
    survey: Option<Job<Report>>,
    /// Of an earlier draft until the survey answers, so that the panel does not flicker.
    pub report: Option<Report>,
    /// The one last gone to.
    pub warning: Option<usize>,
    hides_route: bool,
    /// What nobody can reach.
    shaded: Vec<Pos>,
}

#[derive(Event, Clone, PartialEq)]
pub(super) struct GoToWarning(pub usize);

impl Appraisal {
    pub fn is_surveying(&self) -> bool {
        !self.survey.as_ref().is_some_and(Job::is_finished)
    }
}

fn appraise(built: On<BoardBuilt>, boards: Query<&BoardOf>, mut screens: Query<&mut Appraisal>) {
    let Some(mut appraisal) = boards.get(built.entity).ok().and_then(|of| screens.get_mut(of.0).ok()) else { return };
    let level = &built.level;
    // A pick may open any door.
    let reach = Reach::new(&level.plan, if level.plan.has(Tile::Pick) { Keys::ALL } else { level.keys });
    let unreachable = level.plan.tiles().filter(|&(pos, tile)| !tile.is_solid() && !reach.includes(pos));
    appraisal.shaded = unreachable.map(|(pos, _)| pos).collect();
    (appraisal.survey, appraisal.warning) = (Some(Job::survey(level.clone())), None);
}

fn hear_survey(mut appraisal: Shown<&mut Appraisal>, mut pace: ResMut<Pace>) {
    if appraisal.bypass_change_detection().survey.as_mut().is_some_and(Job::poll) {
        appraisal.report = appraisal.survey.as_ref().and_then(Job::answer).cloned();
    }
    pace.wait_while(appraisal.is_surveying());
}

fn read_key(input: On<Commanded>, mut appraisal: Top<&mut Appraisal>, mut commands: Commands) {
    match input.command {
        Command::ShowRoute => appraisal.hides_route ^= true,
        Command::Next => commands.trigger(GoToWarning(appraisal.warning.map_or(0, |last| last + 1))),
        _ => {}
    }
}

fn go_to_warning(to: On<GoToWarning>, screen: Top<(&mut Appraisal, &mut Pen, &Editor)>) {
    let (appraisal, mut pen, editor) = screen.into_inner();
    let Appraisal { report, warning, .. } = appraisal.into_inner();
    let warnings = report.as_ref().map_or(&[][..], |report| &report.warnings);
    *warning = to.0.checked_rem(warnings.len());
    if let Some(place) = warning.and_then(|index| warnings[index].at) {
        pen.put_cursor(place, &editor.draft);
    }
}

fn stage(
    screen: Shown<(Ref<Appraisal>, &Pen, &Editor)>,
    board: Shown<(&mut BoardScene, &mut Actor, &mut Framing)>,
    mut outlined: Local<Option<(Tool, Pos, Pos)>>,
) {
    let ((appraisal, pen, editor), (mut scene, mut actor, mut framing)) = (screen.into_inner(), board.into_inner());
    let shape = pen.anchor.map(|anchor| (pen.tool, anchor, pen.cursor));
    if std::mem::replace(&mut *outlined, shape) != shape || appraisal.is_changed() {
        let outline = shape.into_iter().flat_map(|_| pen.covered(&editor.draft)).map(|pos| (pos, Mark::Chosen));
        scene.mark(appraisal.shaded.iter().map(|&pos| (pos, Mark::Shade)).chain(outline));
    }
    if appraisal.is_changed() {
        let report = appraisal.survey.as_ref().and_then(Job::answer).filter(|_| !appraisal.hides_route);
        scene.draw_solver_route(report.map_or(&[], |report| &report.par.moves));
    }
    *actor = Actor::Cursor(pen.cursor);
    // The view must not slide under a mouse that is drawing.
    framing.focus = pen.dragging.and(framing.focus).or(Some(pen.cursor));
}

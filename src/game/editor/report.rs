//! What the solver makes of the draft.

use std::sync::Arc;

use bevy::prelude::*;

use super::Editor;
use super::exhibit::Exhibit;
use super::tools::Pen;
use crate::design::{Advice, Report, Suggestion};
use crate::game::frame::{Frame, Pace};
use crate::game::input::{Command, Commanded};
use crate::game::screen::{Shown, Top};
use crate::play::Job;
use crate::rules::Level;

pub(super) fn plugin(app: &mut App) {
    app.add_observer(read_key).add_observer(go_to_warning);
    app.add_observer(|show: On<Show>, mut appraisal: Top<&mut Appraisal>| {
        appraisal.exhibit = if appraisal.exhibit == show.0 { Exhibit::Nothing } else { show.0 };
    });
    app.add_systems(Update, appraise.in_set(Frame::Advance));
}

#[derive(Component, Default)]
pub(super) struct Appraisal {
    survey: Option<(Arc<Level>, Job<Report>)>,
    /// It begins when the survey has proven par and finished.
    advice: Option<Job<Advice>>,
    /// Of an earlier draft until the survey answers, so that the panel does not flicker.
    pub report: Option<Report>,
    /// The one last gone to.
    pub warning: Option<usize>,
    pub exhibit: Exhibit,
}

#[derive(Event, Clone, PartialEq)]
pub(super) struct GoToWarning(pub usize);

#[derive(Event, Clone, PartialEq)]
pub(super) struct Show(pub Exhibit);

impl Appraisal {
    pub fn is_surveying(&self) -> bool {
        !self.survey.as_ref().is_some_and(|(_, survey)| survey.is_finished())
    }

    pub fn has_failed(&self) -> bool {
        self.survey.as_ref().is_some_and(|(_, survey)| survey.has_failed())
            || self.advice.as_ref().is_some_and(Job::has_failed)
    }

    pub fn is_busy(&self) -> bool {
        self.is_surveying() || self.advice.as_ref().is_some_and(|advice| !advice.is_finished())
    }

    fn is_of(&self, level: &Arc<Level>) -> bool {
        self.survey.as_ref().is_some_and(|(surveyed, _)| Arc::ptr_eq(surveyed, level))
    }

    /// Only if it is of this very level.
    pub fn report_on(&self, level: &Arc<Level>) -> Option<&Report> {
        self.survey.as_ref().filter(|_| self.is_of(level))?.1.answer()
    }

    /// None while they may still change places.
    pub fn suggestions_for(&self, level: &Arc<Level>) -> &[Suggestion] {
        let advice = self.advice.as_ref().filter(|advice| advice.is_finished() && self.is_of(level));
        advice.and_then(Job::answer).map_or(&[], |advice| &advice.suggestions)
    }
}

fn appraise(screen: Shown<(&mut Appraisal, &Editor)>, mut pace: ResMut<Pace>) {
    let (mut appraisal, editor) = screen.into_inner();
    let level = editor.draft.level();
    if !appraisal.is_of(level) {
        (appraisal.survey, appraisal.advice, appraisal.warning) =
            (Some((level.clone(), Job::survey(level.clone()))), None, None);
    }
    let Appraisal { survey, advice, .. } = appraisal.bypass_change_detection();
    advice.iter_mut().for_each(|advice| _ = advice.poll());
    if survey.as_mut().is_some_and(|(_, survey)| survey.poll()) {
        appraisal.report = appraisal.report_on(level).cloned();
        let is_ready = !appraisal.is_surveying() && appraisal.report.as_ref().is_some_and(|it| it.par.is_proven());
        appraisal.advice = is_ready.then(|| Job::advise(level.clone()));
    }
    pace.wait_while(appraisal.is_busy());
}

fn read_key(input: On<Commanded>, mut appraisal: Top<&mut Appraisal>, mut commands: Commands) {
    match (input.command, &appraisal.report) {
        (Command::ShowRoute, Some(report)) => appraisal.exhibit = appraisal.exhibit.next(report),
        (Command::Next, _) => commands.trigger(GoToWarning(appraisal.warning.map_or(0, |last| last + 1))),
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

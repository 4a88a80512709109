//! Keeps the solver's report and suggestions up to date with the draft, and lets the designer browse the report.

use std::sync::Arc;

use bevy::prelude::*;

use super::Editor;
use crate::design::{Advice, Report, ReportOverlay, Steering, Suggestion};
use crate::editing::Pen;
use crate::game::frame::{Frame, FrameDemand};
use crate::game::input::{Command, Commanded};
use crate::game::screen::{Shown, Top};
use crate::game::signal::Call;
use crate::play::Job;
use crate::rules::Level;

pub(super) fn plugin(app: &mut App) {
    app.add_observer(browse_by_key);
    app.add_systems(Update, appraise.in_set(Frame::Advance));
}

#[derive(Component, Default)]
pub(super) struct DraftAnalysis {
    builder: Option<(Arc<Level>, Job<Report>)>,
    /// The search for suggestions, which begins once the builder has finished and proven par.
    advice: Option<Job<Advice>>,
    steering: Steering,
    /// The report to show. An earlier draft's report stays until the builder answers, so the panel does not flicker.
    pub report: Option<Report>,
    /// The index of the warning that the designer last jumped to.
    pub warning: Option<usize>,
    pub overlay: ReportOverlay,
}

impl DraftAnalysis {
    pub fn is_surveying(&self) -> bool {
        !self.builder.as_ref().is_some_and(|(_, builder)| builder.is_finished())
    }

    pub fn has_failed(&self) -> bool {
        self.builder.as_ref().is_some_and(|(_, builder)| builder.has_failed())
            || self.advice.as_ref().is_some_and(Job::has_failed)
    }

    pub fn is_busy(&self) -> bool {
        self.is_surveying() || self.advice.as_ref().is_some_and(|advice| !advice.is_finished())
    }

    pub fn steering(&self) -> &Steering {
        &self.steering
    }

    /// Changes the aim or the pins, and so begins the search for suggestions again.
    pub fn steer(&mut self, change: impl FnOnce(&mut Steering)) {
        change(&mut self.steering);
        if let (Some((level, _)), Some(advice)) = (&self.builder, &mut self.advice) {
            *advice = Job::advise(level.clone(), self.steering.clone());
        }
    }

    /// Moves the pins along with a suggestion that has been taken.
    pub fn follow(&mut self, Suggestion { change, .. }: &Suggestion) {
        self.steering.pins = self.steering.pins.iter().filter_map(|&pin| change.place_after(pin)).collect();
        (self.builder, self.advice) = (None, None);
    }

    fn is_of(&self, level: &Arc<Level>) -> bool {
        self.builder.as_ref().is_some_and(|(surveyed, _)| Arc::ptr_eq(surveyed, level))
    }

    /// Returns the report on `level`, or `None` if the builder is of another draft or has not answered yet.
    pub fn report_on(&self, level: &Arc<Level>) -> Option<&Report> {
        self.builder.as_ref().filter(|_| self.is_of(level))?.1.answer()
    }

    /// Returns the suggestions for `level`. Better ones may take their places until the search ends.
    pub fn suggestions_for(&self, level: &Arc<Level>) -> &[Suggestion] {
        let advice = self.advice.as_ref().filter(|_| self.is_of(level));
        advice.and_then(Job::answer).map_or(&[], |advice| &advice.suggestions)
    }
}

fn appraise(screen: Shown<(&mut DraftAnalysis, &Editor)>, mut demand: ResMut<FrameDemand>) {
    let (mut analysis, editor) = screen.into_inner();
    let level = editor.draft.level();
    if !analysis.is_of(level) {
        // A plan of another size has its tiles in other places.
        let size = |level: &Level| (level.plan.width(), level.plan.height());
        if analysis.builder.as_ref().is_some_and(|(old, _)| size(old) != size(level)) {
            analysis.steering.pins.clear();
        }
        (analysis.builder, analysis.advice, analysis.warning) =
            (Some((level.clone(), Job::report(level.clone()))), None, None);
    }
    let DraftAnalysis { builder, advice, .. } = analysis.bypass_change_detection();
    if let Some(advice) = advice {
        advice.poll();
    }
    if builder.as_mut().is_some_and(|(_, builder)| builder.poll()) {
        analysis.report = analysis.report_on(level).cloned();
        let is_ready = !analysis.is_surveying() && analysis.report.as_ref().is_some_and(|it| it.par.is_proven());
        analysis.advice = is_ready.then(|| Job::advise(level.clone(), analysis.steering.clone()));
    }
    demand.wait_while(analysis.is_busy());
}

fn browse_by_key(input: On<Commanded>, mut analysis: Top<&mut DraftAnalysis>, mut commands: Commands) {
    match (input.command, &analysis.report) {
        (Command::ShowRoute, Some(report)) => analysis.overlay = analysis.overlay.next(report),
        (Command::Next, _) => commands.call_with(go_to_warning, analysis.warning.map_or(0, |last| last + 1)),
        _ => {}
    }
}

pub(super) fn toggle_exhibit(In(overlay): In<ReportOverlay>, mut analysis: Top<&mut DraftAnalysis>) {
    analysis.overlay = if analysis.overlay == overlay { ReportOverlay::Nothing } else { overlay };
}

pub(super) fn go_to_warning(In(index): In<usize>, screen: Top<(&mut DraftAnalysis, &mut Pen, &Editor)>) {
    let (analysis, mut pen, editor) = screen.into_inner();
    let DraftAnalysis { report, warning, .. } = analysis.into_inner();
    let warnings = report.as_ref().map_or(&[][..], |report| &report.warnings);
    *warning = index.checked_rem(warnings.len());
    if let Some(place) = warning.and_then(|index| warnings[index].at) {
        pen.put_cursor(place, &editor.draft);
    }
}

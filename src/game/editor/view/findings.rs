//! The report in the editor's side panel: warnings, suggestions, and figures that show their routes when clicked.

use bevy::prelude::*;

use crate::design::{PlayerRun, Report, ReportOverlay, Suggestion};
use crate::format::{counted, sentence};
use crate::game::editor::report::{DraftAnalysis, go_to_warning, toggle_exhibit};
use crate::game::input::{Command, Keymap, Place};
use crate::game::signal::calling_with;
use crate::game::ui::menu::list;
use crate::game::ui::widgets::{framed, long_list};
use crate::game::ui::{Element, Tone, column, paragraph, row, spacer, text};
use crate::rules::Kind;

const MOST_SUGGESTIONS: usize = 3;

pub(super) fn figures(report: &Report, analysis: &DraftAnalysis) -> Element {
    let standing = match report.par.is_proven() {
        true => "proven",
        false if !analysis.is_surveying() => "best known",
        false => "best known so far",
    };
    let known =
        |figure: Option<String>| figure.unwrap_or(if analysis.is_surveying() { "…" } else { "not known" }.into());
    let verdict = |run: Option<&PlayerRun>| known(run.map(|run| report.verdict_on(run)));
    let greedy = match (report.greedy_steps, report.gap()) {
        (Some(steps), Some((more, percent))) => format!("{steps} (+{more}, {percent}%)"),
        _ => verdict(report.greedy_runs.first()),
    };
    let reach = if report.par.has_most_documents() { "in reach" } else { "found" };
    let solution =
        report.solution_check.as_ref().map_or("none yet", |_| if report.fault().is_some() { "fails" } else { "holds" });
    let lines = [
        ("Documents", format!("{} of {} {reach}", report.par.score.documents, report.documents_drawn), None),
        ("Par", format!("{}, {standing}", report.par.score.steps), Some(ReportOverlay::Par)),
        ("Greedy play", greedy, Some(ReportOverlay::Greedy)),
        match report.kind {
            Kind::Classic => ("Keys", format!("{} deep", counted(report.key_rounds, "round")), None),
            _ => ("Planner", verdict(report.planner_run.as_ref()), Some(ReportOverlay::Planner)),
        },
        (
            "Orders at par",
            known(report.orders.at_par.map(|orders| orders.to_string())),
            Some(ReportOverlay::OtherOrder),
        ),
        ("Runner-up", known(report.runner_up()), Some(ReportOverlay::RunnerUp)),
        ("Bits (an estimate)", known(report.bits.map(|bits| bits.to_string())), None),
        ("Solution", solution.into(), Some(ReportOverlay::Solution)),
        (
            "Untouched",
            known(report.untouched.as_ref().map(|all| counted(all.len(), "tile"))),
            Some(ReportOverlay::Untouched),
        ),
    ];
    column(lines.map(|(label, value, overlay)| {
        let overlay = overlay.filter(|overlay| overlay.is_in(report));
        let is_shown = overlay == Some(analysis.overlay);
        let tone = if is_shown { Tone::Solver } else { Tone::Text };
        let line = row([text(label, 14.0, Tone::Muted), spacer(), paragraph(value, 14.0, tone).bold().shrink()]);
        let line =
            line.gap(8.0).pad(6.0, 0.0).min_height(23.0).filled(if is_shown { Tone::Raised } else { Tone::Clear }, 6.0);
        match overlay {
            Some(overlay) => line.on_click(calling_with(toggle_exhibit, overlay)),
            None => line,
        }
    }))
}

pub(super) fn warnings(report: &Report, analysis: &DraftAnalysis, keymap: &Keymap) -> Element {
    let count = report.warnings.len();
    let warning = |index: usize| {
        let (words, is_chosen) =
            (paragraph(&report.warnings[index].message, 14.0, Tone::You), analysis.warning == Some(index));
        framed(words.pad(4.0, 1.0), is_chosen).on_click(calling_with(go_to_warning, index)).focused(is_chosen)
    };
    let all = long_list(
        count,
        analysis.warning.unwrap_or(0),
        |to| calling_with(go_to_warning, to),
        |all| all.map(warning).collect(),
    );
    let label = format!("{}: next of {}", keymap.label(Command::Next, Place::Editor), counted(count, "warning"));
    let more = (count > 1).then(|| text(label, 13.0, Tone::Muted).on_click(Command::Next));
    let fault = report.fault().map(|fault| paragraph(sentence(&fault), 14.0, Tone::Loss).pad(6.0, 1.0));
    column(fault).with(more).with([list("Warnings", all)]).gap(2.0)
}

pub(super) fn suggestions(
    all: &[Suggestion],
    shown: Option<usize>,
    analysis: &DraftAnalysis,
    keymap: &Keymap,
) -> Element {
    let item = |(number, suggestion): (usize, &Suggestion)| {
        let key = text(keymap.label(Command::Suggestion(number), Place::Editor), 15.0, Tone::You).bold();
        let words = [(suggestion.words.clone(), 14.0, Tone::Text), (suggestion.summary(), 12.0, Tone::Muted)];
        let line = row([key, column(words.map(|(words, size, tone)| paragraph(words, size, tone))).grow()]);
        let is_shown = shown == Some(number);
        framed(line.gap(10.0).pad(4.0, 1.0), is_shown).on_click(Command::Suggestion(number)).focused(is_shown)
    };
    let caption = match (all.is_empty(), analysis.is_busy()) {
        (false, true) => "Suggestions so far",
        (false, false) => "Suggestions",
        (true, true) => "Looking for suggestions…",
        (true, false) => "No suggestions",
    };
    let steering = analysis.steering();
    let control = |command, words: String| {
        let key = text(keymap.label(command, Place::Editor), 15.0, Tone::You).bold();
        row([key, paragraph(words, 14.0, Tone::Text).grow()]).gap(10.0).pad(6.0, 1.0).on_click(command)
    };
    column([
        control(Command::Aim, format!("Aim: {}", steering.aim.title())),
        control(Command::Pin, format!("Pin this tile ({} pinned)", steering.pins.len())),
        paragraph(caption, 13.0, Tone::Muted).pad(6.0, 0.0),
        list("Suggestions", all.iter().take(MOST_SUGGESTIONS).enumerate().map(item)),
    ])
}

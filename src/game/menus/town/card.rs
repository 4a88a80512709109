//! The card on the road, which tells of the building in focus: its plan, its brief and the player's record.

use accesskit::Role;
use bevy::prelude::*;

use super::choice::Choice;
use super::state::Town;
use super::street::name_of;
use crate::format::{Story, abridged, counted, one_line};
use crate::game::menus::tally::Tally;
use crate::game::ui::{Element, Tone, WindowMetrics, column, paragraph, row, scrolling_page, text, thumbnail};
use crate::play::{ParBook, Standing};

pub(super) fn card(town: &Town, pars: &ParBook, metrics: &WindowMetrics) -> Element {
    let (entry, is_short, is_narrow) = (&town.entries()[town.building], metrics.is_short(), metrics.is_narrow());
    let (height, size) = match (is_short, is_narrow) {
        (_, true) => (150.0, 15.0),
        (true, false) => (86.0, 14.0),
        (false, false) => (92.0, 16.0),
    };
    let (words, tone) = match &entry.level {
        Ok(level) => (one_line(&level.brief, Story::LONGEST_TEXT), Tone::Text),
        Err(error) => (format!("Has an error: {}", one_line(error.message(), 200)), Tone::Loss),
    };
    let notes =
        entry.is_side_job.then(|| "side job".into()).into_iter().chain(record(town.tally(), town.index(), pars));
    let name = paragraph(abridged(&name_of(entry), 60), size + 3.0, Tone::You).bold();
    let notes = paragraph(Vec::from_iter(notes).join(" · "), 13.0, Tone::Muted);
    let head = if is_narrow { column([name, notes]) } else { row([name.grow(), notes]).gap(10.0) };
    let brief = paragraph(&words, size, tone).named(Role::Status, words);
    let plan = row(entry.level.clone().ok().map(thumbnail)).width(if is_narrow { 84.0 } else { 1.3 * height });
    let button = row([text("Break in", 16.0, Tone::Night).bold()]).centred().pad(12.0, 0.0).filled(Tone::You, 10.0);
    let button = (!is_narrow).then(|| button.on_click(Choice::Play).if_touch(true));
    let card = row([plan, scrolling_page(town.index(), [head, brief]).gap(2.0).grow()]).with(button);
    let card = card.stretch_children().gap(14.0).pad(12.0, 7.0).filled(Tone::Panel, 14.0).bordered(Tone::You);
    row([card.up_to(820.0).height(height)]).centred().pad(8.0, 3.0)
}

/// Describes the player's record on a level, if there is one.
fn record(tally: &Tally, index: usize, pars: &ParBook) -> Option<String> {
    let record = tally.record(index)?;
    let steps = counted(record.score.steps, "step") + if record.hinted { ", hinted" } else { "" };
    Some(match tally.par(index, pars) {
        None => steps,
        Some((par, standing)) if record.score.documents < par.documents => {
            let hedge = if standing == Standing::DocumentsUnproven { "at least " } else { "" };
            format!("{} of {hedge}{}", record.score.documents, counted(par.documents, "document"))
        }
        Some((par, Standing::Proven)) => format!("{steps} · par {}", par.steps),
        Some((par, Standing::BestKnown | Standing::Searching)) => format!("{steps} · provisional par {}", par.steps),
        Some((_, Standing::DocumentsUnproven)) => format!("{steps} · documents not proven"),
    })
}

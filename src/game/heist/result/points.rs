//! The review as the result screen lists it: each loss with its reason, and the documents that were left.

use super::labels::amount;
use super::{ResultScreen, select, selectable};
use crate::format::counted;
use crate::game::signal::calling_with;
use crate::game::ui::menu::list;
use crate::game::ui::widgets::{framed, long_list};
use crate::game::ui::{Element, Tone, column, paragraph, row, text};
use crate::play::{Par, Verdict};

const SIZE: f32 = 14.0;

pub(super) fn sections(result: &ResultScreen, verdict: &Verdict, par: &Par) -> impl Iterator<Item = Element> + use<> {
    losses(result, verdict, par).into_iter().chain(leftovers(result, verdict))
}

fn losses(result: &ResultScreen, verdict: &Verdict, par: &Par) -> Option<Element> {
    let (all, lost) = (verdict.loss_list(), verdict.steps_lost(par));
    if all.is_empty() && lost == 0 {
        return None;
    }
    let line = |index: usize| {
        let loss = &all[index];
        let head =
            [text(amount(loss), 15.0, Tone::Loss).bold(), text(format!("at step {}", loss.step), SIZE, Tone::Muted)];
        choice(result, column([row(head).gap(7.0), paragraph(&loss.reason.sentence, SIZE, Tone::Text)]), index, true)
    };
    let mut lines =
        long_list(all.len(), result.selected, |to| calling_with(select, to), |shown| shown.map(line).collect());
    let rest = lost.saturating_sub(verdict.losses().map_or(0, |losses| losses.steps()));
    let note = match verdict.is_reviewing() || verdict.losses().is_none() {
        _ if verdict.has_failed(par) => None,
        true => Some("Working it out…".into()),
        false if rest == lost && rest > 0 => Some("This level is too large to tell where the steps were lost.".into()),
        false => (rest > 0).then(|| format!("This level is too large to tell where {rest} more steps were lost.")),
    };
    lines.extend(note.map(|note: String| paragraph(note, SIZE, Tone::Muted)));
    Some(section(
        if lost > 0 { format!("Where {} went", counted(lost, "step")) } else { "What went wrong".into() },
        lines,
    ))
}

fn leftovers(result: &ResultScreen, verdict: &Verdict) -> Option<Element> {
    let (groups, first) = (verdict.further_leftovers(), verdict.loss_list().len());
    let total: usize = groups.iter().map(|group| group.documents.len()).sum();
    let title =
        if groups.iter().all(|group| group.is_out_of_anyones_reach()) { "nobody can reach" } else { "left behind" };
    let reason = |index: usize| {
        let tone = if groups[index].is_in_reach() { Tone::Loss } else { Tone::Muted };
        choice(result, paragraph(groups[index].sentence(), SIZE, tone), first + index, selectable(verdict) > 1)
    };
    let selected = result.selected.saturating_sub(first);
    let reasons =
        long_list(groups.len(), selected, |to| calling_with(select, first + to), |all| all.map(reason).collect());
    (total > 0).then(|| section(format!("{} {title}", counted(total, "document")), reasons))
}

/// Builds a selectable line. It takes the focus only once the player has made a selection, so that the automatic
/// first selection does not scroll the stars out of view.
fn choice(result: &ResultScreen, content: Element, index: usize, is_framed: bool) -> Element {
    let is_selected = index == result.selected;
    framed(content.pad(9.0, 5.0), is_selected && is_framed)
        .on_click(calling_with(select, index))
        .focused(is_selected && result.has_browsed)
}

fn section(title: String, lines: Vec<Element>) -> Element {
    column([paragraph(&title, 17.0, Tone::Text).bold(), list(&title, lines)]).gap(3.0)
}

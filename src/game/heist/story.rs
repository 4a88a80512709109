//! The line of story above the board: a chapter's opening, the level's brief, and then each document as it is taken.

use accesskit::Role;
use bevy::prelude::*;

use crate::art::Sprite;
use crate::format::{Story, one_line};
use crate::game::ui::widgets::SIDE_MARGIN;
use crate::game::ui::{Element, Tone, WindowMetrics, column, icon, paragraph, row};
use crate::play::{LevelSource, haul};
use crate::rules::Run;

/// Returns the line of the document that was taken last, of those that have one.
pub(super) fn latest_loot(run: &Run) -> Option<String> {
    haul(run.level(), run.path()).pop().map(|line| one_line(line, Story::LONGEST_LOOT))
}

/// Builds the line. It keeps room for its longest text, so that the board does not move when the text changes.
pub(super) fn line(run: &Run, source: &LevelSource, metrics: &WindowMetrics) -> Option<Element> {
    let opening = source.entry().filter(|(list, index)| list.opens_chapter(*index) && !metrics.is_short());
    let opening = opening.map_or("", |(list, index)| &list.entries[index].story.opening);
    let [opening, brief] = [opening, &run.level().brief].map(|words| one_line(words, Story::LONGEST_TEXT));
    let longest_loot = run.level().loot.iter().max_by_key(|line| line.len());
    let longest_loot = longest_loot.map(|line| one_line(line, Story::LONGEST_LOOT));
    if opening.is_empty() && brief.is_empty() && longest_loot.is_none() {
        return None;
    }

    let size = if metrics.is_compact() { 15.0 } else { 17.0 };
    let told = |words: &str| row([paragraph(words, size, Tone::Text).centred_lines().shrink()]).centred();
    let taken = |words: &str| {
        let picture = icon(Sprite::Document { taken: false }, 24.0);
        row([picture, paragraph(words, size, Tone::You).shrink()]).centred().gap(5.0)
    };
    let shown = match latest_loot(run) {
        Some(words) => taken(&words).named(Role::Status, words),
        None if run.state().score().steps == 0 && !opening.is_empty() => told(&opening),
        None => told(&brief),
    };
    let room = [told(&opening), told(&brief)].into_iter().chain(longest_loot.as_deref().map(taken));
    let cell = |node: &mut Node| (node.grid_row, node.grid_column) = (GridPlacement::start(1), GridPlacement::start(1));
    let texts = room.map(|text| text.hidden(true)).chain([shown]).map(|text| text.style(cell));
    Some(column(texts).style(|node| {
        (node.display, node.grid_template_columns) = (Display::Grid, vec![RepeatedGridTrack::flex(1, 1.0)]);
        node.padding = UiRect::new(SIDE_MARGIN, SIDE_MARGIN, px(0), px(6));
    }))
}

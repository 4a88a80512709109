//! Draws a pack's curve of difficulty: a bar for each level, as tall as its bits, grouped by chapter.

use accesskit::Role;
use bevy::prelude::*;

use super::state::{Card, PackView};
use crate::game::ui::{Element, Tone, column, row, text};

/// A larger pack shows the part of its curve that holds the focus.
const MOST_BARS: usize = 300;

pub(super) fn view(view: &PackView, height: f32) -> Element {
    let first = view.index() / MOST_BARS * MOST_BARS;
    let shown = first..view.cards.len().min(first + MOST_BARS);
    let bits = |card: &Card| card.figures?.bits;
    let most = view.cards[shown.clone()].iter().filter_map(bits).max().unwrap_or_default();
    let chapter_of =
        view.draft.outline().chapters.iter().enumerate().flat_map(|(number, it)| it.sheets.iter().map(move |_| number));
    let chapter_of = Vec::from_iter(chapter_of);
    let bar = |index: usize| {
        let (card, spot) = (&view.cards[index], view.draft.spot());
        let tone = match spot.level {
            Some(_) if index == view.index() => Tone::You,
            None if chapter_of[index] == spot.chapter => Tone::You,
            _ if !card.placing.warnings.is_empty() => Tone::Loss,
            _ if card.is_side_job => Tone::Dimmed,
            _ => Tone::Solver,
        };
        let share = bits(card).map_or(0.0, |bits| bits.tenths() as f32 / most.tenths().max(1) as f32);
        let begins_chapter = index > first && chapter_of[index - 1] != chapter_of[index];
        row([]).grow().height(2.0 + share * (height - 2.0)).filled(tone, 2.0).style(|node| {
            (node.max_width, node.margin.left) = (px(44), percent(if begins_chapter { 1.2 } else { 0.0 }));
        })
    };
    let bars = row(shown.clone().map(bar)).grow().height(height).gap(if shown.len() > 60 { 1.0 } else { 4.0 });
    let scale = column([text(format!("{most} bits"), 12.0, Tone::Muted), text("0", 12.0, Tone::Muted)]).height(height);
    let scale =
        scale.style(|node| (node.justify_content, node.align_items) = (JustifyContent::SpaceBetween, AlignItems::End));
    row([scale, bars.style(|node| node.align_items = AlignItems::End)]).gap(8.0).named(Role::Image, "The curve of bits")
}

//! Elements that several screens share, such as pages, headings, panels and stars.

use std::ops::Range;
use std::sync::Arc;

use accesskit::Role;
use bevy::prelude::*;

use super::key_hints::{KeyHint, key_hints};
use super::{Element, Tone, WindowMetrics, column, icon, paragraph, row, scrolling, text, thumbnail};
use crate::art::Sprite;
use crate::format::{Diagnostic, one_line};
use crate::game::input::{Command, Keymap, Place};
use crate::game::signal::Signal;
use crate::rules::Level;

/// The margin at each side of a screen, which is 28 pixels in a window that is 1280 wide.
pub const SIDE_MARGIN: Val = Val::Vw(2.1875);
/// The most items of a list that have nodes at one time.
const LONGEST_LIST: usize = 200;

/// Lays out a whole screen: a heading, `body` in the middle, and the key hints below.
pub fn page(keymap: &Keymap, title: &str, body: Element, hints: impl IntoIterator<Item = KeyHint>) -> Element {
    let back = || KeyHint::of(keymap, Command::Back, Place::Play, "back");
    let button = back().views().filter(|view| view.needs_touch == Some(true));
    let body = row([body]).centred().grow().style(|node| node.padding = UiRect::horizontal(SIDE_MARGIN));
    column([
        header([heading("Latchkey", title).grow()]).with(button),
        body,
        key_hints(hints.into_iter().chain([back().for_keys()])),
    ])
}

/// A title with a small caption above it.
pub fn heading(caption: &str, title: &str) -> Element {
    let title = one_line(title, 60);
    let size = if title.chars().count() > 24 { 19.0 } else { 26.0 };
    let caption =
        (!caption.is_empty()).then(|| paragraph(one_line(&caption.to_uppercase(), 70), 13.0, Tone::Muted).bold());
    column(caption).with([paragraph(title, size, Tone::Text).bold()])
}

pub fn header(children: impl IntoIterator<Item = Element>) -> Element {
    // The header is 76 pixels high in a window that is 720 high, and no higher than it needs to be on a phone.
    row(children)
        .gap(16.0)
        .style(|node| (node.min_height, node.padding) = (vmin(10.556), UiRect::axes(SIDE_MARGIN, px(4))))
}

pub fn panel(children: impl IntoIterator<Item = Element>) -> Element {
    column(children)
        .filled(Tone::Panel, 16.0)
        .bordered(Tone::Edge)
        .gap(8.0)
        .style(|node| node.padding = UiRect::axes(vmin(3.334), vmin(2.5)))
}

/// Puts a panel of this width on the right of `left`, which holds the board, or under it in an upright window.
pub fn beside_panel(left: Element, panel: Element, width: f32, metrics: &WindowMetrics) -> Element {
    if metrics.is_portrait() {
        let left = left.grow().style(|node| node.flex_grow = 1.4);
        return column([left, column([panel.grow()]).grow().pad(8.0, 0.0)]).grow();
    }
    let right = column([panel.grow()]).width(width + 16.0).style(|node| match metrics.has_rail() {
        true => (node.width, node.padding) = (percent(47), UiRect::vertical(px(4))),
        false => (node.padding.top, node.padding.right) = (px(16), px(16)),
    });
    row([left.grow(), right]).stretch_children().grow()
}

/// Shows a level's name and picture, or says that it is still being made.
pub fn preview(level: Option<Arc<Level>>) -> Element {
    let name = level.as_ref().map_or("Drawing up the plans…".into(), |level| one_line(&level.name, 40));
    let name = paragraph(name, 17.0, if level.is_some() { Tone::Text } else { Tone::Muted }).bold().centred_lines();
    column([row(level.map(thumbnail)).grow(), name]).gap(6.0).grow()
}

pub fn rule() -> Element {
    row([]).height(1.0).filled(Tone::Edge, 0.0)
}

/// A row of three stars. If `earned` is not known yet, they are hidden but keep their room.
pub fn stars(earned: Option<u8>, side: f32) -> Element {
    let star = |nth| icon(Sprite::Star { earned: Some(nth) < earned }, side);
    row((0..3).map(star)).gap(side / 8.0).hidden(earned.is_none())
}

/// Draws a frame round `content` if it is chosen, so that the choice does not show by colour alone.
pub fn framed(content: Element, is_chosen: bool) -> Element {
    let (fill, border) = if is_chosen { (Tone::Raised, Tone::You) } else { (Tone::Clear, Tone::Clear) };
    content.filled(fill, 10.0).bordered(border)
}

/// Centres a panel in the room that is left on a page.
pub fn in_the_middle(panel: Element) -> Element {
    // The row is laid over the room, because Bevy measures wrapped text as one line if a parent asks for its size.
    row([row([panel]).centred().overlaid().style(|node| node.padding = UiRect::axes(SIDE_MARGIN, px(8)))]).grow()
}

/// Centres a panel in the window, and dims whatever is behind it.
pub fn veiled(panel: Element) -> Element {
    row([panel]).centred().pad(12.0, 12.0).filled(Tone::Veil, 0.0)
}

/// A panel that shows an error as the command line prints it.
pub fn error_panel(error: &Diagnostic, is_narrow: bool) -> Element {
    let (size, columns) = if is_narrow { (12.0, 50) } else { (15.0, 80) };
    let error = error.render(columns);
    let lines: Vec<_> = error.lines().take(12).map(|line| line.chars().take(400).collect::<String>()).collect();
    panel([scrolling([paragraph(lines.join("\n"), size, Tone::Text).code()])])
        .bordered(Tone::Loss)
        .style(|node| (node.max_width, node.max_height) = (percent(96), percent(100)))
}

/// Returns the elements that `items` makes for a list of `count` items. Thousands of nodes would slow every frame, so a
/// very long list shows only the part that holds `focus`, between buttons that lead to the rest.
pub fn long_list<S: Into<Signal>>(
    count: usize,
    focus: usize,
    go_to: impl Fn(usize) -> S,
    items: impl FnOnce(Range<usize>) -> Vec<Element>,
) -> Vec<Element> {
    let start = focus.min(count.saturating_sub(1)) / LONGEST_LIST * LONGEST_LIST;
    let end = count.min(start + LONGEST_LIST);
    let more = |words: String, index| row([text(words, 14.0, Tone::Text)]).pad(14.0, 8.0).on_click(go_to(index));
    let before = (start > 0).then(|| more(format!("{start} before these"), start - 1));
    let after = (end < count).then(|| more(format!("{} more", count - end), end));
    before.into_iter().chain(items(start..end)).chain(after).collect()
}

/// Centres a small label on the point `at` of its parent.
pub fn pinned(at: Vec2, label: Element) -> Element {
    row([label]).centred().width(120.0).height(30.0).placed(at - Vec2::new(60.0, 15.0))
}

/// Puts `middle` between two arrows, which lead to the previous and the next of what is called `noun`.
pub fn between_arrows<S: Into<Signal>>(middle: Element, noun: &str, turn: impl Fn(bool) -> S) -> Element {
    row([arrow(false, noun, turn(false)), middle, arrow(true, noun, turn(true))]).gap(8.0)
}

/// A button that leads to the previous or the next of what is called `noun`.
pub fn arrow(forward: bool, noun: &str, signal: impl Into<Signal>) -> Element {
    let (glyph, word) = if forward { ("→", "Next") } else { ("←", "Previous") };
    let button = row([text(glyph, 19.0, Tone::Text)]).centred().pad(10.0, 4.0).filled(Tone::Raised, 10.0);
    button.on_click(signal).named(Role::Button, format!("{word} {noun}"))
}

//! The pieces that screens are made of.

use std::ops::Range;

use bevy::prelude::*;

use super::{Element, Tone, column, icon, paragraph, row, text};
use crate::art::Sprite;
use crate::format::{Diagnostic, one_line};
use crate::game::input::{Command, Input, Place};
use crate::game::screens::Context;

pub const MARGIN: f32 = 28.0;
/// The width of an average letter, as a share of the text's size. It errs on the wide side.
const LETTER_WIDTH: f32 = 0.56;

/// About how wide a line of text is.
pub fn width_of(words: &str, size: f32) -> f32 {
    let letter = |letter: char| match letter {
        _ if letter.len_utf8() > 2 && letter.is_alphabetic() => 1.0,
        'M' | 'W' | 'm' | 'w' => 0.92,
        _ if letter.is_uppercase() => 0.72,
        ' ' | 'i' | 'l' | 't' | 'f' | 'r' | '.' | ',' | ':' => 0.36,
        _ if letter.is_ascii() => LETTER_WIDTH + 0.04,
        _ => 0.66,
    };
    words.chars().map(letter).sum::<f32>() * size
}

/// About how many lines a paragraph takes.
pub fn lines_of(words: &str, size: f32, width: f32) -> f32 {
    (width_of(words, size) * 1.06 / width).ceil().max(1.0)
}

/// A user's text, cut short if it would be wider than `width`.
pub fn fitted(words: &str, size: f32, width: f32) -> String {
    let mut line = one_line(words, 400);
    while width_of(&line, size) > width && line.chars().count() > 2 {
        let count = line.chars().count();
        line = one_line(&line, ((count as f32 * width / width_of(&line, size)) as usize).clamp(2, count - 1));
    }
    line
}

/// A user's text broken between words into two lines, each within `width`.
pub fn two_lines(words: &str, size: f32, width: f32) -> impl Iterator<Item = String> {
    let line = one_line(words, 200);
    let breaks = line.match_indices(' ').map(|(at, _)| at).chain([line.len()]);
    let (first, rest) =
        line.split_at(breaks.take_while(|&at| width_of(&line[..at], size) <= width).last().unwrap_or(line.len()));
    [first, rest].map(|part| fitted(part, size, width)).into_iter().filter(|part| !part.is_empty())
}

/// Which part of a long list is shown. A click turns to the next.
pub fn pager(shown: &Range<usize>, count: usize, go_to: impl Fn(usize) -> Input) -> Option<Element> {
    let label = format!("{}–{} of {count}  →", shown.start + 1, shown.end);
    (shown.len() < count)
        .then(|| row([text(label, 14.0, Tone::Text)]).pad(14.0, 2.0).on_click(go_to(shown.end % count)))
}

/// A small line above a large one, within `width`.
pub fn heading(caption: &str, title: &str, width: f32) -> Element {
    let size = if width_of(title, 26.0) * 1.05 > width { 19.0 } else { 26.0 };
    column([
        text(fitted(&caption.to_uppercase(), 13.0, width), 13.0, Tone::Muted).bold(),
        row([text(fitted(title, size, width / 1.05), size, Tone::Text).bold()]).height(32.0),
    ])
}

pub fn header(children: impl IntoIterator<Item = Element>) -> Element {
    row(children).height(76.0).pad(MARGIN, 0.0).gap(16.0)
}

pub fn panel(children: impl IntoIterator<Item = Element>) -> Element {
    column(children).filled(Tone::Panel, 16.0).pad(24.0, 18.0).gap(8.0)
}

pub fn rule() -> Element {
    row([]).height(1.0).filled(Tone::Edge, 0.0)
}

pub fn keycap(label: impl Into<String>) -> Element {
    row([text(label, 14.0, Tone::Text).bold()]).centred().height(26.0).pad(9.0, 0.0).filled(Tone::Raised, 6.0)
}

pub fn stars(earned: u8, side: f32) -> Element {
    row((0..3).map(|star| icon(Sprite::Star { earned: star < earned }, side))).gap(side / 8.0)
}

/// Something that can be chosen. Focus shows as a frame, so that it does not rest on colour.
pub fn choice(content: Element, has_focus: bool) -> Element {
    let (fill, border) = if has_focus { (Tone::Raised, Tone::You) } else { (Tone::Clear, Tone::Clear) };
    content.filled(fill, 10.0).bordered(border)
}

/// A panel in the middle of the window, over whatever is there.
pub fn veiled(panel: Element) -> Element {
    column([panel.bordered(Tone::Edge)]).centred().overlaid().filled(Tone::Veil, 0.0)
}

/// An error as the command line prints it.
pub fn error_panel(error: &Diagnostic, width: f32) -> Element {
    let size = if width < 600.0 { 12.0 } else { 15.0 };
    let error = error.render(((width - 60.0) / (0.6 * size)) as usize);
    let lines: Vec<_> = error.lines().take(12).map(|line| line.chars().take(400).collect::<String>()).collect();
    panel([paragraph(lines.join("\n"), size, Tone::Text).code()])
        .bordered(Tone::Loss)
        .style(|node| node.max_width = px(width))
}

/// A key and what it does just now.
pub struct KeyHint {
    key: String,
    action: &'static str,
    click: Option<Command>,
}

impl KeyHint {
    pub fn new(key: impl Into<String>, action: &'static str) -> Self {
        Self { key: key.into(), action, click: None }
    }

    /// It names the player's own key, and works as a button too.
    pub fn of(context: &Context, command: Command, place: Place, action: &'static str) -> Self {
        Self::new(context.keymap.label(command, place), action).clicking(command)
    }

    pub fn clicking(self, command: Command) -> Self {
        Self { click: Some(command), ..self }
    }

    fn width(&self) -> f32 {
        width_of(&self.key, 14.0) + width_of(self.action, 15.0) + 18.0 + 8.0 + HINT_GAP
    }

    pub fn view(self) -> Element {
        let mut hint = row([keycap(self.key), text(self.action, 15.0, Tone::Muted)]).gap(8.0);
        hint.look.click = self.click.map(Into::into);
        hint
    }
}

const HINT_GAP: f32 = 20.0;

/// The height of [`key_hints`]. It depends on the window alone, so that the board keeps still.
pub fn key_hints_height(context: &Context) -> f32 {
    if context.canvas.x < 1200.0 { 76.0 } else { 48.0 }
}

/// The foot of a screen. Where they do not all fit, those just before the last give way.
pub fn key_hints(context: &Context, hints: impl IntoIterator<Item = KeyHint>) -> Element {
    let (height, room) = (key_hints_height(context), context.canvas.x - 16.0);
    let rows_needed = |hints: &[KeyHint]| {
        let place = |(rows, used), hint: &KeyHint| match used + hint.width() {
            used if used <= room + HINT_GAP => (rows, used),
            _ => (rows + 1.0, hint.width()),
        };
        hints.iter().fold((1.0, 0.0), place).0
    };
    let mut hints: Vec<_> = hints.into_iter().collect();
    while hints.len() > 2 && rows_needed(&hints) * 32.0 > height {
        hints.remove(hints.len() - 2);
    }
    row(hints.into_iter().map(KeyHint::view)).centred().wrapping().height(height).pad(8.0, 0.0).style(|node| {
        (node.column_gap, node.row_gap, node.align_content) = (px(HINT_GAP), px(6), AlignContent::Center);
    })
}

/// Only for a plan that does not fit.
pub fn zoom_hints(context: &Context, place: Place) -> Vec<KeyHint> {
    let keys = [Command::ZoomIn, Command::ZoomOut].map(|command| context.keymap.label(command, place)).join(" ");
    let hints = [
        KeyHint::of(context, Command::WholePlan, place, if context.board.is_whole { "close up" } else { "whole plan" }),
        KeyHint::new(keys, "zoom"),
    ];
    hints.into_iter().filter(|_| context.board.is_large).collect()
}

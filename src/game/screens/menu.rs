//! A list with one item in focus, worked by keys or by mouse.

use std::ops::Range;

use super::Context;
use crate::game::cue::Cue;
use crate::game::input::{Command, Input, Place};
use crate::game::ui::widgets::{KeyHint, MARGIN, choice, header, heading, key_hints};
use crate::game::ui::{Element, Tone, column, row, spacer, text};
use crate::rules::Direction;

#[derive(Default)]
pub struct Menu {
    pub focus: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pick {
    Chosen(usize),
    /// Turned up or down.
    Adjusted(usize, bool),
    Back,
}

impl Menu {
    /// Moves the focus among `count` items, or says what was picked.
    pub fn handle(&mut self, input: &Input, count: usize, context: &mut Context) -> Option<Pick> {
        let before = self.focus;
        self.focus = self.focus.min(count - 1);
        let (next, previous) = ((self.focus + 1) % count, (self.focus + count - 1) % count);
        let (focus, pick) = match *input {
            Input::Command(Command::Move(Direction::Up), _) | Input::Wheel { up: true } => (previous, None),
            Input::Command(Command::Move(Direction::Down), _) | Input::Wheel { up: false } => (next, None),
            Input::Command(Command::Next, manner) => (if manner.modified { previous } else { next }, None),
            Input::Command(Command::Move(_), manner) if manner.repeated => return None,
            Input::Command(Command::Move(way), _) => {
                (self.focus, Some(Pick::Adjusted(self.focus, way == Direction::Right)))
            }
            Input::Command(Command::Confirm, _) => (self.focus, Some(Pick::Chosen(self.focus))),
            Input::Command(Command::Back, _) => (self.focus, Some(Pick::Back)),
            Input::Focus(item) if item < count => (item, None),
            Input::Choose(item) if item < count => (item, Some(Pick::Chosen(item))),
            Input::Adjust(item, up) if item < count => (item, Some(Pick::Adjusted(item, up))),
            _ => return None,
        };
        self.focus = focus;
        if focus != before || pick.is_some() {
            context.cues.push(Cue::Tick);
        }
        pick
    }

    /// A label, with `rest` at the right.
    pub fn item(
        &self,
        index: usize,
        label: &str,
        rest: impl IntoIterator<Item = Element>,
        context: &Context,
    ) -> Element {
        let line = row([text(label, 19.0, Tone::Text), spacer()]).with(rest).gap(8.0).pad(16.0, 0.0);
        choice(line.height(if context.is_compact() { 38.0 } else { 44.0 }), index == self.focus)
            .on_click(Input::Choose(index))
    }

    /// An item whose value is turned by left and right.
    pub fn dial(&self, index: usize, label: &str, value: impl Into<String>, context: &Context) -> Element {
        let arrow = |glyph, up| row([text(glyph, 19.0, Tone::Muted)]).pad(8.0, 4.0).on_click(Input::Adjust(index, up));
        let value = row([text(value, 18.0, Tone::You).bold()]).centred().width(120.0);
        self.item(index, label, [arrow("←", false), value, arrow("→", true)], context)
    }
}

/// The next or the previous of `all`, going round.
pub fn turned<T: Copy + PartialEq>(all: &[T], now: T, up: bool) -> T {
    let index = all.iter().position(|&it| it == now).unwrap_or(0);
    all[(index + if up { 1 } else { all.len() - 1 }) % all.len()]
}

/// The page of `size` items, out of `count`, that holds `focus`.
pub fn window_around(focus: usize, count: usize, size: usize) -> Range<usize> {
    let start = focus / size.max(1) * size.max(1);
    start.min(count)..(start + size.max(1)).min(count)
}

/// A whole screen: a heading, something in the middle, and the keys.
pub fn page(context: &Context, title: &str, body: Element, hints: impl IntoIterator<Item = KeyHint>) -> Element {
    let back = KeyHint::of(context, Command::Back, Place::Play, "back");
    column([
        header([heading("Latchkey", title, context.canvas.x - 2.0 * MARGIN)]),
        row([body]).centred().grow().pad(MARGIN, 0.0),
        key_hints(context, hints.into_iter().chain([back])),
    ])
}

pub fn menu_hints(confirm: &'static str) -> [KeyHint; 2] {
    [KeyHint::new("Arrows", "choose"), KeyHint::new("Enter", confirm).clicking(Command::Confirm)]
}

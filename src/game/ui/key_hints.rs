//! The bar at the foot of a screen: keys and what they do, which work as buttons too. By touch they are buttons alone.

use accesskit::Role;
use bevy::prelude::*;

use super::{Canvas, Element, Tone, column, row, scrolling, text};
use crate::game::input::{Command, Keymap, Place};
use crate::game::signal::Signal;

pub struct KeyHint {
    key: String,
    action: &'static str,
    /// All that it says at other times. It keeps room for them, so that its neighbours stay where they are.
    others: &'static [&'static str],
    click: Option<Signal>,
    has_button: bool,
    applies: bool,
}

impl KeyHint {
    pub fn new(key: impl Into<String>, action: &'static str) -> Self {
        Self { key: key.into(), action, others: &[], click: None, has_button: true, applies: true }
    }

    /// It names the player's own key, and works as a button too.
    pub fn of(keymap: &Keymap, command: Command, place: Place, action: &'static str) -> Self {
        Self::new(keymap.label(command, place), action).clicking(command)
    }

    /// The same, for a button that says `actions[now]` just now.
    pub fn changing(
        keymap: &Keymap,
        command: Command,
        place: Place,
        actions: &'static [&'static str],
        now: usize,
    ) -> Self {
        Self { others: actions, ..Self::of(keymap, command, place, actions[now]) }
    }

    pub fn clicking(self, signal: impl Into<Signal>) -> Self {
        Self { click: Some(signal.into()), ..self }
    }

    /// Otherwise it is dimmed, and stays where it is.
    pub fn when(self, applies: bool) -> Self {
        Self { applies, ..self }
    }

    /// A finger has another way to do this, and needs no button.
    pub fn for_keys(self) -> Self {
        Self { has_button: false, ..self }
    }

    fn tone(&self, tone: Tone) -> Tone {
        if self.applies { tone } else { Tone::Dimmed }
    }

    fn words(&self, word: impl Fn(&str) -> Element) -> Element {
        let others = self.others.iter().filter(|&&other| other != self.action);
        let in_one_cell =
            |node: &mut Node| (node.grid_row, node.grid_column) = (GridPlacement::start(1), GridPlacement::start(1));
        let all = [&self.action].into_iter().chain(others);
        row(all.map(|&action| word(action).hidden(action != self.action).style(in_one_cell)))
            .style(|node| node.display = Display::Grid)
    }

    fn clickable(&self, element: Element) -> Element {
        self.click.iter().fold(element, |element, click| element.on_click(click.clone()).disabled(!self.applies))
    }

    /// The key with its action, and the button that takes their place for a finger.
    pub fn views(self) -> impl Iterator<Item = Element> {
        let fill = if self.applies { Tone::Raised } else { Tone::Panel };
        let key = row([text(&self.key, 14.0, self.tone(Tone::Text)).bold()]).centred().height(26.0).pad(9.0, 0.0);
        let hint = row([key.filled(fill, 6.0), self.words(|word| text(word, 15.0, self.tone(Tone::Muted)))]).gap(8.0);
        let button = (self.has_button && self.click.is_some()).then(|| {
            let name = |word: &str| text(word[..1].to_uppercase() + &word[1..], 15.0, self.tone(Tone::Text)).bold();
            let label = self.words(name).style(|node| node.justify_items = JustifyItems::Center);
            self.clickable(row([label]).centred().pad(9.0, 0.0).filled(fill, 10.0)).if_touch(true)
        });
        [self.clickable(hint).if_touch(false)].into_iter().chain(button)
    }
}

pub fn key_hints(hints: impl IntoIterator<Item = KeyHint>) -> Element {
    let (buttons, keys): (Vec<_>, _) = hints.into_iter().flat_map(KeyHint::views).partition(is_button);
    let keys = row(keys).centred().wrapping().pad(8.0, 11.0);
    let keys = keys.style(|node| (node.column_gap, node.row_gap) = (px(18), px(6))).named(Role::Toolbar, "Keys");
    let fill_the_line = |node: &mut Node| (node.flex_grow, node.max_width) = (1.0, px(220));
    let buttons = row(buttons.into_iter().map(|button| button.style(fill_the_line))).centred().wrapping();
    column([keys.if_touch(false), buttons.gap(5.0).pad(6.0, 6.0).named(Role::Toolbar, "Buttons").if_touch(true)])
}

fn is_button(element: &Element) -> bool {
    element.needs_touch == Some(true)
}

/// A whole screen: its body, with the keys under it, or on a low screen the buttons beside it.
pub fn with_hints(body: Element, hints: impl IntoIterator<Item = KeyHint>, canvas: &Canvas) -> Element {
    if !canvas.has_rail() {
        return column([body.grow(), key_hints(hints)]);
    }
    let buttons = hints.into_iter().flat_map(KeyHint::views).filter(is_button);
    let rail = scrolling(buttons.map(|button| button.style(|node| node.flex_grow = 1.0))).grow().gap(3.0);
    row([body.grow(), column([rail.named(Role::Toolbar, "Buttons")]).pad(10.0, 4.0)]).stretch_children()
}

pub fn menu_hints(confirm: &'static str) -> [KeyHint; 2] {
    [KeyHint::new("Arrows", "choose"), KeyHint::new("Enter", confirm).clicking(Command::Confirm).for_keys()]
}

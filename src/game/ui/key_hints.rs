//! The bar of clickable key hints at the foot of a screen. In touch mode, buttons take the place of the hints.

use accesskit::Role;
use bevy::prelude::*;

use super::{Element, Tone, WindowMetrics, column, row, scrolling, text};
use crate::format::capitalised;
use crate::game::input::{Command, Keymap, Place};
use crate::game::signal::Signal;

/// The most hints that any screen shows at once. The help screen lists them all.
pub const MOST_HINTS: usize = 4;

pub struct KeyHint {
    key: String,
    action: &'static str,
    /// Every action that the hint can show. It keeps room for the widest, so that its neighbours do not move.
    others: &'static [&'static str],
    click: Option<Signal>,
    has_button: bool,
    has_key: bool,
    applies: bool,
    is_offered: bool,
}

impl KeyHint {
    pub fn new(key: impl Into<String>, action: &'static str) -> Self {
        Self {
            key: key.into(),
            action,
            others: &[],
            click: None,
            has_button: true,
            has_key: true,
            applies: true,
            is_offered: false,
        }
    }

    /// Makes a hint that names the player's key for a command, and gives that command when it is clicked.
    pub fn of(keymap: &Keymap, command: Command, place: Place, action: &'static str) -> Self {
        Self::new(keymap.label(command, place), action).clicking(command)
    }

    /// Works like [`Self::of`], for a hint whose words change. It shows `actions[now]`.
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

    /// Dims and disables the hint unless it `applies`. It keeps its place in the bar.
    pub fn when(self, applies: bool) -> Self {
        Self { applies, ..self }
    }

    /// Gives the hint no button in touch mode, for an action that a finger can do in another way.
    pub fn for_keys(self) -> Self {
        Self { has_button: false, ..self }
    }

    /// Shows the hint only as a button in touch mode, for a tool that the keyboard has in a list.
    pub fn for_touch(self) -> Self {
        Self { has_key: false, ..self }
    }

    /// Makes the hint stand out, if the game is offering it to the player just now.
    pub fn offered(self, is_offered: bool) -> Self {
        Self { is_offered, ..self }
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

    /// Returns the element for the key and its action, then the button that replaces it in touch mode, if there is one.
    pub fn views(self) -> impl Iterator<Item = Element> {
        let (fill, ink) = match self.applies {
            true if self.is_offered => (Tone::You, Tone::Night),
            true => (Tone::Raised, Tone::Text),
            false => (Tone::Panel, Tone::Dimmed),
        };
        let key = row([text(&self.key, 14.0, ink).bold()]).centred().height(26.0).pad(9.0, 0.0);
        let hint = row([key.filled(fill, 6.0), self.words(|word| text(word, 15.0, self.tone(Tone::Muted)))]).gap(8.0);
        let button = (self.has_button && self.click.is_some()).then(|| {
            let name = |word: &str| text(capitalised(word), 15.0, ink).bold();
            let label = self.words(name).style(|node| node.justify_items = JustifyItems::Center);
            self.clickable(row([label]).centred().pad(9.0, 0.0).filled(fill, 10.0)).if_touch(true)
        });
        self.has_key.then(|| self.clickable(hint).if_touch(false)).into_iter().chain(button)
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

/// Lays out a whole screen: `body` with the hints under it, or with buttons beside it on a phone held sideways.
pub fn with_hints(body: Element, hints: impl IntoIterator<Item = KeyHint>, metrics: &WindowMetrics) -> Element {
    if !metrics.has_rail() {
        return column([body.grow(), key_hints(hints)]);
    }
    let buttons = hints.into_iter().flat_map(KeyHint::views).filter(is_button);
    let rail = scrolling(buttons.map(|button| button.style(|node| node.flex_grow = 1.0))).grow().gap(3.0);
    row([body.grow(), column([rail.named(Role::Toolbar, "Buttons")]).pad(10.0, 4.0)]).stretch_children()
}

pub fn menu_hints(confirm: &'static str) -> [KeyHint; 2] {
    [KeyHint::new("Arrows", "choose"), KeyHint::new("Enter", confirm).clicking(Command::Confirm).for_keys()]
}

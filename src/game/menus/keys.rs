//! The screen for changing key bindings, on which each command has a few slots for keys.

use std::collections::BTreeMap;

use accesskit::Role;
use bevy::prelude::*;

use crate::game::frame::Frame;
use crate::game::input::{BINDINGS, Command, Commanded, KeyPressed, KeyScope, Keymap};
use crate::game::profile::Preferences;
use crate::game::screen::{Overlay, Screen, Shown, Top};
use crate::game::signal::{Call, Signal, calling_with};
use crate::game::ui::key_hints::{KeyHint, menu_hints};
use crate::game::ui::menu::{ClosesOnBack, Menu, MenuAction, MenuItem, list, pick};
use crate::game::ui::widgets::{framed, page, panel};
use crate::game::ui::{Element, Tone, View, paragraph, row, scrolling, text};

/// The index of the menu line that resets all keys, which follows the last command.
const RESET: usize = BINDINGS.len();
const LINE_HEIGHT: f32 = 34.0;

pub fn plugin(app: &mut App) {
    app.add_observer(clear).add_observer(rebind);
    app.add_systems(Update, view.in_set(Frame::View));
}

#[derive(Component, Default)]
#[require(Screen, ClosesOnBack)]
struct KeysScreen {
    slot: usize,
    news: Option<Result<String, String>>,
}

/// An invisible screen that captures the next key press, so that the key can be bound.
#[derive(Component)]
#[require(Screen, Overlay, ClosesOnBack, KeyScope::Capture)]
struct Listening;

#[derive(Clone, Copy, PartialEq)]
enum SlotChoice {
    Listen,
    NextSlot {
        right: bool,
    },
    /// The mouse is on this slot of a line. The slot is passed separately because the menu tracks only lines.
    InSlot(usize, MenuAction),
    Reset,
}

impl From<SlotChoice> for Signal {
    fn from(choice: SlotChoice) -> Self {
        calling_with(choose_slot, choice)
    }
}

pub fn open(mut commands: Commands) {
    let lines = BINDINGS
        .iter()
        .map(|it| MenuItem::new(it.full_label(), SlotChoice::Listen).turning(|right| SlotChoice::NextSlot { right }));
    let reset = MenuItem::new("Put all keys back as they were", SlotChoice::Reset);
    commands.spawn((KeysScreen::default(), Menu::new(lines.chain([reset]))));
}

fn choose_slot(
    In(choice): In<SlotChoice>,
    mut screen: Top<&mut KeysScreen>,
    mut keymap: ResMut<Keymap>,
    mut commands: Commands,
) {
    match choice {
        SlotChoice::Listen => {
            screen.news = None;
            commands.spawn((Listening, View::of(row([]).on_click(Command::Back).named(Role::Button, "Cancel"))));
        }
        SlotChoice::NextSlot { right } => {
            screen.slot = (screen.slot + if right { 1 } else { Keymap::SLOTS - 1 }) % Keymap::SLOTS
        }
        SlotChoice::InSlot(slot, line) => {
            screen.slot = slot;
            commands.call_with(pick, line);
        }
        SlotChoice::Reset => {
            keymap.reset(&BTreeMap::new());
            screen.news = Some(Ok("All keys are as they were.".into()));
            commands.run_system_cached(keep);
        }
    }
}

fn clear(
    input: On<Commanded>,
    screen: Top<(&mut KeysScreen, &Menu)>,
    mut keymap: ResMut<Keymap>,
    mut commands: Commands,
) {
    let (mut screen, menu) = screen.into_inner();
    if input.command == Command::Erase && menu.focus < RESET {
        let is_cleared = keymap.unbind(menu.focus, screen.slot);
        screen.news = (!is_cleared && screen.slot == 0).then(|| Err("A command keeps at least one key.".into()));
        commands.run_system_cached(keep);
    }
}

fn rebind(
    key: On<KeyPressed>,
    listening: Top<(Entity, &Listening)>,
    screen: Shown<(&mut KeysScreen, &Menu)>,
    mut keymap: ResMut<Keymap>,
    mut commands: Commands,
) {
    let ((mut screen, menu), press) = (screen.into_inner(), &key.0);
    let command = BINDINGS[menu.focus].command;
    let is_modifier = ["Control", "Shift", "Alt", "Super", "Meta"].contains(&press.name.as_str());
    // A modifier key only begins a chord, so wait for the next key. The exception is Shift for the Modifier command.
    if is_modifier && (command != Command::Modifier || press.name != "Shift") {
        return;
    }
    commands.entity(listening.0).despawn();
    if press.chord() != "Escape" || command == Command::Back {
        screen.news = Some(keymap.rebind(menu.focus, screen.slot, press));
        commands.run_system_cached(keep);
    }
}

fn keep(keymap: Res<Keymap>, mut preferences: ResMut<Preferences>) {
    preferences.settings.keys = keymap.choices();
}

fn view(screen: Shown<(&KeysScreen, &Menu, &mut View)>, listening: Query<&Listening>, keymap: Res<Keymap>) {
    let (screen, menu, mut view) = screen.into_inner();
    let (news, tone) = match &screen.news {
        Some(Ok(news)) => (news.as_str(), Tone::Solver),
        Some(Err(refusal)) => (refusal.as_str(), Tone::Loss),
        None => ("In menus, the arrows, Enter and Esc always work.", Tone::Muted),
    };
    let foot = row([paragraph(news, 14.0, tone).grow()]).min_height(36.0).pad(12.0, 0.0);
    let lines = (0..=RESET).map(|index| line(index, screen.slot, !listening.is_empty(), menu, &keymap));
    let body = panel([scrolling([list("Keys", lines)]), foot]).up_to(660.0);
    let clear = KeyHint::new("Delete", "clear").clicking(Command::Erase);
    view.set_if_neq(View::of(page(&keymap, "Keys", body, menu_hints("change").into_iter().chain([clear]))));
}

fn line(index: usize, focused_slot: usize, is_listening: bool, menu: &Menu, keymap: &Keymap) -> Element {
    let (name, has_focus) = (&*menu.items[index].label, index == menu.focus);
    if index == RESET {
        let label = row([text(name, 16.0, Tone::Text)]).min_height(LINE_HEIGHT).pad(10.0, 0.0);
        return framed(label, has_focus)
            .on_click(MenuAction::Choose(RESET))
            .on_hover(MenuAction::Focus(RESET))
            .focused(has_focus);
    }
    let keys = keymap.slots(index);
    let slots = (0..Keymap::SLOTS).map(|slot| {
        let has_focus = has_focus && slot == focused_slot;
        let label = match keys.get(slot) {
            _ if has_focus && is_listening => text("Press a key…", 14.0, Tone::You),
            Some(key) => text(key, 14.0, Tone::Text).bold(),
            None => text("–", 14.0, Tone::Muted),
        };
        framed(row([label]).centred().width(128.0).shrink().min_height(LINE_HEIGHT - 2.0), has_focus)
            .on_click(SlotChoice::InSlot(slot, MenuAction::Choose(index)))
            .on_hover(SlotChoice::InSlot(slot, MenuAction::Focus(index)))
            .named(Role::Button, format!("{name}: {}", keys.get(slot).map_or("no key", String::as_str)))
            .focused(has_focus)
    });
    let label = paragraph(name, 16.0, if has_focus { Tone::You } else { Tone::Text }).grow();
    let label = label.style(|node| node.min_width = px(100));
    let slots = row(slots).style(|node| node.max_width = percent(100));
    row([label, slots]).wrapping().min_height(LINE_HEIGHT).pad(12.0, 0.0).named(Role::ListItem, name)
}

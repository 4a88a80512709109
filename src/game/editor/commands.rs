//! A menu that lists every command of the editor with its key, for those who do not know the keys yet.

use accesskit::Role;
use bevy::prelude::*;

use super::Editor;
use crate::game::frame::Frame;
use crate::game::input::{BINDINGS, Command, Commanded, Keymap, Place};
use crate::game::screen::{Overlay, Screen, Shown, Top};
use crate::game::ui::menu::{ClosesOnBack, ClosesOnChoice, Menu, MenuItem, list};
use crate::game::ui::widgets::{panel, veiled};
use crate::game::ui::{Tone, View, WindowMetrics, row, scrolling, text};

pub(super) fn plugin(app: &mut App) {
    app.add_observer(open).add_systems(Update, view.in_set(Frame::View));
}

#[derive(Component)]
#[require(Screen, Overlay, ClosesOnBack, ClosesOnChoice)]
struct CommandList;

/// Returns the editor's commands sorted by name, so that each can be found by its first word.
fn all() -> Vec<(&'static str, Command)> {
    use Command::{CopyLink, Redo, Undo, WholePlan, ZoomIn, ZoomOut};
    let is_shared = |command| matches!(command, Undo | Redo | CopyLink | ZoomIn | ZoomOut | WholePlan);
    let own = BINDINGS.iter().filter(|it| it.is_for_editor() || is_shared(it.command)).map(|it| (it.label, it.command));
    let mut all: Vec<_> = own
        .filter(|&(_, command)| !matches!(command, Command::Commands | Command::SideJob | Command::SortByBits))
        .collect();
    all.sort_by_key(|&(name, _)| name);
    all
}

fn open(input: On<Commanded>, _: Top<&Editor>, mut commands: Commands) {
    if input.command == Command::Commands {
        let item = |(name, command)| MenuItem::new(name, command);
        commands.spawn((CommandList, Menu::new(all().into_iter().map(item))));
    }
}

fn view(mut screen: Shown<(&CommandList, &Menu, &mut View)>, keymap: Res<Keymap>, metrics: Res<WindowMetrics>) {
    let key = |command| text(keymap.label(command, Place::Editor), 15.0, Tone::Muted);
    let items =
        all().into_iter().enumerate().map(|(index, (_, command))| screen.1.item(index, [key(command)], &metrics));
    let title = row([text("Commands", 24.0, Tone::Text).bold()]).pad(18.0, 6.0);
    let panel = panel([title, scrolling([list("Commands", items)])]).up_to(480.0).pad(16.0, 18.0);
    screen.2.set_if_neq(View::of(veiled(panel.named(Role::Dialog, "Commands"))));
}

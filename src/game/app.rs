//! Lists the game's plugins, and starts them in a window.

use bevy::prelude::*;

use super::destinations::{Edit, Play};
use super::*;
use crate::format::Diagnostic;
use crate::format::pack::OWN_LEVELS;
use crate::game::signal::Call;
use crate::host::tell;
use crate::play::{Beginning, Launch, LevelSource, Playlist, Start};
use crate::save::{Saves, usual_storage};
use crate::store;

/// Adds the plugins that need no window. The title screen lists their entries in this order.
pub(super) fn plugin(app: &mut App) {
    app.add_plugins((frame::plugin, cue::plugin, profile::plugin, textures::plugin, screen::plugin));
    app.add_plugins((input::plugin, level::plugin, ui::plugin, board::plugin, sharing::plugin, heist::plugin));
    app.add_plugins((
        menus::title::plugin,
        menus::town::plugin,
        menus::case_file::plugin,
        menus::endless::plugin,
        menus::daily::plugin,
        editor::plugin,
        menus::help::plugin,
        menus::settings::plugin,
        menus::keys::plugin,
        menus::chapter_end::plugin,
        menus::ending::plugin,
    ));
}

/// Opens the window, and returns when it has closed.
pub fn run(launch: Launch) -> Result<(), Diagnostic> {
    let mut app = platform::open_window()?;
    profile::open(app.world_mut(), usual_storage(), store::home().map(|home| home.join(OWN_LEVELS)));
    app.insert_resource(heist::EscapeListener(launch.on_escape));
    if let Some(text) = platform::published_pack() {
        app.insert_resource(level::Published(Playlist::published(text).into()));
    }
    app.add_plugins((plugin, window::plugin, bevy_ecs_tilemap::TilemapPlugin));
    #[cfg(any(feature = "sound", not(target_os = "linux")))]
    app.add_plugins(sound::plugin);
    open_first_screens(app.world_mut(), launch.start);
    let saves = Saves::clone(app.world().resource::<profile::Store>());
    match app.run() {
        _ if saves.has_unwritten_data() => {
            tell(&"warning: some of your progress could not be saved");
            Ok(())
        }
        AppExit::Success => Ok(()),
        AppExit::Error(_) => Err(Diagnostic::new("the game was stopped; progress up to then is saved")),
    }
}

pub(super) fn open_first_screens(world: &mut World, start: Start) {
    let mut commands = world.commands();
    commands.call(menus::title::open);
    match start {
        Start::Title => {}
        Start::Play(list, index) => commands.trigger(Play(LevelSource::Listed(list.into(), index), Beginning::Fresh)),
        Start::Edit(file) => commands.trigger(Edit(file)),
        Start::Visit(address) => commands.call_with(sharing::visit, (address, Beginning::Fresh)),
    }
    world.flush();
}

//! All that differs between a desktop and a browser, as two files with the same items.

#[cfg_attr(target_family = "wasm", path = "web.rs")]
#[cfg_attr(not(target_family = "wasm"), path = "desktop.rs")]
mod host;
mod mail;

use bevy::app::PluginGroupBuilder;
use bevy::log::{Level, LogPlugin};
use bevy::prelude::*;
use bevy::render::RenderPlugin;
use bevy::ui_widgets::EditableTextInputPlugin;

pub use self::host::*;
pub use self::mail::{Arrival, Request, Whereabouts};

pub const HAS_SOUND: bool = cfg!(any(feature = "sound", not(target_os = "linux")));

fn default_plugins(window: Window) -> PluginGroupBuilder {
    DefaultPlugins
        .set(WindowPlugin {
            primary_window: Some(Window { title: "Latchkey".into(), name: Some("latchkey".into()), ..window }),
            // The editor asks about unsaved work first.
            close_when_requested: false,
            ..default()
        })
        // Tiles are rasterised at the size they are shown.
        .set(ImagePlugin::default_nearest())
        // There are few shaders, and a frame drawn without them would be blank until the next key.
        .set(RenderPlugin { synchronous_pipeline_compilation: true, ..default() })
        // A missing driver is explained by the game, and need not be by the Vulkan loader too.
        .set(LogPlugin { level: Level::ERROR, filter: "wgpu_hal::vulkan::instance=off".into(), ..default() })
        // It would switch the input method off whenever the focus moves.
        .disable::<EditableTextInputPlugin>()
}

//! All that differs for the game between a desktop and a browser. `desktop.rs` and `web.rs` define the same items.

#[cfg_attr(target_family = "wasm", path = "web.rs")]
#[cfg_attr(not(target_family = "wasm"), path = "desktop.rs")]
mod host;
mod mail;

use bevy::app::{PanicHandlerPlugin, PluginGroupBuilder};
use bevy::prelude::*;
use bevy::{a11y, camera, core_pipeline, diagnostic, input, mesh, render, sprite, sprite_render, text, time, ui};
use bevy::{ui_render, ui_widgets};

pub use self::host::*;
pub use self::mail::{PageState, PlatformEvent, Request};

pub const HAS_SOUND: bool = cfg!(any(feature = "sound", not(target_os = "linux")));

/// Returns those of Bevy's default plugins that the game uses, in their usual order. The rest would add to the
/// download, and pipelined rendering would show each move a frame later.
fn bevy_plugins(window: Window) -> PluginGroupBuilder {
    let plugins = PluginGroupBuilder::start::<DefaultPlugins>()
        .add(PanicHandlerPlugin)
        .add(TaskPoolPlugin::default())
        .add(diagnostic::FrameCountPlugin)
        .add(time::TimePlugin)
        .add(TransformPlugin)
        .add(input::InputPlugin)
        .add(bevy::input_focus::InputFocusPlugin)
        .add(WindowPlugin {
            primary_window: Some(Window { title: "Latchkey".into(), name: Some("latchkey".into()), ..window }),
            // The game closes the window itself, so that the editor can ask about unsaved work first.
            close_when_requested: false,
            ..default()
        })
        .add(a11y::AccessibilityPlugin)
        .add(AssetPlugin::default())
        .add(bevy::winit::WinitPlugin::default())
        // Waiting for the few shaders is cheap, and a frame drawn without them would stay blank until the next key.
        .add(render::RenderPlugin { synchronous_pipeline_compilation: true, ..default() })
        // Images need no smoothing, because tiles are rasterised at the size at which they are shown.
        .add(ImagePlugin::default_nearest())
        .add(mesh::MeshPlugin)
        .add(camera::CameraPlugin)
        .add(core_pipeline::CorePipelinePlugin)
        .add(sprite::SpritePlugin)
        .add(sprite_render::SpriteRenderPlugin)
        .add(text::TextPlugin)
        .add(ui::UiPlugin)
        .add(ui_render::UiRenderPlugin)
        .add(ui_widgets::ScrollAreaPlugin)
        .add(ui_widgets::ScrollbarPlugin)
        .add_group(DefaultPickingPlugins);
    #[cfg(any(feature = "sound", not(target_os = "linux")))]
    let plugins = plugins.add(bevy::audio::AudioPlugin::default());
    plugins
}

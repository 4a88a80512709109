//! Loads the game's fonts and their fallbacks into Bevy, and stops text from wrapping differently than it was measured.

use bevy::prelude::*;
use bevy::text::FontCx;
use bevy::ui::UiSystems;
use fontique::{Blob, FontInfoOverride, Script};

use super::Face;
use crate::art::fonts;
use crate::game::platform::{PlatformEvent, Request};
use crate::host::IS_BROWSER;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Fonts>().add_systems(Startup, load.run_if(resource_exists::<FontCx>));
    app.add_observer(receive).add_systems(PostUpdate, fetch.run_if(|| IS_BROWSER));
    app.add_systems(PostUpdate, keep_measured_lines.after(UiSystems::Layout).before(UiSystems::PostLayout));
}

#[derive(Resource, Default)]
pub struct Fonts([Handle<Font>; 3]);

impl Fonts {
    pub fn get(&self, face: Face) -> Handle<Font> {
        self.0[face as usize].clone()
    }
}

fn load(mut assets: ResMut<Assets<Font>>, mut handles: ResMut<Fonts>, mut context: ResMut<FontCx>) {
    handles.0 = [fonts::TEXT, fonts::BOLD, fonts::CODE].map(|font| assets.add(Font::from_bytes(font.to_vec())));
    fonts::FALLBACKS.iter().filter_map(|font| font.bytes).for_each(|bytes| add_fallback(bytes, &mut context));
}

fn add_fallback(bytes: impl AsRef<[u8]> + Send + Sync + 'static, context: &mut FontCx) {
    // Each fallback gets a family name of its own, or it would join the family of the subset font that it completes.
    let name = format!("Fallback {}", context.collection.family_names().count());
    let info = FontInfoOverride { family_name: Some(&name), ..default() };
    let families = context.collection.register_fonts(Blob::new(std::sync::Arc::new(bytes)), Some(info));
    // The list for Han is tried for every script, so it serves as the last resort for all.
    context.collection.append_fallbacks(Script::from_bytes(*b"Hani"), families.into_iter().map(|(family, _)| family));
}

fn fetch(texts: Query<&Text, Changed<Text>>, mut asked: Local<Vec<&'static str>>, mut commands: Commands) {
    for font in fonts::FALLBACKS.iter().filter(|font| font.bytes.is_none()) {
        if !asked.contains(&font.file) && texts.iter().any(|text| font.is_needed_for(text)) {
            asked.push(font.file);
            commands.trigger(Request::Font(font.file));
        }
    }
}

fn receive(arrival: On<PlatformEvent>, mut context: If<ResMut<FontCx>>, texts: Query<&mut TextFont>) {
    if let PlatformEvent::Font(bytes) = &*arrival {
        add_fallback(bytes.clone(), &mut context);
        texts.into_iter().for_each(|mut font| font.set_changed());
    }
}

/// Bevy measures text before it rounds the node's width, and wraps it after. A lost half pixel could add a line.
fn keep_measured_lines(nodes: Query<&mut ComputedNode, With<Text>>) {
    for mut node in nodes {
        let rounded_away = (node.unrounded_size.x - node.size.x).max(0.0);
        node.bypass_change_detection().padding.max_inset.x = -rounded_away.ceil();
    }
}

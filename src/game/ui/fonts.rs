//! Hands the built-in fonts to Bevy, and keeps its text to the lines that it measured.

use bevy::prelude::*;
use bevy::text::FontCx;
use bevy::ui::UiSystems;
use fontique::{Blob, Script};

use super::Face;
use crate::art::fonts;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Fonts>().add_systems(Startup, load.run_if(resource_exists::<FontCx>));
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
    let families = context.collection.register_fonts(Blob::new(std::sync::Arc::new(fonts::FALLBACK)), None);
    // The list for Han is tried for every script, so it serves as the last resort for all.
    context.collection.append_fallbacks(Script::from_bytes(*b"Hani"), families.into_iter().map(|(family, _)| family));
}

/// Bevy measures text before it rounds the node's width, and wraps it after. A lost half pixel could add a line.
fn keep_measured_lines(nodes: Query<&mut ComputedNode, With<Text>>) {
    for mut node in nodes {
        let rounded_away = (node.unrounded_size.x - node.size.x).max(0.0);
        node.bypass_change_detection().padding.max_inset.x = -rounded_away.ceil();
    }
}

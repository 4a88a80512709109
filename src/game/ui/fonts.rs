//! Hands the built-in fonts to Bevy.

use bevy::prelude::*;
use bevy::text::FontCx;
use fontique::{Blob, Script};

use super::Face;
use crate::art::fonts;

pub(in crate::game) fn plugin(app: &mut App) {
    app.add_systems(Startup, load);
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

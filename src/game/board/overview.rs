//! Draws a large plan from afar as one picture with a pixel for each tile, in place of the tilemaps.

use bevy::prelude::*;

use super::{BoardScene, world};
use crate::art::{Contrast, Dirty};
use crate::game::screen::InView;
use crate::game::textures::Textures;

/// A board's overview picture, and the changes that it has yet to show.
#[derive(Component, Default)]
pub struct Overview {
    /// What to paint in this frame, or `None` if no overview should be shown.
    changes: Option<Dirty>,
    /// The picture's entity, its image, and the contrast that it was painted in.
    picture: Option<(Entity, Handle<Image>, Contrast)>,
}

impl Overview {
    pub(super) fn follow(&mut self, changes: Option<Dirty>) {
        self.changes = changes;
    }
}

pub fn paint(
    boards: Query<(Entity, &BoardScene, Has<InView>, &mut Overview)>,
    mut textures: Textures,
    mut commands: Commands,
) {
    for (board, scene, is_in_view, mut overview) in boards {
        let changes = overview.changes.take().filter(|_| is_in_view);
        if let (Some(Dirty::Positions(changed)), Some((_, image, contrast))) = (&changes, &overview.picture)
            && *contrast == textures.contrast()
        {
            textures.retouch_overview(image, scene, changed);
            continue;
        }
        if let Some((picture, ..)) = overview.picture.take() {
            commands.entity(picture).despawn();
        }
        if changes.is_some() {
            let (plan, image) = (&scene.level().plan, textures.overview(scene));
            let middle = world(Vec2::new(plan.width() as f32, plan.height() as f32) / 2.0, 0.0);
            let picture =
                commands.spawn((Sprite::from(image.clone()), Transform::from_translation(middle), ChildOf(board)));
            overview.picture = Some((picture.id(), image, textures.contrast()));
        }
    }
}

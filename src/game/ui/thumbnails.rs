//! Paints a level's thumbnail when it comes into view, at the size that the layout has given it.

use std::sync::Arc;

use bevy::prelude::*;
use bevy::ui::CalculatedClip;

use crate::game::frame::FrameDemand;
use crate::game::textures::Textures;
use crate::rules::Level;

#[derive(Component)]
pub(super) struct Thumbnail {
    level: Arc<Level>,
    painted_at: UVec2,
}

impl Thumbnail {
    pub fn of(level: Arc<Level>) -> Self {
        Self { level, painted_at: UVec2::ZERO }
    }
}

pub(super) fn paint(
    nodes: Query<(Entity, &mut Thumbnail, &ComputedNode, &UiGlobalTransform, Option<&CalculatedClip>)>,
    mut textures: Textures,
    mut demand: ResMut<FrameDemand>,
    mut commands: Commands,
) {
    for (entity, mut thumbnail, node, place, clip) in nodes {
        let area = Rect::from_center_size(place.translation, node.size);
        let is_in_view = !clip.map_or(area, |clip| clip.clip.intersect(area)).is_empty();
        if is_in_view && thumbnail.painted_at != node.size.as_uvec2() {
            thumbnail.painted_at = node.size.as_uvec2();
            let image = textures.thumbnail(&thumbnail.level, thumbnail.painted_at);
            commands.entity(entity).insert(ImageNode::new(image).with_mode(NodeImageMode::Stretch));
            *demand = FrameDemand::Moving;
        }
    }
}

//! Keeps the interface's entities equal to the screen's elements, touching only what differs.

use std::mem::discriminant;

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use bevy::text::LineBreak;

use super::fonts::Fonts;
use super::{Content, Element, Look, Textures};
use crate::art::Contrast;
use crate::game::board::Fit;
use crate::game::input::Input;
use crate::game::screens::{Game, Pace};
use crate::game::window::Viewport;

/// The node that the board shows through.
#[derive(Component)]
pub struct BoardSlot;

#[derive(Resource, Default)]
pub struct Tree {
    roots: Vec<Mounted>,
    /// The pixels to a unit and the contrast that its pictures and colours were made for.
    made_for: (f32, Contrast),
}

struct Mounted {
    entity: Entity,
    look: Look,
    children: Vec<Mounted>,
}

#[derive(SystemParam)]
pub struct Mounter<'w, 's> {
    commands: Commands<'w, 's>,
    textures: ResMut<'w, Textures>,
    images: ResMut<'w, Assets<Image>>,
    fonts: Res<'w, Fonts>,
}

pub fn show(
    mut game: NonSendMut<Game>,
    mut tree: ResMut<Tree>,
    mut mounter: Mounter,
    viewport: Res<Viewport>,
    ui_scale: Res<UiScale>,
    fit: Res<Fit>,
) {
    let pixels = viewport.density * ui_scale.0;
    game.context.board = fit.within(viewport.board, pixels);
    let made_for = (pixels, game.context.contrast());
    let redo_all = std::mem::replace(&mut tree.made_for, made_for) != made_for;
    mounter.textures.set_contrast(made_for.1);
    if mounter.reconcile(None, &mut tree.roots, vec![game.view()], made_for, redo_all) {
        game.context.keep_pace(Pace::Moving);
    }
}

impl Mounter<'_, '_> {
    /// Says whether anything changed.
    fn reconcile(
        &mut self,
        parent: Option<Entity>,
        mounted: &mut Vec<Mounted>,
        wanted: Vec<Element>,
        made_for: (f32, Contrast),
        redo_all: bool,
    ) -> bool {
        // An entity keeps its kind of content. From the first that would not, the rest are made anew.
        let is_alike =
            |(old, new): &(&Mounted, &Element)| discriminant(&old.look.content) == discriminant(&new.look.content);
        let kept = mounted.iter().zip(&wanted).take_while(is_alike).count();
        let mut changed = kept < mounted.len();
        mounted.drain(kept..).for_each(|old| self.commands.entity(old.entity).despawn());
        for (index, Element { look, children }) in wanted.into_iter().enumerate() {
            if index >= kept {
                let mut entity = self.commands.spawn_empty();
                if let Some(parent) = parent {
                    entity.insert(ChildOf(parent));
                }
                mounted.push(Mounted { entity: entity.id(), look: Look::default(), children: Vec::new() });
            }
            let old = &mut mounted[index];
            if index >= kept || redo_all || old.look != look {
                self.dress(old.entity, &look, made_for);
                (old.look, changed) = (look, true);
            }
            changed |= self.reconcile(Some(old.entity), &mut old.children, children, made_for, redo_all);
        }
        changed
    }

    fn dress(&mut self, entity: Entity, look: &Look, (pixels, contrast): (f32, Contrast)) {
        let mut entity = self.commands.entity(entity);
        let mut node = look.node.clone();
        // A picture takes a whole number of pixels, or it would be stretched.
        let mut snap = |size: Vec2| {
            let size = (size * pixels).round().max(Vec2::ONE);
            (node.width, node.height) = (px(size.x / pixels), px(size.y / pixels));
            size.as_uvec2()
        };
        match &look.content {
            Content::Nothing => &mut entity,
            Content::Board => entity.insert(BoardSlot),
            Content::Icon(sprite, side) => entity.insert(ImageNode::new(self.textures.sprite(
                *sprite,
                snap(Vec2::splat(*side)).x,
                &mut self.images,
            ))),
            Content::Thumbnail(level, size) => {
                entity.insert(ImageNode::new(self.textures.thumbnail(level, snap(*size), &mut self.images)))
            }
            Content::Words(words) => entity.insert((
                Text(words.text.clone()),
                TextFont { font: self.fonts.get(words.face).into(), ..TextFont::from_font_size(words.size) },
                TextColor(words.tone.colour(contrast)),
                TextLayout::new(
                    words.justify,
                    if words.wraps { LineBreak::WordOrCharacter } else { LineBreak::NoWrap },
                ),
            )),
        };
        let colours = (BackgroundColor(look.fill.colour(contrast)), BorderColor::all(look.border.colour(contrast)));
        entity.insert((node, look.transform, colours));
    }
}

pub enum Hit {
    Click(Input),
    Board,
}

#[derive(SystemParam)]
pub struct HitTest<'w, 's> {
    tree: Res<'w, Tree>,
    nodes: Query<'w, 's, (&'static ComputedNode, &'static UiGlobalTransform)>,
}

impl HitTest<'_, '_> {
    /// The topmost thing at a point in physical pixels that takes the mouse.
    pub fn at(&self, point: Vec2) -> Option<Hit> {
        self.among(&self.tree.roots, point)
    }

    fn among(&self, siblings: &[Mounted], point: Vec2) -> Option<Hit> {
        siblings.iter().rev().find_map(|it| {
            let (node, place) = self.nodes.get(it.entity).ok()?;
            let own =
                it.look.click.clone().map(Hit::Click).or((it.look.content == Content::Board).then_some(Hit::Board));
            self.among(&it.children, point).or(own.filter(|_| node.contains_point(*place, point)))
        })
    }
}

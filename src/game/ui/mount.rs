//! Turns each [`View`]'s elements into Bevy nodes, and afterwards changes only the nodes that differ.

use std::mem::discriminant;

use bevy::a11y::AccessibilityNode;
use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use bevy::text::LineBreak;
use bevy::ui::InteractionDisabled;
use bevy::ui_widgets::ScrollArea;

use super::fonts::Fonts;
use super::scroll::Focused;
use super::thumbnails::{self, Thumbnail};
use super::{Content, Control, Element, Look, WindowMetrics};
use crate::art::Contrast;
use crate::game::frame::{Frame, FrameDemand};
use crate::game::input::{BoardSlot, OnClick, OnHover};
use crate::game::screen::Screen;
use crate::game::textures::Textures;

pub(super) fn plugin(app: &mut App) {
    app.register_required_components::<Screen, View>()
        .add_systems(Update, (mount, thumbnails::paint).chain().in_set(Frame::Mount));
}

/// The elements that an entity shows. They are laid out over the whole window.
#[derive(Component, Default, PartialEq)]
#[require(Tree)]
pub struct View(Element);

impl View {
    pub fn of(element: Element) -> Self {
        Self(element.overlaid())
    }
}

#[derive(Component, Default)]
pub(super) struct Tree {
    roots: Vec<Mounted>,
    /// The unit size, contrast and touch mode that the nodes were made for. If one changes, every node is updated.
    made_for: (f32, Contrast, bool),
}

struct Mounted {
    entity: Entity,
    look: Look,
    children: Vec<Mounted>,
}

#[derive(SystemParam)]
pub(super) struct Mounter<'w, 's> {
    commands: Commands<'w, 's>,
    textures: Textures<'w>,
    fonts: Res<'w, Fonts>,
    metrics: Res<'w, WindowMetrics>,
}

pub(super) fn mount(
    views: Query<(Entity, Ref<View>, &mut Tree)>,
    mut mounter: Mounter,
    mut demand: ResMut<FrameDemand>,
) {
    let made_for = (mounter.metrics.unit, mounter.textures.contrast(), mounter.metrics.is_touch);
    for (root, view, mut tree) in views {
        let redo_all = std::mem::replace(&mut tree.made_for, made_for) != made_for;
        if view.is_changed() || redo_all {
            mounter.reconcile(root, &mut tree.roots, std::slice::from_ref(&view.0), redo_all);
            // New nodes are laid out and drawn in the frames that follow, so the window must stay awake.
            *demand = FrameDemand::Moving;
        }
    }
}

impl Mounter<'_, '_> {
    fn reconcile(&mut self, parent: Entity, mounted: &mut Vec<Mounted>, wanted: &[Element], redo_all: bool) {
        // An entity never changes its kind of content, so children are respawned from the first whose kind differs.
        let is_alike =
            |(old, new): &(&Mounted, &Element)| discriminant(&old.look.content) == discriminant(&new.look.content);
        let is_touch = self.metrics.is_touch;
        let wanted = wanted.iter().filter(|element| element.needs_touch.is_none_or(|needs| needs == is_touch));
        let kept = mounted.iter().zip(wanted.clone()).take_while(is_alike).count();
        mounted.drain(kept..).for_each(|old| self.commands.entity(old.entity).despawn());
        for (index, Element { look, children, .. }) in wanted.enumerate() {
            if index >= kept {
                let entity = self.commands.spawn(ChildOf(parent)).id();
                mounted.push(Mounted { entity, look: Look::default(), children: Vec::new() });
            }
            let old = &mut mounted[index];
            if index >= kept || redo_all || old.look != *look {
                let style = self.style(look);
                self.commands.entity(old.entity).insert(style);
                self.set_content(old.entity, look);
                if matches!(look.content, Content::Scrolling(_)) && old.look.content != look.content {
                    self.commands.entity(old.entity).insert(ScrollPosition::default());
                }
                if old.look.control != look.control {
                    set_control(self.commands.entity(old.entity), look.control.as_ref());
                }
                old.look = look.clone();
            }
            self.reconcile(old.entity, &mut old.children, children, redo_all);
        }
    }

    /// Converts a picture's side from the interface's units, which scale with the window, to whole pixels of the screen.
    /// A picture of any other size would be stretched.
    fn pixels(&self, side: f32) -> f32 {
        (side * self.metrics.unit).round().max(1.0)
    }

    /// The components that give a node its size, place and colours.
    fn style(&self, look: &Look) -> impl Bundle + use<> {
        let (mut node, contrast) = (look.node.clone(), self.textures.contrast());
        if let Content::Icon(_, side) = look.content {
            node.width = px(self.pixels(side) / self.metrics.unit);
            node.height = node.width;
        }
        if self.metrics.is_touch && look.control.as_ref().is_some_and(|control| control.click.is_some()) {
            for side in [&mut node.min_width, &mut node.min_height] {
                *side = px(self.metrics.finger().max(if let Val::Px(least) = *side { least } else { 0.0 }));
            }
        }
        let visibility = if look.is_hidden { Visibility::Hidden } else { Visibility::Inherited };
        let colours = (BackgroundColor(look.fill.colour(contrast)), BorderColor::all(look.border.colour(contrast)));
        (node, look.transform, visibility, colours)
    }

    fn set_content(&mut self, entity: Entity, Look { content, fading, .. }: &Look) {
        let picture = |image| ImageNode::new(image).with_color(Color::WHITE.with_alpha(1.0 - fading));
        let side = if let Content::Icon(_, side) = content { self.pixels(*side) as u32 } else { 0 };
        let mut entity = self.commands.entity(entity);
        match content {
            Content::Nothing => &mut entity,
            Content::Board => entity.insert(BoardSlot),
            Content::Scrolling(_) => entity.insert(ScrollArea),
            Content::Counter(counter) => entity.insert(*counter),
            Content::Wash(sprite) => {
                entity.insert(picture(self.textures.soft(*sprite)).with_mode(NodeImageMode::Stretch))
            }
            Content::Icon(sprite, _) => entity.insert(picture(self.textures.sprite(*sprite, side))),
            Content::Thumbnail(level) => entity.insert(Thumbnail::of(level.clone())),
            Content::Words(words) => entity.insert((
                Text(words.text.clone()),
                TextFont { font: self.fonts.get(words.face).into(), ..TextFont::from_font_size(words.size) },
                TextColor(words.tone.colour(self.textures.contrast())),
                TextLayout::new(
                    words.justify,
                    if words.wraps { LineBreak::WordOrCharacter } else { LineBreak::NoWrap },
                ),
            )),
        };
    }
}

fn set_control(mut entity: EntityCommands, control: Option<&Control>) {
    entity.remove::<(AccessibilityNode, OnClick, OnHover, InteractionDisabled)>();
    if !control.is_some_and(|control| control.has_focus) {
        entity.remove::<Focused>();
    }
    let Some(Control { role, name, click, hover, is_disabled, has_focus }) = control.cloned() else { return };
    let mut node = accesskit::Node::new(role);
    node.set_label(name);
    if let Some(signal) = click {
        node.add_action(accesskit::Action::Click);
        entity.insert(OnClick(signal));
    }
    if let Some(signal) = hover {
        entity.insert(OnHover(signal));
    }
    entity.insert(AccessibilityNode(node)).insert_if(InteractionDisabled, || is_disabled);
    entity.insert_if(Focused, || has_focus);
}

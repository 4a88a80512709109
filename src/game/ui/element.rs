//! What a screen shows, as plain data. Sizes are pixels of a 1280 by 720 window.

use std::sync::Arc;

use accesskit::Role;
use bevy::prelude::*;

use super::Tone;
use crate::art::Sprite;
use crate::game::signal::Signal;
use crate::rules::Level;

#[derive(Default, PartialEq)]
pub struct Element {
    pub look: Look,
    pub children: Vec<Element>,
    /// If it is for fingers alone, or for keys and mouse alone.
    pub needs_touch: Option<bool>,
}

/// An element without its children.
#[derive(Clone, Default, PartialEq)]
pub struct Look {
    pub node: Node,
    pub fill: Tone,
    pub border: Tone,
    pub content: Content,
    pub transform: UiTransform,
    /// It keeps its room.
    pub is_hidden: bool,
    pub control: Option<Control>,
}

/// What an element is to the mouse, the keyboard and a screen reader.
#[derive(Clone, Default, PartialEq)]
pub struct Control {
    pub role: Role,
    pub name: String,
    pub click: Option<Signal>,
    pub hover: Option<Signal>,
    pub is_disabled: bool,
    /// It is scrolled into view when the keyboard gives it the focus.
    pub has_focus: bool,
}

#[derive(Clone, Default, PartialEq)]
pub enum Content {
    #[default]
    Nothing,
    Words(Words),
    Icon(Sprite, f32),
    Thumbnail(Arc<Level>),
    Scrolling,
    /// The board shows through here.
    Board,
}

#[derive(Clone, PartialEq)]
pub struct Words {
    pub text: String,
    pub size: f32,
    pub tone: Tone,
    pub face: Face,
    pub wraps: bool,
    pub justify: Justify,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Face {
    Plain,
    Bold,
    Code,
}

fn showing(content: Content) -> Element {
    Element { look: Look { content, node: Node { flex_shrink: 0.0, ..default() }, ..default() }, ..default() }
}

/// Side by side, centred on one line.
pub fn row(children: impl IntoIterator<Item = Element>) -> Element {
    showing(Content::Nothing).style(|node| node.align_items = AlignItems::Center).with(children)
}

/// One above the other, each as wide as the column.
pub fn column(children: impl IntoIterator<Item = Element>) -> Element {
    showing(Content::Nothing).style(|node| node.flex_direction = FlexDirection::Column).with(children)
}

/// Takes up what room is left.
pub fn spacer() -> Element {
    row([]).grow()
}

/// One line.
pub fn text(text: impl Into<String>, size: f32, tone: Tone) -> Element {
    let words = Words { text: text.into(), size, tone, face: Face::Plain, wraps: false, justify: Justify::Left };
    showing(Content::Words(words))
}

/// In a column of its own, since Bevy measures wrapped text rightly only where a parent sets its width.
pub fn paragraph(words: impl Into<String>, size: f32, tone: Tone) -> Element {
    column([text(words, size, tone).words(|words| words.wraps = true)])
}

pub fn icon(sprite: Sprite, side: f32) -> Element {
    showing(Content::Icon(sprite, side))
}

/// Covers its parent.
pub fn thumbnail(level: Arc<Level>) -> Element {
    showing(Content::Thumbnail(level)).overlaid()
}

/// A column that scrolls where it does not fit. Its bar stands just outside it, on the right.
pub fn scrolling(children: impl IntoIterator<Item = Element>) -> Element {
    showing(Content::Scrolling).with(children).shrink().style(|node| {
        (node.flex_direction, node.overflow) = (FlexDirection::Column, Overflow::scroll_y());
        (node.padding.right, node.margin.right) = (px(12), px(-12));
    })
}

pub fn board() -> Element {
    showing(Content::Board).grow().style(|node| {
        node.overflow = Overflow::clip();
        node.align_self = AlignSelf::Stretch;
    })
}

impl Element {
    pub fn style(mut self, change: impl FnOnce(&mut Node)) -> Self {
        change(&mut self.look.node);
        self
    }

    /// Changes a line of text or a paragraph.
    fn words(mut self, change: impl FnOnce(&mut Words)) -> Self {
        match (&mut self.look.content, &mut self.children[..]) {
            (Content::Words(words), _) => change(words),
            (_, [Self { look: Look { content: Content::Words(words), .. }, .. }]) if words.wraps => change(words),
            _ => {}
        }
        self
    }

    pub fn with(mut self, children: impl IntoIterator<Item = Element>) -> Self {
        self.children.extend(children);
        self
    }

    pub fn bold(self) -> Self {
        self.words(|words| words.face = Face::Bold)
    }

    pub fn code(self) -> Self {
        self.words(|words| words.face = Face::Code)
    }

    pub fn centred_lines(self) -> Self {
        self.words(|words| words.justify = Justify::Center)
    }

    /// Centres its children.
    pub fn centred(self) -> Self {
        self.style(|node| (node.justify_content, node.align_items) = (JustifyContent::Center, AlignItems::Center))
    }

    /// Shares the room that is left with others that grow, whatever it holds.
    pub fn grow(self) -> Self {
        self.style(|node| {
            (node.flex_grow, node.flex_shrink, node.flex_basis) = (1.0, 1.0, px(0));
            (node.min_width, node.min_height) = (px(0), px(0));
        })
    }

    /// Gives up room where its parent has too little.
    pub fn shrink(self) -> Self {
        self.style(|node| (node.flex_shrink, node.min_width, node.min_height) = (1.0, px(0), px(0)))
    }

    /// This wide, or as wide as its parent allows, and no taller than its parent. That should be a row: a column would
    /// measure wrapped words before it limits their width.
    pub fn up_to(self, width: f32) -> Self {
        self.style(|node| (node.width, node.max_width, node.max_height) = (percent(100), px(width), percent(100)))
    }

    pub fn min_height(self, height: f32) -> Self {
        self.style(|node| node.min_height = px(height))
    }

    pub fn stretch_children(self) -> Self {
        self.style(|node| node.align_items = AlignItems::Stretch)
    }

    pub fn at_the_end(self) -> Self {
        self.style(|node| node.justify_content = JustifyContent::End)
    }

    pub fn wrapping(self) -> Self {
        self.style(|node| node.flex_wrap = FlexWrap::Wrap)
    }

    pub fn width(self, width: f32) -> Self {
        self.style(|node| node.width = px(width))
    }

    pub fn height(self, height: f32) -> Self {
        self.style(|node| node.height = px(height))
    }

    pub fn gap(self, gap: f32) -> Self {
        self.style(|node| (node.row_gap, node.column_gap) = (px(gap), px(gap)))
    }

    pub fn pad(self, across: f32, down: f32) -> Self {
        self.style(|node| node.padding = UiRect::axes(px(across), px(down)))
    }

    /// Covers its parent, over what came before.
    pub fn overlaid(self) -> Self {
        self.style(|node| {
            (node.position_type, node.width, node.height) = (PositionType::Absolute, percent(100), percent(100))
        })
    }

    pub fn filled(mut self, tone: Tone, radius: f32) -> Self {
        self.look.fill = tone;
        self.style(|node| node.border_radius = BorderRadius::all(px(radius)))
    }

    pub fn bordered(mut self, tone: Tone) -> Self {
        self.look.border = tone;
        self.style(|node| node.border = UiRect::all(px(2)))
    }

    pub fn scaled(mut self, scale: f32) -> Self {
        self.look.transform.scale = Vec2::splat(scale);
        self
    }

    pub fn turned(mut self, rotation: Rot2) -> Self {
        self.look.transform.rotation = rotation;
        self
    }

    /// It is left out unless the player works the game by touch, or does not.
    pub fn if_touch(self, is_touch: bool) -> Self {
        Self { needs_touch: Some(is_touch), ..self }
    }

    pub fn hidden(mut self, is_hidden: bool) -> Self {
        self.look.is_hidden = is_hidden;
        self
    }

    fn control(mut self, change: impl FnOnce(&mut Control)) -> Self {
        change(self.look.control.get_or_insert_default());
        self
    }

    /// Makes it a button, named by the words that it has so far.
    pub fn on_click(self, signal: impl Into<Signal>) -> Self {
        let mut words = Vec::new();
        self.collect_words(&mut words);
        let name = words.join(" ");
        self.named(Role::Button, name).control(|control| control.click = Some(signal.into()))
    }

    pub fn on_hover(self, signal: impl Into<Signal>) -> Self {
        self.control(|control| control.hover = Some(signal.into()))
    }

    pub fn named(self, role: Role, name: impl Into<String>) -> Self {
        self.control(|control| (control.role, control.name) = (role, name.into()))
    }

    pub fn disabled(self, is_disabled: bool) -> Self {
        self.control(|control| control.is_disabled = is_disabled)
    }

    pub fn focused(self, has_focus: bool) -> Self {
        self.control(|control| control.has_focus = has_focus)
    }

    fn collect_words<'a>(&'a self, all: &mut Vec<&'a str>) {
        match &self.look.content {
            _ if self.look.is_hidden || self.needs_touch == Some(true) => {}
            Content::Words(words) => all.extend(Some(words.text.as_str()).filter(|text| !text.is_empty())),
            _ => self.children.iter().for_each(|child| child.collect_words(all)),
        }
    }
}

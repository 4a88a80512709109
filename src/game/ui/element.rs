//! What a screen shows, as plain data. Sizes are pixels of a 1280 by 720 window.

use std::sync::Arc;

use bevy::prelude::*;

use super::Tone;
use crate::art::Sprite;
use crate::game::input::Input;
use crate::rules::Level;

#[derive(Default)]
pub struct Element {
    pub look: Look,
    pub children: Vec<Element>,
}

/// An element without its children.
#[derive(Clone, Default, PartialEq)]
pub struct Look {
    pub node: Node,
    pub fill: Tone,
    pub border: Tone,
    pub content: Content,
    pub click: Option<Input>,
    pub transform: UiTransform,
}

#[derive(Clone, Default, PartialEq)]
pub enum Content {
    #[default]
    Nothing,
    Words(Words),
    Icon(Sprite, f32),
    Thumbnail(Arc<Level>, Vec2),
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
    Element { look: Look { content, node: Node { flex_shrink: 0.0, ..default() }, ..default() }, children: Vec::new() }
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

pub fn thumbnail(level: Arc<Level>, size: Vec2) -> Element {
    showing(Content::Thumbnail(level, size))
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

    pub fn on_click(mut self, input: impl Into<Input>) -> Self {
        self.look.click = Some(input.into());
        self
    }

    /// As it is under a dialog: the same, but deaf to the mouse.
    pub fn inert(mut self) -> Self {
        self.look.click = None;
        Self { children: self.children.into_iter().map(Self::inert).collect(), ..self }
    }
}

//! Elements describe what a screen shows as plain data. Sizes are in units, which are pixels of a 1280 by 720 window.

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
    /// `Some(true)` shows the element only in touch mode, `Some(false)` only with keys and mouse, and `None` always.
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
    /// How much of its picture's strength the element has lost, from 0 to 1.
    pub fading: f32,
    /// Whether the element is invisible. It still takes up its room in the layout.
    pub is_hidden: bool,
    pub control: Option<Control>,
}

/// How an element responds to the mouse and the keyboard, and how a screen reader describes it.
#[derive(Clone, Default, PartialEq)]
pub struct Control {
    pub role: Role,
    pub name: String,
    pub click: Option<Signal>,
    pub hover: Option<Signal>,
    pub is_disabled: bool,
    /// Whether the element has the focus. It is scrolled into view when the keyboard moves the focus to it.
    pub has_focus: bool,
}

#[derive(Clone, Default, PartialEq)]
pub enum Content {
    #[default]
    Nothing,
    Words(Words),
    Icon(Sprite, f32),
    /// A sprite without edges, which is stretched over the element.
    Wash(Sprite),
    Thumbnail(Arc<Level>),
    /// A column that scrolls. It goes back to its top whenever this number changes.
    Scrolling(usize),
    Counter(Counter),
    /// The board shows through here.
    Board,
}

/// Marks the place on the screen to which things fly when the thief takes them.
#[derive(Component, Clone, Copy, Debug, PartialEq, Eq)]
pub enum Counter {
    Documents,
    /// Keys and lockpicks.
    InHand,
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

/// Lays its children out side by side, centred vertically.
pub fn row(children: impl IntoIterator<Item = Element>) -> Element {
    showing(Content::Nothing).style(|node| node.align_items = AlignItems::Center).with(children)
}

/// Lays its children out one above the other, each as wide as the column.
pub fn column(children: impl IntoIterator<Item = Element>) -> Element {
    showing(Content::Nothing).style(|node| node.flex_direction = FlexDirection::Column).with(children)
}

/// An empty element that takes up whatever room is left.
pub fn spacer() -> Element {
    row([]).grow()
}

/// A line of text that does not wrap.
pub fn text(text: impl Into<String>, size: f32, tone: Tone) -> Element {
    let words = Words { text: text.into(), size, tone, face: Face::Plain, wraps: false, justify: Justify::Left };
    showing(Content::Words(words))
}

/// Text that wraps. It gets its own column, since Bevy measures it correctly only if a parent sets its width.
pub fn paragraph(words: impl Into<String>, size: f32, tone: Tone) -> Element {
    column([text(words, size, tone).words(|words| words.wraps = true)])
}

pub fn icon(sprite: Sprite, side: f32) -> Element {
    showing(Content::Icon(sprite, side))
}

/// A sprite without edges, such as a glow, which covers its parent.
pub fn wash(sprite: Sprite) -> Element {
    showing(Content::Wash(sprite)).overlaid()
}

/// Works like [`row`], and marks its middle as the place of a counter.
pub fn counter(counter: Counter, children: impl IntoIterator<Item = Element>) -> Element {
    let mut element = row(children);
    element.look.content = Content::Counter(counter);
    element
}

/// A small picture of a level, which covers its parent.
pub fn thumbnail(level: Arc<Level>) -> Element {
    showing(Content::Thumbnail(level)).overlaid()
}

/// A column that scrolls where it does not fit. Its bar stands just outside it, on the right.
pub fn scrolling(children: impl IntoIterator<Item = Element>) -> Element {
    scrolling_page(0, children)
}

/// Works like [`scrolling`], for a column that shows one of several pages. Each new `page` starts at its top.
pub fn scrolling_page(page: usize, children: impl IntoIterator<Item = Element>) -> Element {
    showing(Content::Scrolling(page)).with(children).shrink().style(|node| {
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

    /// Applies `change` to the words of a line of text or a paragraph. Any other element is left as it is.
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

    /// Centres the element's children both ways.
    pub fn centred(self) -> Self {
        self.style(|node| (node.justify_content, node.align_items) = (JustifyContent::Center, AlignItems::Center))
    }

    /// Makes the element share the spare room with others that grow, whatever the size of its content.
    pub fn grow(self) -> Self {
        self.style(|node| {
            (node.flex_grow, node.flex_shrink, node.flex_basis) = (1.0, 1.0, px(0));
            (node.min_width, node.min_height) = (px(0), px(0));
        })
    }

    /// Lets the element shrink when its parent has too little room.
    pub fn shrink(self) -> Self {
        self.style(|node| (node.flex_shrink, node.min_width, node.min_height) = (1.0, px(0), px(0)))
    }

    /// Makes the element `width` wide if its parent allows, and no taller than its parent. The parent should be a row,
    /// because a column would measure wrapped text before it limits the width.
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

    /// Makes the element cover its parent, on top of its earlier siblings.
    pub fn overlaid(self) -> Self {
        self.style(|node| {
            (node.position_type, node.width, node.height) = (PositionType::Absolute, percent(100), percent(100))
        })
    }

    /// Takes the element out of the flow, and puts its top-left corner at this point of its parent.
    pub fn placed(self, at: Vec2) -> Self {
        self.style(|node| (node.position_type, node.left, node.top) = (PositionType::Absolute, px(at.x), px(at.y)))
    }

    /// Takes the element out of the flow, and stands it `above` the foot of its parent, `left` from its left edge.
    pub fn standing(self, left: f32, above: f32) -> Self {
        self.style(|node| (node.position_type, node.left, node.bottom) = (PositionType::Absolute, px(left), px(above)))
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

    pub fn faded(mut self, fading: f32) -> Self {
        self.look.fading = fading;
        self
    }

    pub fn turned(mut self, rotation: Rot2) -> Self {
        self.look.transform.rotation = rotation;
        self
    }

    /// Shows the element only in touch mode if `is_touch` is true, and only with keys and mouse if it is false.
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

    /// Makes the element a button. A screen reader names it by the words that it holds so far.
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

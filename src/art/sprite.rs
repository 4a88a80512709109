//! Every picture in the game, and how each is composed from the sources in `assets/art`.
//!
//! A source is 48 units square. It takes its colour from `currentColor`, and has `{name}` where a
//! letter or a shape is filled in.

use include_dir::{Dir, File, include_dir};

use super::fonts;
use super::palette::{self, Rgb};
use crate::rules::{Direction, Letter, Prop, Theme, Tile};

macro_rules! source {
    ($name:literal) => {
        include_str!(concat!("../../assets/art/", $name, ".svg"))
    };
}

static THEMES: Dir = include_dir!("$CARGO_MANIFEST_DIR/assets/art/themes");
static PROPS: Dir = include_dir!("$CARGO_MANIFEST_DIR/assets/art/props");

pub const UNITS: u32 = 48;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Sprite {
    Street {
        upright: bool,
    },
    /// A corner of the street, given as quarter turns clockwise from the top-left corner.
    StreetCorner(u8),
    Floor {
        theme: Theme,
        light: bool,
    },
    Yard {
        theme: Theme,
        light: bool,
    },
    /// A wall and how it joins its neighbours. Bits 0 to 3 mean a wall on that side, in [`Direction::ALL`]'s order.
    /// Bits 4 to 7 mean that the corner clockwise of that side is filled in too.
    Wall(Theme, u8),
    Prop(Prop),
    Door {
        letter: Letter,
        open: bool,
    },
    Key {
        letter: Letter,
        taken: bool,
    },
    Document {
        taken: bool,
    },
    Prize,
    Shutter(Shutter),
    Pick {
        taken: bool,
    },
    /// The badge over a locked door that a pick would open.
    Pickable,
    Switch {
        flipped: bool,
    },
    Gate {
        open: bool,
    },
    /// One tile of a route's line, with a bit set for each side by which the line leaves the tile.
    Line(Line, u8),
    Mark(Mark),
    Thief {
        facing: Direction,
        cap: Rgb,
    },
    Glow(Rgb),
    Ring(Rgb),
    /// An arrow that points right.
    Arrow(Rgb),
    Cursor,
    Star {
        earned: bool,
    },
    Logo,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Shutter {
    Open,
    /// The thief is standing on the shutter, which closes at the next step.
    Closing,
    Closed,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Line {
    Trail,
    Yours,
    Solver,
    /// The player's best run.
    Best,
    /// The route that a click would walk.
    Preview,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Mark {
    /// A document that was left behind.
    Left {
        is_in_reach: bool,
        is_chosen: bool,
    },
    /// A place that the review of a run blames for a loss, or that a warning in the editor points at.
    Fault,
    Target,
    Shade,
    /// A tile under the pointer, or under a shape that is being drawn.
    Chosen,
}

impl Sprite {
    /// Returns the sprite of a tile on its own, as it is before the first move.
    pub fn of(tile: Tile) -> Self {
        match tile {
            Tile::Floor => Self::Floor { theme: Theme::default(), light: true },
            Tile::Wall => Self::Wall(Theme::default(), 0),
            Tile::Document => Self::Document { taken: false },
            Tile::Key(letter) => Self::Key { letter, taken: false },
            Tile::Door(letter) => Self::Door { letter, open: false },
            Tile::Shutter => Self::Shutter(Shutter::Open),
            Tile::Pick => Self::Pick { taken: false },
            Tile::Switch => Self::Switch { flipped: false },
            Tile::Gate { open } => Self::Gate { open },
            Tile::Prize => Self::Prize,
        }
    }

    /// Returns the wall that joins up with its neighbours. `is_wall` is asked about each neighbour, which is given as
    /// one move, or as two for a diagonal.
    pub fn wall(theme: Theme, is_wall: impl Fn(Direction, Option<Direction>) -> bool) -> Self {
        let bits = Direction::ALL.map(|side| {
            let next = side.clockwise();
            let joined = is_wall(side, None);
            let closed = joined && is_wall(next, None) && is_wall(side, Some(next));
            (u8::from(joined) | u8::from(closed) << 4) << side as u8
        });
        Self::Wall(theme, bits.into_iter().sum())
    }

    /// Returns this sprite in the default theme, because high contrast looks the same in every theme.
    pub(super) fn without_theme(self) -> Self {
        let theme = Theme::default();
        match self {
            Self::Floor { light, .. } => Self::Floor { theme, light },
            Self::Yard { light, .. } => Self::Yard { theme, light },
            Self::Wall(_, joins) => Self::Wall(theme, joins),
            other => other,
        }
    }

    /// Returns the sprite as a complete SVG document.
    pub(super) fn svg(self) -> String {
        let colour = match self {
            Self::Key { letter, taken: true } => palette::of_letter(letter).faded(),
            Self::Door { letter, .. } | Self::Key { letter, .. } => palette::of_letter(letter),
            Self::Thief { cap: colour, .. } | Self::Glow(colour) | Self::Ring(colour) | Self::Arrow(colour) => colour,
            Self::Pick { taken } => {
                if taken {
                    palette::TEXT.faded()
                } else {
                    palette::TEXT
                }
            }
            _ => palette::YOU,
        };
        let transform = match self {
            Self::Street { upright: true } => "rotate(90 24 24)".into(),
            Self::StreetCorner(turns) => format!("rotate({} 24 24)", 90 * u32::from(turns)),
            Self::Thief { facing: Direction::Left, .. } | Self::Switch { flipped: true } => {
                "matrix(-1 0 0 1 48 0)".into()
            }
            _ => String::new(),
        };
        format!(
            r#"<svg xmlns="http://www.w3.org/2000/svg" width="{UNITS}" height="{UNITS}" color="{colour}"><g transform="{transform}">{}</g></svg>"#,
            self.filled_source()
        )
    }

    fn filled_source(self) -> String {
        match self {
            Self::Street { .. } => source!("street").into(),
            Self::StreetCorner(_) => source!("street-corner").into(),
            Self::Floor { theme, light } => themed(source!("floor"), theme).replace("{shade}", shade(light)),
            Self::Yard { theme, light } => themed(source!("yard"), theme).replace("{shade}", shade(light)),
            Self::Wall(theme, joins) => themed(source!("wall"), theme).replace("{outline}", &wall_outline(joins)),
            Self::Prop(prop) => format!(r#"<g class="prop">{}</g>"#, named(&PROPS, prop.name())),
            Self::Door { letter, open } => if open { source!("door-open") } else { source!("door") }
                .replace("{letter}", &fonts::outline(letter.door())),
            Self::Key { letter, taken } => source!("key")
                .replace("{letter}", &fonts::outline(letter.key()))
                .replace("{baseline}", centring_baseline(letter))
                .replace("{ink}", &if taken { palette::STREET } else { palette::NIGHT }.to_string())
                .replace("{shadow}", if taken { "0" } else { "1" }),
            Self::Document { taken: false } => source!("document").into(),
            Self::Document { taken: true } => source!("document-taken").into(),
            Self::Prize => source!("prize").into(),
            Self::Shutter(Shutter::Open) => source!("shutter").into(),
            Self::Shutter(Shutter::Closing) => source!("shutter-closing").into(),
            Self::Shutter(Shutter::Closed) => source!("shutter-closed").into(),
            Self::Pick { taken } => source!("pick").replace("{shadow}", if taken { "0" } else { "1" }),
            Self::Pickable => source!("badge-pickable").into(),
            Self::Switch { .. } => source!("switch").into(),
            Self::Gate { open: false } => source!("gate").into(),
            Self::Gate { open: true } => source!("gate-open").into(),
            Self::Line(line, sides) => match line {
                Line::Trail => source!("trail"),
                Line::Yours => source!("route-yours"),
                Line::Solver => source!("route-solver"),
                Line::Best => source!("route-best"),
                Line::Preview => source!("route-preview"),
            }
            .replace("{outline}", &chosen(sides, &["M24 24v-36", "M24 24h36", "M24 24v36", "M24 24h-36"])),
            Self::Mark(Mark::Left { is_in_reach, is_chosen }) => match (is_in_reach, is_chosen) {
                (true, false) => source!("mark-missed"),
                (true, true) => source!("mark-missed-chosen"),
                (false, false) => source!("mark-unreachable"),
                (false, true) => source!("mark-unreachable-chosen"),
            }
            .into(),
            Self::Mark(Mark::Fault) => source!("mark-fault").into(),
            Self::Mark(Mark::Target) => source!("mark-target").into(),
            Self::Mark(Mark::Chosen) => source!("mark-chosen").into(),
            Self::Mark(Mark::Shade) => source!("mark-shade").into(),
            Self::Thief { facing: Direction::Up, .. } => source!("thief-back").into(),
            Self::Thief { facing: Direction::Down, .. } => source!("thief-front").into(),
            Self::Thief { .. } => source!("thief-side").into(),
            Self::Glow(_) => source!("glow").into(),
            Self::Ring(_) => source!("ring").into(),
            Self::Arrow(_) => source!("arrow").into(),
            Self::Cursor => source!("cursor").into(),
            Self::Star { earned: true } => source!("star").into(),
            Self::Star { earned: false } => source!("star-empty").into(),
            Self::Logo => source!("logo").into(),
        }
    }
}

fn named(folder: &Dir<'static>, name: &str) -> &'static str {
    let file = folder.get_file(format!("{name}.svg"));
    file.and_then(File::contents_utf8).expect("a test paints every theme and every prop")
}

/// Inserts a theme into the source of a floor, a yard or a wall, which refers to the theme's styles and patterns.
fn themed(source: &str, theme: Theme) -> String {
    source.replace("{theme}", named(&THEMES, theme.name()))
}

fn shade(light: bool) -> &'static str {
    if light { "light" } else { "dark" }
}

/// Returns a wall's outline as one SVG path, so that it fills with no seam. Its joins run on past the tile's edge.
fn wall_outline(joins: u8) -> String {
    const BLOCK: &str = "M11 4h26a7 7 0 0 1 7 7v24a7 7 0 0 1-7 7H11a7 7 0 0 1-7-7V11a7 7 0 0 1 7-7z";
    const SIDES_THEN_CORNERS: [&str; 8] = [
        "M4-12h40v36H4z",
        "M24 4h36v38H24z",
        "M4 24h40v36H4z",
        "M-12 4h36v38h-36z",
        "M24-12h36v36H24z",
        "M24 24h36v36H24z",
        "M-12 24h36v36h-36z",
        "M-12-12h36v36h-36z",
    ];
    BLOCK.to_owned() + &chosen(joins, &SIDES_THEN_CORNERS)
}

fn chosen(bits: u8, pieces: &[&str]) -> String {
    pieces.iter().enumerate().filter(|(bit, _)| bits >> bit & 1 == 1).map(|(_, piece)| *piece).collect()
}

/// Returns the baseline that centres a letter in the key's head, which differs for tall and hanging letters.
fn centring_baseline(letter: Letter) -> &'static str {
    match letter.key() {
        'b' | 'd' | 'f' | 'h' | 'i' | 'k' | 'l' | 't' => "32.7",
        'g' | 'p' | 'q' | 'y' => "28.6",
        _ => "30.7",
    }
}

//! Composes each sprite's SVG from the sources in `assets/art`.
//!
//! A source is 48 units square. It takes its colour from `currentColor`, and has `{name}` where a
//! letter, a shape or a choice is filled in.

use include_dir::{Dir, File, include_dir};

use super::masonry::{Doorway, Fitting, Ground, Shadow, Wall};
use super::{Facade, Line, Mark, Mood, Mount, Pose, Shutter, Sprite, Thief, fonts, palette};
use crate::rules::{Direction, Letter, Theme};

static SOURCES: Dir = include_dir!("$CARGO_MANIFEST_DIR/assets/art");

pub const UNITS: u32 = 48;

/// Returns a sprite as a complete SVG document.
pub(super) fn svg(sprite: Sprite) -> String {
    let colour = match sprite {
        Sprite::Door(letter) | Sprite::OpenDoor(letter, _) | Sprite::Key { letter, .. } => palette::of_letter(letter),
        Sprite::Thief(thief) => thief.cap,
        Sprite::Glow(colour) | Sprite::Ring(colour) | Sprite::Spark(colour) | Sprite::Arrow(colour) => colour,
        _ => palette::YOU,
    };
    let body = body(sprite);
    format!(r#"<svg xmlns="http://www.w3.org/2000/svg" width="{UNITS}" height="{UNITS}" color="{colour}">{body}</svg>"#)
}

fn body(sprite: Sprite) -> String {
    match sprite {
        Sprite::Pavement { inward, is_lit } => {
            let pavement = filled("street/pavement", &[("light", display(is_lit))]);
            format!(r#"<g transform="{}">{pavement}</g>"#, turned(inward.opposite() as u8))
        }
        Sprite::StreetCorner(turns) => {
            let lamp = if matches!(turns, 1 | 2) { "41" } else { "7" };
            filled("street/corner", &[("turn", &turned(turns)), ("lamp", lamp)])
        }
        Sprite::Ground(it) => ground(it),
        Sprite::Wall(it) => wall(it),
        Sprite::Prop(prop, mount) => {
            let placing = match mount {
                Mount::OnFace => r#"class="prop" transform="translate(10 23.3) scale(.58)""#,
                Mount::OnTop => r#"class="prop" transform="translate(10 10) scale(.58)" opacity=".3""#,
                Mount::Alone => "",
            };
            format!("<g {placing}>{}</g>", source(&format!("props/{}", prop.name())))
        }
        Sprite::Door(letter) => filled("building/door", &[("letter", &fonts::outline(letter.door()))]),
        Sprite::OpenDoor(letter, doorway) => {
            in_doorway("building/door-open", doorway).replace("{letter}", &fonts::outline(letter.door()))
        }
        Sprite::Key { letter, taken } => filled(
            if taken { "loot/key-taken" } else { "loot/key" },
            &[("letter", &fonts::outline(letter.key())), ("baseline", centring_baseline(letter))],
        ),
        Sprite::Document { taken } => source(if taken { "loot/document-taken" } else { "loot/document" }),
        Sprite::Prize => source("loot/prize"),
        Sprite::Pick { taken } => source(if taken { "loot/pick-taken" } else { "loot/pick" }),
        Sprite::Pickable => source("loot/badge-pickable"),
        Sprite::Shutter(Shutter::Open, doorway) => in_doorway("building/shutter", doorway),
        Sprite::Shutter(Shutter::Closing, doorway) => in_doorway("building/shutter-closing", doorway),
        Sprite::Shutter(Shutter::Closed, doorway) => in_doorway("building/shutter-closed", doorway),
        Sprite::Switch { flipped } => filled("building/switch", &[("state", if flipped { "flipped" } else { "" })]),
        Sprite::Gate { open, doorway } => {
            in_doorway(if open { "building/gate-open" } else { "building/gate" }, doorway)
        }
        Sprite::Line(it, sides) => line(it, sides),
        Sprite::Mark(it) => mark(it),
        Sprite::Thief(it) => thief(it),
        Sprite::Guard { facing, mood } => guard(facing, mood),
        Sprite::Sight(sides) => filled("guard/sight", &[("outline", &spokes(sides))]),
        Sprite::GuardWay { direction, is_next } => {
            let turn = turned((direction as u8 + 3) % 4);
            filled("guard/way", &[("turn", &turn), ("when", if is_next { "next" } else { "later" })])
        }
        Sprite::GuardGoal => source("guard/mark"),
        Sprite::Catch => source("guard/catch"),
        Sprite::Van => source("street/van"),
        Sprite::House { theme, is_lit } => {
            filled("street/house", &[("theme", &styles(theme)), ("state", if is_lit { "lit" } else { "" })])
        }
        Sprite::Facade(it) => facade(it),
        Sprite::Alley => source("town/alley"),
        Sprite::StreetLamp => source("town/lamp"),
        Sprite::Washing => source("town/washing"),
        Sprite::Horizon(theme) => source(&format!("town/far-{}", theme.name())),
        Sprite::Cobbles => source("street/cobbles"),
        Sprite::Sky => source("street/sky"),
        Sprite::Skyline => source("street/skyline"),
        Sprite::Moon => source("street/moon"),
        Sprite::Glow(_) => source("effects/glow"),
        Sprite::Spark(_) => source("effects/spark"),
        Sprite::Dust => source("effects/dust"),
        Sprite::Rewind => source("effects/rewind"),
        Sprite::Ring(_) => source("guides/ring"),
        Sprite::Blocker => source("guides/blocker"),
        Sprite::Arrow(_) => source("guides/arrow"),
        Sprite::Cursor => source("guides/cursor"),
        Sprite::Star { earned } => source(if earned { "star" } else { "star-empty" }),
        Sprite::Logo => source("logo"),
    }
}

fn source(name: &str) -> String {
    let file = SOURCES.get_file(format!("{name}.svg"));
    file.and_then(File::contents_utf8).expect("a test paints every sprite").into()
}

/// Returns a source with each `{blank}` filled in.
fn filled(name: &str, blanks: &[(&str, &str)]) -> String {
    blanks.iter().fold(source(name), |text, (blank, value)| text.replace(&format!("{{{blank}}}"), value))
}

/// Returns a theme's colours and patterns, which the sources of the ground, the walls and the houses refer to.
fn styles(theme: Theme) -> String {
    source(&format!("themes/{}", theme.name()))
}

fn display(is_shown: bool) -> &'static str {
    if is_shown { "inline" } else { "none" }
}

fn turned(quarter_turns: u8) -> String {
    format!("rotate({} 24 24)", 90 * u32::from(quarter_turns))
}

fn in_doorway(name: &str, doorway: Doorway) -> String {
    let (class, quarter_turns) = match doorway {
        Doorway::UpAndDown => ("up-and-down", 0),
        Doorway::Across => ("across", 1),
    };
    filled(name, &[("doorway", class), ("turn", &turned(quarter_turns))])
}

fn facade(Facade { theme, shape, emblem, stars, is_robbed }: Facade) -> String {
    let emblem = emblem.map_or(String::new(), |prop| source(&format!("props/{}", prop.name())));
    let building = filled(&format!("town/{}", theme.name()), &[("emblem", &emblem)]);
    let state = if is_robbed { "robbed" } else { "" };
    format!(r#"{}<g class="shape-{shape} stars-{stars} {state}">{building}</g>"#, source("town/states"))
}

fn ground(Ground { theme, is_yard, is_light, shadow, is_under_lamp }: Ground) -> String {
    let outline = match shadow {
        Shadow::None => "",
        Shadow::Corner => "M0 0h6v7H0z",
        Shadow::Left => "M0 0h6v48H0z",
        Shadow::Top => "M0 0h48v7H0z",
        Shadow::TopAndLeft => "M0 0h48v7H6v41H0z",
    };
    filled(
        "building/ground",
        &[
            ("theme", &styles(theme)),
            ("ground", if is_yard { "yard" } else { "floor" }),
            ("shade", if is_light { "light" } else { "dark" }),
            ("shadow", outline),
            ("under-wall", display(shadow.is_under_wall())),
            ("lamp", display(is_under_lamp)),
        ],
    )
}

fn wall(wall: Wall) -> String {
    filled(
        "building/wall",
        &[
            ("theme", &styles(wall.theme)),
            ("face", display(wall.has_face())),
            ("window", display(wall.fitting == Fitting::Window)),
            ("lamp", display(wall.fitting == Fitting::Lamp)),
            ("rim", &rim(wall)),
        ],
    )
}

/// Returns the outline of the pale rim that runs round the top of a wall, wherever that top ends.
fn rim(wall: Wall) -> String {
    use Direction::{Down, Left, Right, Up};
    const WIDTH: f32 = 2.5;
    /// The height at which a wall's top ends and its face begins.
    const EAVES: f32 = 27.0;
    let (side, mut strips) = (UNITS as f32, Vec::new());
    if !wall.joins(Up) {
        strips.push((0.0, 0.0, side, WIDTH));
    }
    if wall.has_face() {
        strips.push((0.0, EAVES - WIDTH, side, WIDTH));
    }
    for (beside, x) in [(Left, 0.0), (Right, side - WIDTH)] {
        if !wall.joins(beside) {
            strips.push((x, 0.0, WIDTH, if wall.has_face() { EAVES } else { side }));
            continue;
        }
        if wall.joins(Up) && !wall.fills_corner(Up, beside) {
            strips.push((x, 0.0, WIDTH, WIDTH));
        }
        // The neighbour on this side shows a face, and this wall's top runs on down beside it.
        if wall.joins(Down) && !wall.fills_corner(Down, beside) {
            strips.push((x, EAVES - WIDTH, WIDTH, side));
        }
    }
    strips.into_iter().map(|(x, y, width, height)| format!("M{x} {y}h{width}v{height}h-{width}z")).collect()
}

/// Returns the outline of a line from the middle of a tile through each side that has its bit set.
fn spokes(sides: u8) -> String {
    const SPOKES: [&str; 4] = ["M24 24v-36", "M24 24h36", "M24 24v36", "M24 24h-36"];
    (0..4).filter(|side| sides >> side & 1 == 1).map(|side| SPOKES[side]).collect()
}

fn line(line: Line, sides: u8) -> String {
    let name = match line {
        Line::Trail => "guides/trail",
        Line::Yours => "guides/route-yours",
        Line::Solver => "guides/route-solver",
        Line::Best => "guides/route-best",
        Line::Preview => "guides/route-preview",
        Line::FalseHope => "guides/route-false-hope",
        Line::Guard => "guides/route-guard",
    };
    filled(name, &[("outline", &spokes(sides))])
}

fn mark(mark: Mark) -> String {
    source(match mark {
        Mark::Left { is_in_reach: true, is_chosen: false } => "guides/missed",
        Mark::Left { is_in_reach: true, is_chosen: true } => "guides/missed-chosen",
        Mark::Left { is_in_reach: false, is_chosen: false } => "guides/unreachable",
        Mark::Left { is_in_reach: false, is_chosen: true } => "guides/unreachable-chosen",
        Mark::Fault => "guides/fault",
        Mark::Obstacle => "guides/obstacle",
        Mark::Snag => "guides/snag",
        Mark::ExtraWalk => "guides/extra-walk",
        Mark::Lost => "guides/lost",
        Mark::Target => "guides/target",
        Mark::Chosen => "guides/chosen",
        Mark::Pin => "guides/pin",
        Mark::Shade => "guides/shade",
    })
}

/// Returns the front, back or side view from a figure's folder.
fn view_of(folder: &str, facing: Direction) -> String {
    match facing {
        Direction::Up => source(&format!("{folder}/back")),
        Direction::Down => source(&format!("{folder}/front")),
        Direction::Right => source(&format!("{folder}/side")),
        Direction::Left => format!(r#"<g transform="matrix(-1 0 0 1 48 0)">{}</g>"#, view_of(folder, Direction::Right)),
    }
}

fn guard(facing: Direction, mood: Mood) -> String {
    let mood = match mood {
        Mood::AtEase => "at-ease",
        Mood::Startled => "startled",
        Mood::Walking { left_foot: true } => "left-foot",
        Mood::Walking { left_foot: false } => "right-foot",
        Mood::Puzzled => "puzzled",
        Mood::ShutIn => "shut-in",
        Mood::Grabbing => "grabbing",
    };
    format!(r#"{}<g class="{mood}">{}{}</g>"#, source("guard/poses"), view_of("guard", facing), source("guard/signs"))
}

fn thief(Thief { facing, pose, bag, .. }: Thief) -> String {
    let pose = match pose {
        Pose::Standing => "standing",
        Pose::Sneaking { left_foot: true } => "left-foot",
        Pose::Sneaking { left_foot: false } => "right-foot",
        Pose::Reaching => "reaching",
        Pose::Caught => "caught",
        Pose::Glancing { left: true } => "glancing-left",
        Pose::Glancing { left: false } => "glancing-right",
    };
    format!(r#"{}<g class="{pose} bag-{bag}">{}</g>"#, source("thief/poses"), view_of("thief", facing))
}

/// Returns the baseline that centres a letter in the key's head, which differs for tall and hanging letters.
fn centring_baseline(letter: Letter) -> &'static str {
    match letter.key() {
        'b' | 'd' | 'f' | 'h' | 'i' | 'k' | 'l' | 't' => "31.9",
        'g' | 'p' | 'q' | 'y' => "27.9",
        _ => "29.9",
    }
}

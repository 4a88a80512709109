//! The named actions that keys stand for.

use crate::design::reshape::Twist;
use crate::rules::Direction::{self, Down, Left, Right, Up};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Command {
    Move(Direction),
    /// Held: runs, paints, or turns `Next` round.
    Modifier,
    Next,
    Confirm,
    Undo,
    Redo,
    Restart,
    Hint,
    ZoomIn,
    ZoomOut,
    WholePlan,
    Back,
    Watch,
    Resume,
    CopyRoute,
    CopyLink,
    Share,
    WatchSender,
    NextLeg,
    Point,
    BestTrail,
    Edit,
    TestPlay,
    Save,
    Details,
    Erase,
    Line,
    Rectangle,
    Fill,
    ShowRoute,
    Grow(Direction),
    Shrink(Direction),
    Commands,
    Select,
    SelectAll,
    Copy,
    Cut,
    Paste,
    Grab,
    PickUp,
    Twist(Twist),
    Insert {
        row: bool,
    },
    Delete {
        row: bool,
    },
    Suggestion(usize),
    Theme,
    Prop,
    KeepSolution,
    New,
    Open,
    SaveAs,
    Pack,
    Neighbour {
        later: bool,
    },
    Reorder {
        later: bool,
    },
}

/// Where a command works. Two commands may share a key only if they never meet.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Place {
    Play,
    Editor,
    Both,
}

impl Place {
    pub fn meets(self, other: Self) -> bool {
        self == other || self == Self::Both || other == Self::Both
    }
}

pub struct Binding {
    pub command: Command,
    /// Its name in the settings file, which must never change.
    pub id: &'static str,
    pub label: &'static str,
    pub place: Place,
    pub default_keys: &'static [&'static str],
}

const fn bind(
    command: Command,
    id: &'static str,
    label: &'static str,
    place: Place,
    default_keys: &'static [&'static str],
) -> Binding {
    Binding { command, id, label, place, default_keys }
}

/// `KeyW` is a position on the keyboard; `z` is whichever key the layout gives that letter.
pub const BINDINGS: &[Binding] = &[
    bind(Command::Move(Up), "up", "Up", Place::Both, &["ArrowUp", "KeyW"]),
    bind(Command::Move(Left), "left", "Left", Place::Both, &["ArrowLeft", "KeyA"]),
    bind(Command::Move(Down), "down", "Down", Place::Both, &["ArrowDown", "KeyS"]),
    bind(Command::Move(Right), "right", "Right", Place::Both, &["ArrowRight", "KeyD"]),
    bind(Command::Modifier, "run", "Run or paint (hold)", Place::Both, &["Shift"]),
    bind(Command::Next, "next", "Next way in", Place::Both, &["Tab"]),
    bind(Command::Confirm, "confirm", "Escape, confirm", Place::Both, &["Enter"]),
    bind(Command::Undo, "undo", "Undo", Place::Both, &["z", "Backspace", "Ctrl+z"]),
    bind(Command::Redo, "redo", "Redo", Place::Both, &["y", "Ctrl+y", "Ctrl+Shift+z"]),
    bind(Command::Restart, "restart", "Restart", Place::Play, &["r", "Home"]),
    bind(Command::Hint, "hint", "Hint", Place::Play, &["h", "F1"]),
    bind(Command::ZoomIn, "zoom-in", "Zoom in", Place::Both, &["+", "=", "Ctrl+="]),
    bind(Command::ZoomOut, "zoom-out", "Zoom out", Place::Both, &["-", "Ctrl+-"]),
    bind(Command::WholePlan, "whole-plan", "Whole plan", Place::Both, &["m", "Ctrl+m"]),
    bind(Command::Back, "back", "Pause, back", Place::Both, &["Escape"]),
    bind(Command::Watch, "watch", "Watch the solver", Place::Play, &["v", "F3"]),
    bind(Command::Resume, "resume", "Resume before a loss", Place::Play, &["Space"]),
    bind(Command::CopyRoute, "copy-route", "Copy your route", Place::Play, &["c", "Ctrl+c"]),
    bind(Command::CopyLink, "copy-link", "Copy a link", Place::Both, &["l", "F7"]),
    bind(Command::Share, "share", "Other ways to share", Place::Both, &["k", "F8"]),
    bind(Command::WatchSender, "watch-sender", "Watch a link's route", Place::Play, &["b"]),
    bind(Command::Edit, "edit", "Edit, in the level select", Place::Play, &["e", "F2"]),
    bind(Command::NextLeg, "next-leg", "Show the solver's next leg", Place::Play, &["n"]),
    bind(Command::Point, "point", "Point at a tile", Place::Play, &["p"]),
    bind(Command::BestTrail, "best-trail", "Show your best run", Place::Play, &["t"]),
    bind(Command::TestPlay, "test-play", "Editor: test play", Place::Both, &["F5"]),
    bind(Command::Save, "save", "Editor: save", Place::Editor, &["Ctrl+s"]),
    bind(Command::Details, "details", "Editor: details", Place::Editor, &["Ctrl+d"]),
    bind(Command::Erase, "erase", "Editor: floor", Place::Editor, &["Delete", "Space"]),
    bind(Command::Line, "line", "Editor: line", Place::Editor, &["Ctrl+l"]),
    bind(Command::Rectangle, "rectangle", "Editor: box", Place::Editor, &["Ctrl+r"]),
    bind(Command::Fill, "fill", "Editor: fill", Place::Editor, &["Ctrl+f"]),
    bind(Command::ShowRoute, "show-route", "Editor: next route", Place::Editor, &["Ctrl+p"]),
    bind(Command::Grow(Up), "grow-top", "Editor: grow top", Place::Editor, &["Ctrl+ArrowUp"]),
    bind(Command::Grow(Left), "grow-left", "Editor: grow left", Place::Editor, &["Ctrl+ArrowLeft"]),
    bind(Command::Grow(Down), "grow-bottom", "Editor: grow bottom", Place::Editor, &["Ctrl+ArrowDown"]),
    bind(Command::Grow(Right), "grow-right", "Editor: grow right", Place::Editor, &["Ctrl+ArrowRight"]),
    bind(Command::Shrink(Up), "shrink-top", "Editor: cut top", Place::Editor, &["Ctrl+Shift+ArrowUp"]),
    bind(Command::Shrink(Left), "shrink-left", "Editor: cut left", Place::Editor, &["Ctrl+Shift+ArrowLeft"]),
    bind(Command::Shrink(Down), "shrink-bottom", "Editor: cut bottom", Place::Editor, &["Ctrl+Shift+ArrowDown"]),
    bind(Command::Shrink(Right), "shrink-right", "Editor: cut right", Place::Editor, &["Ctrl+Shift+ArrowRight"]),
    bind(Command::Commands, "commands", "Editor: all commands", Place::Editor, &["F1"]),
    bind(Command::Select, "select", "Editor: select", Place::Editor, &["Ctrl+e"]),
    bind(Command::SelectAll, "select-all", "Editor: select all", Place::Editor, &["Ctrl+a"]),
    bind(Command::Copy, "copy", "Editor: copy", Place::Editor, &["Ctrl+c"]),
    bind(Command::Cut, "cut", "Editor: cut", Place::Editor, &["Ctrl+x"]),
    bind(Command::Paste, "paste", "Editor: paste", Place::Editor, &["Ctrl+v"]),
    bind(Command::Grab, "grab", "Editor: move", Place::Editor, &["Ctrl+g"]),
    bind(Command::PickUp, "pick-up", "Editor: this tile as brush", Place::Editor, &["Ctrl+b"]),
    bind(Command::Twist(Twist::LeftToRight), "mirror", "Editor: mirror", Place::Editor, &["Ctrl+h"]),
    bind(Command::Twist(Twist::TopToBottom), "flip", "Editor: upside down", Place::Editor, &["Ctrl+Shift+h"]),
    bind(Command::Twist(Twist::Clockwise), "rotate", "Editor: rotate", Place::Editor, &["Ctrl+t", "Ctrl+j"]),
    bind(Command::Insert { row: true }, "insert-row", "Editor: insert row", Place::Editor, &["Ctrl+i"]),
    bind(Command::Insert { row: false }, "insert-column", "Editor: insert column", Place::Editor, &["Ctrl+Shift+i"]),
    bind(Command::Delete { row: true }, "delete-row", "Editor: delete row", Place::Editor, &["Ctrl+k"]),
    bind(Command::Delete { row: false }, "delete-column", "Editor: delete column", Place::Editor, &["Ctrl+Shift+k"]),
    bind(Command::Suggestion(0), "suggestion-1", "Editor: suggestion 1", Place::Editor, &["1"]),
    bind(Command::Suggestion(1), "suggestion-2", "Editor: suggestion 2", Place::Editor, &["2"]),
    bind(Command::Suggestion(2), "suggestion-3", "Editor: suggestion 3", Place::Editor, &["3"]),
    bind(Command::Theme, "theme", "Editor: next theme", Place::Editor, &["F3"]),
    bind(Command::Prop, "prop", "Editor: prop or yard", Place::Editor, &["F4"]),
    bind(Command::KeepSolution, "keep-solution", "Test play: keep as solution", Place::Play, &["F6"]),
    bind(Command::New, "new", "Editor: new", Place::Editor, &["Ctrl+n", "F9"]),
    bind(Command::Open, "open", "Editor: open", Place::Both, &["o", "Ctrl+o"]),
    bind(Command::SaveAs, "save-as", "Editor: save as", Place::Editor, &["Ctrl+Shift+s"]),
    bind(Command::Pack, "pack", "Editor: pack", Place::Editor, &["F2"]),
    bind(Command::Neighbour { later: false }, "previous-level", "Editor: previous level", Place::Editor, &["PageUp"]),
    bind(Command::Neighbour { later: true }, "next-level", "Editor: next level", Place::Editor, &["PageDown"]),
    bind(
        Command::Reorder { later: false },
        "level-earlier",
        "Editor: level earlier",
        Place::Editor,
        &["Ctrl+PageUp", "Ctrl+,"],
    ),
    bind(
        Command::Reorder { later: true },
        "level-later",
        "Editor: level later",
        Place::Editor,
        &["Ctrl+PageDown", "Ctrl+."],
    ),
];

impl Command {
    pub fn repeats(self) -> bool {
        matches!(self, Self::Move(_) | Self::Next | Self::Undo | Self::Redo)
    }
}

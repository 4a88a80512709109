//! The commands that keys can be bound to, and the table of their default keys.

use crate::editing::reshape::Twist;
use crate::rules::Direction::{self, Down, Left, Right, Up};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Command {
    Move(Direction),
    /// While this key is held, a move runs (or paints, in the editor), and `Next` goes backwards.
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
    CaseFile,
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
    Aim,
    Pin,
    Theme,
    Prop,
    KeepSolution,
    New,
    Open,
    SaveAs,
    Pack,
    PackView,
    SideJob,
    SortByBits,
    Neighbour {
        later: bool,
    },
    Reorder {
        later: bool,
    },
}

/// Where a command works. Two commands may share a key only if they never work in the same place.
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
    /// The command's name in the settings file, which must never change.
    pub id: &'static str,
    pub label: &'static str,
    pub place: Place,
    pub default_keys: &'static [&'static str],
}

impl Binding {
    /// Whether the editor shows this command in its list of commands.
    pub fn is_for_editor(&self) -> bool {
        self.place == Place::Editor || matches!(self.command, Command::TestPlay | Command::Open)
    }

    /// The label for a list that holds the keys of play and of the editor together.
    pub fn full_label(&self) -> String {
        if self.is_for_editor() { format!("Editor: {}", self.label.to_lowercase()) } else { self.label.into() }
    }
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

/// Every command with its default keys.
/// A name like `KeyW` is a position on the keyboard, while `z` is whichever key the layout gives that letter.
pub const BINDINGS: &[Binding] = &[
    bind(Command::Move(Up), "up", "Up", Place::Both, &["ArrowUp", "KeyW"]),
    bind(Command::Move(Left), "left", "Left", Place::Both, &["ArrowLeft", "KeyA"]),
    bind(Command::Move(Down), "down", "Down", Place::Both, &["ArrowDown", "KeyS"]),
    bind(Command::Move(Right), "right", "Right", Place::Both, &["ArrowRight", "KeyD"]),
    bind(Command::Modifier, "run", "Dash or paint (hold)", Place::Both, &["Shift"]),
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
    bind(Command::Resume, "resume", "Play on from before a loss", Place::Play, &["Space"]),
    bind(Command::CopyRoute, "copy-route", "Copy your route", Place::Play, &["c", "Ctrl+c"]),
    bind(Command::CopyLink, "copy-link", "Copy a link", Place::Both, &["l", "F7"]),
    bind(Command::Share, "share", "Other ways to share", Place::Both, &["k", "F8"]),
    bind(Command::WatchSender, "watch-sender", "Watch a link's route", Place::Play, &["b"]),
    bind(Command::Edit, "edit", "Edit, in the level select", Place::Play, &["e", "F2"]),
    bind(Command::NextLeg, "next-leg", "Show a little of the solver's route", Place::Play, &["n"]),
    bind(Command::Point, "point", "Count the steps to a tile", Place::Play, &["p"]),
    bind(Command::BestTrail, "best-trail", "Show your best run", Place::Play, &["t"]),
    bind(Command::CaseFile, "case-file", "Case file, in the level select", Place::Play, &["f"]),
    bind(Command::TestPlay, "test-play", "Test play", Place::Both, &["F5"]),
    bind(Command::Save, "save", "Save", Place::Editor, &["Ctrl+s"]),
    bind(Command::Details, "details", "Details", Place::Editor, &["Ctrl+d"]),
    bind(Command::Erase, "erase", "Floor", Place::Editor, &["Delete", "Space"]),
    bind(Command::Line, "line", "Line", Place::Editor, &["Ctrl+l"]),
    bind(Command::Rectangle, "rectangle", "Box", Place::Editor, &["Ctrl+r"]),
    bind(Command::Fill, "fill", "Fill", Place::Editor, &["Ctrl+f"]),
    bind(Command::ShowRoute, "show-route", "Next route", Place::Editor, &["Ctrl+p"]),
    bind(Command::Grow(Up), "grow-top", "Grow top", Place::Editor, &["Ctrl+ArrowUp"]),
    bind(Command::Grow(Left), "grow-left", "Grow left", Place::Editor, &["Ctrl+ArrowLeft"]),
    bind(Command::Grow(Down), "grow-bottom", "Grow bottom", Place::Editor, &["Ctrl+ArrowDown"]),
    bind(Command::Grow(Right), "grow-right", "Grow right", Place::Editor, &["Ctrl+ArrowRight"]),
    bind(Command::Shrink(Up), "shrink-top", "Cut top", Place::Editor, &["Ctrl+Shift+ArrowUp"]),
    bind(Command::Shrink(Left), "shrink-left", "Cut left", Place::Editor, &["Ctrl+Shift+ArrowLeft"]),
    bind(Command::Shrink(Down), "shrink-bottom", "Cut bottom", Place::Editor, &["Ctrl+Shift+ArrowDown"]),
    bind(Command::Shrink(Right), "shrink-right", "Cut right", Place::Editor, &["Ctrl+Shift+ArrowRight"]),
    bind(Command::Commands, "commands", "All commands", Place::Editor, &["F1"]),
    bind(Command::Select, "select", "Select", Place::Editor, &["Ctrl+e"]),
    bind(Command::SelectAll, "select-all", "Select all", Place::Editor, &["Ctrl+a"]),
    bind(Command::Copy, "copy", "Copy", Place::Editor, &["Ctrl+c"]),
    bind(Command::Cut, "cut", "Cut", Place::Editor, &["Ctrl+x"]),
    bind(Command::Paste, "paste", "Paste", Place::Editor, &["Ctrl+v"]),
    bind(Command::Grab, "grab", "Move", Place::Editor, &["Ctrl+g"]),
    bind(Command::PickUp, "pick-up", "This tile as brush", Place::Editor, &["Ctrl+b"]),
    bind(Command::Twist(Twist::LeftToRight), "mirror", "Mirror", Place::Editor, &["Ctrl+h"]),
    bind(Command::Twist(Twist::TopToBottom), "flip", "Upside down", Place::Editor, &["Ctrl+Shift+h"]),
    bind(Command::Twist(Twist::Clockwise), "rotate", "Rotate", Place::Editor, &["Ctrl+t", "Ctrl+j"]),
    bind(Command::Insert { row: true }, "insert-row", "Insert row", Place::Editor, &["Ctrl+i"]),
    bind(Command::Insert { row: false }, "insert-column", "Insert column", Place::Editor, &["Ctrl+Shift+i"]),
    bind(Command::Delete { row: true }, "delete-row", "Delete row", Place::Editor, &["Ctrl+k"]),
    bind(Command::Delete { row: false }, "delete-column", "Delete column", Place::Editor, &["Ctrl+Shift+k"]),
    bind(Command::Suggestion(0), "suggestion-1", "Suggestion 1", Place::Editor, &["1"]),
    bind(Command::Suggestion(1), "suggestion-2", "Suggestion 2", Place::Editor, &["2"]),
    bind(Command::Suggestion(2), "suggestion-3", "Suggestion 3", Place::Editor, &["3"]),
    bind(Command::Aim, "aim", "Next aim for suggestions", Place::Editor, &["4"]),
    bind(Command::Pin, "pin", "Pin or unpin tiles", Place::Editor, &["5"]),
    bind(Command::Theme, "theme", "Next theme", Place::Editor, &["F3"]),
    bind(Command::Prop, "prop", "Prop or yard", Place::Editor, &["F4"]),
    bind(Command::KeepSolution, "keep-solution", "Test play: keep as solution", Place::Play, &["F6"]),
    bind(Command::New, "new", "New", Place::Editor, &["Ctrl+n", "F9"]),
    bind(Command::Open, "open", "Open", Place::Both, &["o", "Ctrl+o"]),
    bind(Command::SaveAs, "save-as", "Save as", Place::Editor, &["Ctrl+Shift+s"]),
    bind(Command::Pack, "pack", "Pack", Place::Editor, &["F2"]),
    bind(Command::PackView, "pack-view", "Pack view", Place::Editor, &["F10", "0"]),
    bind(Command::SideJob, "side-job", "Pack view: side job or main path", Place::Editor, &["6"]),
    bind(Command::SortByBits, "sort-by-bits", "Pack view: sort the chapter by bits", Place::Editor, &["7"]),
    bind(Command::Neighbour { later: false }, "previous-level", "Previous level", Place::Editor, &["PageUp"]),
    bind(Command::Neighbour { later: true }, "next-level", "Next level", Place::Editor, &["PageDown"]),
    bind(
        Command::Reorder { later: false },
        "level-earlier",
        "Level earlier",
        Place::Editor,
        &["Ctrl+PageUp", "Ctrl+,"],
    ),
    bind(Command::Reorder { later: true }, "level-later", "Level later", Place::Editor, &["Ctrl+PageDown", "Ctrl+."]),
];

impl Command {
    pub fn repeats(self) -> bool {
        matches!(self, Self::Move(_) | Self::Next | Self::Undo | Self::Redo)
    }
}

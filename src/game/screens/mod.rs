//! What a screen is, the stack of them, and the menus.

mod context;
mod dealing;
mod dialog;
mod ending;
mod endless;
mod help;
mod keys;
mod levels;
mod menu;
mod settings;
mod stack;
mod tally;
mod title;

use std::sync::Arc;

use bevy::prelude::*;

pub use self::context::{Context, Pace};
pub use self::dealing::Dealing;
pub use self::dialog::Dialog;
pub use self::ending::Ending;
pub use self::help::Help;
pub use self::levels::Levels;
pub use self::menu::window_around;
pub use self::settings::SettingsScreen;
pub use self::stack::Game;
use super::Frame;
use super::board::Stage;
use super::cue::Cue;
use super::input::Input;
use super::ui::Element;
use crate::rules::Level;

pub(super) fn plugin(app: &mut App) {
    app.add_message::<Cue>();
    app.add_systems(Update, tick.in_set(Frame::Tick));
    app.add_systems(Last, save_on_exit.run_if(on_message::<AppExit>));
}

pub trait Screen {
    fn scope(&self) -> Scope {
        Scope::Menu
    }

    fn handle(&mut self, input: Input, context: &mut Context) -> Nav;

    /// Once a frame, while it is on top.
    fn tick(&mut self, _context: &mut Context) -> Nav {
        Nav::Stay
    }

    fn view(&self, context: &Context) -> Element;

    fn stage(&mut self) -> Option<&mut Stage> {
        None
    }

    /// Whether the screen beneath stays in view.
    fn is_overlay(&self) -> bool {
        false
    }

    /// Whether removing it would lose the player's work.
    fn holds_work(&self) -> bool {
        false
    }

    /// It has come to the top.
    fn shown(&mut self, _context: &mut Context) {}

    /// It is being covered or removed.
    fn hidden(&mut self, _context: &mut Context) {}

    /// The game is ending, with no chance to ask the player anything.
    fn abandoned(&mut self, _context: &mut Context) {}
}

/// How keys are read for a screen.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scope {
    Menu,
    Play,
    Editor,
    Text,
    /// Any key, as it is.
    Capture,
}

/// Where to go after some input.
pub enum Nav {
    Stay,
    /// Stay, and let a held key repeat no more.
    Halt,
    Push(Box<dyn Screen>),
    Replace(Box<dyn Screen>),
    Pop,
    /// Pop, and tell the screen beneath.
    Answer(Answer),
    /// Back to the title, or to a screen that holds work; then on to this one, if any.
    Home(Option<Box<dyn Screen>>),
    Close,
}

impl Nav {
    pub fn push(screen: impl Screen + 'static) -> Self {
        Self::Push(Box::new(screen))
    }

    pub fn replace(screen: impl Screen + 'static) -> Self {
        Self::Replace(Box::new(screen))
    }

    pub fn home_then(screen: impl Screen + 'static) -> Self {
        Self::Home(Some(Box::new(screen)))
    }
}

/// What a dialog or a form can tell the screen that opened it.
#[derive(Clone, Debug, PartialEq)]
pub enum Answer {
    Cancel,
    Escape,
    Restart,
    Levels,
    Help,
    Settings,
    Edit,
    Save,
    SaveCopy,
    Overwrite,
    Reload,
    Leave,
    Discard,
    Quit,
    Details(Arc<Level>),
}

fn tick(mut game: NonSendMut<Game>, mut cues: MessageWriter<Cue>, mut exit: MessageWriter<AppExit>) {
    game.tick();
    cues.write_batch(game.context.cues.drain(..));
    if game.is_over() {
        exit.write(AppExit::Success);
    }
}

/// For an exit that the player did not ask the window for, such as Ctrl+C in the terminal.
fn save_on_exit(mut game: NonSendMut<Game>) {
    game.abandon();
}

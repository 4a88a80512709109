//! The whole game without a window or a renderer, for tests and benchmarks. Its clock moves only when told to.

use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use bevy::input::ButtonState;
use bevy::input::keyboard::{Key, KeyboardInput};
use bevy::prelude::*;
use bevy::window::WindowEvent;

use super::screens::{Context, Game, Pace};
use super::ui::{Content, Element};
use super::window::Viewport;
use crate::cli::Start;
use crate::play::Playlist;
use crate::rules::{Direction, Level};
use crate::save::{Folder, Memory, Origin, Storage};

pub struct Headless {
    pub(super) app: App,
}

impl Headless {
    /// Saves go to `home`, or else to memory.
    pub(super) fn new(start: Start, home: Option<&Path>) -> Self {
        let mut app = App::new();
        app.add_plugins((TaskPoolPlugin::default(), AssetPlugin::default(), super::plugin)).init_asset::<Image>();
        app.world_mut().resource_mut::<Viewport>().board = Rect::new(12.0, 76.0, 1268.0, 642.0);
        let mut headless = Self { app };
        headless.relaunch(start, home);
        headless
    }

    /// Drops the game as a crash would and starts another, keeping the clock and the art that is rasterised.
    pub(super) fn relaunch(&mut self, start: Start, home: Option<&Path>) {
        let storage: Arc<dyn Storage> = home.map_or(Arc::new(Memory::default()), |home| Arc::new(Folder(home.into())));
        let mut context =
            Context::new(storage, home.map(|home| home.join("levels")), Arc::new(|| {}), Box::new(|_| {}));
        context.now = self.app.world().get_non_send::<Game>().map_or(Duration::ZERO, |old| old.context.now);
        self.app.insert_non_send(Game::new(context, start)).update();
    }

    /// Plays these levels in order.
    pub fn playing(levels: impl IntoIterator<Item = Level>) -> Self {
        let entries = levels.into_iter().flat_map(|level| Playlist::single(Origin::Loose, level.into()).entries);
        Self::new(Start::Play(Playlist { origin: Origin::Loose, entries: entries.collect() }, 0), None)
    }

    pub(super) fn game(&mut self) -> Mut<'_, Game> {
        self.app.world_mut().non_send_mut()
    }

    /// Runs one frame, `after` the last.
    pub fn frame(&mut self, after: Duration) {
        self.game().context.now += after;
        self.app.update();
    }

    /// Runs frames until nothing moves and nothing is awaited.
    pub fn settle(&mut self) {
        while {
            self.game().take_pace();
            self.frame(Duration::from_millis(50));
            self.game().take_pace() != Pace::Idle
        } {
            std::thread::sleep(Duration::from_micros(200));
        }
    }

    pub(super) fn send(&mut self, event: impl Into<WindowEvent>) {
        self.app.world_mut().write_message(event.into());
    }

    /// Queues a key's going down or up. A name is one character, or one of those below.
    pub(super) fn key(&mut self, name: &str, state: ButtonState) {
        let (key_code, logical_key) = match name {
            "Up" => (KeyCode::ArrowUp, Key::ArrowUp),
            "Down" => (KeyCode::ArrowDown, Key::ArrowDown),
            "Left" => (KeyCode::ArrowLeft, Key::ArrowLeft),
            "Right" => (KeyCode::ArrowRight, Key::ArrowRight),
            "Enter" => (KeyCode::Enter, Key::Enter),
            "Esc" => (KeyCode::Escape, Key::Escape),
            "Tab" => (KeyCode::Tab, Key::Tab),
            "Space" => (KeyCode::Space, Key::Space),
            "Backspace" => (KeyCode::Backspace, Key::Backspace),
            "Delete" => (KeyCode::Delete, Key::Delete),
            "Shift" => (KeyCode::ShiftLeft, Key::Shift),
            "Ctrl" => (KeyCode::ControlLeft, Key::Control),
            "F5" => (KeyCode::F5, Key::F5),
            character => (KeyCode::IntlBackslash, Key::Character(character.into())),
        };
        let text = logical_key_text(&logical_key).filter(|_| state.is_pressed()).map(Into::into);
        self.send(KeyboardInput { key_code, logical_key, state, text, repeat: false, window: Entity::PLACEHOLDER });
    }

    /// Queues the tap of a key or of a chord such as `Ctrl+s`.
    pub(super) fn press(&mut self, chord: &str) {
        let names: Vec<_> = if chord == "+" { vec![chord] } else { chord.split('+').collect() };
        names.iter().for_each(|name| self.key(name, ButtonState::Pressed));
        names.iter().rev().for_each(|name| self.key(name, ButtonState::Released));
    }

    /// Taps keys such as `"Down Ctrl+s Enter"`, all within one frame.
    pub fn tap(&mut self, keys: &str) {
        keys.split_whitespace().for_each(|chord| self.press(chord));
        self.frame(Duration::from_millis(16));
    }

    /// Taps the arrow keys for a route.
    pub fn walk(&mut self, moves: &[Direction]) {
        self.tap(&moves.iter().map(|direction| format!("{direction:?} ")).collect::<String>());
    }

    /// All the text on the screen, with `|` after each piece and `★` for each earned star.
    pub fn text(&mut self) -> String {
        fn words(element: &Element) -> String {
            let own = match &element.look.content {
                Content::Words(words) => format!("{}|", words.text),
                Content::Icon(crate::art::Sprite::Star { earned: true }, _) => "★".into(),
                _ => String::new(),
            };
            own + &element.children.iter().map(words).collect::<String>()
        }
        words(&self.game().view())
    }

    pub fn images(&self) -> usize {
        self.app.world().resource::<Assets<Image>>().len()
    }

    pub fn entities(&self) -> usize {
        self.app.world().entities().count_spawned() as usize
    }
}

fn logical_key_text(key: &Key) -> Option<&str> {
    match key {
        Key::Character(text) => Some(text),
        Key::Space => Some(" "),
        _ => None,
    }
}

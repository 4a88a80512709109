//! The edge where devices become named input. Events are handled one by one in the order they came.

mod command;
mod keyboard;
mod keymap;
mod press;

use bevy::clipboard::{Clipboard, ClipboardRead};
use bevy::prelude::*;
use bevy::window::WindowEvent;

pub use self::command::{BINDINGS, Command, Place};
use self::keyboard::Keyboard;
pub use self::keymap::Keymap;
pub use self::press::Press;
use super::Frame;
use super::board::Fit;
use super::screens::{Answer, Game, Pace};
use super::ui::{Hit, HitTest};
use super::window::Viewport;
use crate::rules::{Pos, Tile};

pub(super) fn plugin(app: &mut App) {
    app.add_message::<WindowEvent>().add_systems(Update, dispatch.in_set(Frame::Input));
}

#[derive(Clone, Debug, PartialEq)]
pub enum Input {
    Command(Command, Manner),
    Typed(String),
    /// Becomes `Typed` on its way to the screen.
    Paste,
    Tile(Tile),
    /// For screens that take keys as they come.
    Key(Press),
    /// The pointer is over the screen's item with this number.
    Focus(usize),
    Choose(usize),
    /// Turns an item's value up or down.
    Adjust(usize, bool),
    Pointer(Pointer),
    Wheel {
        up: bool,
    },
    /// From a screen that was above this one.
    Answer(Answer),
    /// The window is about to close.
    Close,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Manner {
    pub modified: bool,
    pub repeated: bool,
}

/// The mouse on the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pointer {
    Down { at: Pos, secondary: bool },
    Dragged(Pos),
    Up,
}

impl From<Command> for Input {
    fn from(command: Command) -> Self {
        Self::Command(command, Manner::default())
    }
}

#[derive(Default)]
struct Devices {
    keyboard: Keyboard,
    /// In physical pixels.
    cursor: Vec2,
    is_dragging: bool,
    /// A touchpad scrolls by pixels, which add up to notches.
    scrolled: f32,
    pasting: Option<ClipboardRead>,
}

fn dispatch(
    mut events: MessageReader<WindowEvent>,
    mut game: NonSendMut<Game>,
    mut devices: Local<Devices>,
    mut clipboard: Option<ResMut<Clipboard>>,
    ui: HitTest,
    fit: Res<Fit>,
    viewport: Res<Viewport>,
) {
    let (now, game) = (game.context.now, &mut *game);
    for event in events.read() {
        let input = match event {
            WindowEvent::KeyboardInput(key) => devices.keyboard.read(key, game.scope(), &mut game.context.keymap, now),
            WindowEvent::Ime(Ime::Commit { value, .. }) => Some(Input::Typed(value.clone())),
            WindowEvent::WindowFocused(focus) if !focus.focused => {
                devices.keyboard = Keyboard::default();
                None
            }
            WindowEvent::FileDragAndDrop(FileDragAndDrop::DroppedFile { path_buf, .. }) => {
                game.play_dropped(path_buf);
                None
            }
            WindowEvent::WindowCloseRequested(_) => {
                game.close();
                None
            }
            event => devices.point(event, &ui, &fit, viewport.density),
        };
        if input == Some(Input::Paste) && super::platform::has_clipboard() {
            devices.pasting = clipboard.as_mut().map(|clipboard| clipboard.fetch_text());
        }
        let pasted = devices.pasted();
        input.into_iter().chain(pasted).for_each(|input| devices.send(input, game));
    }
    if game.take_halt() {
        devices.keyboard.stop_repeating();
    }
    let repeated = devices.keyboard.repeat(game.context.settings.repeat, &game.context.keymap, now);
    repeated.into_iter().chain(devices.pasted()).for_each(|input| devices.send(input, game));
    if devices.keyboard.is_repeating() {
        game.context.keep_pace(Pace::Moving);
    }
}

impl Devices {
    fn send(&mut self, input: Input, game: &mut Game) {
        game.handle(input);
        if game.take_halt() {
            self.keyboard.stop_repeating();
        }
    }

    fn pasted(&mut self) -> Option<Input> {
        let text = self.pasting.as_mut()?.poll_result()?;
        self.pasting = None;
        text.ok().map(Input::Typed)
    }

    fn point(&mut self, event: &WindowEvent, ui: &HitTest, fit: &Fit, density: f32) -> Option<Input> {
        match event {
            WindowEvent::CursorMoved(moved) => {
                self.cursor = moved.position * density;
                match ui.at(self.cursor) {
                    _ if self.is_dragging => Some(Input::Pointer(Pointer::Dragged(fit.position_at(self.cursor)))),
                    Some(Hit::Click(Input::Choose(item) | Input::Adjust(item, _))) => Some(Input::Focus(item)),
                    _ => None,
                }
            }
            WindowEvent::MouseButtonInput(button) if !button.state.is_pressed() => {
                std::mem::take(&mut self.is_dragging).then_some(Input::Pointer(Pointer::Up))
            }
            WindowEvent::MouseButtonInput(button) => match (ui.at(self.cursor)?, button.button) {
                (Hit::Click(input), MouseButton::Left) => Some(input),
                (Hit::Board, MouseButton::Left | MouseButton::Right) => {
                    self.is_dragging = true;
                    let secondary = button.button == MouseButton::Right;
                    Some(Input::Pointer(Pointer::Down { at: fit.position_at(self.cursor), secondary }))
                }
                _ => None,
            },
            WindowEvent::MouseWheel(wheel) => {
                let is_notched = wheel.unit == bevy::input::mouse::MouseScrollUnit::Line;
                self.scrolled += if is_notched { wheel.y } else { wheel.y / 80.0 };
                (self.scrolled.abs() >= 1.0).then(|| Input::Wheel { up: std::mem::take(&mut self.scrolled) > 0.0 })
            }
            _ => None,
        }
    }
}

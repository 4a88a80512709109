//! Remapping: each command has a few slots for keys.

use std::collections::BTreeMap;

use super::menu::{Menu, Pick, menu_hints, page, window_around};
use super::{Context, Nav, Scope, Screen};
use crate::game::input::{BINDINGS, Command, Input, Keymap, Press};
use crate::game::ui::widgets::{KeyHint, choice, key_hints_height, pager, panel};
use crate::game::ui::{Element, Tone, column, paragraph, row, spacer, text};

/// The line after the last command.
const RESET: usize = BINDINGS.len();
const LINE_HEIGHT: f32 = 34.0;

#[derive(Default)]
pub struct KeysScreen {
    menu: Menu,
    slot: usize,
    is_listening: bool,
    news: Option<Result<String, String>>,
}

impl KeysScreen {
    fn listen(&mut self, press: &Press, context: &mut Context) {
        let command = BINDINGS[self.menu.focus].command;
        let is_modifier = ["Control", "Shift", "Alt", "Super", "Meta"].contains(&press.name.as_str());
        // A modifier begins a chord, except where it is the very thing wanted.
        if is_modifier && (command != Command::Modifier || press.name != "Shift") {
            return;
        }
        self.is_listening = false;
        if press.chord() != "Escape" || command == Command::Back {
            self.news = Some(context.keymap.rebind(self.menu.focus, self.slot, press));
            context.keep_settings();
        }
    }

    fn line(&self, index: usize, context: &Context) -> Element {
        let has_focus = index == self.menu.focus;
        let Some(binding) = BINDINGS.get(index) else {
            let label =
                row([text("Put all keys back as they were", 16.0, Tone::Text)]).height(LINE_HEIGHT).pad(10.0, 0.0);
            return choice(label, has_focus).on_click(Input::Choose(RESET * Keymap::SLOTS));
        };
        let keys = context.keymap.slots(index);
        let slots = (0..Keymap::SLOTS).map(|slot| {
            let has_focus = has_focus && slot == self.slot;
            let label = match keys.get(slot) {
                _ if has_focus && self.is_listening => text("Press a key…", 14.0, Tone::You),
                Some(key) => text(key, 14.0, Tone::Text).bold(),
                None => text("–", 14.0, Tone::Muted),
            };
            let cell = row([label]).centred().width(128.0).height(LINE_HEIGHT - 2.0);
            choice(cell, has_focus).on_click(Input::Choose(index * Keymap::SLOTS + slot))
        });
        let label = text(binding.label, 16.0, if has_focus { Tone::You } else { Tone::Text });
        row([label, spacer()]).with(slots).height(LINE_HEIGHT).pad(12.0, 0.0)
    }
}

impl Screen for KeysScreen {
    fn scope(&self) -> Scope {
        if self.is_listening { Scope::Capture } else { Scope::Menu }
    }

    fn handle(&mut self, input: Input, context: &mut Context) -> Nav {
        // The mouse names a slot, and the menu knows only lines.
        let input = match input {
            Input::Key(press) if self.is_listening => {
                self.listen(&press, context);
                return Nav::Halt;
            }
            Input::Command(Command::Back, _) | Input::Choose(_) if self.is_listening => {
                self.is_listening = false;
                return Nav::Stay;
            }
            _ if self.is_listening => return Nav::Stay,
            Input::Focus(cell) | Input::Choose(cell) => {
                self.slot = cell % Keymap::SLOTS;
                if input == Input::Focus(cell) {
                    Input::Focus(cell / Keymap::SLOTS)
                } else {
                    Input::Choose(cell / Keymap::SLOTS)
                }
            }
            input => input,
        };
        match (self.menu.handle(&input, RESET + 1, context), input) {
            (Some(Pick::Back), _) => return Nav::Pop,
            (Some(Pick::Chosen(RESET)), _) => {
                context.keymap = Keymap::new(&BTreeMap::new());
                self.news = Some(Ok("All keys are as they were.".into()));
                context.keep_settings();
            }
            (Some(Pick::Chosen(_)), _) => {
                (self.is_listening, self.news) = (true, None);
                return Nav::Halt;
            }
            (Some(Pick::Adjusted(_, right)), _) => {
                self.slot = (self.slot + if right { 1 } else { Keymap::SLOTS - 1 }) % Keymap::SLOTS
            }
            (_, Input::Command(Command::Erase, _)) if self.menu.focus < RESET => {
                let is_cleared = context.keymap.unbind(self.menu.focus, self.slot);
                self.news = (!is_cleared && self.slot == 0).then(|| Err("A command keeps at least one key.".into()));
                context.keep_settings();
            }
            _ => {}
        }
        Nav::Stay
    }

    fn view(&self, context: &Context) -> Element {
        let room = context.canvas.y - 76.0 - key_hints_height(context) - 90.0;
        let lines = ((room / LINE_HEIGHT) as usize).clamp(1, 12);
        let shown = window_around(self.menu.focus, RESET + 1, lines);
        let (news, tone) = match &self.news {
            Some(Ok(news)) => (news.as_str(), Tone::Solver),
            Some(Err(refusal)) => (refusal.as_str(), Tone::Loss),
            None => ("In menus, the arrows, Enter and Esc always work.", Tone::Muted),
        };
        let paging = pager(&shown, RESET + 1, |line| Input::Focus(line * Keymap::SLOTS));
        let foot = row([paragraph(news, 14.0, tone).grow()]).with(paging).gap(12.0).height(40.0).pad(12.0, 0.0);
        let list = column(shown.map(|index| self.line(index, context))).height(lines as f32 * LINE_HEIGHT);
        let clear = KeyHint::new("Delete", "clear").clicking(Command::Erase);
        page(context, "Keys", panel([list, foot]).width(660.0), menu_hints("change").into_iter().chain([clear]))
    }
}

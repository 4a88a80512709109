//! The form for a level's name, author, tip and starting keys.
//!
//! Bevy's text fields take focus a frame late and swallow Esc, which would lose quick presses.

use std::sync::Arc;

use crate::format::one_line;
use crate::game::input::{Command, Input, Press};
use crate::game::screens::{Answer, Context, Nav, Scope, Screen};
use crate::game::ui::widgets::{KeyHint, panel, veiled};
use crate::game::ui::{Element, Tone, column, row, text};
use crate::rules::{Letter, Level};

const LABELS: [&str; 4] = ["Name", "Author", "Tip, shown while playing", "Keys held at the start"];
const KEYS: usize = 3;
/// How many narrow characters a field shows.
const COLUMNS: usize = 56;
const LONGEST_PASTE: usize = 1_000;

pub struct Details {
    level: Arc<Level>,
    fields: [Vec<char>; 4],
    focus: usize,
    caret: usize,
}

impl Details {
    pub fn new(level: Arc<Level>) -> Self {
        let fields = [&level.name, &level.author, &level.tip, &level.keys.to_string()]
            .map(|text| text.chars().collect::<Vec<_>>());
        Self { caret: fields[0].len(), level, fields, focus: 0 }
    }

    fn finish(&self) -> Nav {
        let [name, author, tip] = [0, 1, 2].map(|field| self.fields[field].iter().collect::<String>());
        let name = if name.trim().is_empty() { self.level.name.clone() } else { name };
        let keys = self.fields[KEYS].iter().copied().filter_map(Letter::new).collect();
        Nav::Answer(Answer::Details(Arc::new(Level { name, author, tip, keys, plan: self.level.plan.clone() })))
    }

    fn focus_on(&mut self, field: usize) {
        self.focus = field % LABELS.len();
        self.caret = self.fields[self.focus].len();
    }

    fn insert(&mut self, typed: &str) {
        let typed = if typed.contains(char::is_control) { one_line(typed, LONGEST_PASTE) } else { typed.to_owned() };
        for letter in typed.chars().take(LONGEST_PASTE) {
            let key = Letter::new(letter).map(Letter::key).filter(|key| !self.fields[KEYS].contains(key));
            if let Some(letter) = if self.focus == KEYS { key } else { Some(letter) } {
                self.fields[self.focus].insert(self.caret, letter);
                self.caret += 1;
            }
        }
    }

    fn press(&mut self, press: &Press) -> Nav {
        let field = &mut self.fields[self.focus];
        match press.name.as_str() {
            "Enter" | "Escape" => return self.finish(),
            "Tab" if press.shift => self.focus_on(self.focus + LABELS.len() - 1),
            "ArrowUp" => self.focus_on(self.focus + LABELS.len() - 1),
            "Tab" | "ArrowDown" => self.focus_on(self.focus + 1),
            "ArrowLeft" => self.caret = self.caret.saturating_sub(1),
            "ArrowRight" => self.caret = (self.caret + 1).min(field.len()),
            "Home" => self.caret = 0,
            "End" => self.caret = field.len(),
            "Backspace" => {
                let start = if press.ctrl { 0 } else { self.caret.saturating_sub(1) };
                field.drain(start..std::mem::replace(&mut self.caret, start));
            }
            "Delete" if self.caret < field.len() => _ = field.remove(self.caret),
            _ => {}
        }
        Nav::Stay
    }

    /// The part around the caret, where it is too long to show whole.
    fn field(&self, index: usize) -> Element {
        let (letters, has_focus) = (&self.fields[index], index == self.focus);
        let (before, after) = letters.split_at(if has_focus { self.caret } else { 0 });
        let mut room = COLUMNS as isize;
        let mut fits = |letter: &&char| {
            room -= if letter.len_utf8() > 2 { 2 } else { 1 };
            room >= 0
        };
        let start = before.len() - before.iter().rev().take_while(&mut fits).count();
        let end = after.iter().take_while(&mut fits).count();
        let part = |letters: &[char]| {
            let shown: String = letters
                .iter()
                .map(|&letter| if letter.is_control() || letter == ' ' { '\u{a0}' } else { letter })
                .collect();
            text(shown, 16.0, Tone::Text).code()
        };
        let caret = row([]).width(2.0).height(20.0).filled(if has_focus { Tone::You } else { Tone::Clear }, 0.0);
        let line = row([part(&before[start..]), caret, part(&after[..end])])
            .height(38.0)
            .pad(10.0, 0.0)
            .filled(Tone::Night, 8.0);
        let line = line.bordered(if has_focus { Tone::You } else { Tone::Edge });
        column([text(LABELS[index], 14.0, Tone::Muted), line]).gap(4.0).on_click(Input::Choose(index))
    }
}

impl Screen for Details {
    fn scope(&self) -> Scope {
        Scope::Text
    }

    fn handle(&mut self, input: Input, _: &mut Context) -> Nav {
        match input {
            Input::Typed(typed) => self.insert(&typed),
            Input::Key(press) => return self.press(&press),
            Input::Choose(field) => self.focus_on(field),
            Input::Command(Command::Confirm, _) | Input::Close => return self.finish(),
            _ => {}
        }
        Nav::Stay
    }

    fn view(&self, _: &Context) -> Element {
        let hints = [
            KeyHint::new("Tab", "next"),
            KeyHint::new("Ctrl+Backspace", "clear"),
            KeyHint::new("Enter", "done").clicking(Command::Confirm),
        ];
        let form =
            panel([text("Details", 24.0, Tone::Text).bold()]).with((0..LABELS.len()).map(|index| self.field(index)));
        veiled(form.with([row(hints.map(KeyHint::view)).centred().gap(20.0).pad(0.0, 4.0)]).gap(12.0).width(620.0))
    }

    fn is_overlay(&self) -> bool {
        true
    }
}

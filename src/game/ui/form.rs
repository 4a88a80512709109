//! Forms: a few text fields to fill in, shown over another screen.
//!
//! Bevy's own text fields are not used: they take focus a frame late and swallow Esc, which would lose quick presses.

use accesskit::Role;
use bevy::prelude::*;

use super::key_hints::KeyHint;
use super::widgets::{panel, veiled};
use super::{Element, Tone, View, column, row, scrolling, text};
use crate::format::one_line;
use crate::game::frame::Frame;
use crate::game::input::{Command, Commanded, Composing, KeyPressed, KeyScope, Keymap, Press, Typed};
use crate::game::platform::{PlatformEvent, Request};
use crate::game::screen::{Overlay, Screen, Shown, Top};
use crate::game::signal::{Signal, calling_with};
use crate::host::is_hazard;

/// How many characters are drawn on each side of the caret, which is more than any field has room for.
const MOST_SHOWN: usize = 100;
const LONGEST_PASTE: usize = 4_000;

pub(super) fn plugin(app: &mut App) {
    app.add_observer(edit_by_key).add_observer(close);
    app.add_observer(|typed: On<Typed>, mut form: Top<&mut Form>| form.insert(&typed.0));
    app.add_observer(|text: On<Composing>, mut form: Top<&mut Form>| form.composing.clone_from(&text.0));
    app.add_observer(take_answer);
    app.add_systems(Update, view.in_set(Frame::View));
}

#[derive(Component)]
#[require(Screen, Overlay, KeyScope::Text)]
pub struct Form {
    title: &'static str,
    fields: Vec<Field>,
    focus: usize,
    caret: usize,
    /// Whether all of the field is selected, so that typing replaces it.
    is_selected: bool,
    /// The text that an input method is composing and has not yet committed.
    composing: String,
    /// Makes the signal that Enter sends once the form has closed. Without one, the form's owner reads the fields as
    /// the form closes, even if Esc closed it.
    answer: Option<Box<dyn Fn(Vec<String>) -> Signal + Send + Sync>>,
}

pub struct Field {
    label: String,
    letters: Vec<char>,
    /// Changes or rejects a typed letter, given the letters that the field already holds.
    filter: fn(char, &[char]) -> Option<char>,
}

impl Field {
    pub fn new(label: impl Into<String>, text: &str) -> Self {
        Self { label: label.into(), letters: text.chars().collect(), filter: |letter, _| Some(letter) }
    }

    pub fn filtered(self, filter: fn(char, &[char]) -> Option<char>) -> Self {
        Self { filter, ..self }
    }
}

fn edit_by_key(key: On<KeyPressed>, mut form: Top<&mut Form>, mut commands: Commands) {
    match key.0.name.as_str() {
        "Enter" => Signal::from(Command::Confirm).send(&mut commands),
        "Escape" => Signal::from(Command::Back).send(&mut commands),
        _ => form.press(&key.0),
    }
}

/// Focuses a clicked field. In touch mode the web page asks for the text, as a canvas opens no on-screen keyboard.
fn focus_field(In(field): In<usize>, mut form: Top<&mut Form>, keymap: Res<Keymap>, mut commands: Commands) {
    form.focus_on(field);
    if keymap.is_touch {
        let Field { label, letters, .. } = &form.fields[form.focus];
        commands.trigger(Request::AskForText { label: label.clone(), text: letters.iter().collect() });
    }
}

fn take_answer(arrival: On<PlatformEvent>, mut form: Top<&mut Form>) {
    match &*arrival {
        PlatformEvent::Text(text) => {
            form.is_selected = true;
            form.insert(text);
        }
        PlatformEvent::Composing(text) => form.composing.clone_from(text),
        _ => {}
    }
}

fn close(input: On<Commanded>, screen: Top<(Entity, &Form)>, mut commands: Commands) {
    let (screen, form) = *screen;
    commands.entity(screen).despawn();
    if let Some(answer) = form.answer.as_ref().filter(|_| input.command == Command::Confirm) {
        answer(form.texts()).send(&mut commands);
    }
}

fn view(mut screen: Shown<(&Form, &mut View)>, keymap: Res<Keymap>) {
    let form = screen.0;
    let hints = [
        (form.fields.len() > 1).then(|| KeyHint::new("Tab", "next")),
        Some(KeyHint::new(keymap.printed("Ctrl+a"), "select all")),
        Some(KeyHint::new("Enter", "done").clicking(Command::Confirm)),
        form.answer.as_ref().map(|_| KeyHint::new("Esc", "cancel").clicking(Command::Back)),
    ];
    let panel = panel([
        text(form.title, 24.0, Tone::Text).bold(),
        scrolling((0..form.fields.len()).map(|index| form.field(index))).gap(10.0),
        row(hints.into_iter().flatten().flat_map(KeyHint::views)).centred().wrapping().gap(16.0).pad(0.0, 4.0),
    ]);
    screen.1.set_if_neq(View::of(veiled(panel.gap(12.0).up_to(680.0).named(Role::Dialog, form.title))));
}

/// Counts the letters up to the end of the first word, including any gap before that word.
fn word<'a>(letters: impl Iterator<Item = &'a char> + Clone) -> usize {
    let gap = letters.clone().take_while(|letter| !letter.is_alphanumeric()).count();
    gap + letters.skip(gap).take_while(|letter| letter.is_alphanumeric()).count()
}

impl Form {
    /// Makes a form. Panics if `fields` is empty.
    pub fn new(title: &'static str, fields: impl IntoIterator<Item = Field>) -> Self {
        let fields: Vec<_> = fields.into_iter().collect();
        Self {
            title,
            caret: fields[0].letters.len(),
            fields,
            focus: 0,
            is_selected: false,
            composing: String::new(),
            answer: None,
        }
    }

    /// Sets whether the first field starts out selected, so that typing replaces a default text.
    pub fn selected(self, is_selected: bool) -> Self {
        Self { is_selected, ..self }
    }

    pub fn answered(self, answer: impl Fn(Vec<String>) -> Signal + Send + Sync + 'static) -> Self {
        Self { answer: Some(Box::new(answer)), ..self }
    }

    pub fn texts(&self) -> Vec<String> {
        self.fields.iter().map(|field| field.letters.iter().collect()).collect()
    }

    fn focus_on(&mut self, field: usize) {
        self.focus = field % self.fields.len();
        (self.caret, self.is_selected) = (self.fields[self.focus].letters.len(), false);
    }

    /// Deletes the selected text, and returns whether there was a selection.
    fn delete_selection(&mut self) -> bool {
        if self.is_selected {
            self.fields[self.focus].letters.clear();
            self.caret = 0;
        }
        std::mem::take(&mut self.is_selected)
    }

    fn insert(&mut self, typed: &str) {
        self.delete_selection();
        let typed = if typed.contains(char::is_control) { one_line(typed, LONGEST_PASTE) } else { typed.to_owned() };
        let Field { letters, filter, .. } = &mut self.fields[self.focus];
        for letter in typed.chars().take(LONGEST_PASTE) {
            if let Some(letter) = filter(letter, letters) {
                letters.insert(self.caret, letter);
                self.caret += 1;
            }
        }
    }

    fn press(&mut self, press: &Press) {
        let (count, letters) = (self.fields.len(), &self.fields[self.focus].letters);
        let (before, after) = letters.split_at(self.caret);
        let (left, right) = match press.ctrl {
            true => (self.caret - word(before.iter().rev()), self.caret + word(after.iter())),
            false => (self.caret.saturating_sub(1), letters.len().min(self.caret + 1)),
        };
        self.caret = match press.name.as_str() {
            "Tab" if press.shift => return self.focus_on(self.focus + count - 1),
            "ArrowUp" => return self.focus_on(self.focus + count - 1),
            "Tab" | "ArrowDown" => return self.focus_on(self.focus + 1),
            "a" => return (self.caret, self.is_selected) = (letters.len(), true),
            "ArrowLeft" if self.is_selected => 0,
            "ArrowLeft" => left,
            "ArrowRight" => right,
            "Home" => 0,
            "End" => letters.len(),
            name @ ("Backspace" | "Delete") => {
                let gone = if name == "Delete" { self.caret..right } else { left..self.caret };
                if self.delete_selection() {
                    return;
                }
                self.fields[self.focus].letters.drain(gone.clone());
                gone.start
            }
            _ => return,
        };
        self.is_selected = false;
    }

    /// Shows one field. If the text is too long, it is clipped at both ends so that the caret stays in view.
    fn field(&self, index: usize) -> Element {
        let (Field { label, letters, .. }, has_focus) = (&self.fields[index], index == self.focus);
        let (before, after) = letters.split_at(if has_focus { self.caret } else { 0 });
        let part = |letters: &[char], ink| {
            let shown: String = letters
                .iter()
                .map(|&letter| if letter.is_whitespace() || is_hazard(letter) { '\u{a0}' } else { letter })
                .collect();
            row([text(shown, 16.0, ink).code()]).style(|node| node.overflow = Overflow::clip_x())
        };
        let (ink, paper) =
            if has_focus && self.is_selected { (Tone::Night, Tone::You) } else { (Tone::Text, Tone::Clear) };
        let before =
            part(&before[before.len().saturating_sub(MOST_SHOWN)..], ink).filled(paper, 2.0).shrink().at_the_end();
        let caret = row([]).width(2.0).height(20.0).filled(if has_focus { Tone::You } else { Tone::Clear }, 0.0);
        let after = part(&after[..after.len().min(MOST_SHOWN)], Tone::Text).grow();
        let composing = (has_focus && !self.composing.is_empty()).then(|| {
            row([text(one_line(&self.composing, MOST_SHOWN), 16.0, Tone::You).code()]).filled(Tone::Raised, 2.0)
        });
        let line = row([before]).with(composing).with([caret, after]).height(34.0).pad(10.0, 0.0);
        let line = line.filled(Tone::Night, 8.0).bordered(if has_focus { Tone::You } else { Tone::Edge });
        column([text(label, 14.0, Tone::Muted), line])
            .gap(2.0)
            .on_click(calling_with(focus_field, index))
            .named(Role::TextInput, format!("{label}: {}", String::from_iter(letters)))
            .focused(has_focus)
    }
}

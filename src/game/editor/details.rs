//! The form for a level's name, author, tip and starting keys.
//!
//! Bevy's text fields take focus a frame late and swallow Esc, which would lose quick presses.

use accesskit::Role;
use bevy::prelude::*;

use super::Editor;
use crate::format::one_line;
use crate::game::frame::Frame;
use crate::game::input::{Command, Commanded, KeyPressed, KeyScope, Press, Typed};
use crate::game::screen::{Overlay, Screen, Shown, Top};
use crate::game::ui::key_hints::KeyHint;
use crate::game::ui::widgets::{panel, veiled};
use crate::game::ui::{Element, Tone, View, column, row, scrolling, text};
use crate::rules::{Letter, Level};

const LABELS: [&str; 4] = ["Name", "Author", "Tip, shown while playing", "Keys held at the start"];
const KEYS: usize = 3;
/// More characters than any field has room for on one side of the caret.
const MOST_SHOWN: usize = 100;
const LONGEST_PASTE: usize = 1_000;

pub(super) fn plugin(app: &mut App) {
    app.add_observer(open).add_observer(read_key).add_observer(confirm).add_observer(hand_in);
    app.add_observer(|typed: On<Typed>, mut form: Top<&mut Details>| form.insert(&typed.0));
    app.add_observer(|field: On<FocusField>, mut form: Top<&mut Details>| form.focus_on(field.0));
    app.add_systems(Update, view.in_set(Frame::View));
}

#[derive(Component)]
#[require(Screen, Overlay, KeyScope::Text)]
struct Details {
    editor: Entity,
    fields: [Vec<char>; 4],
    focus: usize,
    caret: usize,
}

#[derive(Event, Clone, PartialEq)]
struct FocusField(usize);

fn open(input: On<Commanded>, screen: Top<(Entity, &Editor)>, mut commands: Commands) {
    if input.command == Command::Details {
        let level = screen.1.draft.level();
        let fields = [&level.name, &level.author, &level.tip, &level.keys.to_string()]
            .map(|text| text.chars().collect::<Vec<_>>());
        commands.spawn(Details { editor: screen.0, caret: fields[0].len(), fields, focus: 0 });
    }
}

fn read_key(key: On<KeyPressed>, mut form: Top<(Entity, &mut Details)>, mut commands: Commands) {
    match key.0.name.as_str() {
        "Enter" | "Escape" => commands.entity(form.0).despawn(),
        _ => form.1.press(&key.0),
    }
}

fn confirm(input: On<Commanded>, form: Top<(Entity, &Details)>, mut commands: Commands) {
    if input.command == Command::Confirm {
        commands.entity(form.0).despawn();
    }
}

/// However the form is closed, the draft gets what was typed.
fn hand_in(closed: On<Remove, Details>, forms: Query<&Details>, mut editors: Query<&mut Editor>) -> Result {
    let form = forms.get(closed.entity)?;
    let draft = &mut editors.get_mut(form.editor)?.into_inner().draft;
    let [name, author, tip] = [0, 1, 2].map(|field| form.fields[field].iter().collect::<String>());
    let name = if name.trim().is_empty() { draft.level().name.clone() } else { name };
    let keys = form.fields[KEYS].iter().copied().filter_map(Letter::new).collect();
    draft.replace(Level { name, author, tip, keys, ..Level::clone(draft.level()) });
    Ok(())
}

fn view(mut screen: Shown<(&Details, &mut View)>) {
    let hints = [
        KeyHint::new("Tab", "next"),
        KeyHint::new("Ctrl+Backspace", "clear"),
        KeyHint::new("Enter", "done").clicking(Command::Confirm),
    ];
    let form = panel([
        text("Details", 24.0, Tone::Text).bold(),
        scrolling((0..LABELS.len()).map(|index| screen.0.field(index))).gap(12.0),
        row(hints.map(KeyHint::view)).centred().gap(20.0).pad(0.0, 4.0),
    ]);
    screen.1.set_if_neq(View::of(veiled(form.gap(12.0).up_to(620.0).named(Role::Dialog, "Details"))));
}

impl Details {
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

    fn press(&mut self, press: &Press) {
        let field = &mut self.fields[self.focus];
        match press.name.as_str() {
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
    }

    /// Where it is too long, what is before the caret slides out to the left, and what is after it to the right.
    fn field(&self, index: usize) -> Element {
        let (letters, has_focus) = (&self.fields[index], index == self.focus);
        let (before, after) = letters.split_at(if has_focus { self.caret } else { 0 });
        let part = |letters: &[char]| {
            let shown: String = letters
                .iter()
                .map(|&letter| if letter.is_control() || letter == ' ' { '\u{a0}' } else { letter })
                .collect();
            row([text(shown, 16.0, Tone::Text).code()]).style(|node| node.overflow = Overflow::clip_x())
        };
        let before = part(&before[before.len().saturating_sub(MOST_SHOWN)..]).shrink().at_the_end();
        let caret = row([]).width(2.0).height(20.0).filled(if has_focus { Tone::You } else { Tone::Clear }, 0.0);
        let line = row([before, caret, part(&after[..after.len().min(MOST_SHOWN)]).grow()]).height(38.0).pad(10.0, 0.0);
        let line = line.filled(Tone::Night, 8.0).bordered(if has_focus { Tone::You } else { Tone::Edge });
        column([text(LABELS[index], 14.0, Tone::Muted), line])
            .gap(4.0)
            .on_click(FocusField(index))
            .named(Role::TextInput, format!("{}: {}", LABELS[index], String::from_iter(letters)))
            .focused(has_focus)
    }
}

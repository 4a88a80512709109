//! The keymap: finds the command for a key, names the key for a command, and rebinds keys.

use std::collections::HashMap;

use bevy::prelude::{FromWorld, Resource, World};

use super::press::{Press, types_a_tile};
use crate::controls::{BINDINGS, Command, KeyChoices, Place, choices_in, key_label, keys_in_force};
use crate::game::profile::Preferences;
use crate::host::IS_BROWSER;
use crate::rules::Direction;

/// Chords that macOS takes when they are pressed with Cmd, to hide or minimise the window.
const KEPT_BY_MACOS: [&str; 3] = ["Ctrl+h", "Ctrl+Shift+h", "Ctrl+m"];
/// Chords that a Mac's browser may take when pressed with Cmd, to reload or to open its address bar or settings.
const KEPT_BY_MAC_BROWSERS: [&str; 3] = ["Ctrl+r", "Ctrl+l", "Ctrl+,"];
/// Chords that browsers never pass on to a page.
const KEPT_BY_BROWSERS: [&str; 5] = ["Ctrl+n", "Ctrl+t", "Ctrl+w", "Ctrl+PageUp", "Ctrl+PageDown"];

#[derive(Resource)]
pub struct Keymap {
    /// The keys that are bound to each of [`BINDINGS`], in the same order.
    keys: Vec<Vec<String>>,
    /// The character that the keyboard's layout puts at each key position, learnt from presses.
    layout: HashMap<String, String>,
    /// Whether the screen has been touched since a key was last pressed.
    pub is_touch: bool,
    pub is_mac: bool,
    is_browser: bool,
}

impl FromWorld for Keymap {
    fn from_world(world: &mut World) -> Self {
        Self::new(&world.resource::<Preferences>().settings.keys)
    }
}

impl Keymap {
    pub const SLOTS: usize = 3;

    pub fn new(choices: &KeyChoices) -> Self {
        let keys = keys_in_force(choices);
        Self { keys, layout: HashMap::new(), is_touch: false, is_mac: false, is_browser: IS_BROWSER }
    }

    /// Replaces the bindings with these choices, and keeps what is known about the keyboard.
    pub fn reset(&mut self, choices: &KeyChoices) {
        self.keys = keys_in_force(choices);
    }

    pub fn choices(&self) -> KeyChoices {
        choices_in(&self.keys)
    }

    /// Returns every key and chord that the browser must leave to the game. Outside the editor, F5 still reloads.
    pub fn bound_keys(&self, has_editor: bool) -> impl Iterator<Item = &String> {
        let is_for_editor = |command| matches!(command, Command::TestPlay | Command::KeepSolution);
        let bound = BINDINGS.iter().zip(&self.keys);
        let live = bound.filter(move |(it, _)| has_editor || it.place != Place::Editor && !is_for_editor(it.command));
        live.flat_map(|(_, keys)| keys)
    }

    pub fn learn_layout(&mut self, press: &Press) {
        if press.position.starts_with("Key") && press.name.chars().count() == 1 {
            self.layout.insert(press.position.clone(), press.name.clone());
        }
    }

    /// Finds the command for a press. A binding by position wins over one by letter, so WASD works on every layout.
    pub fn command(&self, press: &Press, place: Place) -> Option<Command> {
        let find = |matches: &dyn Fn(&String) -> bool| {
            let mut bound = BINDINGS.iter().zip(&self.keys).filter(|(binding, _)| binding.place.meets(place));
            bound.find(|(_, keys)| keys.iter().any(matches)).map(|(binding, _)| binding.command)
        };
        let chord = press.chord();
        find(&|key| press.is_at(key)).or_else(|| find(&|key| *key == chord))
    }

    /// Returns the labels of the keys for the entry of [`BINDINGS`] with this index.
    pub fn slots(&self, binding: usize) -> Vec<String> {
        self.keys[binding].iter().map(|key| self.printed(key)).collect()
    }

    /// Returns the label of a key or a chord, as it is printed on the player's keyboard.
    pub fn printed(&self, key: &str) -> String {
        let label = key_label(self.layout.get(key).map_or(key, String::as_str));
        // Cmd and Ctrl do the same in the game, so a Mac is shown Cmd, unless macOS or the browser takes the chord.
        let is_kept = KEPT_BY_MACOS.contains(&key) || self.is_browser && KEPT_BY_MAC_BROWSERS.contains(&key);
        if self.is_mac && !is_kept { label.replace("Ctrl+", "Cmd+") } else { label }
    }

    /// Returns the key to show for a command: the first that works in `place`. The editor prefers a Ctrl chord.
    pub fn label(&self, command: Command, place: Place) -> String {
        let Some(index) = BINDINGS.iter().position(|binding| binding.command == command) else { return String::new() };
        let is_shadowed = |key: &String| {
            self.layout
                .iter()
                .any(|(position, name)| name == key && self.keys.iter().flatten().any(|key| key == position))
        };
        let works = |key: &&String| !(is_shadowed(key) || place == Place::Editor && types_a_tile(key));
        let keys = self.keys[index].iter().filter(|key| !(self.is_browser && KEPT_BY_BROWSERS.contains(&key.as_str())));
        let chord = keys.clone().find(|key| place == Place::Editor && key.starts_with("Ctrl+"));
        self.printed(chord.or(keys.clone().find(works)).unwrap_or(&self.keys[index][0]))
    }

    /// Returns what a message should call a command during play: its key, or in touch mode its button.
    pub fn name(&self, command: Command) -> String {
        let binding = BINDINGS.iter().find(|binding| self.is_touch && binding.command == command);
        binding.map_or_else(|| self.label(command, Place::Play), |binding| binding.label.into())
    }

    /// Returns one label, such as "Ctrl+Arrows", for the keys of a command's four directions.
    pub fn label_of_four(&self, command: fn(Direction) -> Command, place: Place) -> String {
        let ways = [Direction::Up, Direction::Left, Direction::Down, Direction::Right];
        let labels = ways.map(|way| self.label(command(way), place));
        let modifiers = labels[0].trim_end_matches('↑');
        if labels == ['↑', '←', '↓', '→'].map(|arrow| format!("{modifiers}{arrow}")) {
            format!("{modifiers}Arrows")
        } else {
            labels.join(" ")
        }
    }

    /// Puts a key in a slot. Another command that had the key loses it, and gets the slot's old key if it would be left
    /// with none. Returns what to tell the player, as an error if nothing was changed.
    pub fn rebind(&mut self, binding: usize, slot: usize, press: &Press) -> Result<String, String> {
        let (chord, place) = (press.chord(), BINDINGS[binding].place);
        let name = self.printed(&chord);
        if place == Place::Editor && types_a_tile(&chord) {
            return Err(format!("{name} types a tile in the editor. Choose another key, or hold Ctrl."));
        }
        let is_this_key = |key: &String| *key == chord || press.is_at(key);
        if self.keys[binding].iter().any(is_this_key) {
            return Err(format!("{name} does that already."));
        }
        let mut keys = self.keys.clone();
        let mut freed = keys[binding].get(slot).cloned();
        keys[binding]
            .splice(slot.min(self.keys[binding].len())..(slot + 1).min(self.keys[binding].len()), [chord.clone()]);
        let mut news = format!("“{}” is on {name} now.", BINDINGS[binding].full_label());
        for (other, rival) in
            BINDINGS.iter().enumerate().filter(|&(other, it)| other != binding && it.place.meets(place))
        {
            if !keys[other].iter().any(is_this_key) {
                continue;
            }
            keys[other].retain(|key| !is_this_key(key));
            if !keys[other].is_empty() {
                news += &format!(" “{}” has lost that key.", rival.full_label());
                continue;
            }
            let is_free = |key: &String| {
                let is_taken =
                    BINDINGS.iter().zip(&keys).any(|(it, keys)| it.place.meets(rival.place) && keys.contains(key));
                !(is_taken || rival.place == Place::Editor && types_a_tile(key))
            };
            let refusal = || format!("{name} is the only key for “{}”. Give that another first.", rival.full_label());
            let swapped = freed.take().filter(is_free).ok_or_else(refusal)?;
            news += &format!(" “{}” has moved to {}.", rival.full_label(), self.printed(&swapped));
            keys[other].push(swapped);
        }
        self.keys = keys;
        Ok(news)
    }

    /// Empties a slot, unless it holds the command's only key. Returns whether a key was removed.
    pub fn unbind(&mut self, binding: usize, slot: usize) -> bool {
        let keys = &mut self.keys[binding];
        let may = keys.len() > 1 && slot < keys.len();
        if may {
            keys.remove(slot);
        }
        may
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::controls::NO_KEY;

    fn press(position: &str, name: &str) -> Press {
        Press { position: position.into(), name: name.into(), ..Press::default() }
    }

    fn index(command: Command) -> usize {
        BINDINGS.iter().position(|binding| binding.command == command).unwrap()
    }

    #[test]
    fn on_azerty_walking_wins_and_the_undo_hint_follows() {
        let (mut keymap, z) = (Keymap::new(&KeyChoices::new()), press("KeyW", "z"));
        assert_eq!(keymap.label(Command::Undo, Place::Play), "Z");
        keymap.learn_layout(&z);
        assert_eq!(keymap.command(&z, Place::Play), Some(Command::Move(Direction::Up)));
        assert_eq!(keymap.command(&Press { ctrl: true, ..z }, Place::Play), Some(Command::Undo));
        assert_eq!(keymap.label(Command::Undo, Place::Play), "Backspace");
    }

    #[test]
    fn a_key_that_the_player_chose_keeps_its_command_when_it_becomes_anothers_default() {
        let keymap = Keymap::new(&[("point".into(), vec!["l".into(), "b".into()])].into());
        assert_eq!(
            [press("KeyL", "l"), press("KeyB", "b")].map(|it| keymap.command(&it, Place::Play)),
            [Some(Command::Point); 2]
        );
        assert_eq!([Command::CopyLink, Command::WatchSender].map(|it| keymap.label(it, Place::Play)), ["F7", NO_KEY]);
    }

    #[test]
    fn every_command_has_a_key_whatever_a_layout_puts_where_walking_is() {
        // These are the letters at the WASD positions on Colemak, Dvorak, Workman, Neo and AZERTY.
        for letters in ["wars", ",aoe", "dash", "vuia", "zqsd"] {
            let walking = Vec::from_iter(letters.chars().map(String::from));
            for binding in BINDINGS.iter().filter(|it| it.place != Place::Editor) {
                assert!(binding.default_keys.iter().any(|key| walking.iter().all(|it| it != key)), "{}", binding.id);
            }
        }
    }

    #[test]
    fn a_mac_is_told_to_press_cmd_where_that_reaches_the_game() {
        let keymap = Keymap { is_mac: true, ..Keymap::new(&KeyChoices::new()) };
        assert_eq!(keymap.label_of_four(Command::Grow, Place::Editor), "Cmd+Arrows");
        assert_eq!(keymap.label(Command::WholePlan, Place::Editor), "Ctrl+M");
        assert_eq!(keymap.label(Command::Rectangle, Place::Editor), "Cmd+R");
        assert_eq!(Keymap { is_browser: true, ..keymap }.label(Command::Rectangle, Place::Editor), "Ctrl+R");
    }

    #[test]
    fn a_clash_takes_the_key_or_swaps_and_never_leaves_a_command_without_one() {
        let mut keymap = Keymap::new(&KeyChoices::new());
        assert!(keymap.unbind(index(Command::Restart), 1) && keymap.unbind(index(Command::Hint), 1));
        assert!(keymap.rebind(index(Command::Hint), 1, &press("KeyR", "r")).is_err());
        assert!(keymap.rebind(index(Command::Hint), 0, &press("KeyR", "r")).unwrap().contains("moved to H"));
        assert!(keymap.rebind(index(Command::Hint), 2, &press("KeyW", "w")).unwrap().contains("“Up” has lost"));
        assert!(!keymap.unbind(index(Command::Restart), 0));
        let keymap = Keymap::new(&keymap.choices());
        let commands = [("KeyR", "r"), ("KeyW", "w"), ("KeyH", "h")]
            .map(|(at, name)| keymap.command(&press(at, name), Place::Play));
        assert_eq!(commands, [Command::Hint, Command::Hint, Command::Restart].map(Some));
    }
}

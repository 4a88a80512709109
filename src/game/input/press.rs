//! A key press, and the names by which it can be bound.

use bevy::input::keyboard::{Key, KeyboardInput};

use crate::rules::Tile;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Press {
    /// The key's physical position, such as `KeyW`.
    pub position: String,
    /// The key's name in the player's layout: a character in lower case, or a name such as `Enter`.
    pub name: String,
    /// The text that the key types, if any.
    pub text: Option<String>,
    pub ctrl: bool,
    pub shift: bool,
}

impl Press {
    pub fn new(event: &KeyboardInput) -> Self {
        let position = format!("{:?}", event.key_code);
        let name = match (&event.logical_key, position.strip_prefix("Key")) {
            // On a layout with no Latin letters, a key stands for the letter at its position.
            (Key::Character(text), Some(latin)) if !text.is_ascii() => latin.to_lowercase(),
            (Key::Character(text), _) => text.to_lowercase(),
            (Key::Unidentified(_) | Key::Dead(_), _) => position.clone(),
            (named, _) => format!("{named:?}"),
        };
        let text = event.text.as_ref().filter(|text| !text.contains(char::is_control)).map(ToString::to_string);
        Self { position, name, text, ctrl: false, shift: false }
    }

    /// Returns the key's name with its modifiers. Shift counts only together with Ctrl, since alone it means "dash".
    pub fn chord(&self) -> String {
        match (self.ctrl, self.shift) {
            (false, _) => self.name.clone(),
            (true, false) => format!("Ctrl+{}", self.name),
            (true, true) => format!("Ctrl+Shift+{}", self.name),
        }
    }

    pub fn is_at(&self, key: &str) -> bool {
        !self.ctrl && key == self.position
    }

    /// Returns the tile that this press types in the editor, if any.
    pub fn tile(&self) -> Option<Tile> {
        let typed = self.text.as_ref().filter(|_| !self.ctrl)?.chars().next()?;
        let symbol = self.name.parse::<char>().ok()?;
        Tile::from_symbol(if typed.is_uppercase() { symbol.to_ascii_uppercase() } else { symbol })
    }
}

/// Whether this key would type a tile in the editor, and so cannot stand for a command there.
pub fn types_a_tile(key: &str) -> bool {
    key.starts_with("Key") || key.parse().ok().and_then(Tile::from_symbol).is_some()
}

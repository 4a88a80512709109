//! The game's commands, and the keys that the player has given them.

mod choices;
mod command;

#[cfg(test)]
pub use choices::NO_KEY;
pub use choices::{Clash, KeyChoices, choices_in, key_label, keys_in_force, merged_choices};
pub use command::{BINDINGS, Command, Place};

//! The player's own key bindings, and how to merge the changes that two running games have made to them.

use std::collections::BTreeMap;

use super::BINDINGS;

/// The placeholder for a command that has no key left, because its keys have gone to other commands.
pub const NO_KEY: &str = "(none)";

/// The keys of each command that does not have its default ones, by the command's id.
pub type KeyChoices = BTreeMap<String, Vec<String>>;

/// A key that two games have given to different commands.
#[derive(Debug, PartialEq, Eq)]
pub struct Clash {
    pub key: String,
    /// The label of the command that keeps the key. `loser` is the label of the command that loses it.
    pub winner: &'static str,
    pub loser: &'static str,
}

/// Returns the keys of each entry of [`BINDINGS`], with the player's choices applied.
///
/// A default key is dropped if the player has given it to another command, as they may have before it became a default.
pub fn keys_in_force(choices: &KeyChoices) -> Vec<Vec<String>> {
    let keys = BINDINGS.iter().map(|binding| {
        if let Some(chosen) = choices.get(binding.id).filter(|keys| !keys.is_empty()) {
            return chosen.clone();
        }
        let rivals = BINDINGS.iter().filter(|other| other.place.meets(binding.place));
        let taken = Vec::from_iter(rivals.filter_map(|other| choices.get(other.id)).flatten());
        let free = binding.default_keys.iter().map(ToString::to_string).filter(|key| !taken.contains(&key));
        or_no_key(free.collect())
    });
    keys.collect()
}

/// Returns the bindings in `keys` that differ from the defaults. This is the reverse of [`keys_in_force`].
pub fn choices_in(keys: &[Vec<String>]) -> KeyChoices {
    let changed = BINDINGS.iter().zip(keys).filter(|(binding, keys)| binding.default_keys != **keys);
    changed.map(|(binding, keys)| (binding.id.to_owned(), keys.clone())).collect()
}

fn or_no_key(keys: Vec<String>) -> Vec<String> {
    if keys.is_empty() { vec![NO_KEY.into()] } else { keys }
}

/// Applies to `theirs` the changes that led from `base` to `ours`.
/// If the two have given one key to different commands, ours wins and the clash is reported.
pub fn merged_choices(base: &KeyChoices, ours: &KeyChoices, theirs: &KeyChoices) -> (KeyChoices, Vec<Clash>) {
    if base == ours || base == theirs {
        return (if base == ours { theirs } else { ours }.clone(), Vec::new());
    }
    let [base, ours, mut keys] = [base, ours, theirs].map(keys_in_force);
    let added = |index: usize| {
        ours[index].iter().filter(|key| !base[index].contains(key) && *key != NO_KEY).cloned().collect::<Vec<_>>()
    };
    for (index, own) in keys.iter_mut().enumerate().filter(|(index, _)| base[*index] != ours[*index]) {
        let their_new =
            Vec::from_iter(own.iter().filter(|key| !base[index].contains(key) && !ours[index].contains(key)).cloned());
        let kept = ours[index].iter().filter(|key| own.contains(key) || !base[index].contains(key)).cloned();
        let merged = Vec::from_iter(kept.chain(their_new).filter(|key| key != NO_KEY));
        *own = if merged.is_empty() { ours[index].clone() } else { merged };
    }
    let mut clashes = Vec::new();
    for (index, winner) in BINDINGS.iter().enumerate() {
        for key in added(index) {
            for (other, loser) in BINDINGS.iter().enumerate() {
                if other == index || !loser.place.meets(winner.place) || !keys[other].contains(&key) {
                    continue;
                }
                keys[other].retain(|own| *own != key);
                if keys[other].is_empty() {
                    let is_free = |old: &&String| keys.iter().flatten().all(|taken| taken != *old);
                    keys[other] = or_no_key(ours[other].iter().filter(is_free).cloned().collect());
                }
                clashes.push(Clash { key: key.clone(), winner: winner.label, loser: loser.label });
            }
        }
    }
    (choices_in(&keys), clashes)
}

/// The label of a bound key, as it is printed on a keyboard.
pub fn key_label(key: &str) -> String {
    let modifiers = ["Ctrl+Shift+", "Ctrl+"].into_iter().find(|chord| key.starts_with(chord)).unwrap_or_default();
    let name = match &key[modifiers.len()..] {
        "ArrowUp" => "↑".into(),
        "ArrowDown" => "↓".into(),
        "ArrowLeft" => "←".into(),
        "ArrowRight" => "→".into(),
        "Escape" => "Esc".into(),
        name if name.chars().count() == 1 => name.to_uppercase(),
        name => name.strip_prefix("Key").unwrap_or(name).to_owned(),
    };
    format!("{modifiers}{name}")
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Parses choices that are written like `hint h j, undo z`.
    fn choices(text: &str) -> KeyChoices {
        let commands = text.split(", ").filter_map(|command| command.split_once(' '));
        commands.map(|(id, keys)| (id.into(), keys.split(' ').map(String::from).collect())).collect()
    }

    fn merged(ours: &str, theirs: &str) -> (KeyChoices, Vec<Clash>) {
        merged_choices(&choices(""), &choices(ours), &choices(theirs))
    }

    #[test]
    fn keys_that_two_games_add_to_one_command_or_take_from_it_all_count() {
        assert_eq!(merged("point p x", "point p q"), (choices("point p x q"), Vec::new()));
        assert_eq!(merged("hint F1", "hint h F1 q").0, choices("hint F1 q"));
        assert_eq!(merged("hint F1", "hint h").0, choices("hint F1"));
    }

    #[test]
    fn a_key_that_two_games_give_out_goes_to_one_command_and_the_other_keeps_a_key() {
        let clash = Clash { key: "x".into(), winner: "Hint", loser: "Count the steps to a tile" };
        assert_eq!(merged("hint h F1 x", "point x"), (choices("hint h F1 x"), vec![clash]));
        assert_eq!(merged("hint x", "save x").1, [], "the editor's commands never meet those of play");
    }
}

//! The fields of the form for a level's words, and the level that their texts give.

use crate::game::ui::form::Field;
use crate::rules::{Letter, Level};

/// How many hints, and how many lines of loot, the form shows. Any further ones are kept unchanged.
const MOST_HINTS: usize = 20;
const MOST_LOOT: usize = 40;

fn hint_fields(level: &Level) -> usize {
    (level.hints.len() + 1).clamp(2, MOST_HINTS)
}

pub(super) fn fields(level: &Level) -> Vec<Field> {
    let new_key = |letter, held: &[char]| Letter::new(letter).map(Letter::key).filter(|key| !held.contains(key));
    let hint = |index: usize| {
        let label = if index == 0 { "Hint 1, the vaguest".into() } else { format!("Hint {}", index + 1) };
        Field::new(label, level.hints.get(index).map_or("", String::as_str))
    };
    let first = [
        Field::new("Name", &level.name),
        Field::new("Author", &level.author),
        Field::new("Tip: a rule, shown while playing", &level.tip),
        Field::new("Keys held at the start", &level.keys.to_string()).filtered(new_key),
    ];
    let last = [
        Field::new("Idea, shown after par", &level.idea),
        Field::new("Solution", &level.solution),
        Field::new("Brief: why we are here", &level.brief),
    ];
    let labels = level.plan.document_places().map(|pos| format!("Loot: the document at {pos}"));
    let labels = labels.chain(level.spare_loot().iter().map(|_| "Loot that has no document".into()));
    let lines = level.loot.iter().map(String::as_str).chain(std::iter::repeat(""));
    let loot = labels.zip(lines).take(MOST_LOOT).map(|(label, line)| Field::new(label, line));
    first.into_iter().chain((0..hint_fields(level)).map(hint)).chain(last).chain(loot).collect()
}

/// Returns `before` with the words that have been typed into its fields.
pub(super) fn filled_in(before: &Level, texts: &[String]) -> Level {
    let [name, author, tip, keys, rest @ ..] = texts else { return before.clone() };
    let (hints, [idea, solution, brief, loot @ ..]) = rest.split_at(hint_fields(before)) else { return before.clone() };
    let mut level = Level::clone(before);
    if !name.trim().is_empty() {
        level.name.clone_from(name);
    }
    (level.author, level.tip, level.idea, level.solution) = [author, tip, idea, solution].map(String::clone).into();
    level.keys = keys.chars().filter_map(Letter::new).collect();
    let shown = ..level.hints.len().min(MOST_HINTS);
    level.hints.splice(shown, hints.iter().filter(|hint| !hint.trim().is_empty()).cloned());
    level.brief.clone_from(brief);
    level.loot.splice(..level.loot.len().min(MOST_LOOT), loot.iter().cloned());
    while level.loot.pop_if(|line| line.is_empty()).is_some() {}
    level
}

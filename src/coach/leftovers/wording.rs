//! Turns the reason why documents were left into a sentence for the player.

use super::{Cause, KeyFate, Reason, Turn};
use crate::rules::Letter;

/// Says what became of `count` documents. The text begins in lower case, so that it can follow other words.
pub fn words(count: usize, reason: &Reason) -> String {
    let number = number(count);
    match reason {
        Reason::WithKeys(keys) if keys.is_empty() => format!("you could have had {number} by just walking in."),
        Reason::WithKeys(keys) => {
            format!("you could have had {number} with {}.", named("key", keys.iter().map(Letter::key)))
        }
        Reason::WithKeysHeld(keys) => {
            format!("you held {}, and could have gone back for {number}.", named("key", keys.iter().map(Letter::key)))
        }
        Reason::WithManyKeys => format!("you could have had {number} with the right keys."),
        Reason::WalledIn => format!("{number} {} walled in.", if count == 1 { "is" } else { "are" }),
        Reason::Locked(doors) => {
            let fates = [KeyFate::Absent, KeyFate::WalledIn, KeyFate::BehindOwnDoor, KeyFate::LockedAway];
            let clauses: Vec<_> = fates.into_iter().filter_map(|fate| clause(doors, fate)).collect();
            format!(
                "{number} {} behind {}{} {}.",
                if count == 1 { "lies" } else { "lie" },
                named("door", doors.iter().map(|(letter, _)| letter.door())),
                if clauses.len() == 1 { ", and" } else { ":" },
                clauses.join("; "),
            )
        }
        Reason::StillThere if count == 1 => "you could still have gone back for one.".into(),
        Reason::StillThere => format!("you could still have gone back for any of these {number}."),
        Reason::LostAt(Turn { step, cause, .. }) => {
            let lost = format!("{number} {} lost at step {step}", if count == 1 { "was" } else { "were" });
            match cause {
                Cause::CrossedShutter => {
                    format!("{lost}: the shutter that you crossed was the only way there or back.")
                }
                Cause::LeftShutter => format!("{lost}, when the shutter closed with you on the wrong side."),
                Cause::PickedDoor(letter) => {
                    format!("{lost}: the pick that you spent on door {} was needed.", letter.door())
                }
                Cause::Switch => format!("{lost}, when the switch flipped the gates."),
                Cause::Prize => format!("{lost}, when the prize flipped the gates too soon."),
                Cause::Guard => format!("{lost}, when a guard was after you."),
                Cause::Unclear => format!("{lost}."),
            }
        }
        Reason::Instead if count == 1 => "one can be had, but only in place of another.".into(),
        Reason::Instead => format!("{number} can be had, but each only in place of another."),
        Reason::NoWayBack => format!(
            "no route takes {} and gets out again.",
            if count == 1 { "this one".into() } else { format!("any of these {number}") }
        ),
        Reason::Unsettled => format!("the plan is too large to tell what became of {number}."),
    }
}

/// Returns a clause that names the keys with this `fate`, or `None` if no key has it.
fn clause(doors: &[(Letter, KeyFate)], fate: KeyFate) -> Option<String> {
    let keys = doors.iter().filter(|door| door.1 == fate).map(|(letter, _)| letter.key());
    let (one, many) = match fate {
        KeyFate::Absent => ("is not on the plan", "are not on the plan"),
        KeyFate::WalledIn => ("is walled in", "are walled in"),
        KeyFate::BehindOwnDoor => ("lies behind its own door", "lie behind their own doors"),
        KeyFate::LockedAway => ("is itself locked away", "are themselves locked away"),
    };
    let count = keys.clone().count();
    (count > 0).then(|| format!("{} {}", named("key", keys), if count == 1 { one } else { many }))
}

/// Lists letters after a noun, as in "key a" or "keys a, b and c".
fn named(noun: &str, letters: impl Iterator<Item = char>) -> String {
    let letters: Vec<_> = letters.map(String::from).collect();
    match letters.as_slice() {
        [rest @ .., last] if !rest.is_empty() => format!("{noun}s {} and {last}", rest.join(", ")),
        _ => format!("{noun} {}", letters.concat()),
    }
}

fn number(count: usize) -> String {
    let words = ["none", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine"];
    words.get(count).map_or_else(|| count.to_string(), |&word| word.to_owned())
}

//! What a designer may not have meant. Decoys are fair, so none of this makes a level bad.

use crate::rules::{Keys, Letter, Level, Pos, State, Tile};
use crate::solver::{Leftover, leftovers};

#[derive(Clone, Debug, PartialEq)]
pub struct Warning {
    pub at: Option<Pos>,
    /// One short sentence.
    pub message: String,
    pub kind: Concern,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Concern {
    NoWayIn,
    NoDocuments,
    OutOfReach,
    DoorWithoutKey,
    KeyWithoutDoor,
    StartingKeyWithoutDoor,
    GreedyMakesPar,
}

impl Warning {
    fn new(kind: Concern, at: Option<Pos>, message: impl Into<String>) -> Self {
        Self { at, message: message.into(), kind }
    }

    fn out_of_reach(leftover: &Leftover) -> Self {
        let mut sentence = leftover.sentence();
        sentence.get_mut(..1).into_iter().for_each(str::make_ascii_lowercase);
        Self::new(
            Concern::OutOfReach,
            leftover.documents.first().copied(),
            format!("Documents out of reach: {sentence}"),
        )
    }

    pub(super) fn greedy_makes_par() -> Self {
        Self::new(Concern::GreedyMakesPar, None, "Greedy play makes par, so the level needs no plan.")
    }
}

impl Concern {
    pub fn mend(self) -> &'static str {
        match self {
            Self::NoWayIn => "make an edge tile floor, or a door whose key is held at the start",
            Self::NoDocuments => "a document is `$`",
            Self::OutOfReach => "open a way, unless knowing when to leave is the puzzle",
            Self::DoorWithoutKey => "add its key in lower case, unless it is meant to stay shut",
            Self::KeyWithoutDoor | Self::StartingKeyWithoutDoor => "add its door in upper case, or remove the key",
            Self::GreedyMakesPar => "put a key far from its door, or a document where it is better left for later",
        }
    }
}

/// All that the plan shows without a search for par.
pub(super) fn warnings(level: &Level, most_documents: u32) -> Vec<Warning> {
    let (plan, mut warnings) = (&level.plan, Vec::new());
    let ways_in: Vec<Pos> = plan.positions().filter(|&pos| plan.is_way_in(pos)).collect();
    let is_shut = !ways_in.iter().any(|&pos| plan.tile(pos).admits(level.keys));
    if is_shut {
        let why = if ways_in.is_empty() { "every edge tile is a wall" } else { "every outer door is locked" };
        warnings.push(Warning::new(Concern::NoWayIn, ways_in.first().copied(), format!("There is no way in: {why}.")));
    }
    if plan.documents() == 0 {
        warnings.push(Warning::new(Concern::NoDocuments, None, "There are no documents to take."));
    }
    if most_documents < plan.documents() && !is_shut {
        let lost = leftovers(level, &State::start(level)).into_iter().filter(|leftover| !leftover.is_in_reach());
        warnings.extend(lost.map(|it| Warning::out_of_reach(&it)));
    }
    warnings.extend(unmatched_letters(level));
    warnings
}

/// One warning a letter, at its first tile.
fn unmatched_letters(level: &Level) -> impl Iterator<Item = Warning> {
    let (mut keys, mut doors) = ([None; Letter::COUNT], [None; Letter::COUNT]);
    for (pos, tile) in level.plan.tiles() {
        match tile {
            Tile::Key(letter) => _ = keys[letter.index()].get_or_insert(pos),
            Tile::Door(letter) => _ = doors[letter.index()].get_or_insert(pos),
            Tile::Floor | Tile::Wall | Tile::Document => {}
        }
    }
    Keys::ALL.iter().filter_map(move |letter| {
        let (key, door) = (letter.key(), letter.door());
        Some(match (keys[letter.index()], doors[letter.index()], level.keys.has(letter)) {
            (None, at @ Some(_), false) => {
                Warning::new(Concern::DoorWithoutKey, at, format!("Door {door} has no key."))
            }
            (at @ Some(_), None, _) => Warning::new(Concern::KeyWithoutDoor, at, format!("Key {key} has no door.")),
            (None, None, true) => {
                Warning::new(Concern::StartingKeyWithoutDoor, None, format!("Starting key {key} has no door."))
            }
            _ => return None,
        })
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::testing::level;
    use crate::solver::most_documents;

    fn found(rows: &str, keys: &str) -> Vec<(Concern, Option<(i32, i32)>)> {
        let level = level(rows, keys);
        let place = |warning: Warning| (warning.kind, warning.at.map(|pos| (pos.x, pos.y)));
        warnings(&level, most_documents(&level)).into_iter().map(place).collect()
    }

    #[test]
    fn a_sound_level_has_no_warnings() {
        assert_eq!(found("***** aA$B* *****", "b"), []);
    }

    #[test]
    fn no_way_in_is_said_once_and_not_again_for_each_document() {
        assert_eq!(found("*** *$* ***", ""), [(Concern::NoWayIn, None)]);
        assert_eq!(found("**** A$a* ****", ""), [(Concern::NoWayIn, Some((0, 1)))]);
        assert_eq!(found("**** A$a* ****", "a"), []);
    }

    #[test]
    fn warnings_point_at_the_first_tile_concerned() {
        let expected = [
            (Concern::OutOfReach, Some((3, 1))),
            (Concern::KeyWithoutDoor, Some((0, 1))),
            (Concern::DoorWithoutKey, Some((2, 1))),
            (Concern::StartingKeyWithoutDoor, None),
        ];
        assert_eq!(found("****** aaB$$B ******", "c"), expected);
        assert_eq!(found(".", ""), [(Concern::NoDocuments, None)]);
    }
}

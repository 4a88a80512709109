//! Warnings about likely mistakes in a level. A decoy may be deliberate, so no warning makes a level fail its check.

use super::Part;
use crate::coach::{Leftover, explain_leftovers};
use crate::effort::Meter;
use crate::format::{Story, counted};
use crate::rules::{Keys, Letter, Level, Pos, Prop, Score, State, Tile};
use crate::solver::{Goal, best_score, most_documents};

#[derive(Clone, Debug, PartialEq)]
pub struct Warning {
    pub at: Option<Pos>,
    /// What is wrong, in one short sentence.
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
    SwitchWithoutGate,
    GateWithoutSwitch,
    PickWithoutDoor,
    IdleGuard,
    /// The prop with this index in the scenery.
    MisplacedProp(usize),
    SpareLoot,
    LongText,
    GreedyMakesPar,
    /// These three concern a level's place in its pack.
    Jump,
    Twin,
    HardLesson,
}

impl Warning {
    pub(super) fn new(kind: Concern, at: Option<Pos>, message: impl Into<String>) -> Self {
        Self { at, message: message.into(), kind }
    }

    fn out_of_reach(leftover: &Leftover) -> Self {
        let message = format!("Documents out of reach: {}", leftover.words());
        Self::new(Concern::OutOfReach, leftover.documents.first().copied(), message)
    }

    pub(super) fn greedy_makes_par() -> Self {
        Self::new(Concern::GreedyMakesPar, None, "Greedy play makes par, so the level needs no forethought.")
    }
}

impl Concern {
    pub fn help(self) -> &'static str {
        match self {
            Self::NoWayIn => "make an edge tile floor, or a door whose key is held at the start",
            Self::NoDocuments => "a document is `$`",
            Self::OutOfReach => "open a way, unless knowing when to leave is the puzzle",
            Self::DoorWithoutKey => "add its key in lower case, unless it is meant to stay shut",
            Self::KeyWithoutDoor | Self::StartingKeyWithoutDoor => "add its door in upper case, or remove the key",
            Self::SwitchWithoutGate => "add a gate: `=` begins shut, and `-` open",
            Self::GateWithoutSwitch => "add a switch `%` or a prize `&`",
            Self::PickWithoutDoor => "add a door in upper case, or remove the pick",
            Self::IdleGuard => "put him where the best route must cross his sight, or remove him",
            Self::SpareLoot => "`loot` has one line for each document, in reading order",
            Self::LongText => "shorten it",
            Self::MisplacedProp(_) => "change its column and row in `scenery`, or remove it",
            Self::Jump => "put a level in between, or make this one a side job",
            Self::Twin => "change one of the two, or remove it",
            Self::HardLesson => "put an easy level with this tile before it",
            Self::GreedyMakesPar => "put a key far from its door, or a document where it is better left for later",
        }
    }
}

/// Returns every warning that can be found without searching for par.
pub(super) async fn warnings(level: &Level, meter: &Meter) -> Vec<Warning> {
    let (plan, start, mut warnings) = (&level.plan, State::start(level), Vec::new());
    let ways_in: Vec<Pos> = plan.positions().filter(|&pos| plan.is_way_in(pos)).collect();
    let is_shut = !ways_in.iter().any(|&pos| start.can_enter(plan, pos));
    if is_shut {
        let why = match ways_in.iter().all(|&pos| matches!(plan.tile(pos), Tile::Door(_))) {
            _ if ways_in.is_empty() => "every edge tile is a wall",
            true => "every outer door is locked",
            false => "every outer gate or door is shut",
        };
        warnings.push(Warning::new(Concern::NoWayIn, ways_in.first().copied(), format!("There is no way in: {why}.")));
    }
    if plan.documents() == 0 {
        warnings.push(Warning::new(Concern::NoDocuments, None, "There are no documents to take."));
    }
    if !is_shut && most_documents(level) != Some(plan.documents()) {
        let left = explain_leftovers(level, &[], false, meter).await;
        warnings.extend(left.iter().filter(|it| it.is_out_of_anyones_reach()).map(Warning::out_of_reach));
    }
    warnings.extend(unmatched_letters(level).chain(unmatched_gadgets(level)).chain(misplaced_prop(level)));
    warnings.extend(unseen_words(level));
    warnings
}

/// Warns of each guard without whom par would be the same.
pub(super) async fn idle_guards(level: &Level, par: Score, meter: &Meter) -> Vec<Warning> {
    let mut warnings = Vec::new();
    for at in Vec::from_iter(level.plan.guards()) {
        let without = Part::Thing(Tile::Guard, at).removed_from(level);
        if best_score(&without, &State::start(&without), Goal::Par, meter).await == Ok(Some(par)) {
            let message = "This guard changes nothing: par is the same without him.";
            warnings.push(Warning::new(Concern::IdleGuard, Some(at), message));
        }
    }
    warnings
}

/// Warns of the first prop that cannot stand where it is, and says how many more there are.
fn misplaced_prop(level: &Level) -> Option<Warning> {
    let mut misplaced = level.scenery.iter().enumerate().filter(|&(_, &(prop, pos))| !prop.can_stand(&level.plan, pos));
    let (index, &(prop, pos)) = misplaced.next()?;
    let at = Some(pos).filter(|&pos| level.plan.is_inside(pos));
    let fault = match at {
        None => "beyond the plan",
        Some(_) if prop == Prop::YARD => "in a wall",
        Some(_) => "not on a wall",
    };
    let rest = Some(misplaced.count()).filter(|&count| count > 0).map(|count| format!(", like {count} more"));
    let (name, column, row, rest) = (prop.name(), pos.x + 1, pos.y + 1, rest.unwrap_or_default());
    let message = format!("The {name} at column {column}, row {row} is {fault}, so it is left out{rest}.");
    Some(Warning::new(Concern::MisplacedProp(index), at, message))
}

/// Warns of loot without a document, and of a brief or a line of loot that the game would cut short.
fn unseen_words(level: &Level) -> impl Iterator<Item = Warning> {
    let spare = Some(level.spare_loot().len()).filter(|&count| count > 0).map(|count| {
        Warning::new(Concern::SpareLoot, None, format!("The loot has {} too many.", counted(count, "line")))
    });
    let too_long = |what: &str, at, text: &str, most: usize| {
        let message = format!("{what} is cut short in the game, which shows {most} characters of it.");
        text.chars().nth(most).map(|_| Warning::new(Concern::LongText, at, message))
    };
    let brief = too_long("The brief", None, &level.brief, Story::LONGEST_TEXT);
    let loot = level
        .loot_lines()
        .find_map(|(pos, line)| too_long("This document's loot", Some(pos), line, Story::LONGEST_LOOT));
    [spare, brief, loot].into_iter().flatten()
}

/// Warns of gadgets that lack a partner, such as a switch with no gate: once for each kind, at its first tile.
fn unmatched_gadgets(level: &Level) -> impl Iterator<Item = Warning> {
    let first = |is_it: &dyn Fn(Tile) -> bool| level.plan.tiles().find(|&(_, tile)| is_it(tile));
    let (flipper, gate) =
        (first(&|it| matches!(it, Tile::Switch | Tile::Prize)), first(&|it| matches!(it, Tile::Gate { .. })));
    let (pick, door) = (first(&|it| it == Tile::Pick), first(&|it| it.lock(level.keys).is_some()));
    let pairs = [
        (flipper, gate, Concern::SwitchWithoutGate, "no gate to flip"),
        (gate, flipper, Concern::GateWithoutSwitch, "no switch or prize to flip it"),
        (pick, door, Concern::PickWithoutDoor, "no locked door to open"),
    ];
    pairs.into_iter().filter_map(|(found, partner, concern, lack)| {
        let (at, tile) = found.filter(|_| partner.is_none())?;
        Some(Warning::new(concern, Some(at), format!("This {} has {lack}.", tile.name())))
    })
}

/// Warns of keys without doors and doors without keys: once for each letter, at its first tile.
fn unmatched_letters(level: &Level) -> impl Iterator<Item = Warning> {
    let (mut keys, mut doors) = ([None; Letter::COUNT], [None; Letter::COUNT]);
    for (pos, tile) in level.plan.tiles() {
        match tile {
            Tile::Key(letter) => _ = keys[letter.index()].get_or_insert(pos),
            Tile::Door(letter) => _ = doors[letter.index()].get_or_insert(pos),
            _ => {}
        }
    }
    let has_picks = level.plan.has(Tile::Pick);
    Keys::ALL.iter().filter_map(move |letter| {
        let (key, door) = (letter.key(), letter.door());
        Some(match (keys[letter.index()], doors[letter.index()], level.keys.has(letter)) {
            (None, at @ Some(_), false) if !has_picks => {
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
    use crate::effort::run_to_end;
    use crate::rules::testing::level;

    fn found(rows: &str, keys: &str) -> Vec<(Concern, Option<(i32, i32)>)> {
        let level = level(rows, keys);
        let place = |warning: Warning| (warning.kind, warning.at.map(|pos| (pos.x, pos.y)));
        run_to_end(async |meter| warnings(&level, meter).await).into_iter().map(place).collect()
    }

    #[test]
    fn a_sound_level_has_no_warnings() {
        assert_eq!(found("***** aA$B* *****", "b"), []);
    }

    #[test]
    fn a_gadget_needs_its_partner_and_a_door_may_have_a_pick_for_one() {
        assert_eq!(found("/A$ %=&", ""), []);
        assert_eq!(found(".$%%", ""), [(Concern::SwitchWithoutGate, Some((2, 0)))]);
        assert_eq!(
            found("$-/A", "a"),
            [(Concern::GateWithoutSwitch, Some((1, 0))), (Concern::PickWithoutDoor, Some((2, 0)))]
        );
        assert_eq!(found("*** !$* ***", ""), [(Concern::OutOfReach, Some((1, 1)))]);
    }

    #[test]
    fn a_prop_belongs_on_a_wall_and_a_yard_off_one() {
        let message = |scenery: &[(&str, i32)]| {
            let scenery = scenery.iter().map(|&(name, x)| (Prop::named(name).unwrap(), Pos::new(x, 0))).collect();
            misplaced_prop(&Level { scenery, ..level("*$", "") }).map(|warning| warning.message)
        };
        assert_eq!(message(&[("crate", 0), ("yard", 1)]), None);
        assert_eq!(
            message(&[("crate", 2)]).unwrap(),
            "The crate at column 3, row 1 is beyond the plan, so it is left out."
        );
        assert_eq!(
            message(&[("crate", 1), ("yard", 0)]).unwrap(),
            "The crate at column 2, row 1 is not on a wall, so it is left out, like 1 more."
        );
    }

    #[test]
    fn words_that_a_player_would_never_see_get_a_warning() {
        let wordy = Level { loot: vec!["a".repeat(161), "b".into()], brief: "c".repeat(320), ..level(".$", "") };
        let found = unseen_words(&wordy).map(|it| (it.kind, it.at));
        assert_eq!(Vec::from_iter(found), [(Concern::SpareLoot, None), (Concern::LongText, Some(Pos::new(1, 0)))]);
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

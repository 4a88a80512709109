use proptest::prelude::*;

use super::*;
use crate::rules::testing::{any_level, level, moves, seeded};
use crate::solver::Reach;
use crate::solver::testing::after;

fn sentences(rows: &str, keys: &str, route: &str) -> Vec<String> {
    let level = level(rows, keys);
    leftovers(&level, &after(&level, &moves(route))).iter().map(Leftover::sentence).collect()
}

/// Whether `document` can be had once the plan's tiles are changed by `change`.
fn can_be_had(level: &Level, document: Pos, change: impl Fn(Tile) -> Tile) -> bool {
    let mut plan = level.plan.clone();
    level.plan.tiles().for_each(|(pos, tile)| plan.set(pos, change(tile)));
    Reach::new(&plan, level.keys).includes(document)
}

fn can_be_had_with(level: &Level, document: Pos, keys: Keys) -> bool {
    can_be_had(
        level,
        document,
        |tile| if matches!(tile, Tile::Key(letter) if !keys.has(letter)) { Tile::Floor } else { tile },
    )
}

/// With the doors of `shut` as walls, and all others as floor.
fn can_be_had_past(level: &Level, document: Pos, shut: Keys) -> bool {
    can_be_had(level, document, |tile| match tile {
        Tile::Door(letter) if shut.has(letter) => Tile::Wall,
        Tile::Door(_) => Tile::Floor,
        other => other,
    })
}

proptest! {
    #![proptest_config(seeded(500))]

    #[test]
    fn every_document_gets_one_reason_and_it_is_true(level in any_level(10)) {
        let groups = leftovers(&level, &State::start(&level));
        prop_assert_eq!(groups.iter().map(|group| group.documents.len() as u32).sum::<u32>(), level.plan.documents());
        for (group, document) in groups.iter().flat_map(|group| group.documents.iter().map(move |&pos| (group, pos))) {
            prop_assert_eq!(group.is_in_reach(), can_be_had_with(&level, document, Keys::ALL));
            prop_assert_eq!(group.reason == Reason::WalledIn, !can_be_had_past(&level, document, Keys::NONE));
            if let Reason::WithKeys(keys) = group.reason {
                prop_assert!(can_be_had_with(&level, document, keys));
                prop_assert!(keys.iter().all(|spare| !can_be_had_with(&level, document, keys.without(spare))));
            }
            if let Reason::Locked(doors) = &group.reason {
                prop_assert!(!can_be_had_past(&level, document, doors.iter().map(|door| door.0).collect()));
            }
        }
    }
}

#[test]
fn documents_in_reach_name_their_keys_and_come_first() {
    assert_eq!(
        sentences("************** $$aAcC$$$*$$$$ **************", "", "DDRL"),
        ["You could have had five by just walking in.", "You could have had three with keys a and c."]
    );
    assert_eq!(
        sentences("******** B$*$$$** ********", "b", ""),
        ["You could have had one by just walking in.", "Three are walled in."]
    );
}

#[test]
fn a_key_in_hand_is_named_rather_than_another_that_would_do() {
    let rows = "a.*.b *A*B* *.$.* *****";
    assert_eq!(sentences(rows, "", "RDU"), ["You could have had one with key a."]);
    assert_eq!(sentences(rows, "", "RRRRRDU"), ["You could have had one with key b."]);
}

#[test]
fn a_locked_door_says_what_became_of_its_key() {
    for (row, sentence) in [
        ("D$****", "One lies behind door D, and key d is not on the plan."),
        ("D$*d**", "One lies behind door D, and key d is walled in."),
        ("D$$d**", "Two lie behind door D, and key d lies behind its own door."),
        ("D$*d.E", "One lies behind door D, and key d is itself locked away."),
        ("D.$..E", "One lies behind doors D and E, and keys d and e are not on the plan."),
        ("D.$.eE", "One lies behind doors D and E: key d is not on the plan; key e is itself locked away."),
    ] {
        assert_eq!(sentences(&format!("****** {row} ******"), "", ""), [sentence]);
    }
}

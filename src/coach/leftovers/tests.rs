//! Tests that each reason for leaving a document is true, and is worded as expected.

use proptest::prelude::*;

use super::*;
use crate::effort::run_to_end;
use crate::rules::Tile;
use crate::rules::testing::{any_level, level, moves, seeded};
use crate::solver::Reach;
use crate::solver::testing::{after, any_gadget_opening, any_guard_opening, plain_search};

fn sentences(rows: &str, keys: &str, route: &str) -> Vec<String> {
    let level = level(rows, keys);
    explained(&level, &moves(route), false).iter().map(Leftover::sentence).collect()
}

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

/// Whether `document` can be had if the doors of `shut` are walls and all other doors are floor.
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
        let groups = explained(&level, &[], false);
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
    assert_eq!(sentences(rows, "", "RDU"), ["You held key a, and could have gone back for one."]);
    assert_eq!(sentences(rows, "", "RRRRRDU"), ["You held key b, and could have gone back for one."]);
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

fn explained(level: &Level, route: &[Direction], has_most: bool) -> Vec<Leftover> {
    run_to_end(async |meter| explain_leftovers(level, route, has_most, meter).await)
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn with_gadgets_or_guards_a_document_is_lost_at_the_move_that_is_named((level, mut run) in prop_oneof![any_gadget_opening(), any_guard_opening()]) {
        prop_assume!(!level.plan.is_classic());
        while !level.plan.is_street(after(&level, &run).at()) {
            run.pop();
        }
        for group in explained(&level, &run, false) {
            // Other documents become floor, so the score tells of this one alone. Levels with a prize are skipped.
            for &document in group.documents.iter().filter(|_| !level.plan.has(Tile::Prize)) {
                let mut alone = level.clone();
                level.plan.tiles().filter(|&(pos, tile)| tile.is_document() && pos != document).for_each(|(pos, _)| alone.plan.set(pos, Tile::Floor));
                let can_be_had = |moves: usize| plain_search(&alone, &after(&alone, &run[..moves])).is_some_and(|best| best.documents == 1);
                prop_assert_eq!(can_be_had(0), !group.is_out_of_anyones_reach());
                prop_assert_eq!(can_be_had(run.len()), group.reason == Reason::StillThere);
                prop_assert!(group.turn().is_none_or(|turn| can_be_had(turn.index) && !can_be_had(turn.index + 1)));
            }
        }
    }
}

#[test]
fn each_gadget_is_named_as_the_cause_of_its_loss() {
    for (rows, route, has_most, sentence) in [
        (
            "***** !.$.! *****",
            "DDRL",
            false,
            "One was lost at step 2, when the shutter closed with you on the wrong side.",
        ),
        ("***** !.$.! *****", "DD", false, "You could still have gone back for one."),
        ("**** !.$* ****", "", false, "No route takes this one and gets out again."),
        // The key must be fetched before the one way in is used.
        (
            "a*!*** **.A$* **!***",
            "RRRDDDD",
            false,
            "One was lost at step 1: the shutter that you crossed was the only way there or back.",
        ),
        (
            "***** /.A$* *B*** *.***",
            "DDRRDDD",
            false,
            "One was lost at step 3: the pick that you spent on door B was needed.",
        ),
        ("&*** **** -$** ****", "DRL", false, "One was lost at step 1, when the prize flipped the gates too soon."),
        (
            "a*.*** **.*** -%!A$! ******",
            "DDDRRRUUU",
            false,
            "One was lost at step 2, when the switch flipped the gates.",
        ),
        ("/*** A$** **** A$** ****", "DRDRLL", true, "One can be had, but only in place of another."),
    ] {
        let groups = explained(&level(rows, ""), &moves(route), has_most);
        assert_eq!(groups.iter().map(Leftover::sentence).collect::<Vec<_>>(), [sentence], "{rows}");
    }
}

#[test]
fn a_key_that_was_found_is_not_spoken_of_as_missed() {
    let rows = "******* .aA$B$* *b***** *******";
    assert_eq!(
        sentences(rows, "", "DDRRRLLL"),
        ["You could have had one with key b.", "You held key a, and could have gone back for one."]
    );
}

//! Measures how deeply a level's keys are nested, as a number of rounds.
//!
//! In each round the thief goes everywhere that the keys from earlier rounds allow.

use crate::rules::{Keys, Level};
use crate::solver::Reach;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Rounds {
    /// How many rounds open up more of the plan with keys that were found earlier.
    pub in_all: u32,
    /// How many rounds it takes to bring the last reachable document into reach.
    pub to_last_document: u32,
}

pub fn key_rounds(level: &Level) -> Rounds {
    let reach_with = |keys| Reach::using(&level.plan, level.keys | keys, Keys::NONE);
    let (mut rounds, mut reach) = (Rounds::default(), reach_with(Keys::NONE));
    loop {
        let further = reach_with(reach.keys);
        if further.size() == reach.size() {
            return rounds;
        }
        rounds.in_all += 1;
        if further.documents > reach.documents {
            rounds.to_last_document = rounds.in_all;
        }
        reach = further;
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::testing::level;

    #[test]
    fn keys_found_together_are_one_round_and_a_chain_is_one_for_each_link() {
        let rounds = |row: &str, keys| {
            let wall = "*".repeat(row.len());
            let rounds = key_rounds(&level(&format!("{wall} {row} {wall}"), keys));
            (rounds.in_all, rounds.to_last_document)
        };
        assert_eq!(rounds("a$B$*", ""), (0, 0));
        assert_eq!(rounds("abAB$*", ""), (1, 1));
        assert_eq!(rounds("aAbB$cC*", ""), (3, 2));
        assert_eq!(rounds("aAbB$cC*", "a"), (2, 1));
    }
}

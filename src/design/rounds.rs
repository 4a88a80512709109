//! How many rounds of keys deep a level goes.
//!
//! In each round the thief goes everywhere that the keys from earlier rounds allow.

use crate::rules::Keys;
use crate::solver::{Maze, STREET};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Rounds {
    /// Those in which a door opens to a key that was found.
    pub in_all: u32,
    /// Those that pass before the last document is in reach.
    pub to_last_document: u32,
}

pub fn key_rounds(maze: &Maze) -> Rounds {
    let mut met = vec![false; maze.len()];
    met[STREET as usize] = true;
    let (mut open, mut locked) = (vec![STREET], Vec::new());
    let (mut rounds, mut keys) = (Rounds::default(), Keys::NONE);
    loop {
        let mut found = keys;
        while let Some(at) = open.pop() {
            found |= maze.spot(at).key;
            if maze.spot(at).has_document {
                rounds.to_last_document = rounds.in_all;
            }
            for &next in maze.neighbours(at) {
                if !std::mem::replace(&mut met[next as usize], true) {
                    if maze.spot(next).admits(keys) { open.push(next) } else { locked.push(next) }
                }
            }
        }
        keys = found;
        open.extend(locked.extract_if(.., |&mut door| maze.spot(door).admits(keys)));
        if open.is_empty() {
            return rounds;
        }
        rounds.in_all += 1;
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
            let rounds = key_rounds(&Maze::of(&level(&format!("{wall} {row} {wall}"), keys)));
            (rounds.in_all, rounds.to_last_document)
        };
        assert_eq!(rounds("a$B$*", ""), (0, 0));
        assert_eq!(rounds("abAB$*", ""), (1, 1));
        assert_eq!(rounds("aAbB$cC*", ""), (3, 2));
        assert_eq!(rounds("aAbB$cC*", "a"), (2, 1));
    }
}

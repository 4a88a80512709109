//! Finds a level again after its file has changed. It matches levels by content, because their indexes may shift.

use std::collections::HashMap;

use super::ron_text;
use crate::rules::Level;

/// The name that a pack gives the level at `index` if the level has no name of its own.
pub fn numbered_name(index: usize) -> String {
    format!("Level {}", index + 1)
}

/// A copy of `level` with its name cleared if that is only the [`numbered_name`] for `index`.
pub fn without_numbered_name(level: &Level, index: usize) -> Level {
    let name = if level.name == numbered_name(index) { String::new() } else { level.name.clone() };
    Level { name, ..level.clone() }
}

/// Finds the index in `new` of the level at `index` of `old`, even if it has been edited.
/// Returns `None` if the level is gone or cannot be identified.
pub fn follow_level(old: &[&Level], index: usize, new: &[&Level]) -> Option<usize> {
    let nameless = |levels: &[&Level]| {
        Vec::from_iter(levels.iter().enumerate().map(|(index, level)| without_numbered_name(level, index)))
    };
    let (old, new) = (nameless(old), nameless(new));
    // Each function gives a key to match levels by, the most reliable first. Matched levels skip the later rounds.
    let signs: [fn(&Level) -> Option<String>; 4] = [
        |level| Some(ron_text(level)),
        |level| Some(format!("{:?} {} {}", level.plan, level.keys, level.name)),
        |level| Some(level.name.clone()).filter(|name| !name.is_empty()),
        |level| Some(format!("{:?} {}", level.plan, level.keys)),
    ];
    let (mut places, mut is_taken) = (vec![None; old.len()], vec![false; new.len()]);
    for (round, sign) in signs.into_iter().enumerate() {
        let mut groups = HashMap::<String, [Vec<usize>; 2]>::new();
        let free_old = (0..old.len()).filter(|&at| places[at].is_none()).map(|at| (0, at, &old[at]));
        let free_new = (0..new.len()).filter(|&at| !is_taken[at]).map(|at| (1, at, &new[at]));
        for (side, at, level) in free_old.chain(free_new) {
            if let Some(sign) = sign(level) {
                groups.entry(sign).or_default()[side].push(at);
            }
        }
        // Identical levels (round 0) can be paired in any way. Others are paired only if their number is unchanged.
        for [before, after] in groups.into_values().filter(|[before, after]| round == 0 || before.len() == after.len())
        {
            for (from, to) in before.into_iter().zip(after) {
                (places[from], is_taken[to]) = (Some(to), true);
            }
        }
        if let Some(place) = *places.get(index)? {
            return Some(place);
        }
    }
    between_neighbours(&places, &is_taken, index)
}

/// Finds a level whose name and plan have both changed, by its place between the nearest matched levels.
/// This works only if as many levels lie between those two as before.
fn between_neighbours(places: &[Option<usize>], is_taken: &[bool], index: usize) -> Option<usize> {
    let paired = |at: usize| Some((at, places[at]?));
    let (old_start, new_start) = (0..index).rev().find_map(paired).map_or((0, 0), |(old, new)| (old + 1, new + 1));
    let (old_end, new_end) = (index..places.len()).find_map(paired).unwrap_or((places.len(), is_taken.len()));
    let between = is_taken.get(new_start..new_end)?;
    (between.len() == old_end - old_start && !between.contains(&true)).then_some(new_start + index - old_start)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::testing::level;

    /// Follows the second level of `old`. Each word is a level: its one row, then optionally a colon and its name.
    fn follow(old: &str, new: &str) -> Option<usize> {
        let levels = |text: &str| {
            let named = |(index, word): (usize, &str)| {
                let (row, name) =
                    word.split_once(':').map_or((word, numbered_name(index)), |(row, name)| (row, name.into()));
                Level { name, ..level(row, "") }
            };
            Vec::from_iter(text.split(' ').enumerate().map(named))
        };
        let (old, new) = (levels(old), levels(new));
        follow_level(&Vec::from_iter(&old), 1, &Vec::from_iter(&new))
    }

    #[test]
    fn a_level_is_found_again_when_others_come_go_or_move_and_when_it_is_edited() {
        assert_eq!(follow("a b c", "a x b c"), Some(2));
        assert_eq!(follow("a b c", "b c"), Some(0));
        assert_eq!(follow("a b c", "c a b"), Some(2));
        assert_eq!(follow("a b:Hut c", "x a c bb:Hut"), Some(3));
        assert_eq!(follow("a b:Hut c", "x y a b:Mill c"), Some(3));
        assert_eq!(follow("a b c", "x a bb c"), Some(2));
        assert_eq!(follow("a:New b:New", "x:New a:New b:New"), Some(2));
    }

    #[test]
    fn no_other_level_is_taken_for_one_that_is_gone() {
        assert_eq!(follow("a b c", "a c"), None);
        assert_eq!(follow("a:New b:New c:New", "a:New c:New"), None);
        assert_eq!(follow("a b:Hut b:Mill", "a b:Mill"), None);
        assert_eq!(follow("a b c", "a x bb c"), None);
    }
}

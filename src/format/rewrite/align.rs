//! Matches the items of a list before and after an edit, so that comments stay beside their rows.

/// The cost of removing or adding an item. Changing one costs at most `WHOLE`, which is less than doing both.
const GAP: u32 = 600;
const WHOLE: u32 = 1_000;
/// Beyond this many comparisons of letters, items are only tested for equality, because edit distance is too slow.
const MOST_COMPARISONS: usize = 30_000_000;
/// Beyond this many pairs of an old and a new item, matching is too slow, so each item keeps its index.
const MOST_PAIRS: usize = 300_000;

/// Returns the index in `new` of each old item, or `None` if it was removed.
/// A removal is never next to an addition, because such a pair counts as one changed item.
pub fn places(old: &[String], new: &[String]) -> Vec<Option<usize>> {
    if old.len() * new.len() > MOST_PAIRS {
        return (0..old.len()).map(|index| Some(index).filter(|&index| index < new.len())).collect();
    }
    let letters = |items: &[String]| items.iter().map(String::len).sum::<usize>();
    let is_small = letters(old).saturating_mul(letters(new)) <= MOST_COMPARISONS;
    let change = |old: &String, new: &String| match is_small {
        true => (strsim::levenshtein(old, new) * WHOLE as usize / old.len().max(new.len()).max(1)) as u32,
        false => u32::from(old != new) * WHOLE,
    };
    // `best[i][j]` is the lowest cost of turning `old[i..]` into `new[j..]`, with the first edit that achieves it.
    let mut best = vec![vec![(0, (0, 0)); new.len() + 1]; old.len() + 1];
    for (i, j) in (0..=old.len()).rev().flat_map(|i| (0..=new.len()).rev().map(move |j| (i, j))) {
        let moves = [(1, 1), (1, 0), (0, 1)].into_iter().filter_map(|(down, across)| {
            let rest = best.get(i + down)?.get(j + across)?.0;
            Some((rest + if down == across { change(&old[i], &new[j]) } else { GAP }, (down, across)))
        });
        best[i][j] = moves.min_by_key(|&(cost, _)| cost).unwrap_or_default();
    }
    let (mut places, mut j) = (Vec::new(), 0);
    while places.len() < old.len() {
        let (down, across) = best[places.len()][j].1;
        places.extend((down == 1).then_some((across == 1).then_some(j)));
        j += across;
    }
    places
}

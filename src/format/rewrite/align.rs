//! Finds what has become of each item of a list, so that comments stay beside their rows.

/// What losing or gaining an item costs. Changing one costs at most `WHOLE`, which is less than doing both.
const GAP: u32 = 600;
const WHOLE: u32 = 1_000;
/// Beyond this many letters to compare, items are only alike or not.
const MOST_COMPARISONS: usize = 30_000_000;
/// Beyond this many pairs, items keep their places.
const MOST_PAIRS: usize = 300_000;

/// For each old item, its place among the new. An item that is lost never neighbours one that is gained.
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
    // The least that turns `old[i..]` into `new[j..]`, and the first move of that.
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

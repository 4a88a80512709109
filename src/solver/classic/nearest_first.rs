//! A quick, greedy route that always fetches the nearest document or useful key.

use crate::effort::Meter;
use crate::rules::Keys;
use crate::solver::flood::Flood;
use crate::solver::maze::{Cell, Maze, STREET};

/// Returns the cells that the greedy route steps on in a folded maze, ending with the street.
/// The keys of `first`, which must all be in reach, are fetched before any detour for a document.
pub async fn path(maze: &Maze, first: Keys, meter: &Meter) -> Option<Vec<Cell>> {
    let keys_left = maze.spots.iter().fold(Keys::NONE, |keys, spot| keys | spot.key);
    let doors = maze.locks() & keys_left;
    let mut is_left: Vec<_> = maze.spots.iter().map(|spot| spot.has_document).collect();
    let mut flood = Flood::new(maze);
    meter.spend(5 * maze.len()).await;

    let (mut path, mut at, mut keys, mut left) =
        (Vec::new(), maze.start, Keys::NONE, is_left.iter().filter(|&&is_left| is_left).count() as u32);
    while left > 0 {
        let (wants_documents, walked) = (keys.includes(first & doors), path.len());
        let is_wanted =
            |cell| (wants_documents && is_left[cell as usize]) || !keys.includes(maze.spot(cell).key & doors);
        at = flood.seek(at, keys, is_wanted, meter).await?;
        keys |= flood.trace(at, &mut path);
        left -= path[walked..].iter().map(|&cell| u32::from(std::mem::take(&mut is_left[cell as usize]))).sum::<u32>();
    }
    flood.seek(at, keys, |cell| cell == STREET, meter).await?;
    flood.trace(STREET, &mut path);
    Some(path)
}

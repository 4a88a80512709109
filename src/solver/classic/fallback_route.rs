//! A long route that is quick to find. It follows one spanning tree to each key in turn, then to every document.

use crate::effort::Meter;
use crate::rules::Keys;
use crate::solver::flood::{Flood, Meeting};
use crate::solver::maze::{Cell, Maze, STREET};

/// Returns the path to the street and how many documents it takes. The work is linear in the maze and the path.
pub async fn path(maze: &Maze, meter: &Meter) -> (Vec<Cell>, u32) {
    let (tree, mut goals) = grow_tree(maze, meter).await;
    let order = tree.reached();

    // Cells are numbered depth first, because visiting the documents in that order walks no edge more than twice.
    let (mut sizes, mut numbers) = (vec![1; maze.len()], vec![0; maze.len()]);
    for &cell in order[1..].iter().rev() {
        let parent = tree.parent(cell) as usize;
        numbers[cell as usize] = sizes[parent];
        sizes[parent] += sizes[cell as usize];
    }
    let mut by_number = vec![maze.start; order.len()];
    for &cell in &order[1..] {
        numbers[cell as usize] += numbers[tree.parent(cell) as usize];
        by_number[numbers[cell as usize]] = cell;
    }
    let keys = goals.len();
    goals.extend(by_number.into_iter().filter(|&cell| maze.spot(cell).has_document));
    meter.spend(30 * order.len()).await;

    let (mut path, mut at) = (Vec::new(), maze.start);
    for &goal in goals.iter().chain(&[STREET]) {
        let (mut to, mut descent, walked) = (goal, Vec::new(), path.len());
        while at != to {
            if tree.depth(at) >= tree.depth(to) {
                at = tree.parent(at);
                path.push(at);
            } else {
                descent.push(to);
                to = tree.parent(to);
            }
        }
        path.extend(descent.into_iter().rev());
        at = goal;
        meter.spend(20 + 8 * (path.len() - walked)).await;
    }
    (path, (goals.len() - keys) as u32)
}

/// Floods all that is in reach. Returns the flood, and the cell of the first key of each letter that has a door.
/// The way to a key passes only the doors of the keys before it.
async fn grow_tree<'a>(maze: &'a Maze, meter: &Meter) -> (Flood<'a>, Vec<Cell>) {
    let (mut flood, doors) = (Flood::new(maze), maze.locks());
    let (mut keys, mut found, mut locked) = (Keys::NONE, Vec::new(), Vec::new());
    flood.begin(maze.start);
    loop {
        let held = keys;
        let meet = |cell| {
            if !maze.spot(cell).admits(keys) {
                locked.push(cell);
                return Meeting::DeadEnd;
            }
            if !keys.includes(maze.spot(cell).key & doors) {
                keys |= maze.spot(cell).key;
                found.push(cell);
            }
            Meeting::Open
        };
        flood.spread(meet, meter).await;
        if keys == held {
            return (flood, found);
        }
        meter.charge(3 * locked.len());
        locked.extract_if(.., |&mut door| maze.spot(door).admits(keys)).for_each(|door| flood.open(door));
    }
}

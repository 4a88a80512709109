//! A long route that takes no search: along one tree of ways, to each key in turn and then round all the documents.

use super::effort::Meter;
use super::model::{Cell, Maze, STREET};
use crate::rules::{Keys, Letter};

const UNMET: Cell = Cell::MAX;

/// The cells stepped on, up to the street, and the documents on them. Its work grows in step with the maze and the path.
pub async fn path(maze: &Maze, meter: &Meter) -> (Vec<Cell>, u32) {
    let (order, parents, mut goals) = spread(maze, meter).await;
    let (mut path, mut at) = (Vec::new(), maze.start);
    let mut depths = vec![0; maze.len()];
    order[1..].iter().for_each(|&cell| depths[cell as usize] = depths[parents[cell as usize] as usize] + 1);

    // Numbered depth first, the documents are passed in an order that walks no way more than twice.
    let (mut sizes, mut numbers) = (vec![1; maze.len()], vec![0; maze.len()]);
    for &cell in order[1..].iter().rev() {
        let parent = parents[cell as usize] as usize;
        numbers[cell as usize] = sizes[parent];
        sizes[parent] += sizes[cell as usize];
    }
    order[1..].iter().for_each(|&cell| numbers[cell as usize] += numbers[parents[cell as usize] as usize]);
    let mut by_number = vec![UNMET; order.len()];
    order.iter().for_each(|&cell| by_number[numbers[cell as usize]] = cell);
    let keys = goals.len();
    goals.extend(by_number.into_iter().filter(|&cell| maze.spot(cell).has_document));
    meter.spend(30 * order.len()).await;

    for &goal in goals.iter().chain(&[STREET]) {
        let (mut to, mut descent, walked) = (goal, Vec::new(), path.len());
        while at != to {
            if depths[at as usize] >= depths[to as usize] {
                at = parents[at as usize];
                path.push(at);
            } else {
                descent.push(to);
                to = parents[to as usize];
            }
        }
        path.extend(descent.into_iter().rev());
        at = goal;
        meter.spend(20 + 8 * (path.len() - walked)).await;
    }
    (path, (goals.len() - keys) as u32)
}

/// The cells in reach as they are met, each one's parent, and the first key of each letter that has a door.
/// The way to a key passes only the doors of those before it.
async fn spread(maze: &Maze, meter: &Meter) -> (Vec<Cell>, Vec<Cell>, Vec<Cell>) {
    let (mut order, mut parents, mut found) = (vec![maze.start], vec![UNMET; maze.len()], Vec::new());
    let (mut waiting, mut keys, doors) = (<[Vec<Cell>; Letter::COUNT]>::default(), Keys::NONE, maze.locks());
    parents[maze.start as usize] = maze.start;
    let mut head = 0;
    while let Some(&cell) = order.get(head) {
        head += 1;
        let new = (maze.spot(cell).key & doors) - keys;
        if !new.is_empty() {
            keys |= new;
            found.push(cell);
            new.iter().for_each(|letter| order.append(&mut waiting[letter.index()]));
        }
        for &next in maze.neighbours(cell) {
            if parents[next as usize] == UNMET {
                parents[next as usize] = cell;
                let lacking = maze.spot(next).lock - keys;
                match (!lacking.is_empty()).then(|| lacking.iter().next()).flatten() {
                    Some(letter) => waiting[letter.index()].push(next),
                    None => order.push(next),
                }
            }
        }
        meter.spend(maze.work_per_cell()).await;
    }
    (order, parents, found)
}

//! Finds the shortest round trip from the entrance of a small part of the maze through all of the part's stops.

use crate::effort::Meter;
use crate::solver::flood::{Flood, Meeting};
use crate::solver::maze::{Cell, Maze};

/// This is longer than any trip, yet small enough to add two up.
const FAR: u32 = 1 << 30;

pub struct RoundTrips<'a> {
    flood: Flood<'a>,
    is_in_part: Vec<bool>,
    trip: Vec<Cell>,
}

impl<'a> RoundTrips<'a> {
    /// The most stops that one trip may have, because the work doubles with each stop.
    pub const MOST_STOPS: usize = 10;

    pub fn new(maze: &'a Maze) -> Self {
        Self { flood: Flood::new(maze), is_in_part: vec![false; maze.len()], trip: Vec::new() }
    }

    /// Returns the cells that the shortest trip steps on, ending with the entrance. The part must have a stop.
    pub async fn shortest(
        &mut self,
        entrance: Cell,
        part: &[Cell],
        is_stop: impl Fn(Cell) -> bool,
        meter: &Meter,
    ) -> &[Cell] {
        self.trip.clear();
        if let &[dead_end] = part {
            self.trip.extend([dead_end, entrance]);
            return &self.trip;
        }
        let stops = Vec::from_iter(part.iter().copied().filter(|&cell| is_stop(cell)));
        // These are the ways from each stop to each stop, and last to the entrance.
        let mut ways: Vec<Vec<Vec<Cell>>> = Vec::new();
        part.iter().for_each(|&cell| self.is_in_part[cell as usize] = true);
        for &stop in &stops {
            // No way goes through the entrance, which may be the street with all its ways in.
            let meet = |cell| match self.is_in_part[cell as usize] {
                true => Meeting::Open,
                false if cell == entrance => Meeting::DeadEnd,
                false => Meeting::Shut,
            };
            self.flood.begin(stop).spread(meet, meter).await;
            ways.push(stops.iter().chain([&entrance]).map(|&goal| self.flood.path_to(goal)).collect());
        }
        part.iter().for_each(|&cell| self.is_in_part[cell as usize] = false);

        let home = stops.len();
        let steps = |a: usize, b: usize| ways[a][b].len() as u32;
        let by_entrance = |a: usize, b: usize| steps(a, home) + steps(b, home);
        let order = best_order(stops.len(), |a| steps(a, home), |a, b| steps(a, b).min(by_entrance(a, b)));
        meter.spend((stops.len() * stops.len()) << stops.len()).await;
        let from_entrance = |stop: usize| ways[stop][home].iter().rev().skip(1).chain([&stops[stop]]);
        self.trip.extend(from_entrance(order[0]));
        for (index, &a) in order.iter().enumerate() {
            match order.get(index + 1) {
                Some(&b) if steps(a, b) <= by_entrance(a, b) => self.trip.extend(&ways[a][b]),
                Some(&b) => self.trip.extend(ways[a][home].iter().chain(from_entrance(b))),
                None => self.trip.extend(&ways[a][home]),
            }
        }
        &self.trip
    }
}

/// Returns the order of stops that makes the shortest round trip, by Held and Karp's dynamic programme.
fn best_order(count: usize, to_entrance: impl Fn(usize) -> u32, between: impl Fn(usize, usize) -> u32) -> Vec<usize> {
    let between = Vec::from_iter((0..count * count).map(|pair| between(pair / count, pair % count)));
    // For each set of stops and each last stop in it, this holds the fewest steps from the entrance through the set.
    let mut steps = vec![FAR; count << count];
    let reach = |steps: &[u32], set: usize, last: usize| {
        let before = (0..count).map(|other| (steps[set * count + other] + between[other * count + last], other));
        if set == 0 { (to_entrance(last), 0) } else { before.min().unwrap_or_default() }
    };
    for set in 1..1_usize << count {
        for last in (0..count).filter(|last| set >> last & 1 == 1) {
            steps[set * count + last] = reach(&steps, set ^ 1 << last, last).0;
        }
    }
    let (mut set, mut order) = ((1 << count) - 1, Vec::new());
    let mut last = (0..count).min_by_key(|&last| steps[set * count + last] + to_entrance(last)).unwrap_or(0);
    while set != 0 {
        order.push(last);
        set ^= 1 << last;
        last = reach(&steps, set, last).1;
    }
    order
}

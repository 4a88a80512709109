//! The shortest trip from a gate through the few stops of a part of the maze, and back.

use super::{Cell, Maze};
use crate::solver::effort::Meter;

const OUTSIDE: u32 = u32::MAX;
/// Longer than any trip, yet small enough to add two up.
const FAR: u32 = 1 << 30;

pub struct RoundTrips<'a> {
    maze: &'a Maze,
    /// Each cell's place in the part at hand, the gate's being last.
    places: Vec<u32>,
    trip: Vec<Cell>,
}

/// By place: the steps to one stop, and the place that is next on the way there.
type Ways = Vec<(u32, u32)>;

impl<'a> RoundTrips<'a> {
    /// The work doubles with each.
    pub const MOST_STOPS: usize = 10;

    pub fn new(maze: &'a Maze) -> Self {
        Self { maze, places: vec![OUTSIDE; maze.len()], trip: Vec::new() }
    }

    /// The cells stepped on, the last of which is the gate. There must be a stop.
    pub async fn shortest(
        &mut self,
        gate: Cell,
        part: &[Cell],
        is_stop: impl Fn(Cell) -> bool,
        meter: &Meter,
    ) -> &[Cell] {
        self.trip.clear();
        if let &[dead_end] = part {
            self.trip.extend([dead_end, gate]);
            return &self.trip;
        }
        let cells = [part, &[gate]].concat();
        cells.iter().zip(0..).for_each(|(&cell, place)| self.places[cell as usize] = place);
        let (home, stops) = (part.len(), Vec::from_iter((0..part.len()).filter(|&place| is_stop(part[place]))));
        let mut ways = Vec::new();
        for &stop in &stops {
            ways.push(self.ways_to(stop, &cells));
            meter.spend(15 * cells.len()).await;
        }
        cells.iter().for_each(|&cell| self.places[cell as usize] = OUTSIDE);

        let by_gate = |a: usize, b: usize| ways[a][home].0 + ways[b][home].0;
        let order = best_order(stops.len(), |a| ways[a][home].0, |a, b| ways[b][stops[a]].0.min(by_gate(a, b)));
        meter.spend((stops.len() * stops.len()) << stops.len()).await;
        let towards = |stop: usize, from: usize| {
            let ways = &ways[stop];
            let places = std::iter::successors(Some(from), |&at| (ways[at].0 > 0).then_some(ways[at].1 as usize));
            Vec::from_iter(places.map(|place| cells[place]))
        };
        self.trip.extend(&towards(order[0], home)[1..]);
        for (index, &a) in order.iter().enumerate() {
            match order.get(index + 1) {
                Some(&b) if ways[b][stops[a]].0 <= by_gate(a, b) => self.trip.extend(&towards(b, stops[a])[1..]),
                next => {
                    self.trip.extend(towards(a, home).iter().rev().skip(1));
                    self.trip.extend(next.into_iter().flat_map(|&b| towards(b, home).split_off(1)));
                }
            }
        }
        &self.trip
    }

    /// Not through the gate, which may be the street with all its ways in.
    fn ways_to(&self, stop: usize, cells: &[Cell]) -> Ways {
        let (mut ways, mut queue, mut head) = (vec![(FAR, 0); cells.len()], vec![stop], 0);
        ways[stop].0 = 0;
        while let Some(&at) = queue.get(head) {
            head += 1;
            for &next in self.maze.neighbours(cells[at]) {
                let (place, steps) = (self.places[next as usize] as usize, ways[at].0 + 1);
                if let Some(way) = ways.get_mut(place).filter(|way| way.0 == FAR) {
                    *way = (steps, at as u32);
                    queue.extend((place + 1 < cells.len()).then_some(place));
                }
            }
        }
        ways
    }
}

/// Held and Karp's dynamic programme.
fn best_order(count: usize, to_gate: impl Fn(usize) -> u32, between: impl Fn(usize, usize) -> u32) -> Vec<usize> {
    let between = Vec::from_iter((0..count * count).map(|pair| between(pair / count, pair % count)));
    // By a set of stops and one of them: the fewest steps from the gate through the set to that one.
    let mut steps = vec![FAR; count << count];
    let reach = |steps: &[u32], set: usize, last: usize| {
        let before = (0..count).map(|other| (steps[set * count + other] + between[other * count + last], other));
        if set == 0 { (to_gate(last), 0) } else { before.min().unwrap_or_default() }
    };
    for set in 1..1_usize << count {
        for last in (0..count).filter(|last| set >> last & 1 == 1) {
            steps[set * count + last] = reach(&steps, set ^ 1 << last, last).0;
        }
    }
    let (mut set, mut order) = ((1 << count) - 1, Vec::new());
    let mut last = (0..count).min_by_key(|&last| steps[set * count + last] + to_gate(last)).unwrap_or(0);
    while set != 0 {
        order.push(last);
        set ^= 1 << last;
        last = reach(&steps, set, last).1;
    }
    order
}

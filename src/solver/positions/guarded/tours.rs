//! A lower bound on the steps that are left: the shortest tour of the remaining documents and out to the street, for a
//! thief whom only walls can stop.

use super::super::flags::Flag;
use super::super::space::OUTSIDE;
use super::{Place, Thing, WALL};
use crate::effort::Meter;

/// The table doubles with each document, so any beyond these are left out. The bound is then weaker, and still true.
const MOST_DOCUMENTS: usize = 8;
/// A sweep cannot finish a plan with more places than these, so the bound would not repay its time and memory.
const MOST_PLACES: usize = 4096;
const FAR: u32 = u32::MAX / 16;

#[derive(Default)]
pub struct Tours {
    /// For each document, the flag of having taken it.
    taken: Vec<Flag>,
    /// The steps from each place to each document, and last to the street.
    distances: Vec<Vec<u32>>,
    /// For each set of documents, the steps that it takes from each of them to fetch the others and leave.
    rest: Vec<[u32; MOST_DOCUMENTS]>,
}

/// The steps from every place to `target`.
fn distances_to(target: usize, places: &[Place], ways_in: &[u32]) -> Vec<u32> {
    let (mut distances, mut queue) = (vec![FAR; places.len()], std::collections::VecDeque::from([target]));
    distances[target] = 0;
    while let Some(here) = queue.pop_front() {
        let ways = if here == OUTSIDE { ways_in } else { &places[here].neighbours };
        for next in ways.iter().filter(|&&next| next != WALL).map(|&next| next as usize) {
            if distances[next] == FAR {
                distances[next] = distances[here] + 1;
                queue.push_back(next);
            }
        }
    }
    distances
}

impl Tours {
    /// `documents` are the places of those that every best escape is hoped to take.
    pub async fn new(places: &[Place], ways_in: &[u32], documents: &[usize], meter: &Meter) -> Self {
        if places.len() > MOST_PLACES {
            return Self::default();
        }
        let documents = &documents[..documents.len().min(MOST_DOCUMENTS)];
        let mut tours = Self::default();
        for &target in documents.iter().chain(&[OUTSIDE]) {
            tours.distances.push(distances_to(target, places, ways_in));
            if let Thing::Item { taken, .. } = places[target].thing {
                tours.taken.push(taken);
            }
            meter.spend(20 * places.len()).await;
        }
        for set in 0..1_usize << documents.len() {
            let mut rest = [FAR; MOST_DOCUMENTS];
            for (first, &place) in documents.iter().enumerate().filter(|(first, _)| set >> first & 1 == 1) {
                rest[first] = tours.through(set & !(1 << first), place);
            }
            tours.rest.push(rest);
        }
        meter.spend(10 * documents.len() * tours.rest.len()).await;
        tours
    }

    /// The steps from a place through a set of documents to the street.
    fn through(&self, set: usize, place: usize) -> u32 {
        let firsts = (0..self.taken.len()).filter(|first| set >> first & 1 == 1);
        let shortest = firsts.map(|first| self.distances[first][place] + self.rest[set][first]).min();
        shortest.unwrap_or_else(|| self.distances.last().map_or(0, |to_street| to_street[place])).min(FAR)
    }

    pub fn least_steps_left(&self, position: &[u64], place: usize) -> u32 {
        let left = self.taken.iter().enumerate().map(|(number, taken)| usize::from(!taken.is_in(position)) << number);
        self.through(left.sum(), place)
    }
}

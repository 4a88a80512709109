//! Describes a block's tour by its *joins*: the pairs of stops between which it goes straight, to save steps.
//!
//! Begin with a trip from the entrance to each stop and back. Going straight from one stop to another saves steps,
//! and the joins that can be made together are those that form paths. Put this way, a tour may return to the
//! entrance at will, and the order and direction of its trips, which are all alike, never have to be searched.

#[derive(Clone, Copy)]
pub struct Join {
    pub ends: [u16; 2],
    pub saving: u32,
}

impl Join {
    pub fn ends(self) -> [usize; 2] {
        self.ends.map(usize::from)
    }
}

pub struct Tour {
    pub order: Vec<usize>,
    pub steps: u32,
}

pub struct Savings {
    /// The lengths of any two tours differ by a multiple of this many steps.
    pub step_multiple: u32,
    pub to_entrance: Vec<u32>,
    start: Option<usize>,
    /// Each stop's distance from those before it.
    between: Vec<Vec<u32>>,
}

impl Savings {
    pub fn new(to_entrance: Vec<u32>, between: Vec<Vec<u32>>, start: Option<usize>, step_multiple: u32) -> Self {
        Self { step_multiple, to_entrance, start, between }
    }

    pub fn len(&self) -> usize {
        self.to_entrance.len()
    }

    pub fn between(&self, a: usize, b: usize) -> u32 {
        self.between[a.max(b)][a.min(b)]
    }

    /// How many joins a stop can take. The start takes only one, because nothing leads to it.
    pub fn capacity(&self, stop: usize) -> i64 {
        if self.start == Some(stop) { 1 } else { 2 }
    }

    /// The steps of the tour that makes no joins, and so returns to the entrance after every stop.
    pub fn unjoined_steps(&self) -> i64 {
        (0..self.len()).map(|stop| self.capacity(stop) * i64::from(self.to_entrance[stop])).sum()
    }

    pub fn join(&self, a: usize, b: usize) -> Join {
        let saving = (self.to_entrance[a] + self.to_entrance[b]).saturating_sub(self.between(a, b));
        Join { ends: [a.min(b) as u16, a.max(b) as u16], saving }
    }

    /// The tour that takes the stops in order of `time`, the start being the earliest.
    pub fn tour_by(&self, time: impl Fn(usize) -> u32) -> Tour {
        let mut order: Vec<usize> = (0..self.len()).collect();
        order.sort_by_key(|&stop| time(stop));
        self.tour(order)
    }

    /// The tour that makes `joins`, which must form paths.
    pub fn tour_of(&self, joins: &[Join]) -> Tour {
        let mut neighbours = vec![Vec::new(); self.len()];
        for [a, b] in joins.iter().map(|join| join.ends()) {
            neighbours[a].push(b);
            neighbours[b].push(a);
        }
        let (mut order, mut is_done) = (Vec::new(), vec![false; self.len()]);
        for end in self.start.into_iter().chain((0..self.len()).filter(|&stop| neighbours[stop].len() < 2)) {
            let mut next = Some(end).filter(|&end| !is_done[end]);
            while let Some(stop) = next {
                is_done[stop] = true;
                order.push(stop);
                next = neighbours[stop].iter().copied().find(|&other| !is_done[other]);
            }
        }
        self.tour(order)
    }

    fn tour(&self, order: Vec<usize>) -> Tour {
        let ends = order.first().filter(|_| self.start.is_none()).into_iter().chain(order.last());
        let legs = order.windows(2).map(|pair| self.between(pair[0], pair[1]));
        Tour { steps: legs.chain(ends.map(|&end| self.to_entrance[end])).sum(), order }
    }
}

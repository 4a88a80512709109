//! Tallies the two lowest costs among many orders of pick-ups, with how many orders have each and a few examples.

/// How many orders of one cost are kept to be shown.
const MOST_EXAMPLES: usize = 12;

/// The numbers of the stops where things are picked up.
pub type Order = Vec<u8>;

#[derive(Clone, Default)]
pub struct Tally(Vec<Rank>);

#[derive(Clone)]
pub struct Rank {
    pub steps: u32,
    pub count: u64,
    pub examples: Vec<Order>,
}

impl Tally {
    pub fn of_empty_order() -> Self {
        Self(vec![Rank { steps: 0, count: 1, examples: vec![Order::new()] }])
    }

    /// Returns up to two ranks, the one with fewer steps first.
    pub fn ranks(&self) -> &[Rank] {
        &self.0
    }

    /// Adds the orders of `earlier`, each made longer by `further` steps and by `pickup` if there is one.
    pub fn add(&mut self, earlier: &Self, further: u32, pickup: Option<u8>) {
        for rank in &earlier.0 {
            let steps = rank.steps + further;
            let place = self.0.partition_point(|known| known.steps < steps);
            if place == 2 {
                return;
            }
            if self.0.get(place).is_none_or(|known| known.steps > steps) {
                self.0.insert(place, Rank { steps, count: 0, examples: Vec::new() });
                self.0.truncate(2);
            }
            let known = &mut self.0[place];
            let room = if place == 0 { MOST_EXAMPLES } else { 1 }.saturating_sub(known.examples.len());
            known.count = known.count.saturating_add(rank.count);
            known.examples.extend(rank.examples.iter().take(room).map(|order| [order, pickup.as_slice()].concat()));
        }
    }
}

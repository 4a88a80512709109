//! One layer of the beam: the states with the same number of required stops left, of which it keeps the best.

use super::tree::{StopSet, hash};
use crate::effort::Meter;
use crate::rules::Keys;

/// This limit keeps a layer within 72 MiB.
const MAX_NODES: usize = 1_500_000;
const BUCKETS: usize = 256;
/// How many states a new one is compared with. Missing one that dominates it only costs time.
const MAX_RIVALS: usize = 200;

#[derive(Clone, Copy)]
pub struct Node {
    pub left: StopSet,
    /// A scaled lower bound on the whole of any route through this state.
    pub bound: i64,
    pub keys: Keys,
    pub steps: u32,
    /// The index in the beam's trail of the state before this one.
    pub parent: u32,
    /// The node before this one in its hash chain, counted from 1.
    pub rival: u32,
    pub at: u16,
    pub is_dominated: bool,
}

pub struct Layer {
    pub nodes: Vec<Node>,
    chains: Vec<u32>,
    width: usize,
    /// A histogram of the bounds of the nodes added since the latest [`Self::close_round`].
    counts: [u32; BUCKETS],
    least_bound: i64,
    bucket_shift: u32,
    /// The last bucket that still has a place in the beam, and how many nodes are in it or before it.
    cutoff: usize,
    admitted: usize,
    round_start: usize,
    /// The least bound among the states that were turned away.
    pub least_cut: i64,
    pub is_out_of_memory: bool,
}

impl Layer {
    /// Makes an empty layer, whose histogram suits bounds that mostly lie within `bounds`.
    pub fn new(width: usize, bounds: std::ops::Range<i64>) -> Self {
        let bucket_size = (bounds.end - bounds.start).max(0) as u64 / BUCKETS as u64 + 1;
        let room = (8 * width).min(MAX_NODES);
        Self {
            nodes: Vec::with_capacity(room),
            chains: vec![0; room.next_power_of_two()],
            width,
            counts: [0; BUCKETS],
            least_bound: bounds.start,
            bucket_shift: bucket_size.next_power_of_two().ilog2(),
            cutoff: BUCKETS - 1,
            admitted: 0,
            round_start: 0,
            least_cut: i64::MAX,
            is_out_of_memory: false,
        }
    }

    pub async fn clear(&mut self, meter: &Meter) {
        self.nodes.clear();
        for chains in self.chains.chunks_mut(1 << 16) {
            chains.fill(0);
            meter.spend(50 + chains.len() / 4).await;
        }
        self.close_round();
    }

    fn bucket(&self, bound: i64) -> usize {
        ((bound - self.least_bound) >> self.bucket_shift).clamp(0, BUCKETS as i64 - 1) as usize
    }

    fn is_late(&self, bound: i64) -> bool {
        let bucket = self.bucket(bound);
        bucket > self.cutoff || (bucket == self.cutoff && self.admitted >= self.width)
    }

    /// Whether adding a state with this bound would change nothing.
    pub fn ignores(&self, bound: i64) -> bool {
        bound >= self.least_cut && self.is_late(bound)
    }

    /// Adds a state unless the beam is full of better ones or another is as good in every way. Returns the work done.
    pub fn add(&mut self, mut node: Node) -> usize {
        let chain = hash(node.left, node.at.into(), self.chains.len());
        let (bucket, is_late) = (self.bucket(node.bound), self.is_late(node.bound));
        let (mut link, mut compared) = (self.chains[chain], 0);
        while link != 0 && compared < MAX_RIVALS {
            let index = link as usize - 1;
            let rival = self.nodes[index];
            (link, compared) = (rival.rival, compared + 1);
            if rival.left != node.left || rival.at != node.at || rival.is_dominated {
                continue;
            }
            if rival.steps <= node.steps && rival.keys.includes(node.keys) {
                return 40 + 12 * compared;
            }
            if !is_late && node.steps <= rival.steps && node.keys.includes(rival.keys) {
                self.dismiss(index);
            }
        }

        self.is_out_of_memory |= self.nodes.len() == MAX_NODES;
        if is_late || self.nodes.len() == MAX_NODES {
            self.least_cut = self.least_cut.min(node.bound);
        } else {
            node.rival = std::mem::replace(&mut self.chains[chain], self.nodes.len() as u32 + 1);
            self.nodes.push(node);
            self.counts[bucket] += 1;
            self.admitted += 1;
            while self.admitted - self.counts[self.cutoff] as usize >= self.width {
                self.admitted -= self.counts[self.cutoff] as usize;
                self.cutoff -= 1;
            }
        }
        50 + 12 * compared
    }

    fn dismiss(&mut self, index: usize) {
        self.nodes[index].is_dominated = true;
        let bucket = self.bucket(self.nodes[index].bound);
        if index >= self.round_start && bucket <= self.cutoff {
            self.counts[bucket] -= 1;
            self.admitted -= 1;
        }
    }

    /// Returns the bound from which the nodes added so far fall outside the beam. Later nodes get the full width again.
    pub fn close_round(&mut self) -> i64 {
        let too_high = match self.cutoff + 1 {
            BUCKETS => i64::MAX,
            bucket => self.least_bound + ((bucket as i64) << self.bucket_shift),
        };
        (self.counts, self.cutoff, self.admitted, self.round_start) = ([0; BUCKETS], BUCKETS - 1, 0, self.nodes.len());
        too_high
    }
}

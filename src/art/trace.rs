//! A route as a line on the plan, kept up to date at a fixed cost per move.

use rustc_hash::FxHashMap;

use crate::rules::{Direction, Pos};

/// Counts how often each side of each tile has been crossed, so that undo erases a line only with its last crossing.
#[derive(Clone, Debug, Default)]
pub(super) struct Trace(FxHashMap<Pos, [u32; 4]>);

impl Trace {
    /// Adds or removes a crossing, and says whether the line now looks different.
    pub fn count(&mut self, from: Pos, direction: Direction, change: i32) -> bool {
        let mut differs = false;
        for (pos, side) in [(from, direction), (from + direction, direction.opposite())] {
            let count = &mut self.0.entry(pos).or_default()[side as usize];
            let was_drawn = *count > 0;
            *count = count.saturating_add_signed(change);
            differs |= was_drawn != (*count > 0);
        }
        differs
    }

    /// Returns a bit for each side by which the line leaves `pos`, or `None` if the line does not pass there.
    pub fn sides(&self, pos: Pos) -> Option<u8> {
        let bits = self.0.get(&pos)?.iter().enumerate().map(|(side, &count)| u8::from(count > 0) << side).sum();
        (bits != 0).then_some(bits)
    }

    pub fn positions(&self) -> impl Iterator<Item = Pos> {
        self.0.keys().copied()
    }
}

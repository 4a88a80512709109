//! Proves par with a beam search, which raises a lower bound until it meets the best route.

pub mod beam;
mod layer;
mod tree;

/// A scaled bound counts this many units to a step, so that penalties can be small and still be integers.
const SCALE: i64 = 64;

/// The fewest whole steps that a scaled bound allows.
fn whole_steps(bound: i64) -> u32 {
    (bound.clamp(0, i64::from(u32::MAX) * SCALE) as u64).div_ceil(SCALE as u64) as u32
}

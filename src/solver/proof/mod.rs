//! Lower bounds, and the searches that raise them until they meet a route.

pub mod beam;
mod layer;
mod tree;

/// Bounds are counted in these parts of a step, so that penalties can be fine and still be integers.
const SCALE: i64 = 64;

/// The fewest whole steps that a scaled bound allows.
fn whole_steps(bound: i64) -> u32 {
    (bound.clamp(0, i64::from(u32::MAX) * SCALE) as u64).div_ceil(SCALE as u64) as u32
}

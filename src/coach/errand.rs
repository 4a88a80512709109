//! Finds what hints and reviews tell of a route: its ways in and out, and its first *errand*, or stop worth naming.

use crate::rules::{Letter, Pickup, Plan, Pos, Stride, Tile};

/// The first door that a route opens with the key of this letter.
pub fn door_for(plan: &Plan, route: &[Stride], letter: Letter) -> Option<Pos> {
    route.iter().find(|stride| plan.tile(stride.to()) == Tile::Door(letter) && !stride.spends_pick).map(Stride::to)
}

/// Whether a stride of the route is a stop worth naming. A key or a pick that the route never uses is not.
pub fn is_errand(plan: &Plan, route: &[Stride], stride: &Stride) -> bool {
    match stride.pickup {
        _ if stride.startles_guard() => true,
        Some(Pickup::Key(letter)) => door_for(plan, route, letter).is_some(),
        Some(Pickup::Pick) => route.iter().any(|stride| stride.spends_pick),
        _ => stride.is_stop(plan),
    }
}

/// The route up to its first errand, or all of it if it has none.
pub fn first_leg<'a>(plan: &Plan, route: &'a [Stride]) -> &'a [Stride] {
    route.iter().position(|stride| is_errand(plan, route, stride)).map_or(route, |index| &route[..=index])
}

/// The last tile by which a way enters the building.
pub fn way_in(plan: &Plan, way: &[Stride]) -> Option<Pos> {
    way.iter().rfind(|stride| stride.is_step && !plan.is_inside(stride.from)).map(Stride::to)
}

/// The first tile by which a way leaves the building.
pub fn way_out(plan: &Plan, way: &[Stride]) -> Option<Pos> {
    way.iter().find(|stride| stride.is_step && !plan.is_inside(stride.to())).map(|stride| stride.from)
}

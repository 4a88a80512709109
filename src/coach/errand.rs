//! Finds a route's first *errand*, which is its first stop worth naming. Hints and reviews both tell it to the player.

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

//! Draws a whole route as one line, with repeated passes side by side, arrows along it, and a number at each stop.

use std::fmt::Write;

use rustc_hash::FxHashMap;

use super::compose::UNITS;
use super::{fonts, palette};
use crate::rules::{Direction, Plan, Pos, Stride};

const INK: &str = "#1a1426";
/// The distance between neighbouring passes, and the most that all the passes through one tile may span.
const LANE: f32 = 11.0;
const ALL_LANES: f32 = 36.0;
/// Numbers beyond this would only hide the plan.
const MOST_NUMBERS: usize = 999;

/// A straight part of a route, which keeps to one lane.
struct Stretch<'a> {
    steps: &'a [Stride],
    /// How far to the right of the tiles' middles a vertical stretch lies, or how far below them a horizontal one.
    offset: f32,
}

/// Returns the route as SVG, in a space whose origin is the street's top-left corner: first its line, then its numbers.
pub(super) fn ribbon(plan: &Plan, route: &[Stride]) -> [String; 2] {
    let stretches = stretches(route);
    let (mut line, mut arrows) = (String::new(), String::new());
    for (index, stretch) in stretches.iter().enumerate() {
        let (first, last) = (stretch.steps[0], stretch.steps[stretch.steps.len() - 1]);
        let is_on_street = |pos| plan.is_street(pos);
        let before = index.checked_sub(1).map(|it| &stretches[it]).filter(|_| !is_on_street(first.from));
        let after = stretches.get(index + 1).filter(|_| !is_on_street(last.to()));
        let [(x, y), (end_x, end_y)] = [stretch.point(first.from, before), stretch.point(last.to(), after)];
        _ = write!(line, "{}{x} {y}L{end_x} {end_y}", if before.is_some() { 'L' } else { 'M' });
        // The arrow stands between two tiles, where nothing hides it.
        let middle = stretch.steps[stretch.steps.len() / 2];
        let [(x, y), (next_x, next_y)] = [middle.from, middle.to()].map(|pos| stretch.point(pos, None));
        let (x, y, turn) = (x.midpoint(next_x), y.midpoint(next_y), 90 * middle.direction as u32);
        _ = write!(arrows, r#"<path transform="translate({x} {y}) rotate({turn})" d="M-5.5 4 0-6 5.5 4z"/>"#);
    }
    let colour = palette::SOLVER;
    let line = format!(
        r#"<g fill="none" stroke-linejoin="round" stroke-linecap="round"><path d="{line}" stroke="{INK}" stroke-width="6"/><path d="{line}" stroke="{colour}" stroke-width="3.4"/><g fill="{colour}" stroke="{INK}" stroke-width="1.3">{arrows}</g></g>"#
    );
    [line, numbers(plan, route)]
}

/// Splits a route's steps into stretches, and gives each the first lane that no earlier stretch beside it has.
fn stretches(route: &[Stride]) -> Vec<Stretch<'_>> {
    let parts = route.chunk_by(|a, b| a.is_step && b.is_step && a.direction == b.direction).filter(|it| it[0].is_step);
    let edge = |stride: &Stride| (stride.from.min(stride.to()), stride.from.max(stride.to()));
    // Each edge between two tiles has a bit for each lane that crosses it. Passes beyond the last lane share that one.
    let mut taken = FxHashMap::<(Pos, Pos), u8>::default();
    let mut lay = |steps: &[Stride]| {
        let lane = steps.iter().fold(0, |lanes, it| lanes | taken.get(&edge(it)).unwrap_or(&0)).trailing_ones().min(7);
        steps.iter().for_each(|stride| *taken.entry(edge(stride)).or_default() |= 1 << lane);
        lane
    };
    let laid = Vec::from_iter(parts.map(|steps| (steps, lay(steps))));
    let widest = laid.iter().map(|&(_, lane)| lane | 1).max().unwrap_or(1);
    let spacing = LANE.min(ALL_LANES / widest as f32);
    let placed = |(steps, lane): (_, u32)| {
        let steps: &[Stride] = steps;
        let is_alone = steps.iter().all(|stride| taken[&edge(stride)] == 1);
        let side = if lane % 2 == 0 { -1.0 } else { 1.0 };
        Stretch { steps, offset: if is_alone { 0.0 } else { side * ((lane / 2) as f32 + 0.5) * spacing } }
    };
    laid.into_iter().map(placed).collect()
}

impl Stretch<'_> {
    fn is_vertical(&self) -> bool {
        matches!(self.steps[0].direction, Direction::Up | Direction::Down)
    }

    /// Returns where the stretch passes the tile at `pos`. At a corner, that is where it meets the lane of `other`.
    fn point(&self, pos: Pos, other: Option<&Self>) -> (f32, f32) {
        let along = other.filter(|other| other.is_vertical() != self.is_vertical()).map_or(0.0, |other| other.offset);
        let (x, y) = middle_of(pos);
        if self.is_vertical() { (x + self.offset, y + along) } else { (x + along, y + self.offset) }
    }
}

fn middle_of(pos: Pos) -> (f32, f32) {
    ((pos.x as f32 + 1.5) * UNITS as f32, (pos.y as f32 + 1.5) * UNITS as f32)
}

/// Numbers the stops. A tile that is a stop more than once has a number in each of its corners in turn.
fn numbers(plan: &Plan, route: &[Stride]) -> String {
    let mut visits = FxHashMap::<Pos, usize>::default();
    let number = |(number, stop): (usize, &Stride)| {
        let earlier = visits.entry(stop.to()).and_modify(|count| *count += 1).or_default();
        let ((x, y), (right, down)) =
            (middle_of(stop.to()), [(-1.0, -1.0), (1.0, -1.0), (-1.0, 1.0), (1.0, 1.0)][*earlier % 4]);
        let digits = number.to_string();
        let (x, y, width) = (x + 15.0 * right, y + 15.0 * down, 11.0 + 8.0 * digits.len() as f32);
        format!(
            r#"<g class="stop" aria-label="{number}" transform="translate({x} {y})"><rect x="{}" y="-9.5" width="{width}" height="19" rx="9.5" fill="{INK}" stroke="{}" stroke-width="1.6"/>{}</g>"#,
            -width / 2.0,
            palette::SOLVER,
            fonts::lettering(&digits, 0.0, 5.0, 13.5, palette::TEXT),
        )
    };
    (1..=MOST_NUMBERS).zip(route.iter().filter(|stride| stride.is_stop(plan))).map(number).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::State;
    use crate::rules::testing::{level, moves};

    #[test]
    fn passes_through_one_corridor_lie_side_by_side_and_a_lone_pass_in_the_middle() {
        let hall = level("**** ..$* **.*", "");
        let route = State::start(&hall).walk(&hall.plan, moves("DDRRRLLRRDD"));
        assert_eq!(Vec::from_iter(stretches(&route).iter().map(|it| it.offset)), [-5.5, 5.5, -16.5, 0.0]);
        assert_eq!(numbers(&hall.plan, &route).matches(r#"class="stop""#).count(), 1);
    }
}

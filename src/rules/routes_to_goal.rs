//! Finds the shortest routes to one goal, by a breadth-first search over the tiles that the caller allows.

use std::collections::VecDeque;

use super::{Direction, Grid, Plan, Pos};

/// The distance to the goal, and the next move towards it, for each place that the search has reached.
pub struct RoutesToGoal {
    known: Grid<Option<(u32, Direction)>>,
    goal: Pos,
    /// The cost of the search, which is mostly the number of places that it visited.
    pub work: usize,
}

impl RoutesToGoal {
    /// Searches outwards from `goal` until it reaches `start`. `is_open` need not hold for either of those two.
    pub fn new(plan: &Plan, start: Pos, goal: Pos, is_open: impl Fn(Pos) -> bool) -> Self {
        let mut ways = Self { known: Grid::new(plan, None), goal, work: plan.width() * plan.height() / 64 };
        let is_on_plan = |pos| plan.is_inside(pos) || plan.is_street(pos);
        let (mut ring, mut next) =
            (VecDeque::from_iter(is_on_plan(goal).then_some((goal, Direction::Up))), VecDeque::new());
        for steps in 0.. {
            while let Some((at, onward)) = ring.pop_front() {
                if ways.known[at].is_some() {
                    continue;
                }
                (ways.known[at], ways.work) = (Some((steps, onward)), ways.work + 1);
                for way in Direction::ALL.into_iter().filter(|_| at != start || is_open(at)) {
                    let from = at + way;
                    if is_on_plan(from) && ways.known[from].is_none() && (from == start || is_open(from)) {
                        // Moves along the street are free, so they stay in the queue for the current distance.
                        (if plan.is_step(from, at) { &mut next } else { &mut ring }).push_back((from, way.opposite()));
                    }
                }
            }
            if next.is_empty() || ways.known[start].is_some() {
                break;
            }
            std::mem::swap(&mut ring, &mut next);
        }
        ways
    }

    /// The steps from `pos` to the goal. Returns `None` if `pos` is cut off, or is further away than the start is.
    pub fn steps_from(&self, pos: Pos) -> Option<u32> {
        self.known[pos].map(|(steps, _)| steps)
    }

    pub fn moves_from(&self, mut pos: Pos) -> Option<Vec<Direction>> {
        let mut moves = Vec::new();
        while pos != self.goal {
            let (_, way) = self.known[pos]?;
            moves.push(way);
            pos = pos + way;
        }
        Some(moves)
    }
}

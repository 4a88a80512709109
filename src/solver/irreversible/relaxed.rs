//! Solves the *relaxed* level, in which every gadget is in the thief's favour, with the classic solver.
//!
//! Every real route is a route there too, so the relaxed level bounds both documents and steps. Its own routes may
//! break the real rules, but as a rule not by much, and so they are good leads.

use super::leads::{Lead, Leads};
use super::stand_in::{StandIn, has_way_out};
use crate::effort::{Meter, WORK_PER_MS};
use crate::rules::{Direction, Keys, Letter, Level, Pickup, Pos, Score, State, Tile};
use crate::solver::best::BestSoFar;
use crate::solver::classic::Parts;
use crate::solver::maze::Maze;
use crate::solver::reach::Reach;
use crate::solver::replay::replay;

/// With more ways than this to spend the picks, they are taken to open every door.
const MOST_CASES: usize = 200;

/// One choice of the doors on which the picks are spent. Every real route belongs to some case.
struct Case {
    picked_doors: Vec<Pos>,
    /// Whether the case opens more doors than there are picks for. Such doors are simply floor.
    is_generous: bool,
    documents: u32,
    /// The fewest steps that are known to take those documents, and a number of steps that no such route is below.
    steps: u32,
    lower_bound: u32,
    is_finished: bool,
}

struct Relaxed<'a> {
    /// The relaxed level in which no pick is spent.
    level: Level,
    picks: Vec<Pos>,
    best: &'a BestSoFar,
    leads: &'a Leads,
}

pub async fn solve(best: &BestSoFar, leads: &Leads, meter: &Meter) {
    let relaxed = Relaxed::new(best, leads, meter).await;
    if !has_way_out(&relaxed.level, best.from.at()) {
        return;
    }
    let mut cases = relaxed.cases(meter).await;
    let most = cases.iter().map(|case| case.documents).max().unwrap_or(0);
    best.limit_documents(most);

    // A budget that is too small to model the plan would be wasted.
    let mut budget_ms = 2 + 1_000 * area(&relaxed.level) as u64 / WORK_PER_MS;
    let mut kept_documents = Vec::new();
    loop {
        cases.sort_by_key(|case| (!relaxed.may_help(case), u32::MAX - case.documents, case.steps));
        let open = cases.iter().filter(|case| relaxed.may_help(case)).count();
        // If some documents prove to be traps, the best route's own documents show how to shorten it.
        if best.score().is_some_and(|score| score.documents < most) {
            relaxed.shorten_best_route(&mut kept_documents, 4 * budget_ms, meter).await;
        }
        if open == 0 {
            return;
        }
        for index in 0..open {
            // The most promising case gets as much as all the others together.
            let budget_ms = budget_ms.saturating_mul(if index == 0 { 4 * open as u64 } else { 1 });
            let others = cases.iter().enumerate().filter(|&(other, case)| other != index && case.documents == most);
            let others_bound = others.map(|(_, case)| case.lower_bound).min().unwrap_or(u32::MAX);
            relaxed
                .solve_case(&mut cases[index], Score { documents: most, steps: others_bound }, budget_ms, meter)
                .await;
        }
        budget_ms = budget_ms.saturating_mul(4);
    }
}

fn area(level: &Level) -> usize {
    level.plan.width() * level.plan.height()
}

impl<'a> Relaxed<'a> {
    async fn new(best: &'a BestSoFar, leads: &'a Leads, meter: &Meter) -> Self {
        let (plan, from) = (&best.level.plan, &best.from);
        let is_left = |pos| !from.has_used(pos);
        let can_flip = plan.tiles().any(|(pos, tile)| tile == Tile::Switch || tile == Tile::Prize && is_left(pos));
        let (mut level, mut picks) = (Level::unnamed(plan.clone(), from.keys()), Vec::new());
        for (pos, tile) in plan.tiles().filter(|&(pos, tile)| tile.is_gadget() || !is_left(pos)) {
            picks.extend((tile == Tile::Pick && is_left(pos)).then_some(pos));
            let relaxed = match tile {
                Tile::Gate { .. } if can_flip => Tile::Floor,
                _ if from.barrier(plan, pos).is_some() && pos != from.at() => Tile::Wall,
                Tile::Prize if is_left(pos) => Tile::Document,
                _ => Tile::Floor,
            };
            level.plan.set(pos, relaxed);
        }
        meter.spend(30 * area(&level)).await;
        let mut relaxed = Self { level, picks, best, leads };
        relaxed.wall_off_traps(meter).await;
        relaxed
    }

    /// Walls off each part whose only way in is a shutter, since no route that enters it comes out again.
    async fn wall_off_traps(&mut self, meter: &Meter) {
        let maze = Maze::new(&self.level.plan, &State::standing_at(&self.level, self.best.from.at()), meter).await;
        let (mut parts, every_cell) = (Parts::new(&maze), vec![true; maze.len()]);
        let mut leads_to_thief = vec![false; maze.len()];
        leads_to_thief[maze.start as usize] = true;
        while let Some((entrance, cells)) = parts.next(&every_cell, meter).await {
            if cells.iter().any(|&cell| leads_to_thief[cell as usize]) {
                leads_to_thief[entrance as usize] = true;
            } else if maze.place(entrance).is_some_and(|pos| self.best.level.plan.tile(pos) == Tile::Shutter) {
                cells.iter().for_each(|&cell| self.level.plan.set(maze.pos(cell), Tile::Wall));
            }
        }
    }

    async fn cases(&self, meter: &Meter) -> Vec<Case> {
        let locked = self.level.plan.tiles().filter(|(_, tile)| tile.lock(self.level.keys).is_some());
        let doors: Vec<_> = locked.map(|(pos, _)| pos).collect();
        let choices = subsets(&doors, self.picks.len() + self.best.from.picks() as usize);
        let is_generous = choices.is_none();
        let mut cases = Vec::new();
        for picked_doors in choices.unwrap_or_else(|| vec![Vec::new(), doors]) {
            let mut case =
                Case { picked_doors, is_generous, documents: 0, steps: u32::MAX, lower_bound: 0, is_finished: false };
            let level = self.level_of(&case);
            case.documents = self.best.from.score().documents + Reach::new(&level.plan, level.keys).documents;
            cases.push(case);
            meter.spend(10 * area(&level)).await;
        }
        cases
    }

    /// In a case's level, the picks are keys of a letter that the plan does not use, and so are the picked doors.
    fn level_of(&self, case: &Case) -> Level {
        let mut level = self.level.clone();
        let letter_of = |&symbol: &u8| Letter::new(symbol.into());
        let used = self.level.keys | self.level.plan.rows().flatten().filter_map(letter_of).collect::<Keys>();
        let needs_fetching = self.best.from.picks() == 0 && !case.is_generous && !case.picked_doors.is_empty();
        let spare = (Keys::ALL - used).iter().next().filter(|_| needs_fetching);
        case.picked_doors.iter().for_each(|&pos| level.plan.set(pos, spare.map_or(Tile::Floor, Tile::Door)));
        for &pos in self.picks.iter().filter(|&&pos| self.level.plan.is_walkable(pos)) {
            level.plan.set(pos, spare.map_or(Tile::Floor, Tile::Key));
        }
        level
    }

    /// Whether more work on a case could give a better route, or a bound that is nearer to the best route.
    fn may_help(&self, case: &Case) -> bool {
        !case.is_finished && self.best.is_beaten_by(Score { documents: case.documents, steps: case.lower_bound })
    }

    /// Works on one case. `others` is the bound on the other cases that have the most documents of any.
    async fn solve_case(&self, case: &mut Case, others: Score, budget_ms: u64, meter: &Meter) {
        let (level, before) = (self.level_of(case), self.best.from.score());
        let mut stand_in = StandIn::new(&level, self.best.from.at(), budget_ms);
        while self.may_help(case)
            && let Some((solution, _)) = stand_in.advance(meter).await
        {
            if before.steps + solution.score.steps < case.steps {
                case.steps = before.steps + solution.score.steps;
                self.pass_on(&level, &solution.moves, meter).await;
            }
            case.lower_bound = case.lower_bound.max(before.steps + solution.lower_bound);
            if case.documents == others.documents {
                self.best.raise_bound_for(Score { steps: case.lower_bound.min(others.steps), ..others });
            }
        }
        case.is_finished = stand_in.is_finished();
    }

    /// Solves the relaxed level with only the best route's documents in it, unless they are those of `tried`.
    async fn shorten_best_route(&self, tried: &mut Vec<Pos>, budget_ms: u64, meter: &Meter) {
        let (real, mut level) = (&self.best.level.plan, self.level.clone());
        let (mut taken, mut picked) = (Vec::new(), Vec::new());
        replay(real, &self.best.from, &self.best.moves(), meter, |stride| {
            taken.extend((stride.pickup == Some(Pickup::Document)).then_some(stride.to()));
            picked.extend(stride.spends_pick.then_some(stride.to()));
        })
        .await;
        taken.sort();
        if std::mem::replace(tried, taken) == *tried {
            return;
        }
        for (pos, _) in real.tiles().filter(|&(pos, _)| self.level.plan.tile(pos) == Tile::Document) {
            level.plan.set(pos, if tried.binary_search(&pos).is_ok() { Tile::Document } else { Tile::Floor });
        }
        picked.into_iter().for_each(|door| level.plan.set(door, Tile::Floor));
        meter.spend(20 * area(&level)).await;
        let mut stand_in = StandIn::new(&level, self.best.from.at(), budget_ms);
        while let Some((solution, is_new)) = stand_in.advance(meter).await {
            if is_new {
                self.pass_on(&level, &solution.moves, meter).await;
            }
        }
    }

    /// Offers a relaxed route as it is, in case it is legal, and as a lead.
    async fn pass_on(&self, level: &Level, moves: &[Direction], meter: &Meter) {
        self.best.offer_with_pauses(moves.to_vec(), meter).await;
        let from = State::standing_at(level, self.best.from.at());
        self.leads.add(Lead::new(&level.plan, &from, moves, self.best.from.score(), meter).await);
    }
}

/// Every set of up to `most` doors, the empty one first, or `None` if there are too many.
fn subsets(doors: &[Pos], most: usize) -> Option<Vec<Vec<Pos>>> {
    let mut sets = vec![Vec::new()];
    for &door in doors.iter().filter(|_| most > 0) {
        let larger = sets.iter().filter(|set| set.len() < most).map(|set| [&set[..], &[door]].concat());
        sets.extend(Vec::from_iter(larger));
        (sets.len() <= MOST_CASES).then_some(())?;
    }
    Some(sets)
}

//! Simulated players who choose where to go next, but always take a shortest way there.
//!
//! A leg leads to a pick-up or to the street, and passes no other pick-up. It is shortest by the real rules, so it
//! may work gadgets and use the street, and every way that ties is tried.
//! What these players never do is walk further now for the sake of later.

use super::positions::{self, Frontier, Goal, OUTSIDE, SMALL_SWEEP_BYTES, Space, Sweep, TooLarge, is_same};
use crate::effort::Meter;
use crate::rules::{Direction, Kind, Level, Score, State};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Foresight {
    /// The player tries every order of pick-ups and trips outside. This player is called the planner.
    EveryOrder,
    /// The player is greedy, and either fetches the nearest pick-up or leaves.
    Nearest,
}

/// Returns the score and the moves of the best run that a player with this `foresight` can make.
pub async fn planner(level: &Level, foresight: Foresight, meter: &Meter) -> Result<(Score, Vec<Direction>), TooLarge> {
    let start = State::start(level);
    best_run(&*positions::space(level.plan.kind(), level, &start, Goal::EveryPickup, meter).await?, foresight, meter)
        .await
}

/// Returns the moves of a player who goes from each pick-up to the nearest other until none is left in reach, if that
/// player ends up with no way out.
pub async fn dead_end(level: &Level, meter: &Meter) -> Option<Vec<Direction>> {
    let start = State::start(level);
    let space = &*positions::space(Kind::Other, level, &start, Goal::EveryPickup, meter).await.ok()?;
    let (mut legs, mut path) = (Legs::new(space, Foresight::Nearest), vec![space.start().to_vec()]);
    loop {
        legs.find(path.last()?, meter).await.ok()?;
        let Some(end) = legs.ends.iter().find(|end| space.place(&end.position) != OUTSIDE) else { break };
        path.extend(legs.sweep.frontier.path_to(end.before).into_iter().skip(1).map(<[u64]>::to_vec));
        path.push(end.position.clone());
    }
    (legs.ends.is_empty() && path.len() > 1).then_some(())?;
    space.moves(path.iter().map(Vec::as_slice).collect(), meter).await
}

pub(super) async fn best_run(
    space: &dyn Space,
    foresight: Foresight,
    meter: &Meter,
) -> Result<(Score, Vec<Direction>), TooLarge> {
    let mut legs = Legs::new(space, foresight);
    // These are the positions between two legs, where the player chooses.
    let mut rests = Frontier::new(space.start());
    let (mut best, mut best_rest) = (Score::default(), 0);
    while let Some((id, steps)) = rests.pop().filter(|_| best.documents < space.most_documents()) {
        let position = rests.position(id);
        let (documents, is_outside) = (space.documents(position), space.place(position) == OUTSIDE);
        if is_outside && documents > best.documents {
            (best, best_rest) = (Score { documents, steps }, id);
        }
        // A greedy player who has made for the street is done.
        if foresight == Foresight::EveryOrder || id == 0 || !is_outside {
            legs.find(position, meter).await?;
            for end in &legs.ends {
                rests.reach(&end.position, steps + end.steps, id);
            }
        }
        if rests.bytes() > SMALL_SWEEP_BYTES {
            return Err(TooLarge);
        }
    }

    let mut path = vec![space.start().to_vec()];
    for leg in rests.path_to(best_rest).windows(2) {
        legs.find(leg[0], meter).await?;
        let end = legs.ends.iter().find(|end| is_same(&end.position, leg[1])).ok_or(TooLarge)?;
        path.extend(legs.sweep.frontier.path_to(end.before).into_iter().skip(1).chain([leg[1]]).map(<[u64]>::to_vec));
    }
    Ok((best, space.moves(path.iter().map(Vec::as_slice).collect(), meter).await.ok_or(TooLarge)?))
}

struct Legs<'a> {
    space: &'a dyn Space,
    foresight: Foresight,
    sweep: Sweep<'a>,
    ends: Vec<End>,
    /// For each place, the fewest steps of a leg that ends there.
    nearest: Vec<u32>,
}

struct End {
    position: Vec<u64>,
    steps: u32,
    /// The sweep's id for the position just before this one.
    before: u32,
}

impl<'a> Legs<'a> {
    fn new(space: &'a dyn Space, foresight: Foresight) -> Self {
        let mut sweep = Sweep::new(space, SMALL_SWEEP_BYTES);
        sweep.keeps_ties = true;
        Self { space, foresight, sweep, ends: Vec::new(), nearest: Vec::new() }
    }

    /// Fills `ends` with every leg that the player may walk from `from`.
    async fn find(&mut self, from: &[u64], meter: &Meter) -> Result<(), TooLarge> {
        let Self { space, foresight, sweep, ends, nearest } = self;
        sweep.frontier.restart(from);
        ends.clear();
        nearest.clear();
        nearest.resize(space.places().len(), u32::MAX);
        if space.place(from) == OUTSIDE {
            nearest[OUTSIDE] = 0;
        }
        while let Some(visit) = sweep.next(meter).await? {
            sweep.expand(|arrival| {
                let (transition, steps) = (arrival.transition, arrival.steps);
                if (transition.picks_up || transition.place == OUTSIDE) && steps <= nearest[transition.place] {
                    nearest[transition.place] = steps;
                    ends.push(End { position: arrival.position.to_vec(), steps, before: visit.id });
                }
                !transition.picks_up
            });
        }
        let nearest_pickup = nearest[1..].iter().copied().min().filter(|_| *foresight == Foresight::Nearest);
        ends.retain(|end| {
            let place = space.place(&end.position);
            end.steps == nearest_pickup.filter(|_| place != OUTSIDE).unwrap_or(nearest[place])
        });
        Ok(())
    }
}

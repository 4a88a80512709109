//! Explains left documents by keys, doors and walls alone. Gadgets count as floor here.

use super::{KeyFate, Reason};
use crate::effort::Meter;
use crate::rules::{Direction, Grid, Keys, Letter, Level, Pos, Tile};
use crate::solver::Reach;

/// How many tiles may be filled in all to find the keys that are needed. It keeps the worst plans quick.
const PATIENCE: usize = 100_000_000;

/// The reason for each of these documents, in reading order, after a run that ends with the keys `held`.
pub async fn explain(level: &Level, documents: Vec<Pos>, held: Keys, meter: &Meter) -> Vec<(Pos, Reason)> {
    let plan = &level.plan;
    let (reach, unlocked) = (Reach::new(plan, level.keys), Reach::new(plan, Keys::ALL));
    let (in_reach, beyond): (Vec<_>, Vec<_>) = documents.into_iter().partition(|&pos| reach.includes(pos));
    let mut reasons = needs(level, in_reach, reach.keys, held, meter).await;

    let (mut seen, mut fates) = (Grid::new(plan, false), [None; Letter::COUNT]);
    for seed in beyond {
        if !unlocked.includes(seed) {
            reasons.push((seed, Reason::WalledIn));
            continue;
        }
        let part =
            plan.region(seed, &mut seen, |from, way| plan.is_walkable(from + way) && !reach.includes(from + way));
        let border = part.iter().filter(|&&pos| Direction::ALL.into_iter().any(|way| reach.includes(pos + way)));
        let doors: Keys = border.filter_map(|&pos| plan.tile(pos).lock(level.keys)).collect();
        let mut fate_of =
            |letter: Letter| *fates[letter.index()].get_or_insert_with(|| fate(level, letter, unlocked.keys));
        let reason = Reason::Locked(doors.iter().map(|letter| (letter, fate_of(letter))).collect());
        meter.spend(60 * part.len()).await;
        reasons.extend(part.into_iter().filter(|&pos| plan.tile(pos).is_document()).map(|pos| (pos, reason.clone())));
    }
    reasons.sort_by_key(|&(pos, _)| pos);
    reasons
}

/// Finds the keys that each document needs by leaving out each `found` letter in turn. Documents share fills.
async fn needs(level: &Level, documents: Vec<Pos>, found: Keys, held: Keys, meter: &Meter) -> Vec<(Pos, Reason)> {
    let (plan, area) = (&level.plan, level.plan.width() * level.plan.height());
    let doors: Keys = plan.tiles().filter_map(|(_, tile)| tile.lock(level.keys)).collect();
    let (mut reasons, mut patience, open_now) = (Vec::new(), PATIENCE, Reach::using(plan, held, Keys::NONE));
    let mut groups = vec![(documents, found & doors, Keys::NONE)];
    while let Some((group, allowed, needed)) = groups.pop() {
        // Keys that the player never found are left out first, so that the answer names those in hand where it can.
        match (allowed - needed).iter().min_by_key(|&letter| held.has(letter)) {
            _ if group.is_empty() => {}
            None => {
                let is_held = !allowed.is_empty() && (allowed - held).is_empty();
                let reason = if is_held { Reason::WithKeysHeld(allowed) } else { Reason::WithKeys(allowed - held) };
                reasons.extend(group.into_iter().map(|pos| (pos, reason.clone())));
            }
            Some(_) if patience == 0 => {
                let reason = |pos| if open_now.includes(pos) { Reason::StillThere } else { Reason::WithManyKeys };
                reasons.extend(group.into_iter().map(|pos| (pos, reason(pos))));
            }
            Some(letter) => {
                let without = Reach::using(plan, level.keys, allowed.without(letter));
                patience = patience.saturating_sub(area);
                meter.spend(4 * area + 5 * group.len()).await;
                let (spared, stuck) = group.into_iter().partition(|&pos| without.includes(pos));
                groups.push((stuck, allowed, needed.with(letter)));
                groups.push((spared, allowed.without(letter) & without.keys, needed));
            }
        }
    }
    reasons
}

fn fate(level: &Level, letter: Letter, not_walled_in: Keys) -> KeyFate {
    if !level.plan.has(Tile::Key(letter)) {
        KeyFate::Absent
    } else if !not_walled_in.has(letter) {
        KeyFate::WalledIn
    } else if Reach::using(&level.plan, Keys::ALL.without(letter), Keys::NONE).keys.has(letter) {
        KeyFate::LockedAway
    } else {
        KeyFate::BehindOwnDoor
    }
}

//! Measures how quickly par is found and proven: `cargo bench --no-default-features --bench par [KIND]`.
//!
//! Budgets are counted in work, so the routes and proofs are the same on every machine and only times differ.

mod plans;

use std::sync::Arc;
use std::time::{Duration, Instant};

use latchkey::internals::{Kind, Search, State, WORK_PER_MS, positions_kept};

use self::plans::{Layout, Recipe};

/// Each kind of level to measure: its name, its recipe, how many levels, and each one's budget in milliseconds of work.
const KINDS: [(&str, Recipe, u64, u64); 22] = [
    ("small offices", recipe(Layout::Offices, (31, 19), 12, 8), 200, 1000),
    ("small mazes", recipe(Layout::Maze, (31, 19), 12, 8), 200, 1000),
    ("medium offices", recipe(Layout::Offices, (43, 43), 20, 14), 20, 2000),
    ("medium mazes", recipe(Layout::Maze, (41, 41), 20, 14), 20, 2000),
    ("large offices", recipe(Layout::Offices, (97, 97), 36, 26), 4, 2000),
    ("large mazes", recipe(Layout::Maze, (99, 99), 36, 26), 4, 2000),
    ("fields", recipe(Layout::Field(30), (100, 100), 100, 0), 6, 1000),
    ("crowded offices", recipe(Layout::Offices, (61, 61), 1200, 26), 2, 1000),
    ("vaults", recipe(Layout::Vaults, (100, 100), 60, 26), 2, 2000),
    ("huge vaults", recipe(Layout::Vaults, (512, 512), 60, 26), 1, 5000),
    ("huge combs", recipe(Layout::Comb, (511, 511), 255, 0), 1, 2000),
    ("huge mazes", recipe(Layout::Maze, (511, 511), 100, 26), 1, 2000),
    ("huge offices", recipe(Layout::Offices, (511, 511), 50_000, 26), 1, 2000),
    ("huge fields", recipe(Layout::Field(10), (512, 512), 200_000, 0), 1, 2000),
    ("huge full floors", recipe(Layout::Field(0), (512, 512), 512 * 512, 0), 1, 2000),
    ("gadget offices", GADGET_OFFICES, 40, 2000),
    ("gadget mazes", Recipe { gadgets: "!!!!!!==--%%/&", ..recipe(Layout::Maze, (31, 19), 10, 4) }, 20, 2000),
    ("large gadget offices", Recipe { gadgets: MANY_GADGETS, ..recipe(Layout::Offices, (97, 97), 36, 8) }, 2, 2000),
    ("huge gadget offices", Recipe { gadgets: MANY_GADGETS, ..recipe(Layout::Offices, (511, 511), 100, 8) }, 1, 2000),
    (
        "huge gadget fields",
        Recipe { gadgets: MANY_GADGETS, ..recipe(Layout::Field(10), (512, 512), 20_000, 0) },
        1,
        2000,
    ),
    ("guarded offices", GUARDED_OFFICES, 40, 2000),
    (
        "huge guarded offices",
        Recipe { gadgets: "????????!!=-%", ..recipe(Layout::Offices, (511, 511), 100, 8) },
        1,
        2000,
    ),
];

const MANY_GADGETS: &str = "!!!!!!!!!!!!====----%%%///&";
const GADGET_OFFICES: Recipe = Recipe { gadgets: "!!!=-%/&", ..recipe(Layout::Offices, (25, 19), 7, 2) };
const GUARDED_OFFICES: Recipe = Recipe { gadgets: "??!=-%", ..recipe(Layout::Offices, (13, 13), 3, 1) };

const fn recipe(layout: Layout, size: (usize, usize), documents: usize, letters: usize) -> Recipe {
    Recipe { layout, size, documents, letters, gadgets: "" }
}

#[derive(Default)]
struct Totals {
    proven: u64,
    steps: u32,
    bounds: u32,
    slices: u32,
    time: Duration,
    until_first_route: Duration,
    longest_slice: Duration,
}

fn main() {
    let filter = std::env::args().skip(1).find(|argument| !argument.starts_with('-')).unwrap_or_default();
    println!("kind                   proven    steps  over bound  ms/level  first route  ms/slice  longest slice");
    for (name, recipe, levels, budget) in KINDS.into_iter().filter(|kind| kind.0.contains(&filter)) {
        let mut totals = Totals::default();
        (0..levels).for_each(|seed| measure(recipe, seed, budget, &mut totals));
        let ms = |time: Duration| time.as_secs_f64() * 1000.0;
        // There is no bound on the steps until the documents are proven.
        let over_bound = match totals.bounds {
            0 => "no bound".into(),
            bounds => format!("{:.1}%", 100.0 * (f64::from(totals.steps) / f64::from(bounds) - 1.0)),
        };
        println!(
            "{name:<20} {:>8} {:>8} {:>11} {:>9.2} {:>12.2} {:>9.2} {:>14.2}",
            format!("{}/{levels}", totals.proven),
            totals.steps,
            over_bound,
            ms(totals.time) / levels as f64,
            ms(totals.until_first_route) / levels as f64,
            ms(totals.time) / f64::from(totals.slices),
            ms(totals.longest_slice),
        );
    }
    for (name, recipe) in [("gadget offices", GADGET_OFFICES), ("guarded offices", GUARDED_OFFICES)] {
        if name.contains(&filter) {
            race_plain_search(name, recipe);
        }
    }
}

/// Times the solver against a plain search on eight levels. Both are credited with every position that the
/// plain search visits, since both settle them all.
fn race_plain_search(name: &str, recipe: Recipe) {
    let (mut positions, mut kept, mut bytes, mut times) = (0, 0, [0; 2], [Duration::ZERO; 2]);
    for level in (0..8).map(|seed| Arc::new(plans::level(recipe, seed))) {
        let began = Instant::now();
        let (plain_par, plain_positions, plain_bytes) = positions_kept(Kind::Other, &level).expect("no memory cap");
        times[0] += began.elapsed();
        let began = Instant::now();
        let par = Search::new(level.clone(), State::start(&level)).run_until(|_| false);
        times[1] += began.elapsed();
        assert!(par.is_proven() && par.score == plain_par);
        let (_, own, own_bytes) = positions_kept(level.plan.kind(), &level).expect("no memory cap");
        (positions, kept, bytes) =
            (positions + plain_positions, kept + own, [bytes[0] + plain_bytes, bytes[1] + own_bytes]);
    }
    println!("\n{positions} positions in {name}   million a second   bytes each");
    for (name, index) in [("plain search", 0), ("solver", 1)] {
        let (speed, size) =
            (positions as f64 / times[index].as_secs_f64() / 1e6, bytes[index] as f64 / positions as f64);
        println!("{name:<30} {speed:>18.1} {size:>12.2}");
    }
    let (ratio, size) = (times[0].as_secs_f64() / times[1].as_secs_f64(), bytes[1] / kept);
    println!("The solver is {ratio:.1} times as fast. It keeps {kept} positions, in {size} bytes each.");
}

/// Searches one level in slices that should each take a millisecond.
fn measure(recipe: Recipe, seed: u64, budget: u64, totals: &mut Totals) {
    let level = Arc::new(plans::level(recipe, seed));
    let mut search = Search::new(level.clone(), State::start(&level));
    for _ in 0..budget {
        let (began, had_route) = (Instant::now(), search.best().is_some());
        search.advance(WORK_PER_MS);
        let took = began.elapsed();
        totals.slices += 1;
        totals.time += took;
        totals.until_first_route += if had_route { Duration::ZERO } else { took };
        totals.longest_slice = totals.longest_slice.max(took);
        if search.is_finished() {
            break;
        }
    }
    let best = search.best().expect("a route within the budget");
    totals.proven += u64::from(best.is_proven());
    totals.steps += best.score.steps;
    totals.bounds += best.lower_bound;
}

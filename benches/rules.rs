//! Measures whether `solve` is linear in the size of the plan, and whether undo history is independent of that size.
//!
//! `cargo bench --no-default-features --bench rules [-- CASES OTHER_SOLVER]`
//!
//! Given a contest file and another program that solves it from standard input, it races the two.

#[allow(dead_code, reason = "only some kinds of plan are needed here")]
#[path = "par/plans.rs"]
mod plans;

use std::fs::File;
use std::hint::black_box;
use std::process::Command;
use std::sync::Arc;
use std::time::Instant;

use latchkey::internals::{Direction, Format, Keys, Level, Plan, Run, Source, Tile, most_documents};
use plans::{Layout, Recipe};

const ROUNDS: usize = 21;
const MOVES: usize = 200_000;

/// Returns the median seconds of `work(0)` and of `work(1)`. They take turns, so that both meet the same noise.
fn race(mut work: impl FnMut(usize)) -> [f64; 2] {
    let rounds = [(); ROUNDS].map(|()| {
        [0, 1].map(|side| {
            let began = Instant::now();
            work(side);
            began.elapsed().as_secs_f64()
        })
    });
    [0, 1].map(|side| {
        let mut times = rounds.map(|round| round[side]);
        times.sort_by(f64::total_cmp);
        times[ROUNDS / 2]
    })
}

/// Returns a contest file of twenty office buildings, in which the thief starts with half of the keys.
fn contest_file(side: usize) -> Source {
    let case = |seed| {
        let recipe = Recipe {
            layout: Layout::Offices,
            size: (side, side),
            documents: side * side / 20,
            letters: 26,
            gadgets: "",
        };
        let rows: Vec<_> = plans::level(recipe, seed).plan.lines().collect();
        format!("{side} {side}\n{}\nabcdefghijklm\n", rows.join("\n"))
    };
    Source::new("bench", (0..20).map(case).collect(), Format::Contest)
}

fn long_run(side: usize) {
    let mut run = Run::new(Arc::new(Level::unnamed(Plan::filled(side, side, Tile::Document), Keys::NONE)));
    for direction in [Direction::Right, Direction::Down, Direction::Left, Direction::Up].into_iter().cycle().take(MOVES)
    {
        run.walk([direction]);
    }
    run.restart();
    while run.undo().is_some() {}
    black_box(run);
}

fn main() {
    let files = [contest_file(97), contest_file(307)];
    let [small, large] =
        race(|side| files[side].levels().for_each(|it| _ = black_box(most_documents(&it.unwrap().level))));
    println!(
        "read and solve: 10.0 times the tiles cost {:.1} times as much ({:.2} ms a 307x307 plan)",
        large / small,
        large * 50.0
    );

    let [small, large] = race(|side| long_run([5, 512][side]));
    println!(
        "{MOVES} moves, a restart and all undone: {:.0} ms on 512x512, {:.2} times that on 5x5",
        large * 1e3,
        large / small
    );

    if let [cases, other] = &std::env::args().skip(1).filter(|word| word != "--bench").collect::<Vec<_>>()[..] {
        let mut answers = [vec![], vec![]];
        let [ours, theirs] = race(|side| {
            let mut command = Command::new([env!("CARGO_BIN_EXE_latchkey"), other][side]);
            command.args((side == 0).then_some("solve")).stdin(File::open(cases).unwrap());
            answers[side] = command.output().unwrap().stdout;
        });
        assert_eq!(answers[0], answers[1], "the answers differ");
        println!("solve: {:.1} ms, {:.2} times the other solver's {:.1} ms", ours * 1e3, ours / theirs, theirs * 1e3);
    }
}

//! `latchkey export`, which prints classic levels as one contest file.

use std::io::Write;
use std::path::PathBuf;

use super::Failure;
use crate::format::{Source, contest_case, pack};

/// Print levels without gadgets or guards as one contest file, which keeps their plans and starting keys
#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:\n  latchkey export my-pack > cases.txt\n  latchkey export bank.ron vault.ron")]
pub struct Arguments {
    /// Levels in any format, or packs; `-` is standard input
    #[arg(value_name = "PATH", default_value = "-")]
    paths: Vec<PathBuf>,
}

pub fn run(arguments: &Arguments, out: &mut impl Write) -> Result<(), Failure> {
    let mut cases = Vec::new();
    for file in arguments.paths.iter().map(|path| pack::files(path)).collect::<Result<Vec<_>, _>>()?.concat() {
        let source = Source::open(&file)?;
        for parsed in source.levels() {
            let parsed = parsed?;
            let plan = &parsed.level.plan;
            if let Some((at, tile)) =
                (!plan.is_classic()).then(|| plan.tiles().find(|(_, tile)| !tile.is_classic())).flatten()
            {
                let message = format!("a contest file cannot hold this {}", tile.name());
                return Err(source
                    .error(parsed.span_of(at), message)
                    .help("export only levels without gadgets or guards")
                    .into());
            }
            cases.push(contest_case(&parsed.level));
        }
    }
    writeln!(out, "{}", cases.len())?;
    Ok(cases.iter().try_for_each(|case| out.write_all(case.as_bytes()))?)
}

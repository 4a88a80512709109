//! `latchkey draw`, which draws a level as an SVG or PNG picture, or its route as an animated GIF.

use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::sync::Arc;

use super::{Failure, input};
use crate::art::film::Film;
use crate::art::picture::Picture;
use crate::effort::run_to_end;
use crate::format::{counted, unwritable};
use crate::rules::State;
use crate::solver::par_by;
use crate::store::write_atomically;

/// Draw a level as a picture, with no window
#[derive(Debug, clap::Args)]
#[command(
    after_help = "Examples:\n  latchkey draw vault.ron vault.svg\n  latchkey draw cases.txt third.png --level 3 --route\n  latchkey draw vault.ron vault.gif --width 480"
)]
pub struct Arguments {
    /// A level in any format, or a pack; `-` is standard input
    file: PathBuf,
    /// The picture to write: `.svg`, `.png`, or `.gif` to play the solver's route
    #[arg(value_parser = picture_path)]
    out: Output,
    /// Which level of the file, from 1
    #[arg(long, value_name = "N", default_value = "1")]
    level: NonZeroUsize,
    /// How wide the picture is; by default 48 pixels a tile, and 640 in all for a GIF
    #[arg(long, value_name = "PIXELS", value_parser = clap::value_parser!(u32).range(64..=16_384))]
    width: Option<u32>,
    /// Draw the solver's route too, with its stops numbered
    #[arg(long)]
    route: bool,
    #[command(flatten)]
    limit: super::time_limit::TimeLimit,
}

#[derive(Clone, Debug)]
enum Output {
    Svg(PathBuf),
    Png(PathBuf),
    Gif(PathBuf),
}

fn picture_path(text: &str) -> Result<Output, &'static str> {
    let path = PathBuf::from(text);
    match path.extension().map(|extension| extension.to_ascii_lowercase()) {
        Some(extension) if extension == "svg" => Ok(Output::Svg(path)),
        Some(extension) if extension == "png" => Ok(Output::Png(path)),
        Some(extension) if extension == "gif" => Ok(Output::Gif(path)),
        _ => Err("a picture's name ends with `.svg`, `.png` or `.gif`"),
    }
}

pub fn run(arguments: &Arguments) -> Result<(), Failure> {
    let level = Arc::new(input::one_level(&arguments.file, arguments.level)?);
    let has_route = arguments.route || matches!(arguments.out, Output::Gif(_));
    let par = has_route.then(|| par_by(&level, arguments.limit.per_level));
    let summary = par.as_ref().map_or_else(|| counted(level.plan.documents(), "document"), super::route::describe);
    let caption = if level.keys.is_empty() { summary } else { format!("{summary} · keys held: {}", level.keys) };
    let (moves, width) = (par.map_or(Vec::new(), |par| par.moves), arguments.width);
    let route = State::start(&level).walk(&level.plan, moves.iter().copied());
    let picture = Picture { level: &level, route: &route, caption: &caption, width };
    let (path, bytes) = match &arguments.out {
        Output::Svg(path) => (path, picture.svg().into_bytes()),
        Output::Png(path) => (path, picture.png()?),
        Output::Gif(path) => (path, run_to_end(async |meter| Film { level, moves, caption, width }.gif(meter).await)?),
    };
    Ok(write_atomically(path, &bytes).map_err(|error| unwritable(path, &error))?)
}

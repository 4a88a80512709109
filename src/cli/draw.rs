//! `latchkey draw`, which draws a level as an SVG or PNG picture.

use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::sync::Arc;

use super::{Failure, input};
use crate::art::picture::Picture;
use crate::art::{Line, Scene};
use crate::format::{counted, unwritable};
use crate::rules::State;
use crate::solver::par_by;
use crate::store::write_atomically;

/// Draw a level as a picture, with no window
#[derive(Debug, clap::Args)]
#[command(
    after_help = "Examples:\n  latchkey draw vault.ron vault.svg\n  latchkey draw cases.txt third.png --level 3 --route"
)]
pub struct Arguments {
    /// A level in any format, or a pack; `-` is standard input
    file: PathBuf,
    /// The picture to write: `.svg` or `.png`
    #[arg(value_parser = picture_path)]
    out: Output,
    /// Which level of the file, from 1
    #[arg(long, value_name = "N", default_value = "1")]
    level: NonZeroUsize,
    /// Draw the solver's route too
    #[arg(long)]
    route: bool,
    #[command(flatten)]
    limit: super::time_limit::TimeLimit,
}

#[derive(Clone, Debug)]
enum Output {
    Svg(PathBuf),
    Png(PathBuf),
}

fn picture_path(text: &str) -> Result<Output, &'static str> {
    let path = PathBuf::from(text);
    match path.extension().map(|extension| extension.to_ascii_lowercase()) {
        Some(extension) if extension == "svg" => Ok(Output::Svg(path)),
        Some(extension) if extension == "png" => Ok(Output::Png(path)),
        _ => Err("a picture's name ends with `.svg` or `.png`"),
    }
}

pub fn run(arguments: &Arguments) -> Result<(), Failure> {
    let level = Arc::new(input::one_level(&arguments.file, arguments.level)?);
    let mut scene = Scene::new(level.clone(), Line::Yours);
    let mut caption = Vec::new();
    if !level.keys.is_empty() {
        caption.push(format!("keys held: {}", level.keys));
    }
    if arguments.route {
        let par = par_by(&level, arguments.limit.per_level);
        scene.draw_solver_route(&State::start(&level).walk(&level.plan, par.moves.iter().copied()));
        caption.insert(0, super::route::describe(&par));
    } else {
        caption.insert(0, counted(level.plan.documents(), "document"));
    }
    let picture = Picture { scene: &scene, caption: &caption.join(" · ") };
    let (path, bytes) = match &arguments.out {
        Output::Svg(path) => (path, Ok(picture.svg().into_bytes())),
        Output::Png(path) => (path, picture.png()),
    };
    let written = bytes.and_then(|bytes| write_atomically(path, &bytes));
    Ok(written.map_err(|error| unwritable(path, &error))?)
}

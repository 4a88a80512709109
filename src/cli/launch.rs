//! `latchkey play` and `latchkey edit`, which open the game's window on a level.

use std::io::{self, Write};
use std::num::NonZeroUsize;
use std::path::PathBuf;

use super::Failure;
use super::input::no_such_level;
use crate::editing::LevelFile;
use crate::format::{Diagnostic, counted, one_line};
use crate::host::{Harmless, tell};
use crate::play::{Address, Launch, Playlist, Session, Start};
use crate::rules::Direction;
use crate::store;

pub type OpenWindow = fn(Launch) -> Result<(), Diagnostic>;

/// Play a file or a pack afresh, reloading it whenever it is saved; prints a line for each escape
#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:\n  latchkey play vault.ron\n  latchkey play my-pack --level 3 --json")]
pub struct PlayArguments {
    /// A level in any format, a pack or a link; `-` is standard input
    path: PathBuf,
    /// The level to begin on, from 1; by default the first, or the one that a link names
    #[arg(long, value_name = "N")]
    level: Option<NonZeroUsize>,
    /// Print each escape as a JSON object
    #[arg(long)]
    json: bool,
}

/// Open a level in the editor; the first save creates the file
#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:\n  latchkey edit vault.ron\n  latchkey edit my-pack --level 2")]
pub struct EditArguments {
    /// A RON level or a pack. A level in another format is saved as a RON file beside it
    file: PathBuf,
    /// Which level, from 1
    #[arg(long, value_name = "N", default_value = "1")]
    level: NonZeroUsize,
}

pub fn play(arguments: &PlayArguments, open_window: OpenWindow) -> Result<(), Failure> {
    let json = arguments.json;
    // The game goes on if nobody reads its output.
    let on_escape =
        Box::new(move |session: &Session| _ = writeln!(Harmless(io::stdout()), "{}", escape_line(session, json)));
    let link = arguments.path.to_str().filter(|_| !store::exists(&arguments.path)).and_then(Address::find);
    if let Some(mut address) = link.transpose()? {
        if let (Address::Level(link), Some(number)) = (&mut address, arguments.level) {
            let count = link.source().levels().count();
            link.payload.level(number.get() - 1).ok_or_else(|| no_such_level(&arguments.path, number, count))?;
            link.route.take_if(|_| link.index != number.get() - 1);
            link.index = number.get() - 1;
        }
        return Ok(open_window(Launch { start: Start::Visit(address), on_escape })?);
    }
    let (list, level) = (Playlist::open(&arguments.path)?, arguments.level.unwrap_or(NonZeroUsize::MIN));
    let (number, count) = (level.get(), list.entries.len());
    // A broken file still opens, so that the designer can fix it while the game runs and reloads it.
    let is_broken = list.errors().inspect(tell).count() == count;
    let outcome = if number > count {
        Err(no_such_level(&arguments.path, level, count))
    } else {
        open_window(Launch { start: Start::Play(list, number - 1), on_escape })
    };
    // If no level could be read, those errors have been printed, and any further error would only distract.
    outcome.map_err(|error| if is_broken { Failure::Reported } else { error.into() })
}

pub fn edit(arguments: &EditArguments, open_window: OpenWindow) -> Result<(), Failure> {
    let file = LevelFile::open(&arguments.file, arguments.level.get() - 1)?;
    Ok(open_window(Launch::quiet(Start::Edit(file)))?)
}

fn escape_line(session: &Session, json: bool) -> String {
    let (run, most_documents) = (session.run(), session.par().most_documents());
    let (name, score) = (&run.level().name, run.state().score());
    let is_proven = session.par().knows_most_documents();
    if !json {
        let (most, steps) = (counted(most_documents, "document"), counted(score.steps, "step"));
        let most = if is_proven { most } else { format!("at least {most}") };
        let hinted = if run.is_hinted() { ", hinted" } else { "" };
        return format!("{}: {} of {most} in {steps}{hinted}", one_line(name, 200), score.documents);
    }
    let line = serde_json::json!({
        "name": name,
        "documents": score.documents,
        "most_documents": most_documents,
        "documents_proven": is_proven,
        "steps": score.steps,
        "hinted": run.is_hinted(),
        "moves": Direction::spell(run.moves()),
    });
    line.to_string()
}

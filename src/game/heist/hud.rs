//! The play screen's view: the title, counters, message and key hints around the board.

use accesskit::Role;
use bevy::prelude::*;

use super::guides::Pointer;
use super::key_bar::{KeyBar, back_hint};
use super::remarks::{Remark, no_way};
use super::{blame, lessons, story};
use crate::art::{Scene, Sprite};
use crate::coach::{Blunder, Reason};
use crate::format::{counted, one_line};
use crate::game::board::{BoardArea, BoardScene, Fit, Placement};
use crate::game::frame::Frame;
use crate::game::input::{Command, Keymap, Place};
use crate::game::level::{LevelError, LevelMaking};
use crate::game::profile::{KnownHabits, Preferences};
use crate::game::screen::Shown;
use crate::game::ui::key_hints::{key_hints, with_hints};
use crate::game::ui::widgets::{error_panel, header, heading, page, pinned};
use crate::game::ui::{
    Counter, Element, Tone, View, WindowMetrics, board, column, counter, icon, paragraph, row, text,
};
use crate::play::{Attempt, Beginning, LevelSource, Session, Standing, Tutor};
use crate::rules::{Keys, Letter, Level, Tile};
use crate::save::{Lesson, Record, ShowPar};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, view.in_set(Frame::View));
}

fn view(
    mut screen: Shown<(&Pointer, &mut View)>,
    board: Shown<(
        &LevelSource,
        &Beginning,
        &Fit,
        Option<&LevelError>,
        Option<(&Attempt, &Remark, &BoardScene, &Tutor)>,
    )>,
    keymap: Res<Keymap>,
    metrics: Res<WindowMetrics>,
    area: Res<BoardArea>,
    preferences: Res<Preferences>,
    maker: Res<LevelMaking>,
    habits: Res<KnownHabits>,
) {
    let ((source, &beginning, fit, error, run), pointer) = (*board, screen.0);
    let placement = fit.within(&area, &metrics);
    let blunder = run.and_then(|(attempt, _, scene, _)| {
        let Blunder { step, reason, .. } = attempt.blunder()?;
        blame::label(format!("step {step}"), reason, scene, placement)
    });
    let board = row([framed_board(error, metrics.is_compact()).with(blunder).with(cost(pointer, placement))])
        .grow()
        .pad(12.0, 0.0);
    screen.1.set_if_neq(View::of(match (run, error) {
        (Some((attempt, remark, scene, tutor)), _) => {
            let name = title(source, attempt.run().level()).grow();
            let figures = figures(attempt, scene, preferences.settings.show_par, &metrics);
            let head = match metrics.is_narrow() {
                true => column([header([name]), header(figures)]),
                false => header([name]).with(figures),
            };
            let bar = KeyBar {
                attempt,
                beginning,
                offer: tutor.offer(),
                has_cursor: pointer.is_cursor(),
                is_plan_large: fit.is_large,
                habits: &habits,
                keymap: &keymap,
            };
            // A phone that lies on its side has no room above the board, so there a document's line is news.
            let (story, loot) = match metrics.has_rail() {
                true => (None, story::latest_loot(attempt.run())),
                false => (story::line(attempt.run(), source, &metrics), None),
            };
            let news = news(attempt, remark, pointer, tutor, scene, &keymap).or(loot.map(|line| (line, Tone::You)));
            let how_to_walk = (keymap.is_touch && !habits.known.contains(&Lesson::Walk)).then(|| {
                paragraph(lessons::sentence(Lesson::Walk, &keymap), 16.0, Tone::You).centred_lines().pad(8.0, 2.0)
            });
            let legend = attempt.blunder().filter(|_| !metrics.is_compact());
            let board = board.with(legend.map(|blunder| legend_over_board(&blunder.reason, scene)));
            let body = column([head])
                .with(story)
                .with([board, message(&attempt.run().level().tip, news, &metrics)])
                .with(how_to_walk);
            with_hints(body, bar.hints(), &metrics)
        }
        (None, Some(_)) => column([
            header([heading(&source.caption(), "Waiting for the error to be fixed").grow()]),
            board,
            key_hints([back_hint(beginning, &keymap)]),
        ]),
        (None, None) if maker.has_failed() => {
            let words = "A fault in the game has stopped this level from being made.";
            page(&keymap, "A new building", paragraph(words, 20.0, Tone::Loss), [])
        }
        (None, None) => page(&keymap, "A new building", text("Drawing up the plans…", 20.0, Tone::Muted), []),
    }));
}

/// Builds the legend of a blunder's marks. It lies over the board's foot, so that the board does not move.
fn legend_over_board(reason: &Reason, scene: &Scene) -> Element {
    let legend = row(blame::legend(reason, scene)).gap(16.0).pad(10.0, 2.0).filled(Tone::Night, 8.0);
    column([row([legend]).centred()]).overlaid().at_the_end()
}

pub(super) fn title(source: &LevelSource, level: &Level) -> Element {
    let author = (!level.author.is_empty()).then(|| format!("by {}", one_line(&level.author, 60)));
    let parts = Some(source.caption()).filter(|caption| !caption.is_empty()).into_iter().chain(author);
    heading(&Vec::from_iter(parts).join(" · "), &level.name)
}

/// Builds the board's element, with the level file's error laid over it if there is one.
pub(super) fn framed_board(error: Option<&LevelError>, is_narrow: bool) -> Element {
    board().with(error.map(|error| column([error_panel(&error.0, is_narrow)]).centred().overlaid()))
}

/// Builds the counters and the held keys. Their widths stay steady in play, so that the level's name does not rewrap.
fn figures(session: &Attempt, scene: &Scene, show_par: ShowPar, metrics: &WindowMetrics) -> [Element; 2] {
    let is_compact = metrics.is_compact();
    let (run, score) = (session.run(), session.run().state().score());
    let is_long = scene.documents_drawn() >= 100 || score.steps >= 10_000;
    let figure = |figure: String| text(figure, if is_long { 19.0 } else { 26.0 }, Tone::Text).bold();
    let documents = format!("{} / {}", score.documents, scene.documents_drawn());
    let unit = if score.steps == 1 { "step" } else { "steps" };
    let steps =
        column([text(unit, 16.0, Tone::Muted)]).with(run.is_hinted().then(|| text("hinted", 12.0, Tone::Solver)));
    let counters = row([
        row([counter(Counter::Documents, [icon(Sprite::Document { taken: false }, 40.0)]), figure(documents)]).gap(2.0),
        row([]).width(2.0).height(26.0).filled(Tone::Edge, 0.0),
        row([figure(score.steps.to_string()), steps]).gap(6.0),
    ]);
    let width = if is_long { 290 } else { 250 } - if metrics.is_narrow() || metrics.has_rail() { 40 } else { 0 };
    let counters = counters.centred().gap(12.0).style(|node| node.min_width = px(width));
    let counters = column([counters]).with(session.rival().map(to_beat)).with(par_and_record_line(
        session,
        show_par,
        if metrics.is_compact() { width + 20 } else { 320 },
    ));
    let can_be_held = |&letter: &Letter| run.level().keys.has(letter) || !scene.places_of(Tile::Key(letter)).is_empty();
    let keys = in_hand(run.state().keys(), run.state().picks(), is_compact);
    [
        counters,
        if is_compact && !metrics.is_narrow() && Letter::all().filter(can_be_held).count() <= 6 {
            keys.width(120.0)
        } else {
            keys.grow()
        },
    ]
}

fn to_beat(Record { score, .. }: &Record) -> Element {
    let words = format!("to beat: {} in {}", counted(score.documents, "document"), counted(score.steps, "step"));
    row([text(words, 13.0, Tone::You).bold()]).centred()
}

/// Builds the line that gives par and the player's record, unless the settings hide it.
fn par_and_record_line(session: &Session, show_par: ShowPar, width: i32) -> Option<Element> {
    let (par, best) = (session.par(), session.best().map(|&(score, _)| score));
    if show_par == ShowPar::Never || show_par == ShowPar::OnRetries && best.is_none() {
        return None;
    }
    let unknown = if par.has_failed() { "par is not known" } else { "searching for par…" };
    let solver = par.solution().map_or(unknown.into(), |solution| {
        let name = if par.standing() == Standing::Proven { "par" } else { "best known" };
        format!("{name} {} with {}", solution.score.steps, counted(solution.score.documents, "document"))
    });
    let yours = best.map(|best| match best.documents < par.most_documents() {
        true => format!("your best {} with {}", best.steps, best.documents),
        false => format!("your best {}", best.steps),
    });
    let parts = [text(solver, 13.0, Tone::Solver)].into_iter().chain(yours.map(|yours| text(yours, 13.0, Tone::You)));
    Some(row(parts).centred().wrapping().style(|node| (node.column_gap, node.max_width) = (px(12), px(width))))
}

/// Builds the label beside the tile that is pointed at, which gives the number of steps to that tile.
fn cost(pointer: &Pointer, board: Placement) -> Option<Element> {
    let (at, steps) = pointer.outcome()?;
    let words = if pointer.stops_early { format!("stops after {}", steps.ok()?) } else { counted(steps.ok()?, "step") };
    let pill = row([text(words, 14.0, Tone::Night).bold()]).pad(7.0, 1.0).filled(Tone::You, 11.0);
    let (middle, lift) = (board.centre_of(at), board.tile / 2.0 + 11.0);
    Some(pinned(middle + Vec2::Y * if middle.y < lift + 12.0 { lift } else { -lift }, pill))
}

/// Builds the row of held keys and lockpicks. As it fills up, its label is dropped and its icons shrink.
fn in_hand(keys: Keys, picks: u32, is_compact: bool) -> Element {
    let count = keys.iter().count() + 2 * usize::from(picks > 0);
    let sides = if is_compact { [(2, 42.0), (6, 34.0), (12, 26.0)] } else { [(9, 42.0), (22, 32.0), (26, 28.0)] };
    let side = sides.into_iter().find(|&(most, _)| count <= most).map_or(17.0, |(_, side)| side);
    let label =
        (1..sides[0].0).contains(&count).then(|| text(if picks == 0 { "keys" } else { "in hand" }, 16.0, Tone::Muted));
    let icons = keys.iter().map(|letter| icon(Sprite::Key { letter, taken: false }, side));
    let pick = (picks > 0)
        .then(|| row([icon(Sprite::of(Tile::Pick), side), text(format!("×{picks}"), 18.0, Tone::Text).bold()]));
    let landing = counter(Counter::InHand, []).width(side);
    let landing = landing.style(|node| (node.position_type, node.right) = (PositionType::Absolute, px(0)));
    let held = row([landing]).with(label.map(|label| row([label]).pad(4.0, 0.0))).with(icons).with(pick);
    let held = held.gap(2.0).wrapping().at_the_end();
    held.named(Role::Status, format!("Keys held: {keys}. Lockpicks: {picks}."))
}

/// Chooses what to say under the board in place of the level's tip. The most urgent news comes first.
fn news(
    session: &Session,
    remark: &Remark,
    pointer: &Pointer,
    tutor: &Tutor,
    scene: &Scene,
    keymap: &Keymap,
) -> Option<(String, Tone)> {
    let blunder = session.blunder().map(|Blunder { step, reason, .. }| {
        let state = if session.is_shut_in() { "You are shut in. " } else { "" };
        if *step == scene.state().score().steps {
            return (format!("{state}{}", reason.sentence), Tone::Loss);
        }
        let (first, rest) = reason.sentence.split_at(1);
        (format!("{state}Look back at step {step}: {}{rest}", first.to_lowercase()), Tone::Loss)
    });
    let shut_in = session.is_shut_in().then(|| {
        let [undo, restart] = [Command::Undo, Command::Restart].map(|command| keymap.name(command));
        (format!("You are shut in. {undo} takes a move back, and {restart} starts again."), Tone::Loss)
    });
    let time_to_go = || {
        let how =
            if keymap.is_touch { "Tap Escape".into() } else { format!("Press {}", keymap.name(Command::Confirm)) };
        (format!("You have every document. {how} to make your getaway."), Tone::You)
    };
    blunder
        .or(shut_in)
        .or_else(|| remark.line())
        .or_else(|| pointing(pointer, scene, keymap))
        .or_else(|| session.hint().map(|hint| (hint.sentence(session.par()), Tone::Solver)))
        .or_else(|| session.has_brought_out_everything().then(time_to_go))
        .or_else(|| session.nudge().map(|nudge| (one_line(nudge, 240), Tone::Solver)))
        .or_else(|| tutor.offer().map(|lesson| (lessons::sentence(lesson, keymap), Tone::You)))
}

/// Builds the line under the board. Only the tip takes up room, so that the board does not move when there is news.
fn message(tip: &str, news: Option<(String, Tone)>, metrics: &WindowMetrics) -> Element {
    let tip = paragraph(one_line(tip, 240), 16.0, Tone::Text).centred_lines();
    let tip = tip.hidden(news.is_some()).pad(8.0, 0.0);
    let news = news.map(|(words, tone)| {
        let line = paragraph(&words, 16.0, tone).centred_lines().pad(8.0, 0.0).filled(Tone::Night, 8.0);
        column([row([line.shrink().named(Role::Status, words)]).centred()]).overlaid().at_the_end()
    });
    column([tip])
        .with(news)
        .min_height(if metrics.is_narrow() { 40.0 } else { 20.0 })
        .style(|node| node.margin.top = px(10))
}

fn pointing(pointer: &Pointer, scene: &Scene, keymap: &Keymap) -> Option<(String, Tone)> {
    let [confirm, point] = [Command::Confirm, Command::Point].map(|command| keymap.label(command, Place::Play));
    match pointer.outcome().filter(|_| pointer.is_cursor())?.1 {
        Ok(steps) if pointer.stops_early => {
            Some((format!("A guard will stir after {}. {confirm} walks that far.", counted(steps, "step")), Tone::You))
        }
        Ok(steps) => Some((
            format!("{} away. {confirm} walks there, and {point} puts the cursor away.", counted(steps, "step")),
            Tone::Muted,
        )),
        Err(why) => Some((no_way(why, scene), Tone::You)),
    }
}

//! What surrounds the board during play.

use super::{Beginning, Heist};
use crate::art::Sprite;
use crate::format::one_line;
use crate::game::input::{Command, Place};
use crate::game::screens::Context;
use crate::game::ui::widgets::{KeyHint, MARGIN, error_panel, header, heading, key_hints, lines_of, zoom_hints};
use crate::game::ui::{Element, Tone, board, column, icon, paragraph, row, text};
use crate::rules::Keys;

const TIP_SIZE: f32 = 16.0;

pub(super) fn view(heist: &Heist, context: &Context) -> Element {
    let run = heist.session.run();
    let (score, keys) = (run.state().score(), run.state().keys());
    let counters_width = if figure_is_long(heist) { 290.0 } else { 250.0 };
    // The counters are in the middle where there is room. Otherwise the name gets what the keys can spare.
    let sides = context.canvas.x - counters_width - 2.0 * MARGIN - 32.0;
    let is_crowded = keys.iter().count() > 12;
    let keys_width = match context.is_compact() {
        true if is_crowded => sides * 0.65,
        true if keys.iter().count() <= 6 => 120.0,
        _ => sides / 2.0,
    };
    let figure = |figure: String| text(figure, if figure_is_long(heist) { 19.0 } else { 26.0 }, Tone::Text).bold();
    let documents = format!("{} / {}", score.documents, heist.stage.scene.documents_drawn());
    let unit = if score.steps == 1 { "step" } else { "steps" };
    let steps =
        column([text(unit, 16.0, Tone::Muted)]).with(run.is_hinted().then(|| text("hinted", 12.0, Tone::Solver)));
    let counters = [
        row([icon(Sprite::Document { taken: false }, 40.0), figure(documents)]).gap(2.0),
        row([figure(score.steps.to_string()), steps]).gap(6.0),
    ];
    let figures = [row(counters).centred().gap(22.0).width(counters_width), keys_held(keys, keys_width)];
    column([
        header([title(heist, sides - keys_width).grow()]).with(figures.into_iter().filter(|_| heist.has_level)),
        row([framed_board(heist, context.canvas.x)]).grow().pad(12.0, 0.0),
        message(heist, context),
        key_hints(context, hints(heist, context)),
    ])
}

fn figure_is_long(heist: &Heist) -> bool {
    heist.stage.scene.documents_drawn() >= 100 || heist.session.run().state().score().steps >= 10_000
}

pub(super) fn title(heist: &Heist, width: f32) -> Element {
    let level = heist.level();
    let mut caption =
        if heist.beginning == Beginning::Trial { "Test play".into() } else { heist.list.caption(heist.index) };
    if !level.author.is_empty() {
        caption += &format!(" · by {}", one_line(&level.author, 60));
    }
    heading(&caption, if heist.has_level { &level.name } else { "Waiting for a mend" }, width)
}

/// The board, under the file's error if it has one.
pub(super) fn framed_board(heist: &Heist, width: f32) -> Element {
    let error = heist.error.as_ref().map(|error| error_panel(error, width - 2.0 * MARGIN));
    board().with(error.map(|error| column([error]).centred().overlaid()))
}

/// As large as fits, and without their label if that makes them larger.
fn keys_held(keys: Keys, width: f32) -> Element {
    let count = keys.iter().count() as f32;
    let fits = |side: f32, width: f32| (count / (width / side).floor()).ceil() * side <= 75.0;
    let side = [44.0, 37.0, 30.0, 25.0].into_iter().find(|&side| fits(side, width)).unwrap_or(18.0);
    let label = (count * side + 44.0 <= width)
        .then(|| text(if keys.is_empty() { "no keys" } else { "keys" }, 16.0, Tone::Muted));
    let icons = keys.iter().map(|letter| icon(Sprite::Key { letter, taken: false }, side - 2.0));
    row(label.map(|label| row([label]).pad(4.0, 0.0))).with(icons).gap(2.0).wrapping().at_the_end().width(width)
}

/// A remark, else a hint, else the level's tip. Its height depends on the tip alone, so that the board keeps still.
fn message(heist: &Heist, context: &Context) -> Element {
    let (tip, width) = (one_line(&heist.level().tip, 240), context.canvas.x - 2.0 * MARGIN);
    let height = 10.0 + 20.0 * lines_of(&tip, TIP_SIZE, width + 40.0);
    let hint = heist.session.hint().map(|hint| (hint.sentence(heist.session.par()), Tone::Solver));
    let (words, tone) = heist.remark.clone().or(hint).unwrap_or((tip, Tone::Text));
    row([paragraph(words, TIP_SIZE, tone).centred_lines().grow()])
        .height(height)
        .pad(8.0, 0.0)
        .style(|node| node.top = bevy::ui::px(4))
}

fn hints(heist: &Heist, context: &Context) -> Vec<KeyHint> {
    let (session, run) = (&heist.session, heist.session.run());
    let hint = |command, action| KeyHint::of(context, command, Place::Play, action);
    let back = hint(Command::Back, if heist.beginning == Beginning::Trial { "editor" } else { "pause" });
    let more = session.hint().map_or(Some("hint"), |hint| (!hint.is_deepest()).then_some("more of a hint"));
    let all = [
        (KeyHint::new(context.keymap.label_of_four(Command::Move, Place::Play), "walk"), true),
        (KeyHint::new(context.keymap.label(Command::Modifier, Place::Play), "run"), !session.is_on_street()),
        (hint(Command::Next, "next way in"), session.is_on_street()),
        (hint(Command::Confirm, "escape"), session.is_on_street()),
        (hint(Command::Undo, "undo"), run.can_undo()),
        (hint(Command::Redo, "redo"), session.can_redo()),
        (hint(Command::Restart, "restart"), !run.path().is_empty()),
        (hint(Command::Hint, more.unwrap_or("hint")), true),
    ];
    let applying =
        all.into_iter().filter_map(|(hint, applies)| applies.then_some(hint)).chain(zoom_hints(context, Place::Play));
    applying.filter(|_| heist.has_level).chain([back]).collect()
}

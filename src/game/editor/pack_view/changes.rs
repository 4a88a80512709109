//! The pack view's changes to its pack: rearranging, dragging, undoing, and the forms for its words.

use bevy::prelude::*;

use super::state::{KeptPack, PackView};
use crate::editing::{Arrangement, PackDraft, Spot};
use crate::format::{Diagnostic, Story, sentence};
use crate::game::destinations::KeepSolution;
use crate::game::editor::level_form::{fields, filled_in};
use crate::game::input::{Command, Keymap, Place, Released};
use crate::game::screen::Top;
use crate::game::signal::{Call, calling_with};
use crate::game::ui::Notify;
use crate::game::ui::form::{Field, Form};
use crate::rules::Level;

/// The pack view on top, with all that it takes to change its pack.
#[derive(bevy::ecs::system::SystemParam)]
pub(super) struct Changer<'w, 's> {
    view: Top<'w, 's, &'static mut PackView>,
    kept: Res<'w, KeptPack>,
    commands: Commands<'w, 's>,
}

impl Changer<'_, '_> {
    /// Makes a change, and returns whether it was made. If it was not, the designer is told why.
    fn change(&mut self, change: impl FnOnce(&mut PackDraft) -> Result<(), Diagnostic>) -> bool {
        let outcome = change(&mut self.view.draft);
        self.view.drag = None;
        self.view.lay_out_cards(&self.kept);
        outcome.inspect_err(|error| self.commands.notify(sentence(&error.summary()))).is_ok()
    }

    fn change_level(&mut self, change: impl FnOnce(&Level) -> Level) -> bool {
        self.change(|draft| {
            draft.change(|pack, spot| {
                let Some(sheet) = spot.level.map(|level| &mut pack.chapters[spot.chapter].sheets[level]) else {
                    return Ok(spot);
                };
                let new = change(&sheet.level);
                if new == *sheet.level { Ok(spot) } else { sheet.change(new).map(|()| spot) }
            })
        })
    }
}

pub(super) fn arrange(In(arrangement): In<Arrangement>, mut changer: Changer, keymap: Res<Keymap>) {
    let is_deletion = arrangement == Arrangement::Delete;
    if changer.change(|draft| draft.arrange(arrangement)) && is_deletion {
        changer.commands.notify(format!("Deleted. {} brings it back.", keymap.label(Command::Undo, Place::Editor)));
    }
}

pub(super) fn go_back(In(is_redo): In<bool>, mut changer: Changer) {
    changer.change(|draft| draft.go_back(is_redo));
}

pub(super) fn catch_up(mut changer: Changer) {
    changer.change(|draft| draft.catch_up().map(drop));
}

pub(super) fn sort_by_bits(view: Top<&PackView>, mut commands: Commands) {
    let figures: Option<Vec<_>> = view.cards_of(view.draft.spot().chapter).iter().map(|card| card.figures).collect();
    match figures {
        // A level whose bits could not be found is too large to be an easy one.
        Some(all) => {
            let ranks = all.iter().map(|it| it.bits.map_or(u64::MAX, |bits| bits.tenths()));
            commands.call_with(arrange, Arrangement::Sort(ranks.collect()));
        }
        None => commands.notify("The bits of this chapter are still being worked out."),
    }
}

/// Puts the focus on what the mouse has been pressed on, and begins to drag it.
pub(super) fn grab(In(spot): In<Spot>, mut view: Top<&mut PackView>) {
    view.draft.look_at(spot);
    view.drag = Some(spot);
}

pub(super) fn drag_over(In(spot): In<Spot>, mut view: Top<&mut PackView>) {
    view.drag = view.drag.and(Some(spot));
}

pub(super) fn let_go(_: On<Released>, mut view: Top<&mut PackView>, mut commands: Commands) {
    if let Some(to) = view.drag.take().filter(|&to| to != view.draft.spot()) {
        commands.call_with(arrange, Arrangement::MoveTo(to));
    }
}

pub(super) fn ask_for_words(view: Top<&PackView>, mut commands: Commands) {
    let (pack, spot) = (view.draft.outline(), view.draft.spot());
    let form = match view.card() {
        Some(card) => Form::new("Details", fields(&card.level)).answered(|texts| calling_with(reword_level, texts)),
        None => {
            let chapter = &pack.chapters[spot.chapter];
            let own = [
                ("This chapter", &chapter.name),
                ("Its opening", &chapter.story.opening),
                ("Its closing", &chapter.story.closing),
            ];
            let of_pack =
                pack.cover.iter().flat_map(|cover| [("Name of the pack", &cover.name), ("Author", &cover.author)]);
            let fields = own.into_iter().chain(of_pack).map(|(label, text)| Field::new(label, text));
            Form::new("Chapter", fields).answered(|texts| calling_with(reword_chapter, texts))
        }
    };
    commands.spawn(form);
}

fn reword_level(In(texts): In<Vec<String>>, mut changer: Changer) {
    changer.change_level(|before| filled_in(before, &texts));
}

fn reword_chapter(In(texts): In<Vec<String>>, mut changer: Changer) {
    let [name, opening, closing, of_pack @ ..] = &texts[..] else { return };
    changer.change(|draft| {
        draft.change(|pack, spot| {
            let chapter = &mut pack.chapters[spot.chapter];
            (chapter.name, chapter.story) =
                (name.clone(), Story { opening: opening.clone(), closing: closing.clone() });
            if let (Some(cover), [name, author]) = (&mut pack.cover, of_pack) {
                (cover.name, cover.author) = (name.clone(), author.clone());
            }
            Ok(spot)
        })
    });
}

/// Keeps the route of a test play, which may have gone on from the level in focus to a later one.
pub(super) fn keep_solution(kept: On<KeepSolution>, mut changer: Changer) {
    let view = &mut *changer.view;
    let is_it = |&index: &usize| {
        (&view.cards[index].level.plan, view.cards[index].level.keys) == (&kept.level.plan, kept.level.keys)
    };
    let Some(index) = (view.index()..view.cards.len()).find(is_it) else { return };
    let spot = Spot::of_index(view.draft.outline(), index);
    view.draft.look_at(spot);
    if changer.change_level(|before| Level { solution: kept.route.clone(), ..before.clone() }) {
        changer.commands.notify("That route is the level's solution now.");
    }
}

//! The calendar screen, on which the player chooses a daily heist and sees their results and streak.

use accesskit::Role;
use bevy::prelude::*;
use time::{Date, Duration};

use super::title::{self, EntryNote};
use crate::art::Sprite;
use crate::design::Recipe;
use crate::format::counted;
use crate::game::cue::Cue;
use crate::game::destinations::Play;
use crate::game::frame::{Frame, FrameDemand, Today};
use crate::game::input::{Command, Commanded, Keymap, Place};
use crate::game::level::{Campaign, LevelMaking};
use crate::game::profile::{Pars, Store};
use crate::game::screen::{Active, Screen, Shown, Top};
use crate::game::sharing::{Shareable, share};
use crate::game::signal::{Call, Signal, calling, calling_with};
use crate::game::ui::key_hints::KeyHint;
use crate::game::ui::menu::ClosesOnBack;
use crate::game::ui::widgets::{framed, page, panel, preview, stars};
use crate::game::ui::{Element, Tone, View, WindowMetrics, column, icon, paragraph, row, scrolling, spacer, text};
use crate::play::daily::{self, Diary};
use crate::play::{Address, Job, LevelSource, ParBook};
use crate::rules::{Direction, Score};
use crate::save::LevelId;

const NAME: &str = "Daily heist";

pub fn plugin(app: &mut App) {
    title::add_entry_of_main_game(app, NAME, calling(open));
    app.insert_resource(Days { today: daily::today(), diary: default(), search: None });
    app.add_observer(steer_calendar).add_observer(read_on_return);
    app.add_systems(Update, ((follow_clock, look_ahead).in_set(Frame::Advance), view.in_set(Frame::View)));
}

#[derive(Resource)]
struct Days {
    today: Date,
    diary: Diary,
    /// The search of the saves for daily heists that were played without being opened by their date.
    search: Option<Job<usize>>,
}

/// The calendar screen. It holds the day in focus, which is never after today.
#[derive(Component)]
#[require(Screen, ClosesOnBack)]
struct Calendar(Date);

#[derive(Clone, Copy, PartialEq)]
enum DayChoice {
    Focus(Date),
    Play(Date),
}

impl From<DayChoice> for Signal {
    fn from(choice: DayChoice) -> Self {
        calling_with(choose_day, choice)
    }
}

fn open(days: Res<Days>, mut commands: Commands) {
    commands.spawn(Calendar(days.today));
}

fn read_on_return(
    top: On<Add, Active>,
    askers: Query<(), Or<(With<Calendar>, With<title::Title>)>>,
    (store, campaign, today): (Res<Store>, Res<Campaign>, Res<Today>),
    mut days: ResMut<Days>,
    mut commands: Commands,
) {
    if askers.contains(top.entity) {
        days.search = Some(daily::find_days(&store, &campaign, today.date));
        commands.run_system_cached(read_diary);
    }
}

fn read_diary(mut days: ResMut<Days>, store: Res<Store>, mut note: ResMut<EntryNote>) {
    days.diary = Diary::read(&store);
    let (is_done, streak) = (days.diary.is_done(days.today), days.diary.streak(days.today));
    let parts = [is_done.then(|| "✓ done".into()), (streak > 0).then(|| format!("streak {streak}"))];
    note.0 = Some((calling(open), Vec::from_iter(parts.into_iter().flatten()).join(" · ")));
}

fn follow_clock(mut days: ResMut<Days>, today: Res<Today>, mut demand: ResMut<FrameDemand>, mut commands: Commands) {
    let has_news = days.search.as_mut().is_some_and(Job::poll);
    days.search.take_if(|search| search.is_finished());
    if std::mem::replace(&mut days.today, today.date) != today.date || has_news {
        commands.run_system_cached(read_diary);
    }
    demand.wait_while(days.search.is_some());
}

/// Starts generating the level of the day in focus, and finds the pars that the month's stars depend on.
fn look_ahead(calendar: Top<&Calendar>, days: Res<Days>, mut maker: ResMut<LevelMaking>, mut pars: ResMut<Pars>) {
    maker.level(daily::recipe(calendar.0));
    for record in month_of(calendar.0).filter_map(|date| days.diary.record(date)) {
        pars.request(LevelId::of(&record.level), &record.level);
    }
    pars.catch_up();
}

fn month_of(date: Date) -> impl Iterator<Item = Date> {
    (1..=31).filter_map(move |day| date.replace_day(day).ok())
}

fn steer_calendar(
    input: On<Commanded>,
    calendar: Top<&Calendar>,
    days: Res<Days>,
    pars: Res<Pars>,
    mut commands: Commands,
) {
    let date = calendar.0;
    let by = |days| DayChoice::Focus(date.saturating_add(Duration::days(days)));
    match input.command {
        Command::Move(Direction::Left) => commands.call_with(choose_day, by(-1)),
        Command::Move(Direction::Right) => commands.call_with(choose_day, by(1)),
        Command::Move(Direction::Up) => commands.call_with(choose_day, by(-7)),
        Command::Move(Direction::Down) => commands.call_with(choose_day, by(7)),
        Command::Next => commands.call_with(choose_day, other_month(date, !input.modified)),
        Command::Confirm => commands.call_with(choose_day, DayChoice::Play(date)),
        Command::CopyLink | Command::Share => commands.call_with(
            share,
            match days.result(date, &pars).and_then(|(_, par)| days.diary.result_to_share(date, par, days.today)) {
                Some(line) => Shareable::Result(line, Address::Daily(date)),
                None => Shareable::Level(Address::Daily(date)),
            },
        ),
        _ => {}
    }
}

/// Returns the choice that focuses the last day of the previous month, or the first day of the next.
fn other_month(date: Date, is_earlier: bool) -> DayChoice {
    let beyond = if is_earlier {
        month_of(date).next().and_then(Date::previous_day)
    } else {
        month_of(date).last().and_then(Date::next_day)
    };
    DayChoice::Focus(beyond.unwrap_or(date))
}

fn choose_day(
    In(choice): In<DayChoice>,
    mut calendar: Top<&mut Calendar>,
    days: Res<Days>,
    mut cues: MessageWriter<Cue>,
    mut commands: Commands,
) {
    let (DayChoice::Focus(date) | DayChoice::Play(date)) = choice;
    if std::mem::replace(&mut calendar.0, date.min(days.today)) != calendar.0 {
        cues.write(Cue::Tick);
    }
    if choice == DayChoice::Play(date) {
        commands.trigger(Play::resumed(LevelSource::daily(calendar.0)));
    }
}

impl Days {
    /// Returns a day's record score and its par, or `None` until both are known.
    fn result(&self, date: Date, pars: &ParBook) -> Option<(Score, Score)> {
        let record = self.diary.record(date)?;
        Some((record.score, pars.get(LevelId::of(&record.level), record.score)?.0))
    }

    fn cell(&self, date: Date, focus: Date, pars: &ParBook, metrics: &WindowMetrics) -> Element {
        let (is_open, is_done) = (date <= self.today, self.diary.is_done(date));
        let tone = if date == self.today {
            Tone::You
        } else if is_open {
            Tone::Text
        } else {
            Tone::Dimmed
        };
        let earned = self.result(date, pars).map(|(score, par)| score.stars(par));
        let tick = is_done.then(|| text("✓", 13.0, Tone::Solver).bold());
        let number = row([text(date.day().to_string(), 16.0, tone).bold()]).with(tick).gap(1.0);
        let (side, height) = if metrics.is_compact() { (10.0, 40.0) } else { (15.0, 58.0) };
        let cell = column([number, stars(earned, side)]).centred().grow();
        // A finger cannot hover, so on a touch screen the first tap focuses a day and the second plays it.
        let click = if metrics.is_touch && date != focus { DayChoice::Focus(date) } else { DayChoice::Play(date) };
        let cell = framed(cell.min_height(height), date == focus).on_click(click).disabled(!is_open);
        let cell =
            cell.named(Role::Button, format!("{date}{}", if is_done { ", done" } else { "" })).focused(date == focus);
        if is_open { cell.on_hover(DayChoice::Focus(date)) } else { cell }
    }

    fn about(&self, date: Date, pars: &ParBook) -> String {
        let standing = match (self.diary.record(date), self.result(date, pars)) {
            (None, _) if self.diary.is_begun(date) => "begun".into(),
            (None, _) => "not played".into(),
            (Some(_), _) if !self.diary.is_done(date) => "documents missed".into(),
            (_, Some((score, par))) => format!("{}, par {}", counted(score.steps, "step"), par.steps),
            (_, None) => "done".into(),
        };
        let Recipe { difficulty, variety, .. } = daily::recipe(date);
        format!("{} {} · {difficulty}, {} · {standing}", date.weekday(), date.day(), variety.name())
    }
}

fn view(
    screen: Shown<(&Calendar, &mut View)>,
    days: Res<Days>,
    pars: Res<Pars>,
    mut maker: ResMut<LevelMaking>,
    keymap: Res<Keymap>,
    metrics: Res<WindowMetrics>,
) {
    let (&Calendar(focus), mut view) = screen.into_inner();
    let blanks = focus.replace_day(1).map_or(0, |first| first.weekday().number_days_from_monday());
    let cells = Vec::from_iter((0..blanks).map(|_| None).chain(month_of(focus).map(Some)));
    let week = |week: &[Option<Date>]| {
        let cell = |day| week.get(day).copied().flatten().map(|date| days.cell(date, focus, &pars, &metrics));
        row((0..7).map(|day| row(cell(day)).grow()))
    };
    let initials = ["Mon", "Tue", "Wed", "Thu", "Fri", "Sat", "Sun"]
        .map(|day| row([text(day, 13.0, Tone::Muted)]).centred().grow());
    let is_latest = month_of(focus).any(|date| date >= days.today);
    let turn = |glyph, is_earlier: bool, name| {
        let is_disabled = !is_earlier && is_latest;
        let arrow =
            row([text(glyph, 19.0, if is_disabled { Tone::Dimmed } else { Tone::Text })]).centred().pad(10.0, 2.0);
        arrow.on_click(other_month(focus, is_earlier)).named(Role::Button, name).disabled(is_disabled)
    };
    let month = text(format!("{} {}", focus.month(), focus.year()), 19.0, Tone::Text).bold();
    let streak = row([
        icon(Sprite::Document { taken: false }, 30.0),
        text(format!("Streak: {}", counted(days.diary.streak(days.today), "day")), 17.0, Tone::You).bold(),
    ]);
    let calendar = panel([
        row([turn("←", true, "Earlier month"), spacer(), month, spacer(), turn("→", false, "Later month")]),
        row(initials),
        scrolling([column(cells.chunks(7).map(week)).named(Role::Grid, "Days")]),
    ]);
    let calendar = calendar.gap(4.0).pad(if metrics.is_narrow() { 0.0 } else { 14.0 }, 6.0).shrink();
    let about = [paragraph(days.about(focus, &pars), 16.0, Tone::Text).centred_lines(), streak.centred().gap(4.0)];
    let rule = paragraph("A new building at your midnight, harder from Monday to Sunday.", 14.0, Tone::Muted);
    let level = preview(maker.level(daily::recipe(focus)));
    let body = match metrics.is_portrait() {
        true => {
            let has_room = metrics.pixels.y / metrics.unit > 800.0;
            let day = panel(has_room.then(|| level.min_height(160.0))).with(about).with([rule.centred_lines()]);
            column([calendar, day.gap(4.0)]).up_to(600.0)
        }
        false => {
            let day = panel([level]).with(about).with((!metrics.is_short()).then(|| rule.centred_lines())).gap(4.0);
            let calendar = calendar.width(if metrics.is_compact() { 420.0 } else { 540.0 });
            row([calendar.style(|node| node.justify_content = JustifyContent::Center), day.grow()])
                .stretch_children()
                .up_to(1040.0)
                .height(480.0)
        }
    };
    let body = body.gap(12.0);
    let has_result = days.result(focus, &pars).is_some();
    let hints = [
        KeyHint::new("Enter", "play").clicking(Command::Confirm),
        KeyHint::new("Tab", "earlier month").clicking(Command::Next).for_keys(),
        KeyHint::changing(&keymap, Command::CopyLink, Place::Play, &["copy link", "copy result"], has_result.into()),
    ];
    view.set_if_neq(View::of(page(&keymap, NAME, body, hints)));
}

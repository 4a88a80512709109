//! Draws a district's street: the sky, the buildings with their signs and stars, the alley, the road and the van.

use accesskit::Role;
use bevy::prelude::*;

use super::choice::Choice;
use super::plots::{Plots, Slide};
use super::state::Town;
use crate::art::{Facade, Sprite, palette};
use crate::format::{abridged, counted};
use crate::game::ui::widgets::{arrow, stars};
use crate::game::ui::{Element, Tone, WindowMetrics, column, icon, paragraph, row, text, wash};
use crate::play::{Entry, ParBook};
use crate::rules::Theme;

/// A side job's building is this much smaller, since it stands further back.
const SET_BACK: f32 = 0.88;
/// Where the signboard is in a building's picture, and in the alley's, as shares of the picture's side.
const SIGN: Rect = Rect { min: Vec2::new(9.5 / 48.0, 27.5 / 48.0), max: Vec2::new(38.5 / 48.0, 34.0 / 48.0) };
const ALLEY_SIGN: Rect = Rect { min: Vec2::new(17.0 / 48.0, 26.0 / 48.0), max: Vec2::new(31.0 / 48.0, 30.5 / 48.0) };
const COBBLES: f32 = 64.0;

pub(super) struct Street<'a> {
    pub town: &'a Town,
    pub slide: &'a Slide,
    pub pars: &'a ParBook,
    pub metrics: &'a WindowMetrics,
    pub plots: Plots,
    /// Whether to draw what is only scenery. High contrast leaves it out.
    pub has_scenery: bool,
}

pub(super) fn name_of(entry: &Entry) -> String {
    entry.level.as_ref().map_or_else(|_| entry.file_name().unwrap_or_default(), |level| level.name.clone())
}

pub(super) fn theme_of(entry: &Entry) -> Theme {
    entry.level.as_ref().map_or(Theme::default(), |level| level.theme)
}

/// Shortens a name until it fits on two lines of so many letters. A leading "The" is the first thing to go.
fn on_two_lines(name: &str, letters: usize) -> String {
    let name = abridged(name, 60);
    let fits = |name: &&str| {
        let length = |part: &str| part.chars().count();
        let breaks = name.match_indices(' ').map(|(at, _)| at).chain([name.len()]);
        breaks.into_iter().any(|at| length(&name[..at]) <= letters && length(name[at..].trim()) <= letters)
    };
    let short = name.strip_prefix("The ").unwrap_or(&name);
    [name.as_str(), short].into_iter().find(fits).map_or_else(|| abridged(short, letters), String::from)
}

impl Street<'_> {
    fn window(&self) -> Vec2 {
        self.metrics.pixels / self.metrics.unit
    }

    /// Rounds a length to whole pixels, so that pictures stay sharp and neighbours meet.
    fn crisp(&self, length: f32) -> f32 {
        (length * self.metrics.unit).round() / self.metrics.unit
    }

    fn side(&self) -> f32 {
        self.crisp(self.plots.width / Facade::WIDTH)
    }

    fn pavement(&self) -> f32 {
        if self.metrics.is_short() { 26.0 } else { 36.0 }
    }

    fn left_of(&self, plot: f32) -> f32 {
        self.crisp((plot - self.slide.first) * self.plots.width)
    }

    /// Builds what lies behind the whole screen: the sky, and the horizon with the district's landmark.
    pub fn sky(&self) -> Element {
        let (window, far) = (self.window(), self.crisp(1.1 * self.side()));
        let moon = 0.3 * window.min_element();
        // The horizon stands a little above the pavement, wherever the card and the hints have put that.
        let foot = match (self.metrics.is_narrow(), self.metrics.is_short()) {
            (true, _) => 330.0,
            (false, true) => 180.0,
            (false, false) => 270.0,
        };
        let foot = self.crisp(foot + 0.28 * self.side());
        // What is far away slides more slowly.
        let shift = 0.15 * self.slide.first.max(0.0) * self.plots.width;
        let (first, shift) = ((shift / far) as usize, shift % far);
        // A landmark would be no landmark if it stood behind every house.
        let landmark = Sprite::Horizon(theme_of(&self.town.entries()[0]));
        let horizon = |nth: usize| icon(if (first + nth).is_multiple_of(3) { landmark } else { Sprite::Skyline }, far);
        let scenery = [
            wash(Sprite::Sky),
            icon(Sprite::Moon, moon).placed(window * Vec2::new(0.94, 0.2) - moon / 2.0),
            row((0..=(window.x / far).ceil() as usize).map(horizon)).standing(self.crisp(-shift), foot),
            row([]).width(window.x).height(foot + 1.0).filled(Tone::Panel, 0.0).standing(0.0, 0.0),
        ];
        row(scenery.into_iter().filter(|_| self.has_scenery)).overlaid()
    }

    /// Builds the row of buildings on its pavement. It takes the height that the rest of the screen leaves.
    pub fn buildings(&self) -> Element {
        let (first, Plots { count, in_view, .. }) = (self.slide.first, self.plots);
        let shown = first.max(0.0) as usize..((first + in_view as f32).ceil() as usize).min(count);
        let plot = |plot| match self.plots.building_on(plot) {
            Some(building) => self.building(building),
            None => self.alley(plot),
        };
        let plots = shown.map(|number| plot(number).width(self.plots.width).standing(self.left_of(number as f32), 0.0));
        let pavement = row([]).width(self.window().x).height(self.pavement()).filled(Tone::Pavement, 0.0);
        let more = [(false, first > 0.5), (true, first + 0.5 < count as f32 - in_view as f32)];
        let more = more.into_iter().filter(|&(_, is_there)| is_there).map(|(forward, _)| {
            let button = arrow(forward, "buildings", Choice::Walk { forward, buildings: in_view });
            button.style(|node| {
                (node.position_type, node.bottom) = (PositionType::Absolute, px(0));
                *(if forward { &mut node.right } else { &mut node.left }) = px(2);
            })
        });
        let backdrop = row(self.has_scenery.then(|| self.scenery()).into_iter().flatten()).overlaid();
        row([backdrop, pavement.standing(0.0, 0.0), row(plots).overlaid().named(Role::List, "Levels")])
            .with(more)
            .grow()
    }

    /// Builds the back wall of the alley, and the lamps at the ends of a short street.
    fn scenery(&self) -> Vec<Element> {
        let (side, ground, width) = (self.side(), self.pavement(), self.window().x);
        let mut parts = Vec::new();
        if let Some(alley) = self.plots.alley {
            let (start, end) = (self.left_of(alley as f32 + 0.5), self.left_of(self.plots.count as f32));
            let wall = row([]).width((end.min(width) - start.max(0.0)).max(0.0)).height(0.46 * side);
            parts.push(wall.filled(Tone::Night, 0.0).standing(start.max(0.0), ground));
        }
        let lamp = |plot| icon(Sprite::StreetLamp, side).standing(self.left_of(plot) - side / 2.0, ground);
        parts.extend([lamp(-0.25), lamp(self.plots.count as f32 + 0.25)]);
        parts
    }

    fn building(&self, building: usize) -> Element {
        let (tally, index) = (self.town.tally(), self.town.here().levels.start + building);
        let (entry, earned, is_robbed) =
            (&tally.list.entries[index], tally.stars(index, self.pars), tally.is_robbed(index));
        let plain = entry.level.as_ref().map_or(Facade::default(), |level| Facade::of(level, building));
        let facade = Sprite::Facade(Facade { stars: earned.unwrap_or(0), is_robbed, ..plain });
        let (side, has_focus) =
            (self.crisp(self.side() * if entry.is_side_job { SET_BACK } else { 1.0 }), building == self.town.building);
        let (name, tone) = match (&entry.level, has_focus) {
            (Err(_), _) => (name_of(entry), Tone::Loss),
            (_, true) => (name_of(entry), Tone::You),
            (_, false) => (name_of(entry), Tone::Text),
        };
        let glow = row([wash(Sprite::Glow(palette::LAMPLIGHT)).faded(0.45)]).width(1.5 * side).height(1.1 * side);
        let glow = glow.standing((self.plots.width - 1.5 * side) / 2.0, 0.2 * side).hidden(!has_focus);
        let sign = self.sign(&name, SIGN, side, tone).bordered(if has_focus { Tone::You } else { Tone::Clear });
        let washing = (entry.is_side_job && self.has_scenery)
            .then(|| icon(Sprite::Washing, self.crisp(self.plots.width)).placed(Vec2::Y * 0.02 * side));
        let front = row([glow]).with(washing).with([self.picture(facade, side), sign]).height(side);
        let earned_stars = stars(earned, self.pavement() * 0.62).centred().height(self.pavement());
        let spoken = [
            Some(abridged(&name, 100)),
            entry.is_side_job.then(|| "side job".into()),
            earned.map(|earned| counted(earned, "star")),
            Some(if is_robbed { "robbed" } else { "not robbed" }.into()),
        ];
        column([front, earned_stars])
            .on_click(Choice::Press(building))
            .on_hover(Choice::PointAt(building))
            .named(Role::Button, Vec::from_iter(spoken.into_iter().flatten()).join(", "))
            .focused(has_focus)
    }

    /// Builds the mouth of the alley. The first side job's index in the district is the same as the alley's plot.
    fn alley(&self, plot: usize) -> Element {
        let (side, start) = (self.crisp(1.25 * self.side()), self.town.here().levels.start);
        let jobs = start + plot..self.town.here().levels.end;
        let robbed = jobs.clone().filter(|&index| self.town.tally().is_robbed(index)).count();
        let arch = row([self.picture(Sprite::Alley, side), self.sign("Side jobs", ALLEY_SIGN, side, Tone::You)]);
        let count = row([text(format!("{robbed} of {}", jobs.len()), 14.0, Tone::Text)]).centred();
        // The picture is taller than a building, but its upper half is empty.
        column([column([arch.height(side)]).height(side / 2.0).at_the_end(), count.height(self.pavement())])
            .on_click(Choice::Walk { forward: plot > self.town.building, buildings: plot.abs_diff(self.town.building) })
    }

    /// Centres a square picture on a plot, which is narrower than the picture.
    fn picture(&self, sprite: Sprite, side: f32) -> Element {
        icon(sprite, side).standing(self.crisp((self.plots.width - side) / 2.0), 0.0)
    }

    /// Writes on the signboard that lies at `board` in a picture of this side.
    fn sign(&self, words: &str, board: Rect, side: f32, tone: Tone) -> Element {
        let room = board.size() * side;
        let size = (0.34 * room.y).floor().clamp(11.0, 16.0);
        let words = on_two_lines(words, ((room.x - 4.0) / (0.6 * size)) as usize);
        // On a small building the sign grows beyond its board, and brings its own dark ground.
        let height = room.y.max(2.5 * size + 4.0);
        let corner = board.min * side + Vec2::new(self.plots.width - side, room.y - height) / 2.0;
        let sign = row([paragraph(words, size, tone).bold().centred_lines().grow()]).placed(corner);
        let sign =
            sign.width(room.x).height(height).filled(if height > room.y { Tone::Night } else { Tone::Clear }, 2.0);
        sign.style(|node| node.overflow = Overflow::clip())
    }

    /// Builds the road, with the van at the kerb and `over_it` laid on top.
    pub fn road(&self, over_it: Element) -> Element {
        let (tile, van) = (self.crisp(COBBLES), self.crisp(0.44 * self.side()));
        let shift = (self.slide.first * self.plots.width).rem_euclid(tile);
        let line = |_| row((0..=(self.window().x / tile).ceil() as usize).map(|_| icon(Sprite::Cobbles, tile)));
        let lines = if self.has_scenery { (0.5 * self.window().y / tile).ceil() as usize } else { 0 };
        let cobbles = column((0..lines).map(line)).placed(Vec2::X * self.crisp(-shift));
        let left = self.left_of(self.slide.van + 0.5) - van / 2.0;
        // The van's picture is empty above its roof and below its wheels.
        let lane = row([icon(Sprite::Van, van).placed(Vec2::new(self.crisp(left), self.crisp(-0.22 * van)))]);
        let lane = (!self.metrics.is_short()).then(|| lane.height(0.55 * van));
        column([cobbles]).with(lane).with([over_it])
    }
}

//! Divides a district's street into plots of equal width, and slides it so that the building in focus is in view.

use std::time::Duration;

use bevy::prelude::*;

use super::state::Town;
use crate::art::Facade;
use crate::game::frame::{Clock, FrameDemand};
use crate::game::profile::Preferences;
use crate::game::screen::Shown;
use crate::game::ui::WindowMetrics;

/// The most of the window's height that a building takes, and the greatest width of a plot in units.
const TALLEST: f32 = 0.45;
const WIDEST: f32 = 240.0;
const GLIDE: Duration = Duration::from_millis(260);

/// A street has a plot for each building, and one for the mouth of the alley that leads to its side jobs.
#[derive(Clone, Copy)]
pub(super) struct Plots {
    pub count: usize,
    /// How many plots fill the window's width.
    pub in_view: usize,
    pub width: f32,
    pub alley: Option<usize>,
}

impl Plots {
    pub fn of(town: &Town, metrics: &WindowMetrics) -> Self {
        let window = metrics.pixels / metrics.unit;
        let in_view = (window.x / (TALLEST * window.y * Facade::WIDTH).min(WIDEST)).ceil().max(1.0);
        let alley = town.entries().iter().position(|entry| entry.is_side_job);
        let count = town.entries().len() + usize::from(alley.is_some());
        Self { count, in_view: in_view as usize, width: window.x / in_view, alley }
    }

    pub fn plot_of(self, building: usize) -> usize {
        building + usize::from(self.alley.is_some_and(|alley| building >= alley))
    }

    /// Returns the building on a plot, or `None` for the alley's mouth.
    pub fn building_on(self, plot: usize) -> Option<usize> {
        (self.alley != Some(plot)).then(|| plot - usize::from(self.alley.is_some_and(|alley| plot > alley)))
    }

    /// Returns the plot that should be at the left edge to show `plot`, moving as little as possible from `first`.
    /// A street that does not fill the window is centred, and so begins at a negative plot.
    fn first_to_show(self, plot: usize, first: f32, margin: f32) -> f32 {
        let (plot, count, in_view) = (plot as f32, self.count as f32, self.in_view as f32);
        if count <= in_view {
            return (count - in_view) / 2.0;
        }
        first.round().max(plot + 1.0 + margin - in_view).min(plot - margin).clamp(0.0, count - in_view)
    }
}

/// A number on its way from one value to another.
#[derive(Clone, Copy, Default)]
struct Glide {
    from: f32,
    to: f32,
    since: Duration,
}

impl Glide {
    fn at(self, now: Duration) -> f32 {
        let part = EaseFunction::CubicOut.sample_clamped((now - self.since).div_duration_f32(GLIDE));
        if part < 1.0 { self.from.lerp(self.to, part) } else { self.to }
    }

    /// Heads for `to`, or jumps there, and returns where the number is now.
    fn head_for(&mut self, to: f32, jumps: bool, now: Duration) -> f32 {
        if jumps || to != self.to {
            *self = Self { from: if jumps { to } else { self.at(now) }, to, since: now };
        }
        self.at(now)
    }
}

/// Where the street and the van are just now, counted in plots.
#[derive(Component, Default)]
pub(super) struct Slide {
    /// The plot at the window's left edge.
    pub first: f32,
    pub van: f32,
    glides: [Glide; 2],
    /// The district and the number of plots in view that the glides belong to.
    street: Option<(usize, usize)>,
}

pub(super) fn slide(
    screen: Shown<(&Town, &mut Slide)>,
    (metrics, preferences, clock): (Res<WindowMetrics>, Res<Preferences>, Res<Clock>),
    mut demand: ResMut<FrameDemand>,
) {
    let (town, slide) = screen.into_inner();
    let Slide { first, van, glides: [of_street, of_van], street } = slide.into_inner();
    let plots = Plots::of(town, &metrics);
    let is_new = street.replace((town.district, plots.in_view)) != Some((town.district, plots.in_view));
    let jumps = is_new || preferences.settings.reduced_motion;
    // Keys keep a neighbour in view, which shows that the street goes on.
    let margin = if town.is_pointed_at || plots.in_view < 4 { 0.0 } else { 1.0 };
    let plot = plots.plot_of(town.building);
    *first = of_street.head_for(
        plots.first_to_show(plot, if is_new { 0.0 } else { of_street.to }, margin),
        jumps,
        clock.now,
    );
    *van = of_van.head_for(plot as f32, jumps, clock.now);
    demand.move_while(*first != of_street.to || *van != of_van.to);
}

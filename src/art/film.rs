//! Plays a route as an animated GIF: the thief walks it, and the building and its guards answer.

use std::sync::Arc;

use resvg::tiny_skia::{IntRect, Pixmap};

use super::page::Page;
use super::raster::{Stamps, paste};
use super::reel::Reel;
use super::{Dirty, Line, Painter, Pose, Scene, Sprite, Thief, fonts, palette};
use crate::effort::Meter;
use crate::format::{Diagnostic, counted};
use crate::host::IS_BROWSER;
use crate::rules::{Change, Direction, Level, Pos, State, Stride};

const USUAL_WIDTH: u32 = 640;
const MOST_STEPS: usize = 2_000;
const WIDEST: u32 = 2_000;
/// How long the first frame, each half of a step, a move along the street and the last frame last, in hundredths of a
/// second.
const OPENING: u16 = 90;
const HALF_STEP: u16 = 9;
const STREET_MOVE: u16 = 4;
const CLOSING: u16 = 250;
/// A walk along the street takes at most this many frames, however long it is.
const STREET_FRAMES: usize = 12;

pub struct Film {
    pub level: Arc<Level>,
    pub moves: Vec<Direction>,
    pub caption: String,
    pub width: Option<u32>,
}

/// The film as it is being shot.
struct Set {
    page: Page,
    scene: Scene,
    seen: u64,
    painter: Painter,
    stamps: Stamps,
    /// The page with nothing but its heading.
    paper: Pixmap,
    picture: Pixmap,
    /// The tiles that a figure covers in `picture`.
    covered: Vec<Pos>,
}

impl Film {
    pub async fn gif(&self, meter: &Meter) -> Result<Vec<u8>, Diagnostic> {
        let route = State::start(&self.level).walk(&self.level.plan, self.moves.iter().copied());
        if route.iter().filter(|stride| stride.is_step).count() > MOST_STEPS || self.width > Some(WIDEST) {
            return Err(Diagnostic::new(format!(
                "a GIF has at most {MOST_STEPS} steps, and is at most {WIDEST} pixels wide"
            )));
        }
        let page = Page::of_pixels(&self.level, self.width.or(Some(USUAL_WIDTH)))?;
        self.shoot(page, &route, meter).await.map_err(|error| Diagnostic::new(format!("cannot make the GIF: {error}")))
    }

    async fn shoot(&self, page: Page, route: &[Stride], meter: &Meter) -> Result<Vec<u8>, gif::EncodingError> {
        let mut set = Set::new(self, page);
        // The last frame has colours that the first lacks, such as those of the trail and of shutters that have closed.
        let mut ending = Set::new(self, page);
        ending.scene.follow(&Change::Walked(route.to_vec()));
        ending.draw(Direction::Down, None);
        meter.spend(100 * set.picture.pixels().len()).await;
        let whole = set.draw(Direction::Down, None);
        let mut reel = Reel::new(&set.picture, &[ending.picture])?;
        reel.add(&set.picture, whole, OPENING)?;
        for moves in route.chunk_by(|a, b| !a.is_step && !b.is_step) {
            for strides in moves.chunks(moves.len().div_ceil(STREET_FRAMES)) {
                let last = strides[strides.len() - 1];
                if last.is_step {
                    let area = set.draw(last.direction, Some(last));
                    reel.add(&set.picture, area, HALF_STEP)?;
                }
                set.scene.follow(&Change::Walked(strides.to_vec()));
                let area = set.draw(last.direction, None);
                reel.add(&set.picture, area, if last.is_step { HALF_STEP } else { STREET_MOVE })?;
                meter.spend(40 * (area.width() * area.height()) as usize).await;
            }
        }
        let area = set.draw(Direction::Down, None);
        reel.add(&set.picture, area, CLOSING)?;
        reel.finish()
    }
}

impl Set {
    fn new(film: &Film, page: Page) -> Self {
        let mut paper = page.blank();
        let name = crate::format::one_line(&film.level.name, 22);
        // The browser's build cannot set text, so there the name is lettered like the count, if it is in plain letters.
        let heading = match IS_BROWSER {
            true if name.is_ascii() && !name.is_empty() => {
                let middle = 24.0 + 0.3 * 22.0 * name.len() as f32;
                let letters = fonts::lettering(&name, middle, 42.0, 22.0, palette::TEXT);
                format!(r#"{}<g transform="scale({})">{letters}</g>"#, page.heading("", ""), page.scale)
            }
            _ => page.heading(&film.level.name, &film.caption),
        };
        page.draw(&heading, &mut paper);
        let (scene, picture) = (Scene::new(film.level.clone(), Line::Yours), paper.clone());
        Self {
            page,
            scene,
            seen: 0,
            painter: Painter::default(),
            stamps: Stamps::new(page.side),
            paper,
            picture,
            covered: Vec::new(),
        }
    }

    /// Draws the position, or the moment half way through the step `next`. Returns the area that has changed.
    fn draw(&mut self, facing: Direction, next: Option<Stride>) -> IntRect {
        let state = self.scene.state();
        let pose = if next.is_some() {
            Pose::Sneaking { left_foot: state.score().steps.is_multiple_of(2) }
        } else {
            Pose::Standing
        };
        let thief = Sprite::Thief(Thief { facing, pose, bag: self.scene.bag(), ..Thief::PORTRAIT });
        let guards = self.scene.guards().enumerate().map(|(number, (at, facing, mood))| {
            (at, next.and_then(|stride| stride.guards[number].walked), Sprite::Guard { facing, mood })
        });
        let figures = Vec::from_iter(guards.chain([(state.at(), next.map(|stride| stride.direction), thief)]));
        let covered = figures.iter().flat_map(|&(at, way, _)| [at, way.map_or(at, |way| at + way)]).collect();
        let (mut tiles, is_first) = match self.scene.take_dirty(&mut self.seen) {
            Dirty::Everything => (self.scene.level().plan.positions().collect(), true),
            Dirty::Positions(places) => (places, false),
        };
        tiles.extend(std::mem::replace(&mut self.covered, covered).iter().chain(&self.covered));
        tiles.sort_unstable();
        tiles.dedup();

        let mut changed = Vec::new();
        for pos in tiles {
            let (x, y) = self.page.corner(pos);
            changed.extend(
                IntRect::from_xywh(x as i32, y as i32, self.page.side, self.page.side).inspect(|&it| self.wipe(it)),
            );
            self.scene.sprites(pos).into_iter().flatten().for_each(|sprite| self.stamp(sprite, (x, y)));
        }
        for (at, way, sprite) in figures {
            let [from, to] = [at, way.map_or(at, |way| at + way)].map(|pos| self.page.corner(pos));
            self.stamp(sprite, (from.0.midpoint(to.0), from.1.midpoint(to.1)));
        }
        changed.extend(next.is_none().then(|| self.count_steps()).flatten());
        let whole = IntRect::from_xywh(0, 0, self.page.width, self.page.height).expect("a page is not empty");
        let around = |a: IntRect, b: IntRect| {
            IntRect::from_ltrb(
                a.left().min(b.left()),
                a.top().min(b.top()),
                a.right().max(b.right()),
                a.bottom().max(b.bottom()),
            )
            .unwrap_or(whole)
        };
        changed.into_iter().reduce(around).filter(|_| !is_first).unwrap_or(whole)
    }

    /// Writes the number of steps at the right of the heading, under the name. Returns the area that it takes.
    fn count_steps(&mut self) -> Option<IntRect> {
        let Page { width, scale, .. } = self.page;
        let [right, wide, top, high] = [20.0, 112.0, 50.0, 26.0].map(|length: f32| (length * scale).ceil() as u32);
        let area = IntRect::from_xywh((width - right - wide) as i32, top as i32, wide, high)?;
        self.wipe(area);
        let words = counted(self.scene.state().score().steps, "step");
        let middle = width as f32 / scale - 24.0 - 0.3 * 17.0 * words.len() as f32;
        let count = fonts::lettering(&words, middle, 68.0, 17.0, palette::YOU);
        self.page.draw(&format!(r#"<g transform="scale({scale})">{count}</g>"#), &mut self.picture);
        Some(area)
    }

    fn wipe(&mut self, area: IntRect) {
        if let Some(paper) = self.paper.clone_rect(area) {
            paste(&paper, (area.x(), area.y()), &mut self.picture);
        }
    }

    fn stamp(&mut self, sprite: Sprite, corner: (u32, u32)) {
        self.stamps.press(&mut self.painter, sprite, corner, &mut self.picture);
    }
}

//! Pictures of a region: P-positions, completions, Grundy values and counts.

use super::chart::{Axis, Chart, Marks};
use super::figure::{Figure, Key, Point};
use super::graph::graph;
use super::grid::grid;
use super::palette::{BLUE, FAINT, VERMILION};
use crate::engine::Settings;
use crate::error::{Error, Result, counted};
use crate::fault::{Checked, Fault, Field, remedy};
use crate::rules::Game;
use crate::study::describe;
use crate::tally::{By, Region, Selection, Table, count_by, list, table};

const SQUARE: Point = [560.0, 560.0];
const WIDE: Point = [720.0, 360.0];

/// What a picture of a region shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Show {
    /// The P-positions over two piles.
    PPositions,
    /// Over two piles, the least third that makes a P-position.
    Completions,
    /// The Grundy values of one pile or heap, or of two as a heat map.
    Grundy,
    /// How many P-positions there are of each total, or of each largest pile.
    Counts(By),
}

/// How a region is drawn. By default one pile shows its Grundy values, two their P-positions, three
/// their completions, and more, or a graph, their counts.
#[derive(Clone, Debug, Default)]
pub struct View {
    show: Option<Show>,
    slice: Vec<u64>,
    hides_moves: bool,
}

impl View {
    /// Chooses the kind of picture.
    #[must_use]
    pub fn with_show(self, show: impl Into<Option<Show>>) -> Self {
        Self {
            show: show.into(),
            ..self
        }
    }

    /// Holds the last piles at these sizes, and draws the others.
    #[must_use]
    pub fn with_slice(self, slice: Vec<u64>) -> Self {
        Self { slice, ..self }
    }

    /// Whether a graph is solved, and drawn with its outcome and winning moves. By default it is.
    #[must_use]
    pub fn with_moves(self, moves: bool) -> Self {
        Self {
            hides_moves: !moves,
            ..self
        }
    }
}

/// Draws a region. Of a graph game without a bound it draws the graph, with its own weights,
/// and of a game such as `chomp:5x6` the full board.
///
/// # Errors
/// [`Error::Invalid`] if the view does not fit the region, and [`Error::Unknown`] beyond the budget.
pub fn region(region: &Region, view: &View, settings: &Settings) -> Result<Figure> {
    Ok(checked_region(region, view, settings)?)
}

pub(crate) fn checked_region(region: &Region, view: &View, settings: &Settings) -> Checked<Figure> {
    let is_graph = matches!(region.game(), Game::Graph(_));
    let is_bounded = region.max().or(region.max_sum()).is_some();
    if !is_bounded && view.show.is_none() && view.slice.is_empty() {
        let (game, is_solved) = (region.game(), !view.hides_moves);
        if is_graph {
            return Ok(graph(&game.token_at(region.start())?, is_solved, settings)?);
        }
        if (game.ruleset()).is_some_and(|rules| rules.is_on_grid() && rules.opening().is_some()) {
            return Ok(grid(&game.at([0u8; 0])?, is_solved, settings)?);
        }
    }
    let extent = region.extent(&settings.budget)?;
    let is_counted = matches!(view.show, Some(Show::Counts(_))) || extent.piles() > 3;
    let view = &match view.slice.last() {
        // A pass is no axis, so the picture is of the positions that still have it.
        None if extent.pass && !is_counted => view.clone().with_slice(vec![1]),
        Some(2..) if extent.pass => {
            let remedy = remedy![
                "end ",
                Field::Slice,
                " with 1, or with 0 for a pass that is used"
            ];
            return Err(Fault::invalid("the last number is the pass", remedy).at(Field::Slice));
        }
        _ => view.clone(),
    };
    let free = extent.width.saturating_sub(view.slice.len());
    let names = region.columns(&settings.budget)?;
    let by = if region.max_sum().is_some() {
        By::Sum
    } else {
        By::Max
    };
    let show = view.show.unwrap_or(match free {
        _ if is_graph => Show::Counts(by),
        0 | 1 => Show::Grundy,
        2 => Show::PPositions,
        3 => Show::Completions,
        _ => Show::Counts(by),
    });
    let held = names[free..].iter().zip(&view.slice);
    let held: String = held
        .map(|(name, size)| format!(", {name} = {size}"))
        .collect();
    let noun = region.game().noun();
    let subject = Subject {
        region,
        settings,
        slice: &view.slice,
        held: &view.slice[..view.slice.len().saturating_sub(extent.pass.into())],
        max: extent.max,
        max_sum: region.max_sum().unwrap_or(u64::MAX),
        game: describe(region, settings.play) + &held,
        names: names
            .iter()
            .take(3)
            .map(|name| format!("{noun} {name}"))
            .collect(),
    };
    let misfit = |needs: &str| {
        let cause = format!("{needs} {noun}s, and this leaves {}", counted(free, noun));
        let remedy = remedy![
            "change ",
            Field::Piles,
            ", or hold the last ones with ",
            Field::Slice
        ];
        Err(Fault::invalid(cause, remedy))
    };
    Ok(match (show, free) {
        (Show::Counts(by), _) if view.slice.is_empty() => {
            subject.counts(by, noun, extent.piles())?
        }
        (Show::Counts(_), _) => {
            let cause = "counts are of the whole region";
            return Err(Fault::invalid(cause, remedy!["leave out ", Field::Slice]));
        }
        _ if is_graph => {
            let cause = "of a graph's weightings only the counts are drawn";
            return Err(Fault::invalid(cause, remedy!["use ", Field::By.set("max")]));
        }
        (Show::PPositions, 2) => subject.p_positions()?,
        (Show::Completions, 3) => subject.completions()?,
        (Show::Grundy, 1 | 2) => subject.grundy(free)?,
        (Show::PPositions, _) => return misfit("P-positions are drawn over 2"),
        (Show::Completions, _) => return misfit("completions are drawn over 3"),
        (Show::Grundy, _) => return misfit("Grundy values are drawn over 1 or 2"),
    })
}

/// Keeps the highest dot off the frame.
fn with_headroom(most: u64) -> u64 {
    most.saturating_add(most / 25)
}

struct Subject<'a> {
    region: &'a Region,
    settings: &'a Settings,
    slice: &'a [u64],
    /// The slice without its pass.
    held: &'a [u64],
    max: u64,
    max_sum: u64,
    game: String,
    names: Vec<String>,
}

impl Subject<'_> {
    fn axis(&self, pile: usize) -> Axis<'_> {
        Axis {
            name: &self.names[pile],
            max: self.max,
        }
    }

    fn square(&self, what: &str, scale: Option<Axis>) -> Chart<'_> {
        let title = format!("{what} of {}", self.game);
        Chart::new(&title, [self.axis(0), self.axis(1)], SQUARE, scale)
    }

    /// A box that reaches `max` and holds the slice.
    fn widened(&self, max: u64) -> Region {
        let max = self.held.iter().copied().fold(max, u64::max);
        self.region.clone().with_max(max).with_max_sum(None)
    }

    fn is_drawn(&self, a: u64, b: u64) -> bool {
        a.max(b) <= self.max
            && self
                .held
                .iter()
                .fold(a + b, |sum, &size| sum.saturating_add(size))
                <= self.max_sum
    }

    /// Visits the P-positions of the slice whose first two piles are drawn.
    fn each_drawn(&self, reach: u64, mut visit: impl FnMut(&[u64])) -> Result<()> {
        let mut is_past = false;
        let listed = list(
            &self.widened(reach),
            &Selection::default(),
            self.settings,
            |found| {
                if found.ends_with(self.slice) && self.is_drawn(found[0], found[1]) {
                    visit(found);
                }
                is_past = found[0] > self.max;
                if is_past {
                    Err(Error::Cancelled)
                } else {
                    Ok(())
                }
            },
        );
        if is_past { Ok(()) } else { listed.map(drop) }
    }

    fn p_positions(&self) -> Result<Figure> {
        let (mut marks, mut count) = (Marks::new([self.max; 2]), 0u64);
        self.each_drawn(self.max, |found| {
            marks.add([found[0], found[1]]);
            count += 1;
        })?;
        let mut chart = self.square("P-positions", None);
        chart.marks(&marks, BLUE, true);
        Ok(chart.finish(&[(Key::Dot(BLUE), &format!("P-position ({count} in all)"))]))
    }

    fn completions(&self) -> Result<Figure> {
        const NONE: u32 = u32::MAX;
        let side = self.max + 1;
        self.settings
            .budget
            .admit(u128::from(side).pow(2).saturating_mul(4))?;
        // In a rectangular game a completion is at most twice the sum of the other piles.
        let others = self
            .held
            .iter()
            .fold(2 * self.max, |sum, &size| sum.saturating_add(size));
        let reach = others.saturating_mul(2).max(16);
        let mut least = vec![NONE; (side * side) as usize];
        self.each_drawn(reach, |found| {
            let cell = &mut least[(found[0] * side + found[1]) as usize];
            *cell = u32::try_from(found[2]).unwrap_or(NONE).min(*cell);
        })?;
        let most = least
            .iter()
            .filter(|&&size| size != NONE)
            .max()
            .map_or(0, |&size| size.into());
        let name = format!("least {} that makes a P-position", self.names[2]);
        let mut chart = self.square(
            "Completions",
            Some(Axis {
                name: &name,
                max: most,
            }),
        );
        chart.map(most, |a, b| {
            Some(least[(a * side + b) as usize])
                .filter(|&c| c != NONE)
                .map(u64::from)
        });
        let missing = match self.max_sum {
            u64::MAX => format!("none up to {reach}"),
            _ => format!("beyond the total, or none up to {reach}"),
        };
        let key = least
            .contains(&NONE)
            .then_some((Key::Dot(FAINT), missing.as_str()));
        Ok(chart.finish(key.as_slice()))
    }

    fn grundy(&self, free: usize) -> Result<Figure> {
        let table = table(&self.widened(self.max), self.settings)?;
        let value = |piles: &[u64]| {
            let place = piles
                .iter()
                .chain(self.slice)
                .zip(&table.shape)
                .fold(0, |place, (size, &side)| place * side as u64 + size);
            u64::from(table.values[place as usize])
        };
        let rows = if free == 1 { 0 } else { self.max };
        let points = (0..=self.max).flat_map(|a| (0..=rows).map(move |b| [a, b]));
        let is_shown = |point: [u64; 2]| {
            self.is_drawn(point[0], point[1]) && value(&point[..free]) != u64::from(Table::ABSENT)
        };
        let points = points.filter(|&point| is_shown(point));
        let most = points
            .clone()
            .map(|point| value(&point[..free]))
            .max()
            .unwrap_or(0);
        self.settings.budget.check()?;
        let most = if free == 1 { with_headroom(most) } else { most };
        let scale = Axis {
            name: "Grundy value",
            max: most,
        };
        let p_key = (Key::Dot(VERMILION), "P-position (value 0)");
        if free == 1 {
            let [mut zeros, mut others] = [(); 2].map(|()| Marks::new([self.max, most]));
            for [n, _] in points {
                let height = value(&[n]);
                if height == 0 { &mut zeros } else { &mut others }.add([n, height]);
            }
            let title = format!("Grundy values of {}", self.game);
            let mut chart = Chart::new(&title, [self.axis(0), scale], WIDE, None);
            chart.marks(&others, BLUE, true);
            chart.marks(&zeros, VERMILION, false);
            return Ok(chart.finish(&[(Key::Dot(BLUE), "N-position"), p_key]));
        }
        let mut zeros = Marks::new([self.max; 2]);
        points
            .filter(|point| value(point) == 0)
            .for_each(|point| zeros.add(point));
        let mut chart = self.square("Grundy values", Some(scale));
        chart.map(most, |a, b| is_shown([a, b]).then(|| value(&[a, b])));
        let key = chart.marks(&zeros, VERMILION, false).then_some(p_key);
        Ok(chart.finish(key.as_slice()))
    }

    fn counts(&self, by: By, noun: &str, width: usize) -> Result<Figure> {
        let counts = count_by(self.region, &Selection::default(), by, self.settings)?.terms;
        let counts = counts.iter().map(|count| u64::try_from(count).ok());
        let counts: Option<Vec<u64>> = counts.collect();
        let counts =
            counts.ok_or_else(|| Error::beyond("a count is too large to draw; lower the bound"))?;
        let index = match by {
            By::Sum => format!("total of the {noun}s"),
            By::Max => format!("largest {noun}"),
        };
        let axes = [
            Axis {
                name: &index,
                max: counts.len() as u64 - 1,
            },
            Axis {
                name: "P-positions",
                max: with_headroom(counts.iter().copied().max().unwrap_or(0)),
            },
        ];
        let title = format!(
            "Counts of P-positions of {}, {}",
            self.game,
            counted(width, noun)
        );
        let mut chart = Chart::new(&title, axes, WIDE, None);
        chart.stems(&counts, BLUE);
        Ok(chart.finish(&[(Key::Dot(BLUE), &format!("P-positions with that {index}"))]))
    }
}

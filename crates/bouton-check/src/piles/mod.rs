//! Pile games. The proof lists the P-positions of the box below the goal, row by row.

mod number_set;
pub(crate) mod rules;

use std::collections::{HashMap, HashSet};

use dashu_int::UBig;

use crate::claim::Claim;
use crate::reader::{Reader, halves, number, numbers};
use crate::verdict::{Result, gave_up, listed, rejected, require};
use number_set::NumberSet;
use rules::Rules;

/// Checks the proof, and gives the rules and the position in words.
pub(crate) fn check(claim: &Claim, reader: &mut Reader) -> Result<(String, String)> {
    let piles = claim.sizes()?;
    let rules = Rules::new(&claim.game, &piles, reader)?;
    let words = (rules.words.clone(), format!("piles of {}", listed(&piles)));
    let mut goal = piles.clone();
    if !claim.is_p() {
        let line = reader.after("move")?;
        if line == "none" {
            // The rules keep only the moves that fit the piles.
            require(
                claim.is_misere() && rules.vectors.is_empty(),
                "only a misère game that is over is won with no move",
            )?;
            require(reader.until_end()?.is_none(), "the proof must end here")?;
            return Ok(words);
        }
        goal = numbers(&line)?;
        require(rules.allows(&piles, &goal, reader)?, "the move is illegal")?;
    }
    check_box(&rules, &goal, claim.is_misere(), reader)?;
    Ok(words)
}

/// A move, split into what it takes from the piles that name a row and from the pile along it.
struct Direction {
    across: Vec<i64>,
    along: i64,
    repeats: bool,
}

impl Direction {
    fn fits(&self, row: &[i64], cell: i64) -> bool {
        self.along <= cell && self.across.iter().zip(row).all(|(take, pile)| take <= pile)
    }

    /// The row that `times` such moves lead to.
    fn back(&self, row: &[i64], times: i64) -> Vec<i64> {
        row.iter()
            .zip(&self.across)
            .map(|(pile, take)| pile - times * take)
            .collect()
    }

    /// How often the row allows this move; `None` if the move stays in the row.
    fn room(&self, row: &[i64]) -> Option<i64> {
        row.iter()
            .zip(&self.across)
            .filter_map(|(pile, take)| pile.checked_div(*take))
            .min()
    }
}

/// The P-positions so far, in a form that shows which cells have a move to one.
struct Sieve {
    directions: Vec<Direction>,
    last_cell: i64,
    misere: bool,
    /// The lines of a ray that hold a P-position. Followed backwards, a line's rows end in a
    /// first row; the line is named by that row, and by the cell at which it would cross it.
    lines: Vec<NumberSet>,
    line_places: HashMap<(usize, Vec<i64>), usize>,
    /// Kept only if there are steps.
    cells: HashSet<(Vec<i64>, i64)>,
}

fn check_box(rules: &Rules, goal: &[UBig], misere: bool, reader: &mut Reader) -> Result<()> {
    // Below 2^31, no product of two sizes overflows.
    let small = |size: &UBig| i32::try_from(size).ok().map(i64::from);
    let bounds: Option<Vec<i64>> = goal.iter().map(small).collect();
    let mut bounds = bounds.ok_or_else(|| gave_up("a pile of the box has 2^31 or more"))?;
    let axis: usize = number(&reader.after("along")?)?;
    require(axis < bounds.len(), "there is no such pile")?;
    let last_cell = bounds.remove(axis);
    let fitting = rules
        .vectors
        .iter()
        .filter(|(vector, _)| rules::fits(vector, goal));
    let directions = fitting.map(|(vector, repeats)| {
        let mut across: Vec<i64> = vector.iter().map(|&entry| entry as i64).collect();
        Direction {
            along: across.remove(axis),
            across,
            repeats: *repeats,
        }
    });
    let mut sieve = Sieve {
        directions: directions.collect(),
        last_cell,
        misere,
        lines: Vec::new(),
        line_places: HashMap::new(),
        cells: HashSet::new(),
    };
    let mut row = vec![0; bounds.len()];
    loop {
        let line = reader
            .until_end()?
            .ok_or_else(|| rejected("rows are missing"))?;
        let (name, cells) = halves(&line)?;
        require(
            numbers::<i64>(name)? == row,
            "this is not the next row of the box",
        )?;
        let cells = numbers(cells)?;
        sieve.check_row(&row, &cells, reader)?;
        let Some(pile) = (0..row.len()).rfind(|&pile| row[pile] < bounds[pile]) else {
            require(
                cells.last() == Some(&last_cell),
                "the goal is not among the P-positions",
            )?;
            return require(reader.until_end()?.is_none(), "the proof must end here");
        };
        row[pile] += 1;
        row[pile + 1..].fill(0);
    }
}

impl Sieve {
    /// The listed `cells` must be just those that have no move to a P-position.
    fn check_row(&mut self, row: &[i64], cells: &[i64], reader: &mut Reader) -> Result<()> {
        let cost = (64 + row.len() as u64) * self.directions.len() as u64;
        reader.work(1, cost)?;
        // For each ray across rows: its lines, and what a cell exceeds its line's number by.
        let mut crossing = Vec::new();
        // For each ray within the row: its stride, and the remainders of the P-positions.
        let mut within = Vec::new();
        for (place, ray) in self
            .directions
            .iter()
            .enumerate()
            .filter(|(_, direction)| direction.repeats)
        {
            let Some(times) = ray.room(row) else {
                within.push((ray.along, HashSet::new()));
                continue;
            };
            let next = self.lines.len();
            let lines = *self
                .line_places
                .entry((place, ray.back(row, times)))
                .or_insert(next);
            if lines == next {
                reader.hold(32 + row.len(), 8)?;
                self.lines.push(NumberSet::default());
            }
            crossing.push((lines, times * ray.along));
        }
        let (mut cells, mut from) = (cells.iter(), 0);
        while let Some(cell) = self.next_open(&crossing, from, reader)? {
            reader.work(1, cost)?;
            from = cell + 1;
            let is_over = self.misere
                && !self
                    .directions
                    .iter()
                    .any(|direction| direction.fits(row, cell));
            let reaches = |step: &Direction| {
                !step.repeats && self.cells.contains(&(step.back(row, 1), cell - step.along))
            };
            if is_over
                || self.directions.iter().any(reaches)
                || within
                    .iter()
                    .any(|(stride, taken)| taken.contains(&(cell % stride)))
            {
                continue;
            }
            require(
                cells.next() == Some(&cell),
                "the row's P-positions are listed wrongly",
            )?;
            for &(lines, shift) in &crossing {
                self.lines[lines].insert(cell - shift, reader)?;
            }
            if self.directions.iter().any(|direction| !direction.repeats) {
                reader.hold(12 + row.len(), 8)?;
                self.cells.insert((row.to_vec(), cell));
            }
            for (stride, taken) in &mut within {
                taken.insert(cell % *stride);
                if taken.len() as i64 == *stride {
                    from = self.last_cell + 1;
                }
            }
        }
        require(
            cells.next().is_none(),
            "the row lists a position that is not P",
        )
    }

    /// The first cell from `cell` on that lies on no line with a P-position.
    fn next_open(
        &self,
        crossing: &[(usize, i64)],
        mut cell: i64,
        reader: &mut Reader,
    ) -> Result<Option<i64>> {
        while cell <= self.last_cell {
            reader.work(crossing.len() as u64, 4)?;
            let (mut covered, mut next) = (0, cell + 64);
            for &(lines, shift) in crossing {
                let window = self.lines[lines].window(cell - shift);
                covered |= window;
                if window == u64::MAX {
                    next = next.max(self.lines[lines].next_free(cell - shift) + shift);
                }
            }
            if covered != u64::MAX {
                return Ok(Some(cell + i64::from(covered.trailing_ones()))
                    .filter(|&open| open <= self.last_cell));
            }
            cell = next;
        }
        Ok(None)
    }
}

//! The walk through the domain, once for each value.

use super::marks::{Marks, fill};
use super::nest::Point;
use super::plan::{Goal, Plan};
use super::rule::MAX_WIDTH;
use super::stretches::{Cell, GIVEN, Stretches};
use crate::budget::{Budget, Meter};
use crate::error::Result;
use crate::rules::Play;

/// Finds the positions of each value in turn. After an error it must not be used again.
pub(crate) struct Sieve {
    pub(super) plan: Plan,
    play: Play,
    marks: Marks,
    /// A bit for each position that has a value, or does not exist. For outcomes it is one row.
    closed: Vec<u64>,
    /// The ends in the current row.
    ends: Vec<u64>,
    /// The next value to be found.
    value: u64,
    is_over: bool,
    budget: Budget,
}

impl Sieve {
    /// `held` bytes are taken elsewhere.
    pub(crate) fn new(plan: Plan, play: Play, held: u128, budget: &Budget) -> Result<Self> {
        budget.admit(held + plan.bytes())?;
        let layout = plan.layout.clone();
        let rows = match plan.goal {
            Goal::Outcomes => 1,
            Goal::Values => layout.rows as usize,
        };
        Ok(Self {
            play,
            closed: vec![0; rows * layout.words()],
            ends: vec![0; layout.words()],
            marks: Marks::new(layout, held + plan.bytes(), budget),
            value: 0,
            is_over: false,
            budget: budget.clone(),
            plan,
        })
    }

    /// The next value to be found, unless every position has a lower one.
    pub(crate) fn upcoming(&self) -> Option<u64> {
        (!self.is_over).then_some(self.value)
    }

    /// Visits each position of the next value, as the rule sees it, with its place in the box, in the order of
    /// those places. `visit` gives the bytes of memory that it has just taken.
    pub(crate) fn find(&mut self, mut visit: impl FnMut(&[u64], u64) -> Result<u64>) -> Result<()> {
        debug_assert!(self.value == 0 || self.plan.goal == Goal::Values);
        let (plan, marks) = (&mut self.plan, &mut self.marks);
        let (width, words) = (plan.grid.numbers.len(), plan.layout.words());
        let (value, terminal) = (self.value, self.play.terminal_value());
        let (mut position, mut given, mut is_any) = (vec![0; width], Point::default(), false);
        let can_move = |position: &[u64]| plan.game.any_option(position, |_| Ok(true));
        let each_row = |start: &Point, count: i64, meter: &mut Meter| {
            let (row, first) = (plan.grid.row.at(start), start[width - 1]);
            let closed = match plan.goal {
                Goal::Outcomes => &mut self.closed[..],
                Goal::Values => &mut self.closed[row as usize * words..][..words],
            };
            given[GIVEN..][..MAX_WIDTH].copy_from_slice(&start[..MAX_WIDTH]);
            if value == 0 {
                draw(&mut plan.avoided, &mut given, closed, meter)?;
            }
            // An end has the terminal value, whatever its marks.
            let has_ends = value <= terminal && !plan.ends.is_empty();
            if has_ends {
                draw(&mut plan.ends, &mut given, &mut self.ends, meter)?;
                (self.ends.iter_mut().zip(&*closed)).for_each(|(ends, closed)| *ends &= !closed);
            }
            let (mut from, end) = (first, first + count);
            marks.enter(row, end, meter)?;
            let mut next_end = if has_ends {
                first_one(&self.ends, from, end)
            } else {
                end
            };
            loop {
                let column = marks.first_open(from, next_end, closed);
                meter.tick(1 + (column - from) as u64 / 512)?;
                if column == end {
                    break;
                }
                let is_end = column == next_end;
                from = column + 1;
                if is_end {
                    next_end = first_one(&self.ends, from, end);
                }
                given[GIVEN + width - 1] = column;
                for (size, number) in position.iter_mut().zip(&plan.grid.numbers) {
                    *size = number.at(&given) as u64;
                }
                if value < terminal && (is_end || !can_move(&position)?) {
                    continue;
                }
                is_any = true;
                if plan.goal == Goal::Values {
                    closed[column as usize / 64] |= 1 << (column % 64);
                }
                marks.hold(visit(
                    &position,
                    (row * plan.layout.columns + column) as u64,
                )?)?;
                marks.reach(column);
                for (kind, moves) in (0..).zip(&mut plan.moves) {
                    moves.each(
                        &mut given,
                        meter,
                        #[inline(always)]
                        |first, count, meter| marks.add(kind, first, count, meter),
                    )?;
                }
                if let Some(rows) = plan.pass.filter(|&rows| row < rows)
                    && (value != terminal || can_move(&position)?)
                {
                    position[width - 1] = 1;
                    if plan.grid.place(&position).is_some() {
                        let with_pass = Cell {
                            row: row + rows,
                            column,
                        };
                        marks.add(plan.moves.len() as u32, with_pass, 1, meter)?;
                    }
                }
            }
            marks.leave();
            Ok(())
        };
        (plan.grid.rows).each(&mut Point::default(), &mut self.budget.meter(), each_row)?;
        self.is_over = !is_any && value >= terminal;
        self.value += 1;
        Ok(())
    }
}

/// Makes `bits` the positions of these cases in the given row.
fn draw(
    cases: &mut [Stretches],
    row: &mut Point,
    bits: &mut [u64],
    meter: &mut Meter,
) -> Result<()> {
    if !cases.is_empty() {
        bits.fill(0);
    }
    cases.iter_mut().try_for_each(|case| {
        let step = case.step.column;
        case.each(row, meter, |first, count, meter| {
            fill(bits, first.column, step, count, meter)
        })
    })
}

/// The place of the first one in `from..end`, or else `end`.
fn first_one(bits: &[u64], from: i64, end: i64) -> i64 {
    let mut wanted = u64::MAX << (from % 64);
    (from / 64..bits.len() as i64)
        .find_map(|word| {
            let ones = bits[word as usize] & std::mem::replace(&mut wanted, u64::MAX);
            (ones != 0).then(|| 64 * word + i64::from(ones.trailing_zeros()))
        })
        .unwrap_or(end)
}

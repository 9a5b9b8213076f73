//! Rows that may hold many P-positions, because no ray takes any amount from the last pile
//! alone. They are settled 64 points at a time.

use super::super::axes::Axes;
use super::super::lines::Lines;
use super::history::History;
use crate::math::ones;

pub(super) struct Crowded {
    /// Counts the rows.
    row: u64,
    /// For each ray within the row and each residue of its length, the last row that was P there.
    residues: Vec<Vec<u64>>,
    /// How many more P-positions those rays allow in this row.
    room: usize,
    has_steps: bool,
    steps_within: Vec<u64>,
    rows_behind: Vec<(u64, u64)>,
}

impl Crowded {
    pub(super) fn new(axes: &Axes, lines: &Lines) -> Self {
        let within = axes
            .steps
            .iter()
            .filter(|step| step[..axes.last()].iter().all(|&entry| entry == 0));
        Self {
            row: 0,
            residues: lines
                .periods
                .iter()
                .map(|&period| vec![0; period as usize])
                .collect(),
            room: 0,
            has_steps: !axes.steps.is_empty(),
            steps_within: within.map(|step| step[axes.last()]).collect(),
            rows_behind: Vec::new(),
        }
    }

    pub(super) fn begin_row(&mut self, point: &[u64], history: &mut History) {
        history.rows_behind(point, &mut self.rows_behind);
        self.row += 1;
        self.room = self
            .residues
            .iter()
            .map(Vec::len)
            .min()
            .unwrap_or(usize::MAX);
    }

    pub(super) fn is_full(&self) -> bool {
        self.room == 0
    }

    /// Of the 64 points from `point`, those in `open` have no ray to a P-position in another row.
    /// Returns those that are P.
    pub(super) fn settle_word(
        &mut self,
        point: &mut [u64],
        open: u64,
        history: &mut History,
    ) -> u64 {
        let last = point.len() - 1;
        let start = point[last];
        let mut found = 0;
        for bit in ones(
            self.rows_behind
                .iter()
                .fold(open, |open, &row| open & !history.word(row, start)),
        ) {
            point[last] = start + bit as u64;
            if !self
                .steps_within
                .iter()
                .any(|&back| history.in_row(point, back))
                && self.claim(point[last])
            {
                if self.has_steps {
                    history.record(point);
                }
                found |= 1 << bit;
            }
        }
        found
    }

    /// Makes `along` a P-position, unless a ray leads from it to an earlier one.
    fn claim(&mut self, along: u64) -> bool {
        let residue = |rows: &[u64]| (along % rows.len() as u64) as usize;
        if self
            .residues
            .iter()
            .any(|rows| rows[residue(rows)] == self.row)
        {
            return false;
        }
        for rows in &mut self.residues {
            let place = residue(rows);
            rows[place] = self.row;
        }
        self.room -= 1;
        true
    }
}

//! The layout of contests: the number of cases, then each case's piles, perhaps after their number.
//!
//! Line ends mean nothing in it, as to a program that reads one number after another.

use crate::error::{Error, Result, counted};
use crate::fault::{Field, Remark, remedy};
use crate::math::{MAX_SIZES, Natural};

/// Follows the numbers, and says which of them are piles.
#[derive(Clone, Debug)]
pub(super) struct Cases {
    /// The number of piles, if the cases do not give it.
    piles: Option<usize>,
    claimed: Option<usize>,
    done: usize,
    /// The piles that the open case still lacks.
    due: Option<usize>,
}

/// What a number turned out to be.
pub(super) struct Step {
    pub(super) is_pile: bool,
    pub(super) ends_case: bool,
}

impl Cases {
    pub(super) fn new(piles: Option<usize>) -> Self {
        Self {
            piles,
            claimed: None,
            done: 0,
            due: None,
        }
    }

    pub(super) fn step(&mut self, number: Option<&Natural>) -> Result<Step> {
        let count = |what: &str, most: usize| {
            let count = number.and_then(|number| usize::try_from(number).ok());
            count
                .filter(|&count| count <= most)
                .ok_or_else(|| Error::invalid(format!("expected the number of {what} here")))
        };
        let Some(claimed) = self.claimed else {
            self.claimed = Some(count("cases", usize::MAX)?);
            return Ok(Step {
                is_pile: false,
                ends_case: false,
            });
        };
        if self.done == claimed {
            return Err(Error::invalid(format!(
                "the input starts by claiming {}, but more numbers follow them; correct that count, or a case's number of piles",
                counted(claimed, "case")
            )));
        }
        let open = self.due.or(self.piles);
        let due = match open {
            Some(due) => due.saturating_sub(1),
            None => count("piles, a million at most,", MAX_SIZES)?,
        };
        self.due = Some(due).filter(|&due| due > 0);
        self.done += usize::from(due == 0);
        Ok(Step {
            is_pile: open.is_some(),
            ends_case: due == 0,
        })
    }

    /// The number of cases, if all of them came.
    pub(super) fn finish(&self) -> Result<usize> {
        match self.claimed {
            Some(claimed) if claimed == self.done => Ok(claimed),
            Some(claimed) => Err(Error::invalid(format!(
                "the input claims {}, but ends after {}; correct that count, unless the input was cut short",
                counted(claimed, "case"),
                self.done
            ))),
            None => Err(Error::invalid(
                "the input is empty; start with the number of cases",
            )),
        }
    }
}

/// Watches positions that are read line by line, in case they are cases.
pub(super) struct Lookalike {
    has_piles: bool,
    /// The layouts that fit so far: with the number of piles in each case, and without it.
    fitting: Vec<Cases>,
    lines: usize,
}

impl Lookalike {
    pub(super) fn new(piles: Option<usize>) -> Self {
        Self {
            has_piles: piles.is_some(),
            fitting: vec![Cases::new(piles)],
            lines: 0,
        }
    }

    /// Follows a line, and says whether it could be the number of cases.
    pub(super) fn follow(&mut self, sizes: &[Option<Natural>]) -> bool {
        self.lines += 1;
        if self.lines == 1 && sizes.len() != 1 {
            self.fitting.clear();
        }
        if self.lines == 2
            && !self.has_piles
            && let Some(first) = self.fitting.first()
        {
            self.fitting.push(Cases {
                piles: Some(sizes.len()),
                ..first.clone()
            });
        }
        self.fitting
            .retain_mut(|cases| sizes.iter().all(|size| cases.step(size.as_ref()).is_ok()));
        self.lines == 1 && !self.fitting.is_empty()
    }

    pub(super) fn remark(&self, name: &str) -> Option<Remark> {
        let cases = self
            .fitting
            .iter()
            .find(|cases| cases.finish().is_ok_and(|count| count > 0))?;
        let cause = format!(
            "{name}: each line was answered as a position, but the first could be the number of cases"
        );
        let remedy = match cases.piles.filter(|_| !self.has_piles) {
            Some(piles) => remedy![
                "if it is, add ",
                Field::Cases,
                " and ",
                Field::Piles.set(piles)
            ],
            None => remedy!["if it is, add ", Field::Cases],
        };
        Some(Remark::new(cause, remedy))
    }
}

use std::path::PathBuf;

use bouton::{By, Result};

use super::selection::{SelectionFlags, each_region, expression};
use crate::console::{self, Verdict};
use crate::flags::{Index, JobFlags, RegionFlags};
use crate::input::GameArgs;
use crate::output;

/// Count the P-positions up to a bound
#[derive(clap::Args)]
#[command(after_help = "Examples:
  bouton count cookie-monster --piles 3 --max 1000
  bouton count nim --piles 3 --max-sum 16 --by sum
  bouton count wythoff --max 100 --where 'a < b' --sum-of 'a + b'
  bouton count hypercube:3 --max-weight 4 --by max --cumulative")]
pub struct Count {
    /// Print an OEIS b-file: the count for each total, or for each largest pile
    #[arg(long, value_name = "WHAT")]
    by: Option<Index>,
    /// With --by: count up to n, not at n
    #[arg(long, requires = "by")]
    cumulative: bool,
    /// Add up EXPR over the positions, such as 'a + b + c', in place of counting them
    #[arg(long, value_name = "EXPR", allow_hyphen_values = true)]
    sum_of: Option<String>,
    /// Write to this file
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    #[command(flatten)]
    job: JobFlags,
    #[command(flatten)]
    bounds: RegionFlags,
    #[command(flatten)]
    selection: SelectionFlags,
    #[command(flatten, next_help_heading = None)]
    game: GameArgs,
}

impl Count {
    pub fn run(self) -> Result<Verdict> {
        let settings = self.job.start();
        let selection = self
            .selection
            .selection()?
            .with_summand(expression(&self.sum_of)?);
        let by = self.by.map(By::from);
        output::to(self.output.as_deref(), |out| {
            each_region(&self.game, &self.bounds, &settings, |region| {
                let method = if let Some(by) = by {
                    let counts = bouton::count_by(&region, &selection, by, &settings)?;
                    let counts = if self.cumulative {
                        counts.cumulative()
                    } else {
                        counts
                    };
                    if self.job.json {
                        writeln!(out, "{}", counts.to_json())?
                    } else {
                        counts.write_b_file(&mut *out)?
                    }
                    counts.method
                } else {
                    let count = bouton::count(&region, &selection, &settings)?;
                    if self.job.json {
                        writeln!(out, "{}", count.to_json())?
                    } else {
                        writeln!(out, "{}", count.total)?
                    }
                    count.method
                };
                out.flush()?;
                if !self.job.json {
                    console::note(format_args!("Method: {method}"));
                }
                Ok(())
            })
        })?;
        Ok(Verdict::Answered)
    }
}

use bouton::{Result, study};

use crate::console::Verdict;
use crate::flags::{self, JobFlags, RegionFlags};
use crate::input::GameArgs;
use crate::output;

/// Test a claim at every position up to a bound
///
/// Prints the counterexample of least total, or that the claim is true up to the bound.
#[derive(clap::Args, serde::Serialize)]
#[command(after_help = "Examples:
  bouton check odd --piles 4 --max 30 'P == (a ^ b ^ c ^ d == 0)'
  bouton check cookie-monster --piles 3 --max 1000 'P => c <= 2*(a + b)'
  bouton check wythoff --max 200 'grundy <= a + b'
  bouton check cycle:4 --max-weight 9 'w1 == w4 => P'")]
pub struct Check {
    #[command(flatten, next_help_heading = None)]
    #[serde(flatten)]
    game: GameArgs,
    /// An expression in the piles a, b, c, ... or the weights w1, w2, ..., and in P and grundy
    #[arg(allow_hyphen_values = true, help_heading = None)]
    claim: String,
    #[command(flatten, next_help_heading = None)]
    #[serde(flatten)]
    job: JobFlags,
    #[command(flatten)]
    #[serde(flatten)]
    bounds: RegionFlags,
}

impl Check {
    pub fn run(self) -> Result<Verdict> {
        let (request, settings) = flags::begin(&self)?;
        let mut holds = true;
        self.game
            .games(&request, &settings.budget)
            .each_region(|region| {
                let check = request.check(&region, &settings)?;
                holds &= check.holds();
                output::show(&check, study::Check::to_json, self.job.json)
            })?;
        Ok(Verdict::of(holds))
    }
}

use bouton::expr::Expr;
use bouton::{Error, Result, study};

use super::{show, verdict};
use crate::console::Verdict;
use crate::flags::{JobFlags, RegionFlags};
use crate::input::GameArgs;

/// Test a claim at every position up to a bound
///
/// Prints the counterexample of least total, or that the claim is true up to the bound.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  bouton check odd --piles 4 --max 30 'P == (a ^ b ^ c ^ d == 0)'
  bouton check cookie-monster --piles 3 --max 1000 'P => c <= 2*(a + b)'
  bouton check wythoff --max 200 'grundy <= a + b'
  bouton check cycle:4 --max-weight 9 'w1 == w4 => P'")]
pub struct Check {
    #[command(flatten, next_help_heading = None)]
    game: GameArgs,
    /// An expression in the piles a, b, c, ... or the weights w1, w2, ..., and in P and grundy
    #[arg(allow_hyphen_values = true, help_heading = None)]
    claim: String,
    #[command(flatten, next_help_heading = None)]
    job: JobFlags,
    #[command(flatten)]
    bounds: RegionFlags,
}

impl Check {
    pub fn run(self) -> Result<Verdict> {
        let settings = self.job.start();
        let claim: Expr = self.claim.parse()?;
        if self.game.graph.weights.is_some() {
            return Err(Error::Invalid(
                "this goes through every weighting; use --max-weight, not --weights".into(),
            ));
        }
        let mut holds = true;
        self.game.each_unweighted(&settings.budget, |game| {
            let region = self.bounds.region(game, self.game.start())?;
            let check = study::check(&region, &claim, &settings)?;
            holds &= check.holds();
            show(&check, study::Check::to_json, self.job.json)
        })?;
        Ok(verdict(holds))
    }
}

use bouton::study::{self, Classes, Comparison, Placement};
use bouton::{Error, Game, Play, Region, Result};

use super::show;
use crate::console::Verdict;
use crate::flags::JobFlags;

/// Measure how far apart two games are, or place one between Nim and Wythoff
///
/// The Jaccard index is the share of the P-positions of either game that are P in both. The
/// completion distance is the share of the box that lies between the two games' least last piles
/// that make a P-position.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  bouton compare wythoff maharaja --max 1000
  bouton compare consecutive --piles 3 --max 200
  bouton compare cookie-monster --versus-misere --piles 3 --max 200
  bouton compare --all-subsets --piles 4 --max 20")]
pub struct Compare {
    /// One game or two, by name (see bouton --help)
    #[arg(value_name = "GAME", num_args = 0..=2, required_unless_present = "all_subsets")]
    games: Vec<String>,
    /// Play the second game, or a copy of the only one, as misère
    #[arg(long, conflicts_with = "misere")]
    versus_misere: bool,
    /// Classify every game that adds sets of piles to Nim's moves, on 3 or 4 piles
    #[arg(long, conflicts_with_all = ["games", "versus_misere", "max_sum"])]
    all_subsets: bool,
    /// The number of piles or heaps, where neither rule fixes it [with --all-subsets: 3]
    #[arg(long, value_name = "N")]
    piles: Option<usize>,
    /// Every pile, or every weight of a graph, is at most N [with --all-subsets: 24]
    #[arg(long, value_name = "N", alias = "max-weight")]
    max: Option<u64>,
    /// The piles add up to at most S
    #[arg(long, value_name = "S")]
    max_sum: Option<u64>,
    #[command(flatten)]
    job: JobFlags,
}

impl Compare {
    pub fn run(self) -> Result<Verdict> {
        let (settings, json) = (self.job.start(), self.job.json);
        let games = self.games.iter().map(|name| name.parse());
        let games: Vec<Game> = games.collect::<Result<_>>()?;
        let region = |game: &Game| {
            let region = Region::new(game.clone()).with_piles(self.piles);
            region.with_max(self.max).with_max_sum(self.max_sum)
        };
        match &games[..] {
            [] => {
                let (piles, max) = (self.piles.unwrap_or(3), self.max.unwrap_or(24));
                show(
                    &study::classify(piles, max, &settings)?,
                    Classes::to_json,
                    json,
                )?;
            }
            [game] if !self.versus_misere => {
                show(
                    &study::place(&region(game), &settings)?,
                    Placement::to_json,
                    json,
                )?;
            }
            [first @ second] | [first, second] => {
                let play = if self.versus_misere {
                    Play::Misere
                } else {
                    settings.play
                };
                let comparison = study::compare(&region(first), second, play, &settings)?;
                show(&comparison, Comparison::to_json, json)?;
            }
            _ => return Err(Error::Invalid("name one game or two".into())),
        }
        Ok(Verdict::Answered)
    }
}

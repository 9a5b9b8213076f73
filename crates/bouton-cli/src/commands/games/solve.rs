use std::path::PathBuf;

use bouton::{Answer, Ask, Error, Game, Natural, Position, Result, Settings, Solver};

use crate::commands::proof::certify;
use crate::console::{self, Verdict};
use crate::flags::JobFlags;
use crate::input::{self, GameArgs};
use crate::output;

/// Say who wins a position, with a winning move and the method
#[derive(clap::Args)]
#[command(after_help = "Examples:
  bouton solve wythoff 3 6
  bouton solve cookie-monster 20 31 _
  bouton solve 'take:2*k <= n' 100 200
  bouton solve cycle:4 --weights 2,5,3,2 --all-starts --grundy")]
pub struct Solve {
    #[command(flatten)]
    ask: AskFlags,
    /// On a graph: one answer for each vertex
    #[arg(long, conflicts_with_all = ["start", "batch", "sizes"])]
    all_starts: bool,
    /// On a graph: each vertex to move to, with the amounts that win
    #[arg(long, conflicts_with = "certificate")]
    options: bool,
    /// One answer for each line of standard input: piles, or on a graph weights
    #[arg(long, conflicts_with = "sizes")]
    batch: bool,
    /// The number of piles that each position must have
    #[arg(long, value_name = "N")]
    piles: Option<usize>,
    /// Write a proof of the outcome, for `bouton verify`
    #[arg(long, value_name = "FILE", conflicts_with_all = ["all_starts", "batch"])]
    certificate: Option<PathBuf>,
    #[command(flatten)]
    job: JobFlags,
    #[command(flatten, next_help_heading = None)]
    game: GameArgs,
    /// The sizes of the piles or heaps; one given as _ is filled in to make a P-position
    #[arg(value_name = "PILE", allow_negative_numbers = true, help_heading = None)]
    sizes: Vec<String>,
}

#[derive(clap::Args)]
pub struct AskFlags {
    /// Find the Grundy value too
    #[arg(long)]
    grundy: bool,
    /// Give every winning move
    #[arg(long)]
    all_moves: bool,
}

impl AskFlags {
    pub fn ask(&self) -> Ask {
        Ask::default()
            .with_grundy(self.grundy)
            .with_all_moves(self.all_moves)
    }
}

impl Solve {
    pub fn run(self) -> Result<Verdict> {
        output::gathered(|| self.answer_all())
    }

    fn answer_all(&self) -> Result<Verdict> {
        if self
            .certificate
            .as_deref()
            .is_some_and(|path| !output::is_standard(path))
        {
            console::writes_file();
        }
        let settings = self.job.start();
        let mut solver = Solver::new(&settings);
        let mut verdict = Verdict::Answered;
        let mut answer = |game: &Game, words: &[String]| {
            if !self.answer(game, words, &mut solver, &settings)? {
                verdict = Verdict::No;
                console::note(format_args!(
                    "No size makes {} a P-position.",
                    words.join(" ")
                ));
            }
            Ok(())
        };
        if self.batch {
            if self.game.game == "-" {
                return Err(Error::Invalid(
                    "--batch reads standard input; give the graph as a file".into(),
                ));
            }
            let game = self.game.one_unweighted(&settings.budget)?;
            input::each_batch_line(|fields| answer(&game, fields))?;
        } else if self.certificate.is_some() {
            answer(&self.game.one(&settings.budget)?, &self.sizes)?;
        } else {
            self.game.each(&settings.budget, |game| match &game {
                Game::Graph(graph) if self.all_starts && self.options => {
                    let graph = graph.graph(&settings.budget)?;
                    graph.names().iter().try_for_each(|name| {
                        self.show_options(&game.token_at(Some(name))?, &settings)
                    })
                }
                Game::Graph(graph) if self.all_starts => {
                    bouton::solve_all_starts(graph, self.ask.ask(), &settings, |answer| {
                        self.show(&answer)
                    })
                }
                _ if self.all_starts => Err(Error::Invalid(format!(
                    "{game} has no vertices; leave out --all-starts"
                ))),
                _ => answer(&game, &self.sizes),
            })?;
        }
        Ok(verdict)
    }

    /// Shows the answer; false if a `_` has no size that makes a P-position.
    fn answer(
        &self,
        game: &Game,
        words: &[String],
        solver: &mut Solver,
        settings: &Settings,
    ) -> Result<bool> {
        let sizes = input::sizes(words)?;
        if let Some(piles) = self.piles.filter(|&piles| piles != sizes.len()) {
            return Err(Error::Invalid(format!(
                "--piles says {piles}, but the position has {}",
                sizes.len()
            )));
        }
        let Some(known) = sizes.iter().cloned().collect::<Option<Vec<Natural>>>() else {
            let completed = solver.complete(game, &sizes, self.ask.ask())?;
            return completed.map_or(Ok(false), |answer| {
                self.deliver(&answer, settings).map(|()| true)
            });
        };
        let position = match game {
            Game::Graph(graph) if self.batch => {
                Game::Graph(graph.with_weights(&known, &settings.budget)?)
                    .token_at(self.game.start())?
            }
            Game::Graph(_) if known.is_empty() => game.token_at(self.game.start())?,
            _ => game.at(known)?,
        };
        if self.options {
            self.show_options(&position, settings)?;
        } else {
            self.deliver(&solver.solve(&position, self.ask.ask())?, settings)?;
        }
        Ok(true)
    }

    fn deliver(&self, answer: &Answer, settings: &Settings) -> Result<()> {
        match &self.certificate {
            Some(path) => certify(answer, path, &settings.budget, || self.show(answer)),
            None => self.show(answer),
        }
    }

    fn show_options(&self, position: &Position, settings: &Settings) -> Result<()> {
        let Position::Graph(position) = position else {
            return Err(Error::Invalid(
                "--options is for graph games; use --all-moves".into(),
            ));
        };
        let options = bouton::solve_options(position, self.ask.ask(), settings)?;
        if self.job.json {
            output::line(options.to_json())
        } else {
            output::line(options)
        }
    }

    fn show(&self, answer: &Answer) -> Result<()> {
        if self.job.json {
            output::line(answer.to_json())
        } else if self.batch || self.all_starts {
            output::line(answer.to_line())
        } else {
            output::line(answer)
        }
    }
}

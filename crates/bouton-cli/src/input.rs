//! Turns the game on a command line into games, and lines of standard input into positions.

use std::io::BufRead;

use bouton::{Budget, Error, Game, Natural, Result, parse_natural};
use clap::Args;

/// A game, with the flags that only graphs take.
#[derive(Args)]
pub struct GameArgs {
    /// The game's name (see bouton --help), a graph file, or - for standard input
    pub game: String,
    #[command(flatten)]
    pub graph: GraphFlags,
}

#[derive(Args)]
#[command(next_help_heading = "Graphs")]
pub struct GraphFlags {
    /// One weight for every edge, or one each: 2,5,3,2 [default: the file's, else 1]
    #[arg(long, value_name = "LIST", allow_hyphen_values = true)]
    pub weights: Option<String>,
    /// The token's vertex [default: the first]
    #[arg(long, value_name = "NAME", allow_hyphen_values = true)]
    pub start: Option<String>,
}

impl GameArgs {
    /// Passes the game to `visit`; or each in turn, if it is a file of several graphs.
    pub fn each(&self, budget: &Budget, mut visit: impl FnMut(Game) -> Result<()>) -> Result<()> {
        visit(self.one(budget)?)
    }

    /// The game, which must not be a file of several graphs.
    pub fn one(&self, budget: &Budget) -> Result<Game> {
        self.graph.apply(self.game.parse()?, budget)
    }

    pub fn start(&self) -> Option<&str> {
        self.graph.start.as_deref()
    }
}

impl GraphFlags {
    fn apply(&self, game: Game, budget: &Budget) -> Result<Game> {
        match (&game, &self.weights) {
            (Game::Graph(graph), Some(list)) => {
                let weights = list
                    .split(',')
                    .map(|weight| parse_natural(weight, "weight"));
                graph
                    .with_weights(&weights.collect::<Result<Vec<_>>>()?, budget)
                    .map(Game::Graph)
            }
            (Game::Graph(_), None) => Ok(game),
            _ if self.weights.is_none() && self.start.is_none() => Ok(game),
            _ => Err(Error::Invalid(format!(
                "{game} is not a graph game; leave out --weights and --start"
            ))),
        }
    }
}

/// Reads sizes from words such as `3`, `3,5` or `_`, which gives `None`.
pub fn sizes(words: &[String]) -> Result<Vec<Option<Natural>>> {
    let fields = words
        .iter()
        .flat_map(|word| word.split([',', ' ']))
        .filter(|field| !field.is_empty());
    fields
        .map(|field| {
            (field != "_")
                .then(|| parse_natural(field, "size"))
                .transpose()
        })
        .collect()
}

/// Passes the fields of each position on standard input to `visit`. Errors name their line.
pub fn each_batch_line(mut visit: impl FnMut(&[String]) -> Result<()>) -> Result<()> {
    for (number, line) in (1..).zip(std::io::stdin().lock().lines()) {
        let fields: Vec<String> = line?.split_whitespace().map(str::to_owned).collect();
        if !fields.is_empty() {
            visit(&fields).map_err(|error| match error {
                Error::Invalid(cause) => {
                    Error::Invalid(format!("standard input, line {number}: {cause}"))
                }
                other => other,
            })?;
        }
    }
    Ok(())
}

//! Turns the game on a command line into games, and lines of standard input into positions.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use bouton::format::{self, Format, Parallel, PositionLines, ReadOptions, Reading};
use bouton::{Budget, Error, Game, Natural, Result, parse_natural};
use clap::Args;

use crate::{console, output};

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
    /// The file's format: edgelist, matrix, csv, adjlist, counted, graph6, dot, graphml, gml,
    /// json, pajek, dimacs, mtx or lgl [default: told from the content]
    #[arg(long, value_name = "NAME")]
    format: Option<Format>,
    /// An edge that the file lists twice is two edges (keep) or one (merge)
    #[arg(long, value_name = "keep|merge")]
    parallel: Option<Parallel>,
    /// Read a directed graph as undirected
    #[arg(long)]
    undirected: bool,
    /// The file's column or attribute that holds the weights [default: weight]
    #[arg(long, value_name = "NAME", conflicts_with = "weights")]
    weight_key: Option<String>,
}

impl GameArgs {
    /// Passes the game to `visit`; or each in turn, if it is a file of several graphs.
    pub fn each(&self, budget: &Budget, visit: impl FnMut(Game) -> Result<()>) -> Result<()> {
        self.each_with(false, budget, visit)
    }

    /// Like [`Self::each`], for a command that puts its own weights on a graph.
    pub fn each_unweighted(
        &self,
        budget: &Budget,
        visit: impl FnMut(Game) -> Result<()>,
    ) -> Result<()> {
        self.each_with(true, budget, visit)
    }

    /// The game, which must not be a file of several graphs.
    pub fn one(&self, budget: &Budget) -> Result<Game> {
        self.one_with(false, budget)
    }

    /// Like [`Self::one`], for a command that puts its own weights on a graph.
    pub fn one_unweighted(&self, budget: &Budget) -> Result<Game> {
        self.one_with(true, budget)
    }

    fn each_with(
        &self,
        reweighted: bool,
        budget: &Budget,
        mut visit: impl FnMut(Game) -> Result<()>,
    ) -> Result<()> {
        if let Some(game) = self.named(budget)? {
            return visit(game);
        }
        let (bytes, options) = (
            read_file(&self.game, budget)?,
            self.graph.options(reweighted),
        );
        let (mut count, mut warned) = (0, Vec::new());
        format::read_graphs(
            &bytes,
            file_name(&self.game),
            &options,
            budget,
            |mut reading| {
                count += 1;
                // Many graphs of one file often earn the same warning.
                let earlier = std::mem::replace(&mut warned, reading.warnings.clone());
                reading
                    .warnings
                    .retain(|warning| !earlier.contains(warning));
                visit(self.announced(reading, count == 1, reweighted, budget)?)
            },
        )?;
        if count > 1 {
            console::note(format_args!("Read {count} graphs in all."));
        }
        Ok(())
    }

    fn one_with(&self, reweighted: bool, budget: &Budget) -> Result<Game> {
        if let Some(game) = self.named(budget)? {
            return Ok(game);
        }
        let (bytes, options) = (
            read_file(&self.game, budget)?,
            self.graph.options(reweighted),
        );
        let reading = format::read_graph(&bytes, file_name(&self.game), &options, budget)?;
        self.announced(reading, true, reweighted, budget)
    }

    /// The game if it is given by name, and `None` if it is a file.
    fn named(&self, budget: &Budget) -> Result<Option<Game>> {
        let word = self.game.as_str();
        if word == "-" {
            return Ok(None);
        }
        let path = Path::new(word);
        match word.parse::<Game>() {
            Ok(game) => {
                if path.is_file() {
                    console::note(format_args!(
                        "Playing the game {word}; for the file of that name write ./{word}"
                    ));
                }
                self.graph.apply(game, budget).map(Some)
            }
            Err(error) if Game::looks_like_name(word) && !path.is_file() => Err(error),
            Err(_) if path.exists() => Ok(None),
            Err(_) if word.contains(['/', '\\', '.']) && !word.contains(':') => Ok(None),
            Err(error) => Err(Error::Invalid(format!(
                "no file has that name, and {error}"
            ))),
        }
    }

    /// Says what was read, and gives the game on it.
    fn announced(
        &self,
        reading: Reading,
        is_first: bool,
        reweighted: bool,
        budget: &Budget,
    ) -> Result<Game> {
        if is_first {
            console::note(reading.summary());
            let lists_weights = self
                .graph
                .weights
                .as_ref()
                .is_some_and(|list| list.contains([',', ' ']));
            if let Some(order) = reading.edge_order().filter(|_| reweighted || lists_weights) {
                console::note(order);
            }
        }
        for warning in &reading.warnings {
            console::note(format_args!("warning: {}: {warning}", reading.name));
        }
        self.graph.apply(Game::Graph(reading.into_game()), budget)
    }

    pub fn start(&self) -> Option<&str> {
        self.graph.start.as_deref()
    }
}

impl GraphFlags {
    fn options(&self, reweighted: bool) -> ReadOptions {
        ReadOptions::default()
            .with_format(self.format)
            .with_parallel(self.parallel)
            .with_undirected(self.undirected)
            .with_weight_key(self.weight_key.as_deref())
            .with_weights_replaced(reweighted || self.weights.is_some())
            .with_start(self.start.as_deref())
    }

    fn apply(&self, game: Game, budget: &Budget) -> Result<Game> {
        match (&game, &self.weights) {
            (Game::Graph(graph), Some(list)) => {
                let list = list.trim_matches(['(', ')', '[', ']', ' ']);
                let separator = if list.contains(',') { ',' } else { ' ' };
                let weights = list
                    .split(separator)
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

/// The bytes of the file at `path`, or of standard input if that is `-`.
pub fn read_file(path: &str, budget: &Budget) -> Result<Vec<u8>> {
    let read = || match path {
        "-" => format::read_bytes(io::stdin().lock(), budget),
        _ => format::read_bytes(File::open(path)?, budget),
    };
    read().map_err(|error| match error {
        Error::Io(error) => Error::Invalid(format!("cannot read {}: {error}", file_name(path))),
        other => other,
    })
}

fn file_name(path: &str) -> &str {
    if path == "-" { "standard input" } else { path }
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

/// Passes the fields of each position on standard input to `visit` as soon as its line has
/// arrived. Errors name their line.
pub fn each_batch_line(mut visit: impl FnMut(&[String]) -> Result<()>) -> Result<()> {
    let mut positions = PositionLines::default();
    let placed = |place: &str, error| match error {
        Error::Invalid(cause) => Error::Invalid(format!("standard input{place}: {cause}")),
        other => other,
    };
    output::gathered(|| {
        format::each_line(Prompting, |number, line| {
            let answered = positions
                .read(line)
                .and_then(|fields| fields.map_or(Ok(()), |fields| visit(&fields)));
            answered.map_err(|error| placed(&format!(", line {number}"), error))
        })
    })?;
    positions.finish().map_err(|error| placed("", error))
}

/// Standard input that prints the answers so far before it waits, since the writer may be waiting
/// for them.
struct Prompting;

impl Read for Prompting {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        output::flush()?;
        io::stdin().read(buffer)
    }
}

//! The fields of a request, and failures that name the field at fault.

use axum::http::StatusCode;
use bouton::{
    Budget, Edge, Error, Game, Graph, GraphGame, Move, Natural, Play, Position, Settings,
    parse_natural,
};
use serde_json::{Map, Value};

const MAX_PILES: usize = 32;
const MAX_VERTICES: usize = 300;
const MAX_EDGES: usize = 1200;
const MAX_MOVES: usize = 2000;
const MAX_BITS: usize = 4096;

/// Enough to build any graph within the limits, and too little for one far beyond them.
const GRAPH_MEMORY: u64 = 4 << 20;

pub type Reply<T> = Result<T, Failure>;

pub struct Failure {
    pub status: StatusCode,
    pub message: String,
    pub field: Option<&'static str>,
}

impl Failure {
    pub fn new(status: StatusCode, message: impl Into<String>) -> Self {
        Self {
            status,
            message: message.into(),
            field: None,
        }
    }

    pub fn at(field: &'static str, message: impl Into<String>) -> Self {
        Self {
            field: Some(field),
            ..Self::new(StatusCode::BAD_REQUEST, message)
        }
    }
}

/// Ties an error of the library to the field that caused it.
pub trait Blame<T> {
    fn blame(self, field: &'static str) -> Reply<T>;
}

impl<T> Blame<T> for bouton::Result<T> {
    fn blame(self, field: &'static str) -> Reply<T> {
        self.map_err(|error| Failure {
            status: match error {
                Error::Unknown(_) => StatusCode::UNPROCESSABLE_ENTITY,
                _ => StatusCode::BAD_REQUEST,
            },
            ..Failure::at(field, error.to_string())
        })
    }
}

pub struct Request {
    fields: Map<String, Value>,
    pub settings: Settings,
}

impl Request {
    pub fn parse(body: &[u8], budget: Budget) -> Reply<Self> {
        let fields = serde_json::from_slice(body).map_err(|error| {
            let message = format!("the request is not a JSON object: {error}");
            Failure::new(StatusCode::BAD_REQUEST, message)
        })?;
        let mut request = Self {
            fields,
            settings: Settings::default().with_budget(budget),
        };
        if request.flag("misere")? {
            request.settings.play = Play::Misere;
        }
        Ok(request)
    }

    pub fn budget(&self) -> &Budget {
        &self.settings.budget
    }

    pub fn get(&self, field: &str) -> Option<&Value> {
        self.fields.get(field).filter(|value| !value.is_null())
    }

    pub fn flag(&self, field: &'static str) -> Reply<bool> {
        (self.get(field).map_or(Some(false), Value::as_bool))
            .ok_or_else(|| Failure::at(field, format!("{field} must be true or false")))
    }

    pub fn text(&self, field: &'static str) -> Reply<Option<&str>> {
        let wrong = || Failure::at(field, format!("{field} must be a string"));
        (self
            .get(field)
            .map(|value| value.as_str().ok_or_else(wrong)))
        .transpose()
    }

    pub fn number<T: TryFrom<Natural>>(&self, field: &'static str) -> Reply<Option<T>> {
        let narrow = |value| {
            T::try_from(natural(value, "number").blame(field)?)
                .map_err(|_| Failure::at(field, "the number is too large; use a smaller one"))
        };
        self.get(field).map(narrow).transpose()
    }

    /// The game by its name, which is never taken for a file, or the `graph` that is sent along.
    pub fn game(&self) -> Reply<Game> {
        let (game, field) = match self.get("graph") {
            Some(graph) => (Game::Graph(sent_graph(graph).blame("graph")?), "graph"),
            None => {
                let name = self.text("game")?.unwrap_or_default();
                (name.parse().blame("game")?, "game")
            }
        };
        let Game::Graph(graph) = &game else {
            return Ok(game);
        };
        check_size(graph).blame(field)?;
        let weights = self.get("weights").map(|list| naturals(list, "weight"));
        match weights.transpose().blame("weights")? {
            Some(weights) if !weights.is_empty() => graph
                .with_weights(&weights, self.budget())
                .map(Game::Graph)
                .blame("weights"),
            _ => Ok(game),
        }
    }

    /// The position after the request's moves, and each of those in words.
    pub fn position(&self) -> Reply<(Position, Vec<String>)> {
        let mut position = match self.game()? {
            game @ Game::Graph(_) => game.token_at(self.text("start")?).blame("start")?,
            game => {
                let sizes = self.get("position").map(|list| naturals(list, "size"));
                let sizes = sizes.transpose().blame("position")?.unwrap_or_default();
                if sizes.len() > MAX_PILES {
                    return Err(too_large(format!("{MAX_PILES} piles"))).blame("position");
                }
                game.at(sizes).blame("position")?
            }
        };
        let moves = self.get("moves").map(|moves| list(moves, "the moves"));
        let moves = moves.transpose().blame("moves")?.unwrap_or_default();
        if moves.len() > MAX_MOVES {
            return Err(too_large(format!("{MAX_MOVES} moves"))).blame("moves");
        }
        let mut history = Vec::new();
        for sent in moves {
            self.budget().check().blame("moves")?;
            let chosen = sent_move(&position, sent).blame("moves")?;
            let next = position.after(&chosen, self.budget()).blame("moves")?;
            history.push(position.describe(&chosen));
            position = next;
        }
        Ok((position, history))
    }
}

fn too_large(limit: String) -> Error {
    Error::Invalid(format!(
        "the page takes at most {limit}; use the command line for more"
    ))
}

/// Refuses a graph that is too large to draw.
pub fn check_size(game: &GraphGame) -> bouton::Result<()> {
    match game.graph(&Budget::default().with_memory(GRAPH_MEMORY)) {
        Ok(graph) if graph.names().len() <= MAX_VERTICES && graph.edges().len() <= MAX_EDGES => {
            (graph.edges().iter()).try_for_each(|edge| check_digits(&edge.weight))
        }
        _ => Err(too_large(format!(
            "{MAX_VERTICES} vertices and {MAX_EDGES} edges"
        ))),
    }
}

fn check_digits(number: &Natural) -> bouton::Result<()> {
    if size_of_val(number.as_words()) * 8 > MAX_BITS {
        return Err(too_large(format!("{MAX_BITS} bits in a number")));
    }
    Ok(())
}

fn list<'a>(value: &'a Value, what: &str) -> bouton::Result<&'a [Value]> {
    (value.as_array().map(Vec::as_slice))
        .ok_or_else(|| Error::Invalid(format!("{what} must be a list")))
}

/// A JSON number, or a string of digits for a client whose numbers are doubles.
fn natural(value: &Value, what: &str) -> bouton::Result<Natural> {
    let number = match value {
        Value::String(digits) => parse_natural(digits, what),
        other => parse_natural(&other.to_string(), what),
    }?;
    check_digits(&number).map(|()| number)
}

/// A list, or a string as it would be typed on the command line.
fn naturals(value: &Value, what: &str) -> bouton::Result<Vec<Natural>> {
    let words = match value {
        Value::Array(items) => return items.iter().map(|item| natural(item, what)).collect(),
        Value::String(text) => text.split(|c: char| c.is_whitespace() || ",()[]".contains(c)),
        single => return Ok(vec![natural(single, what)?]),
    };
    (words.filter(|word| !word.is_empty()))
        .map(|word| natural(&word.into(), what))
        .collect()
}

fn place(value: &Value, what: &str) -> bouton::Result<usize> {
    usize::try_from(natural(value, what)?)
        .map_err(|_| Error::Invalid(format!("the {what} is too large")))
}

fn name(value: &Value) -> bouton::Result<String> {
    (value.as_str().map(str::to_owned))
        .ok_or_else(|| Error::Invalid("a vertex's name must be a string".into()))
}

fn sent_graph(graph: &Value) -> bouton::Result<GraphGame> {
    let edge = |edge: &Value| match list(edge, "an edge")? {
        [u, v, weight] => Ok(Edge::new(
            place(u, "end of an edge")?,
            place(v, "end of an edge")?,
            natural(weight, "weight")?,
        )),
        _ => Err(Error::Invalid(
            "write an edge as [place, place, weight]".into(),
        )),
    };
    let names = list(&graph["vertices"], "the vertices")?.iter().map(name);
    let edges = list(&graph["edges"], "the edges")?.iter().map(edge);
    let graph = Graph::new(
        names.collect::<bouton::Result<_>>()?,
        edges.collect::<bouton::Result<_>>()?,
    )?;
    Ok(GraphGame::new("the graph", graph))
}

/// A move in the form that answers have.
fn sent_move(position: &Position, sent: &Value) -> bouton::Result<Move> {
    let sizes = || naturals(&sent["to"], "size");
    Ok(match position {
        Position::Piles(_) => Move::Piles { to: sizes()? },
        Position::Heaps(_) => Move::Heaps { to: sizes()? },
        _ => Move::Edge {
            edge: match &sent["edge"] {
                Value::Null => None,
                number => Some(place(number, "edge's number")?.wrapping_sub(1)),
            },
            to: name(&sent["to"])?,
            weight: natural(&sent["weight"], "weight")?,
        },
    })
}

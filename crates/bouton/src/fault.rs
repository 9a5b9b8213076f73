//! Errors and warnings that know the field at fault and the way out.
//!
//! A remedy keeps the fields that it mentions apart from its words, so that the command line can
//! write `--max-sum 100`, Python `max_sum=100`, and the page the label of a control.

use std::fmt;

use serde::Serialize;

use crate::error::{Error, Shortfall};

/// Something that a user gives: a flag, a keyword in Python, or a key of a JSON request.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, strum::EnumString, strum::IntoStaticStr,
)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
#[non_exhaustive]
#[allow(missing_docs, reason = "each is the flag or argument of that name")]
pub enum Field {
    AllMoves,
    AllStarts,
    AllSubsets,
    Antidiagonals,
    Base64,
    Batch,
    By,
    Cases,
    Claim,
    Column,
    Completions,
    Cumulative,
    Directed,
    Distinct,
    Engine,
    File,
    Fix,
    For,
    Format,
    Game,
    Genus,
    Graph,
    Grundy,
    Guide,
    Line,
    Max,
    MaxStates,
    MaxSum,
    MaxWeight,
    Memory,
    Min,
    Misere,
    Mod,
    Moves,
    Name,
    NoMoves,
    Numeration,
    Outcome,
    Outcomes,
    Parallel,
    Piles,
    Play,
    Position,
    Sample,
    Seed,
    Slice,
    Sorted,
    Start,
    SumOf,
    Terms,
    Text,
    Threads,
    Timeout,
    Title,
    TrustGuess,
    Undirected,
    Value,
    Versus,
    VersusMisere,
    WeightKey,
    Weights,
    Where,
    Without,
}

impl Field {
    /// Its name in JSON and in Python, such as `max_sum`.
    pub fn key(self) -> &'static str {
        self.into()
    }

    /// Its name on the command line, such as `--max-sum`.
    pub fn flag(self) -> String {
        format!("--{}", self.key().replace('_', "-"))
    }

    /// The field with a value, for a remedy to mention.
    pub fn set(self, value: impl ToString) -> Mention {
        Mention {
            field: self,
            value: Some(value.to_string()),
        }
    }
}

/// A field in a remedy, perhaps with the value to give it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Mention {
    /// The field.
    pub field: Field,
    /// The value, as it would be typed.
    pub value: Option<String>,
}

impl Mention {
    /// As on the command line: `--max-sum 100`.
    pub fn as_flag(&self) -> String {
        let flag = self.field.flag();
        match &self.value {
            Some(value) => format!("{flag} {value}"),
            None => flag,
        }
    }
}

/// A stretch of a remedy. In JSON it is a string, or an object with a field and a value.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(untagged)]
pub(crate) enum Piece {
    Words(String),
    Mention(Mention),
}

impl From<&str> for Piece {
    fn from(words: &str) -> Self {
        Self::Words(words.into())
    }
}

impl From<String> for Piece {
    fn from(words: String) -> Self {
        Self::Words(words)
    }
}

impl From<Mention> for Piece {
    fn from(mention: Mention) -> Self {
        Self::Mention(mention)
    }
}

impl From<Field> for Piece {
    fn from(field: Field) -> Self {
        Self::Mention(Mention { field, value: None })
    }
}

/// The way out of a fault: words with fields among them.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Remedy(pub(crate) Vec<Piece>);

/// Joins words and fields: `remedy!["add ", Field::Format.set("matrix"), " if it is one"]`.
macro_rules! remedy {
    ($($piece:expr),+ $(,)?) => {
        $crate::fault::Remedy(vec![$($crate::fault::Piece::from($piece)),+])
    };
}
pub(crate) use remedy;

impl Remedy {
    /// The fields that it mentions, in order.
    pub fn mentions(&self) -> impl Iterator<Item = &Mention> {
        self.0.iter().filter_map(|piece| match piece {
            Piece::Words(_) => None,
            Piece::Mention(mention) => Some(mention),
        })
    }

    /// The remedy in words, with each field as `spell` writes it.
    pub fn spelled(&self, spell: impl Fn(&Mention) -> String) -> String {
        let pieces = self.0.iter().map(|piece| match piece {
            Piece::Words(words) => words.clone(),
            Piece::Mention(mention) => spell(mention),
        });
        pieces.collect()
    }
}

/// What is wrong or doubtful, and what to do about it. It displays with command-line flags.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Remark {
    /// The matter itself, which mentions no flag.
    pub cause: String,
    /// The way out, where that takes a field.
    pub remedy: Option<Remedy>,
}

impl Remark {
    pub(crate) fn new(cause: impl Into<String>, remedy: impl Into<Option<Remedy>>) -> Self {
        Self {
            cause: cause.into(),
            remedy: remedy.into(),
        }
    }

    /// The cause and the remedy, with each field as `spell` writes it.
    pub fn spelled(&self, spell: impl Fn(&Mention) -> String) -> String {
        match &self.remedy {
            Some(remedy) => format!("{}; {}", self.cause, remedy.spelled(spell)),
            None => self.cause.clone(),
        }
    }
}

impl fmt::Display for Remark {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.spelled(Mention::as_flag))
    }
}

/// An [`Error`] with the field that caused it and its remedy. `?` turns either into the other.
#[derive(Debug)]
pub struct Fault {
    error: Error,
    field: Option<Field>,
    remedy: Option<Remedy>,
}

/// The result of a call whose errors have fields and remedies.
pub type Checked<T> = Result<T, Fault>;

impl Fault {
    /// Bad input, which `remedy` puts right.
    pub(crate) fn invalid(cause: impl Into<String>, remedy: Remedy) -> Self {
        Self::from(Error::invalid(cause)).with_remedy(remedy)
    }

    pub(crate) fn with_remedy(mut self, remedy: Remedy) -> Self {
        self.remedy = Some(remedy);
        self
    }

    /// Blames `field`, unless another one has been blamed already.
    #[must_use]
    pub fn at(mut self, field: Field) -> Self {
        self.field.get_or_insert(field);
        self
    }

    /// Puts a place, such as "line 3", before the cause of bad input.
    #[must_use]
    pub fn within(mut self, place: impl fmt::Display) -> Self {
        if let Error::Invalid(cause) = &mut self.error {
            *cause = format!("{place}: {cause}");
        }
        self
    }

    /// The kind of failure. For its words use [`Self::remark`].
    pub fn error(&self) -> &Error {
        &self.error
    }

    /// The field whose value is at fault, if one is.
    pub fn field(&self) -> Option<Field> {
        self.field
    }

    /// The whole message, with each field as `spell` writes it. Without a remedy, a field that has
    /// a flag is named first.
    pub fn spelled(&self, spell: impl Fn(&Mention) -> String) -> String {
        use Field::{Claim, File, Game, Graph, Moves, Position};
        let text = self.remark().spelled(&spell);
        match (&self.error, self.field, &self.remedy) {
            (_, Some(Claim | File | Game | Graph | Moves | Position), _) => text,
            (Error::Invalid(_), Some(field), None) => {
                format!("{}: {text}", spell(&Mention { field, value: None }))
            }
            _ => text,
        }
    }

    /// The cause and the remedy.
    pub fn remark(&self) -> Remark {
        match &self.error {
            Error::Unknown(shortfall) => {
                let remedy = self.remedy.clone().or_else(|| shortfall.remedy());
                Remark::new(shortfall.cause(), remedy)
            }
            other => Remark::new(other.to_string(), self.remedy.clone()),
        }
    }
}

impl Shortfall {
    fn remedy(&self) -> Option<Remedy> {
        match self {
            Self::Time(_) => Some(remedy!["raise ", Field::Timeout]),
            Self::Memory { .. } => Some(remedy!["raise ", Field::Memory, " or ask for less"]),
            Self::Method(_) => None,
        }
    }
}

impl fmt::Display for Shortfall {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Remark::new(self.cause(), self.remedy()).fmt(f)
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if matches!(self.error, Error::Unknown(_)) {
            f.write_str("unknown: ")?;
        }
        f.write_str(&self.spelled(Mention::as_flag))
    }
}

impl std::error::Error for Fault {}

impl From<Error> for Fault {
    fn from(error: Error) -> Self {
        Self {
            error,
            field: None,
            remedy: None,
        }
    }
}

impl From<std::io::Error> for Fault {
    fn from(error: std::io::Error) -> Self {
        Error::from(error).into()
    }
}

/// The remedy joins the message, with command-line flags.
impl From<Fault> for Error {
    fn from(fault: Fault) -> Self {
        match fault.error {
            Self::Invalid(_) => Self::Invalid(fault.to_string()),
            Self::Unknown(Shortfall::Method(_)) => Self::beyond(fault.remark().to_string()),
            other => other,
        }
    }
}

/// Ties an error to the field that caused it.
pub trait Blame<T> {
    /// See [`Fault::at`].
    ///
    /// # Errors
    /// The same error, with the field.
    fn blame(self, field: Field) -> Checked<T>;
}

impl<T, E: Into<Fault>> Blame<T> for Result<T, E> {
    fn blame(self, field: Field) -> Checked<T> {
        self.map_err(|error| error.into().at(field))
    }
}

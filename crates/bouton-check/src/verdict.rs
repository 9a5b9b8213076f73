//! What a check ends in.

use std::fmt;

pub(crate) type Result<T> = std::result::Result<T, Failure>;

/// A claim whose proof holds.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Verified {
    /// `'P'` if the player to move loses, `'N'` if that player wins.
    pub outcome: char,
    /// Whether a player with no move wins.
    pub misere: bool,
    /// The name that the checker took the rules from.
    pub game: String,
    /// The moves that it played by, in words.
    pub rules: String,
    /// The position, in words.
    pub position: String,
}

/// Why a certificate is not verified. None of these says that its claim is false.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Failure {
    /// The proof is wrong or incomplete.
    Rejected(String),
    /// Reading failed, or the first line is not a claim.
    Unreadable(String),
    /// The check would pass a limit on time, memory or the size of numbers.
    GaveUp(String),
}

impl Verified {
    /// The claim as one JSON object.
    pub fn to_json(&self) -> String {
        let play = if self.misere { "misere" } else { "normal" };
        let object = serde_json::json!({
            "verified": true, "outcome": self.outcome, "play": play,
            "game": self.game, "rules": self.rules, "position": self.position,
        });
        object.to_string()
    }
}

impl fmt::Display for Verified {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let fate = if self.outcome == 'P' { "loses" } else { "wins" };
        let play = match self.misere {
            true => "misère: a player with no move wins",
            false => "normal: a player with no move loses",
        };
        writeln!(f, "verified: {}, the player to move {fate}", self.outcome)?;
        writeln!(f, "game:     {}\nrules:    {}", self.game, self.rules)?;
        write!(f, "play:     {play}\nposition: {}", self.position)
    }
}

impl Failure {
    /// 1 if rejected, 2 if unreadable, 3 if the checker gave up.
    pub fn exit_code(&self) -> u8 {
        match self {
            Self::Rejected(_) => 1,
            Self::Unreadable(_) => 2,
            Self::GaveUp(_) => 3,
        }
    }
}

impl fmt::Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Rejected(reason) => write!(f, "rejected: {reason}"),
            Self::Unreadable(reason) => write!(f, "not a readable certificate: {reason}"),
            Self::GaveUp(reason) => write!(f, "not verified, the checker gave up: {reason}"),
        }
    }
}

impl std::error::Error for Failure {}

pub(crate) fn rejected(reason: &str) -> Failure {
    Failure::Rejected(reason.into())
}

pub(crate) fn unreadable(reason: &str) -> Failure {
    Failure::Unreadable(reason.into())
}

pub(crate) fn gave_up(reason: &str) -> Failure {
    Failure::GaveUp(reason.into())
}

/// Rejects the proof unless `holds`.
pub(crate) fn require(holds: bool, otherwise: &str) -> Result<()> {
    if holds {
        Ok(())
    } else {
        Err(rejected(otherwise))
    }
}

/// Text from the certificate, in quotes, with anything that a terminal would act on escaped.
pub(crate) fn quoted(text: &str) -> String {
    format!("{text:?}")
}

/// Items with commas between them. A long list is cut, and says so.
pub(crate) fn listed(items: impl IntoIterator<Item = impl ToString>) -> String {
    let mut items = items.into_iter();
    let shown = items.by_ref().take(200).map(|item| item.to_string());
    let text = shown.collect::<Vec<_>>().join(", ");
    match items.count() {
        0 => text,
        more => format!("{text} and {more} more"),
    }
}

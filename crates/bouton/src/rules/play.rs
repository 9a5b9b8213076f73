//! Who wins at the end, and who wins with best play.

use std::fmt;

/// Who wins when the player to move has no move.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Play {
    /// That player loses.
    #[default]
    Normal,
    /// That player wins, and the Grundy value of the position is 1.
    Misere,
}

impl Play {
    /// The Grundy value of a position with no move.
    pub(crate) fn terminal_value(self) -> u64 {
        u64::from(self == Self::Misere)
    }
}

impl fmt::Display for Play {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Normal => "normal",
            Self::Misere => "misere",
        })
    }
}

/// Who wins with best play.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Outcome {
    /// The player to move loses.
    P,
    /// The player to move wins.
    N,
}

impl Outcome {
    pub(crate) fn p_if(loses: bool) -> Self {
        if loses { Self::P } else { Self::N }
    }
}

impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::P => "P",
            Self::N => "N",
        })
    }
}

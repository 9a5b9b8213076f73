//! A period in words and in JSON.

use std::fmt;

use serde_json::{Value, json};

use super::answer::play_suffix;
use crate::solve::Periodicity;

impl Periodicity {
    /// The result as a JSON object. Without a period, `period` and `preperiod` are null.
    pub fn to_json(&self) -> Value {
        let proof = self.period.and_then(|period| period.proof);
        json!({
            "game": self.game.to_string(),
            "play": self.play.to_string(),
            "period": self.period.map(|period| period.length),
            "preperiod": self.period.map(|period| period.preperiod),
            "proved": proof.is_some(),
            "checked_to": self.checked_to,
            "evidence": self.evidence(),
            "method": proof.or(self.disproof).unwrap_or("observation"),
        })
    }
}

impl fmt::Display for Periodicity {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let last = self.checked_to;
        write!(f, "{}{}: ", self.game, play_suffix(self.play))?;
        if let Some(disproof) = self.disproof {
            return write!(
                f,
                "no period, since the values grow without end.\nProved by {disproof}."
            );
        }
        let Some(period) = self.period else {
            return write!(
                f,
                "no period found in the heaps up to {last}; a larger bound looks further."
            );
        };
        writeln!(
            f,
            "period {}, preperiod {}.",
            period.length, period.preperiod
        )?;
        match period.proof {
            Some(proof) if last == 0 => write!(f, "Proved by {proof}."),
            Some(proof) => write!(f, "Proved by {proof}, from the heaps up to {last}."),
            None => write!(
                f,
                "Only observed, in the heaps up to {last}; it may fail later."
            ),
        }
    }
}

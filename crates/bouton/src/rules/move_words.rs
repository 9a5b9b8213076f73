//! A rule over several piles, said back in words so that a slip shows.

use super::move_term::{Amount, MoveTerm};
use crate::expr::Expr;

impl MoveTerm {
    /// The end of the sentence "A move ...".
    pub(super) fn words(&self) -> String {
        let deeds = Vec::from_iter(self.changes().map(|(pile, result)| deed(&pile, result)));
        let mut words = match &deeds[..] {
            [] => return "changes nothing (which is no move)".into(),
            _ => deeds.join(" and "),
        };
        let ranges = Vec::from_iter(self.amounts.iter().map(range));
        let any = (!ranges.is_empty()).then(|| format!("for any {}", ranges.join(" and ")));
        let condition = self
            .condition
            .iter()
            .map(|condition| format!("if {condition}"));
        let terms = Vec::from_iter(any.into_iter().chain(condition));
        if !terms.is_empty() {
            words += &format!(" ({})", terms.join(", "));
        }
        words
    }
}

fn deed(pile: &str, result: &Expr) -> String {
    let text = result.to_string();
    // Only a product binds tightly enough to be read apart from the pile.
    let is_product = |amount: &&str| amount.chars().all(|c| c.is_alphanumeric() || c == '*');
    let amount = |sign| {
        Some(
            text.strip_prefix(pile)?
                .trim_start()
                .strip_prefix(sign)?
                .trim_start(),
        )
        .filter(is_product)
    };
    match (amount('-'), amount('+')) {
        (Some(amount), _) => format!("takes {amount} from {pile}"),
        (_, Some(amount)) => format!("adds {amount} to {pile}"),
        _ => format!("sets {pile} to {result}"),
    }
}

fn range(Amount { name, least, most }: &Amount) -> String {
    let least = least.as_ref().map_or("1".into(), Expr::to_string);
    match most {
        Some(most) => format!("{name} from {least} to {most}"),
        None => format!("{name} from {least} up"),
    }
}

//! A strategy for the second player, written depth first so that each line rests on earlier ones.

use std::fmt::Write;

use rustc_hash::FxHashSet;

use super::adviser::Adviser;
use super::goal::Goal;
use super::state::{State, Step};
use crate::budget::Budget;
use crate::certificate::writer::{Writer, joined};
use crate::engine::diagram;
use crate::error::Result;
use crate::rules::Play;

/// With more moves than this at one position, its options alone would fill the largest proof.
const MAX_MOVES: u128 = 1 << 22;
/// Up to this many replies are tried for one that is proved already.
const REPLIES_TRIED: usize = 64;

/// A P-position that waits for the proofs of the positions that its replies lead to.
struct Pending<'a> {
    state: State<'a>,
    /// The weights of a position that reduces to `state`.
    unreduced: Vec<u64>,
    /// The last is answered next.
    unanswered: Vec<Step>,
    last_reply: Option<Step>,
    replies: String,
}

impl Pending<'_> {
    fn footprint(&self) -> u128 {
        20 * self.unreduced.len() as u128
            + self.state.doomed.len() as u128
            + 40 * self.state.count_moves()
    }
}

struct Prover<'a, 'b> {
    adviser: Adviser<'a>,
    proved: FxHashSet<Box<[u8]>>,
    stack: Vec<Pending<'b>>,
    bytes: u128,
    budget: &'a Budget,
}

pub(super) fn write(goal: &Goal, proof: &mut Writer) -> Result<()> {
    let (play, budget) = (goal.state.play, proof.budget);
    let reduced = goal.state.clone().reduced();
    let searched = if play == Play::Normal {
        &reduced
    } else {
        &goal.state
    };
    let component = goal.component(searched);
    let weights: Option<Vec<u64>> = component
        .edges
        .iter()
        .map(|edge| u64::try_from(&edge.weight).ok())
        .collect();
    let weights = weights.ok_or_else(|| {
        proof.refusal("no kernel was found, and the weights are too large for a strategy to list")
    })?;
    // The diagram answers far past the reach of the search, so its answers promise no strategy.
    let refusal = (proof.answer.method.starts_with(diagram::METHOD))
        .then(|| proof.refusal("the weights are too large for a strategy to list"));
    let mut prover = Prover {
        adviser: Adviser::new(searched, &component, weights, refusal, budget)?,
        proved: FxHashSet::default(),
        stack: Vec::new(),
        bytes: 0,
        budget,
    };
    let unreduced = searched.weights.clone();
    prover.open(reduced, unreduced, proof)?;
    let mut meter = budget.meter();
    while let Some(mut top) = prover.stack.pop() {
        meter.tick(top.unreduced.len() as u64)?;
        let Some(step) = top.unanswered.pop() else {
            proof.line(format_args!(
                "replies {}:{}",
                top.state,
                top.replies.trim_end_matches(',')
            ))?;
            prover.bytes -= top.footprint();
            prover.record(&top.state)?;
            continue;
        };
        let next = prover.answer(&mut top, step)?;
        prover.stack.push(top);
        if let Some((state, unreduced)) = next {
            prover.open(state, unreduced, proof)?;
        }
    }
    Ok(())
}

impl<'b> Prover<'_, 'b> {
    /// Writes the kernel of a new P-position, or else puts it on the stack.
    fn open(&mut self, state: State<'b>, unreduced: Vec<u64>, proof: &mut Writer) -> Result<()> {
        if let Some(members) = self.adviser.kernel(&state, &unreduced)? {
            proof.line(format_args!("kernel {state}: {}", joined(&members, " ")))?;
            return self.record(&state);
        }
        if state.count_moves() > MAX_MOVES {
            return Err(proof.refusal(
                "no kernel was found, and the moves are too many for a strategy to list",
            ));
        }
        let mut pending = Pending {
            state,
            unreduced,
            unanswered: Vec::new(),
            last_reply: None,
            replies: String::new(),
        };
        self.hold(pending.footprint())?;
        pending.unanswered.extend(pending.state.moves());
        pending.unanswered.reverse();
        self.stack.push(pending);
        Ok(())
    }

    fn record(&mut self, state: &State) -> Result<()> {
        let key = state.key();
        self.hold(64 + key.len() as u128)?;
        let is_new = self.proved.insert(key);
        debug_assert!(is_new, "a position is proved once");
        Ok(())
    }

    fn hold(&mut self, bytes: u128) -> Result<()> {
        self.bytes += bytes;
        // The search's table needs room too.
        self.budget.admit(2 * self.bytes + self.adviser.footprint())
    }

    /// Notes a reply to `step`, and gives the position that it leads to if that is not proved yet.
    fn answer(
        &mut self,
        pending: &mut Pending<'b>,
        step: Step,
    ) -> Result<Option<(State<'b>, Vec<u64>)>> {
        let option = pending.state.after(step);
        if option.count_moves() == 0 && !option.is_doomed(option.token) {
            pending.replies += " none,";
            return Ok(None);
        }
        let mut note = |reply: Step| _ = write!(pending.replies, " {} {},", reply.0.edge, reply.1);
        let is_legal = |&(last, left): &Step| {
            option
                .links(option.token)
                .any(|link| link == last && left < option.weights[link.edge])
        };
        let mut unreduced = pending.unreduced.clone();
        unreduced[step.0.edge] = step.1;
        let replies = self
            .adviser
            .known_replies(&option, &unreduced)
            .unwrap_or_else(|| option.moves().take(REPLIES_TRIED).collect());
        let mut known = pending
            .last_reply
            .filter(is_legal)
            .into_iter()
            .chain(replies);
        if let Some(reply) =
            known.find(|&reply| self.proved.contains(&option.after(reply).reduced().key()))
        {
            note(reply);
            pending.last_reply = Some(reply);
            return Ok(None);
        }
        let reply = self.adviser.winning_reply(&option, &unreduced)?;
        debug_assert!(is_legal(&reply));
        note(reply);
        pending.last_reply = Some(reply);
        unreduced[reply.0.edge] = reply.1;
        let state = option.after(reply).reduced();
        Ok((!self.proved.contains(&state.key())).then_some((state, unreduced)))
    }
}

//! Proofs for heap games: the Grundy values of single heaps where those add up, else a strategy.

use std::collections::BTreeSet;

use rustc_hash::FxHashSet;

use super::heap_terms::{TABULATED_HEAP, interval_term, may_repeat, terms};
use super::writer::{Writer, false_answer, joined};
use crate::budget::Budget;
use crate::engine::heap::Values;
use crate::engine::heap::compound::Forest;
use crate::error::Result;
use crate::math::Natural;
use crate::report::exact_list;
use crate::rules::{HeapMoves, HeapPosition, Move, Play, Position};
use crate::solve::{HeapTrees, NimHeaps};
use crate::theorem::Interval;

/// The checker looks at every move of every heap, and gives up on much more than this.
const MAX_CHECKED_MOVES: u128 = 1 << 36;

pub(super) fn write(position: &HeapPosition, writer: &mut Writer) -> Result<()> {
    let (play, moves) = (writer.answer.play, position.game().moves(writer.budget)?);
    let interval = Interval::of(&moves).filter(|interval| needs_theorem(interval, position, play));
    let terms = match &interval {
        Some(interval) => vec![interval_term(interval)],
        None => terms(position, &moves, writer)?,
    };
    let repeats = may_repeat(&terms, position).then(|| terms.iter().any(|term| term == "grundy"));
    writer.claim([
        ("game", terms.into()),
        ("position", exact_list(position.heaps())),
    ])?;
    let Some((Position::Heaps(goal), chosen)) = writer.goal()? else {
        return writer.line("move none");
    };
    if let Some(Move::Heaps { to }) = chosen {
        let (heap, parts) = position.change(to);
        let zeros = "0 ".repeat(2 - parts.len());
        writer
            .line(format!("move {} {zeros}{}", joined(heap, ""), joined(parts, " ")).trim_end())?;
    }
    if let Some(interval) = &interval {
        return match NimHeaps::new(interval, &goal, play).grundy().is_zero() {
            true => writer.line("interval"),
            false => Err(false_answer()),
        };
    }
    let heaps: Vec<&Natural> = goal.heaps().iter().filter(|heap| !heap.is_zero()).collect();
    if play == Play::Normal || heaps.len() == 1 && !moves.can_split() {
        return write_values(moves, &heaps, repeats, writer);
    }
    let heaps: Option<Vec<u64>> = heaps.into_iter().map(|heap| heap.try_into().ok()).collect();
    let mut heaps =
        heaps.ok_or_else(|| writer.refusal("a heap is too large for a strategy to list"))?;
    heaps.sort_unstable();
    write_strategy(moves, heaps, writer)
}

/// Whether a table or a strategy would be too much to check. Those are preferred, since they rest
/// on less and every checker reads them.
fn needs_theorem(interval: &Interval, position: &HeapPosition, play: Play) -> bool {
    const MOST_POSITIONS: f64 = (1 << 26) as f64;
    const MOST_LINES: f64 = 4e6;
    const MOST_MOVES: f64 = 2.5e9;
    let size = |number: &Natural| number.to_f64().value();
    let mut heaps = Vec::from_iter(position.heaps().iter().map(size).filter(|&heap| heap > 0.0));
    heaps.sort_by(f64::total_cmp);
    let (least, largest) = (
        size(&interval.amounts.least),
        heaps.last().copied().unwrap_or(0.0),
    );
    let most = interval.amounts.most.as_ref().map_or(f64::INFINITY, size);
    if play == Play::Misere && heaps.len() > 1 {
        // The positions below it are at most those of the box, and at most the sorted ones.
        let in_box: f64 = heaps.iter().map(|heap| heap + 1.0).product();
        let sorted: f64 = (1..=heaps.len())
            .map(|k| 1.0 + largest / k as f64)
            .product();
        if in_box.min(sorted) > MOST_POSITIONS {
            return true;
        }
    }
    let lines = match largest > TABULATED_HEAP.into() {
        true => largest.min(least + 2.0 * most),
        false => largest,
    };
    let amounts = (most.min(lines) - least + 1.0).max(0.0);
    lines > MOST_LINES || amounts * (lines - least - amounts / 2.0) > MOST_MOVES
}

/// `repeats` is given if the checker accepts a period, and says whether a term is Grundy's game.
fn write_values(
    moves: HeapMoves,
    heaps: &[&Natural],
    repeats: Option<bool>,
    writer: &mut Writer,
) -> Result<()> {
    let largest = heaps.iter().copied().max().cloned().unwrap_or_default();
    let mut count = u64::try_from(&largest).map_or(u64::MAX, |largest| largest.saturating_add(1));
    let mut values = Values::new(moves.clone(), writer.answer.play);
    values.reach(&largest, writer.budget)?;
    let mut period = None;
    if let (Some(is_unequal), Some(cycle), Some(most)) =
        (repeats, values.cycle(), moves.largest_amount())
    {
        let (start, rounds) = (cycle.start.max(1), 1 + u64::from(moves.can_split()));
        let more = u64::from(is_unequal) * cycle.period;
        let needed = (rounds * (start + cycle.period) + more).saturating_add(most);
        if needed < count {
            (count, period) = (needed, Some((start, cycle.period)));
        }
    }
    writer.expect(u128::from(count) * u128::from(3 + count.ilog10()))?;
    let per_heap = moves.cuts.len() + moves.splits.len() + 2 * moves.takes.len();
    if u128::from(count).pow(2) / 4 * per_heap as u128 > MAX_CHECKED_MOVES {
        return Err(writer.refusal("the checker would have more than 2^36 moves to go through"));
    }
    if heaps.iter().fold(0, |sum, heap| sum ^ values.of(heap)) != 0 {
        return Err(false_answer());
    }
    writer.line("values")?;
    (0..count).try_for_each(|heap| writer.line(format_args!("{heap} {}", values.get(heap))))?;
    period.map_or(Ok(()), |(start, period)| {
        writer.line(format_args!("period {start} {period}"))
    })
}

/// A heap, and the two parts that a move leaves of it.
type Change = [u64; 3];

/// The moves of sorted `heaps`, in the order that replies are listed in.
fn changes(moves: &HeapMoves, heaps: &[u64], budget: &Budget) -> Result<Vec<Change>> {
    let (mut changes, mut meter) = (BTreeSet::new(), budget.meter());
    for same in heaps.chunk_by(|a, b| a == b) {
        moves.options(same[0], &mut meter, |small, large| {
            Ok(_ = changes.insert([same[0], small, large]))
        })?;
    }
    Ok(changes.into_iter().collect())
}

fn changed(heaps: &[u64], [heap, small, large]: Change) -> Vec<u64> {
    let place = heaps.partition_point(|&other| other < heap);
    let mut left = [&heaps[..place], &[small, large], &heaps[place + 1..]].concat();
    left.retain(|&heap| heap > 0);
    left.sort_unstable();
    left
}

/// A P-position that waits for the proofs of the positions that its replies lead to.
struct Pending {
    heaps: Vec<u64>,
    /// The last is answered next.
    unanswered: Vec<Change>,
    replies: Vec<String>,
}

fn write_strategy(moves: HeapMoves, goal: Vec<u64>, writer: &mut Writer) -> Result<()> {
    let budget = writer.budget;
    let (mut trees, mut forest) = (HeapTrees::new(moves.clone()), Forest::new(Play::Misere));
    let pending = |heaps: Vec<u64>| -> Result<Pending> {
        let mut unanswered = changes(&moves, &heaps, budget)?;
        unanswered.reverse();
        Ok(Pending {
            heaps,
            unanswered,
            replies: Vec::new(),
        })
    };
    let (mut proved, mut stack) = (FxHashSet::default(), vec![pending(goal)?]);
    writer.line("strategy")?;
    while let Some(mut top) = stack.pop() {
        budget.check()?;
        let Some(change) = top.unanswered.pop() else {
            writer.line(format_args!(
                "{}: {}",
                joined(&top.heaps, " "),
                top.replies.join(", ")
            ))?;
            proved.insert(top.heaps);
            continue;
        };
        let option = changed(&top.heaps, change);
        let mut replies: Vec<_> = changes(&moves, &option, budget)?
            .into_iter()
            .map(|reply| (reply, changed(&option, reply)))
            .collect();
        // Taking much keeps the proof short.
        replies.sort_by_key(|([heap, small, large], left)| {
            (
                !proved.contains(left),
                std::cmp::Reverse(heap - small - large),
            )
        });
        let mut next = None;
        if replies.is_empty() {
            top.replies.push("none".into());
        } else {
            let mut found = None;
            for (reply, left) in replies {
                if proved.contains(&left)
                    || trees
                        .sum(&left, &mut forest, budget)
                        .and_then(|sum| forest.is_p(&sum, budget))?
                {
                    found = Some((reply, left));
                    break;
                }
            }
            let (reply, left) = found.ok_or_else(false_answer)?;
            top.replies.push(joined(reply, " ").to_string());
            if !proved.contains(&left) {
                forest.hold(96 + 16 * left.len() as u128, budget)?;
                next = Some(pending(left)?);
            }
        }
        stack.push(top);
        stack.extend(next);
    }
    Ok(())
}

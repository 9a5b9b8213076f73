//! The search, the diagram and the boxes take turns, since none can tell beforehand how long it will
//! need. Turns are counted in work and never in time, so the same engine wins on every run.
//!
//! The turns of a round may run at the same time. The result is still that of the first engine, in
//! this order, to finish in the round. On a light graph the search soon goes on alone, with every thread.

use dashu_base::BitTest;

use super::by_boxes::ByBoxes;
use super::by_diagram::ByDiagram;
use super::found::{Found, Question};
use super::prober::Prober;
use crate::engine::Settings;
use crate::engine::allowance::{Attempt, Stop};
use crate::engine::boxes::MAX_AXES;
use crate::engine::diagram::MOST_STEPS;
use crate::engine::threads::share_out;
use crate::graph::Component;
use crate::theorem::graphs::Settled;

/// Effort is counted in the time of one move of the search. The first round takes about a
/// millisecond, and each later one doubles the total.
const FIRST_EFFORT: u64 = if cfg!(test) { 1 << 4 } else { 1 << 14 };

/// A shorter round stays on one thread.
const WORTH_THREADS: u64 = if cfg!(test) { 1 } else { 1 << 17 };

/// Where no weight is above this, and the search is the favourite, it has rivals for only so long.
const LIGHT: u8 = 4;
const EFFORT_OF_RIVALS: u64 = FIRST_EFFORT << 5;

/// But it keeps them if a sweep is due within this effort.
const WORTH_A_SWEEP: u64 = if cfg!(test) { 0 } else { 1 << 26 };

/// The diagram's steps for each unit of effort, while it is the favourite.
const STEPS_IF_FAVOURED: u64 = 8;
const MOST_STEPS_AS_FAVOURITE: u64 = 1 << 23;

/// Otherwise a step takes this much effort, which slows the others by about a fifth at most.
const EFFORT_PER_STEP: u64 = 16;

/// The effort for a step of the boxes and for a move of the search, where the boxes are favoured.
const PACE_IF_WEIGHTY: [u64; 2] = [8, 8];

/// Elsewhere they slow the search by about a tenth.
const PACE_IF_LIGHT: [u64; 2] = [256, 1];

/// Whether the diagram is likely to finish first. It does every simple graph of 7 edges quickly,
/// and most with 8 heavy ones, which the searches manage only while the weights are small.
fn favours_diagram(graph: &Component) -> bool {
    let bits = graph.edges.iter().map(|edge| edge.weight.bit_len());
    let heavy = bits.filter(|&bits| bits > 2);
    graph.edges.len() <= 7 || heavy.clone().count() <= 8 && heavy.sum::<usize>() >= 56
}

/// `None` if the boxes get no turn. They gain with each weight that a proof need not tell apart,
/// and the search gains from its kernels while the weights are small.
fn pace_of_boxes(graph: &Component) -> Option<[u64; 2]> {
    let bits = graph.edges.iter().map(|edge| edge.weight.bit_len());
    let (bits, edges) = (bits.sum::<usize>(), graph.edges.len());
    let pace = if bits > 2 * edges {
        PACE_IF_WEIGHTY
    } else {
        PACE_IF_LIGHT
    };
    (edges <= MAX_AXES && bits > edges).then_some(pace)
}

/// Whether the others are unlikely to finish first, once they have failed in the early rounds.
fn favours_search(graph: &Component) -> bool {
    let is_light = graph.edges.iter().all(|edge| edge.weight <= LIGHT.into());
    is_light && !favours_diagram(graph) && pace_of_boxes(graph) != Some(PACE_IF_WEIGHTY)
}

/// `settled` is what the theorems say. Stops with [`Stop::Allowance`] after `most_effort`.
pub(super) fn take_turns(
    graph: &Component,
    settled: Option<Settled>,
    diagram: &mut ByDiagram,
    question: &Question,
    most_effort: u64,
    settings: &Settings,
) -> Attempt<Found> {
    let (favours_diagram, mut pace) = (favours_diagram(graph), pace_of_boxes(graph));
    let budget = &settings.budget;
    // The search's table fills three quarters of its share at most.
    let for_search = budget.share(1 + u128::from(pace.is_some()));
    let for_search = settings.clone().with_budget(for_search);
    let [for_boxes, for_diagram] = [3, 4].map(|parts| budget.share(parts).child());
    let mut prober = Prober::new(graph, settled, true, &for_search);
    let (mut effort, mut has_room, mut boxes) = (0, true, None);
    let (mut effort_per_move, mut counted) = (1, 0);
    while effort < most_effort {
        if effort >= EFFORT_OF_RIVALS && most_effort > WORTH_A_SWEEP && favours_search(graph) {
            diagram.give_up();
            drop(boxes);
            return prober.find(question, u64::MAX);
        }
        let more = effort.max(FIRST_EFFORT).min(most_effort - effort);
        effort += more;
        let extra = effort.saturating_mul(STEPS_IF_FAVOURED * u64::from(favours_diagram));
        let steps = effort / EFFORT_PER_STEP + extra.min(MOST_STEPS_AS_FAVOURITE);
        // A diagram serves the positions that follow too, so it is worth waiting for. But Grundy
        // values often make it too rich.
        let awaits_diagram =
            has_room && !question.grundy && (1..MOST_STEPS_AS_FAVOURITE).contains(&extra);
        let (moves, shared) = (more / effort_per_move, diagram.shared.clone());
        let (mut by_search, mut by_diagram, mut by_boxes) = (None, None, None);
        // An engine that ends the turns cancels those that come after it.
        let mut search_turn = || match prober.find(question, moves) {
            Err(Stop::Allowance) => {}
            result => {
                by_search = Some(result);
                for_diagram.cancel();
                for_boxes.cancel();
            }
        };
        let mut diagram_turn = || {
            if !has_room || for_diagram.check().is_err() {
                return;
            }
            match diagram.find(steps.min(MOST_STEPS), &for_diagram) {
                Err(Stop::Allowance) if steps < MOST_STEPS => {}
                Err(stop) if stop.is_lack_of_room() => {
                    diagram.give_up();
                    has_room = false;
                }
                result => {
                    by_diagram = Some(result);
                    for_boxes.cancel();
                }
            }
        };
        let mut boxes_turn = || {
            let is_due = !awaits_diagram && for_boxes.check().is_ok();
            let Some([per_step, per_move]) = pace.filter(|_| is_due) else {
                return;
            };
            if boxes.is_none() {
                boxes = ByBoxes::new(graph, question, settings.play, &for_boxes);
            }
            let turn = boxes
                .as_mut()
                .map(|boxes| (boxes.find(effort / per_step), boxes));
            match turn {
                Some((Err(stop), boxes)) if boxes.may_go_on(&stop) => effort_per_move = per_move,
                Some((result, _)) if !result.as_ref().is_err_and(Stop::is_lack_of_room) => {
                    by_boxes = Some(result);
                }
                _ => (pace, boxes, effort_per_move) = (None, None, 1),
            }
        };
        let threads = if more < WORTH_THREADS {
            1
        } else {
            budget.threads()
        };
        play_round(
            [&mut search_turn, &mut diagram_turn, &mut boxes_turn],
            threads,
        );
        let work = for_diagram.work() + for_boxes.work();
        // The budget is checked below, so that an answer is not thrown away.
        _ = budget
            .meter()
            .tick(work - std::mem::replace(&mut counted, work));
        if by_search.is_some() {
            // On one thread the diagram would not have had this turn.
            *diagram.shared = shared;
        }
        if let Some(result) = by_search.or(by_diagram).or(by_boxes) {
            return result;
        }
        budget.check()?;
    }
    Err(Stop::Allowance)
}

/// The turns are those of the search, the diagram and the boxes.
fn play_round(mut turns: [&mut (dyn FnMut() + Send); 3], threads: usize) {
    if threads > 1 {
        // The boxes often take longest, and then the other two share a thread.
        turns.swap(1, 2);
    }
    share_out(turns.into_iter(), threads, |turn| turn());
}

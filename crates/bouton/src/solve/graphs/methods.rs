//! Picks between theorem, search and sweep.

use super::found::{Choices, Found, Question};
use crate::engine::reference::{self, Reference};
use crate::engine::search::{self, Search, Searched, Stop};
use crate::engine::sweep::{self, Job, Sweep};
use crate::engine::{Engine, Settings};
use crate::error::{Error, Result};
use crate::graph::Component;
use crate::graph::symmetry::Shape;
use crate::math::Natural;
use crate::rules::{Outcome, Play};
use crate::solve::answer::machine_sized;
use crate::theorem::graphs::{Choice, Effort, Settled, alike_choices, hypercube, settle};
use crate::theorem::{PileTheorem, nim};

/// Above this weight a search can succeed only early, so it gets a fixed allowance.
const HEAVY: u64 = 1 << 16;
const ALLOWANCE_IF_HEAVY: u64 = 1 << 22;

/// `names` are those of the graph that `graph` was taken from.
pub(super) fn find(
    graph: &Component,
    names: &[String],
    question: &Question,
    settings: &Settings,
) -> Result<Found> {
    let Settings {
        engine,
        play,
        budget,
    } = settings;
    match engine {
        Engine::Reference => return by_reference(graph, question, settings),
        Engine::Sweep => return by_sweep(graph, question, settings),
        Engine::Auto | Engine::Theorem | Engine::Search => {}
        other => {
            return Err(other.unfit("solve graph games", "theorem, search, sweep or reference"));
        }
    }
    let uses_theorems = *engine != Engine::Search || graph.edges.is_empty();
    let mut settled = None;
    if uses_theorems && question.target.is_zero() {
        settled = hypercube::stay_low(graph, names).filter(|_| *play == Play::Normal);
        if settled.is_none() {
            settled = settle(graph, *play, Effort::Full, budget)?;
        }
    }
    match settled {
        Some(Settled {
            outcome,
            winning: None,
            method,
        }) => {
            return Ok(Found {
                outcome,
                ..Found::new(Vec::new(), Some((outcome == Outcome::N).into()), method)
            });
        }
        Some(Settled {
            winning: Some(choice),
            method,
            ..
        }) if !question.grundy && !question.all => {
            return Ok(Found::new(vec![choice.into()], None, method));
        }
        _ if uses_theorems
            && graph
                .edges
                .iter()
                .all(|edge| edge.ends == graph.edges[0].ends) =>
        {
            return as_nim(graph, question, settings);
        }
        _ => {}
    }
    let is_heavy = graph.edges.iter().any(|edge| edge.weight > HEAVY.into());
    let until_sweep = (*engine == Engine::Auto)
        .then(|| Sweep::search_allowance(&sweep_job(graph, question, *play).ok()?, budget))
        .flatten();
    let allowance = match until_sweep {
        Some(allowance) => allowance,
        None if is_heavy => ALLOWANCE_IF_HEAVY,
        None => u64::MAX,
    };
    let mut prober = Prober {
        graph,
        settings,
        uses_theorems,
        allowance,
        search: None,
    };
    match prober.find(settled, question) {
        Err(Stop::Allowance) if until_sweep.is_some() => {
            drop(prober);
            by_sweep(graph, question, settings)
        }
        result => Ok(result?),
    }
}

fn weights(graph: &Component) -> Result<Vec<u64>> {
    machine_sized(graph.edges.iter().map(|edge| &edge.weight))
}

/// Edges that all join the same ends are the piles of a game of Nim.
fn as_nim(graph: &Component, question: &Question, settings: &Settings) -> Result<Found> {
    let piles: Vec<Natural> = graph.edges.iter().map(|edge| edge.weight.clone()).collect();
    let options = nim::options(
        &piles,
        &question.target,
        settings.play,
        question.all,
        &settings.budget,
    )?;
    let choice = |option: Vec<Natural>| {
        option
            .into_iter()
            .enumerate()
            .find(|(edge, left)| *left != piles[*edge])
    };
    let choices = options
        .into_iter()
        .filter_map(choice)
        .map(|(edge, left)| Choice { edge, left }.into())
        .collect();
    Ok(Found::new(
        choices,
        Some(nim::grundy(&piles, settings.play)),
        PileTheorem::Bouton(settings.play).name(),
    ))
}

fn by_reference(graph: &Component, question: &Question, settings: &Settings) -> Result<Found> {
    let state = [weights(graph)?, vec![0]].concat();
    let mut engine = Reference::new(&graph.adjacency, settings.play, &settings.budget);
    let grundy = engine.grundy(&state)?;
    let options =
        engine.options_of_value(&state, u64::try_from(&question.target).unwrap_or(u64::MAX))?;
    let choice = |option: Vec<u64>| {
        (0..state.len())
            .find(|&edge| option[edge] != state[edge])
            .map(|edge| {
                Choice {
                    edge,
                    left: option[edge].into(),
                }
                .into()
            })
    };
    let found = Found::new(
        options.into_iter().filter_map(choice).collect(),
        Some(grundy.into()),
        reference::METHOD,
    );
    Ok(Found {
        outcome: Outcome::p_if(grundy == 0),
        ..found
    })
}

fn sweep_job(graph: &Component, question: &Question, play: Play) -> Result<Job> {
    let tops = weights(graph)?;
    let load = |vertex: usize| {
        graph
            .adjacency
            .at(vertex)
            .iter()
            .fold(1, |load: u64, link| load.saturating_add(tops[link.edge()]))
    };
    let target = u64::try_from(&question.target)
        .unwrap_or(u64::MAX)
        .min((0..graph.vertices()).map(load).max().unwrap_or(0));
    Ok(Job {
        vertices: graph.vertices(),
        ends: graph.edges.iter().map(|edge| edge.ends).collect(),
        top_value: if question.grundy {
            target.max(load(0))
        } else {
            target
        },
        tops,
        play,
    })
}

fn by_sweep(graph: &Component, question: &Question, settings: &Settings) -> Result<Found> {
    let sweep = Sweep::plan(
        &sweep_job(graph, question, settings.play)?,
        &settings.budget,
    )?;
    let sweep::Corner { value, options } = sweep.corner()?;
    let wanted = options
        .into_iter()
        .filter(|&(_, _, value)| question.target == value.into());
    let choices = wanted
        .map(|(edge, left, _)| {
            Choice {
                edge,
                left: left.into(),
            }
            .into()
        })
        .collect();
    Ok(Found {
        outcome: Outcome::p_if(value == Some(0)),
        ..Found::new(choices, value.map(Natural::from), sweep::METHOD)
    })
}

/// Tests positions by theorems, and by a search that starts only once it is needed.
struct Prober<'a> {
    graph: &'a Component,
    settings: &'a Settings,
    uses_theorems: bool,
    allowance: u64,
    search: Option<Search<'a>>,
}

impl<'a> Prober<'a> {
    fn search(&mut self) -> Result<&mut Search<'a>> {
        let Settings {
            engine,
            play,
            budget,
        } = self.settings;
        let search = match self.search.take() {
            Some(search) => search,
            None if *engine == Engine::Theorem => {
                return Err(Error::beyond(
                    "no theorem gives this answer; use --engine auto",
                ));
            }
            None => Search::new(
                self.graph,
                weights(self.graph)?,
                *play,
                self.allowance,
                budget,
            )?,
        };
        Ok(self.search.insert(search))
    }

    fn find(&mut self, settled: Option<Settled>, question: &Question) -> Searched<Found> {
        let theorem = settled.as_ref().map(|settled| settled.method);
        let choices = match settled.and_then(|settled| settled.winning) {
            _ if question.all || !question.target.is_zero() => self.each_choice(question)?,
            Some(choice) => vec![choice.into()],
            None => {
                let weights = weights(self.graph)?;
                self.search()?
                    .winning_move(&weights, 0)?
                    .into_iter()
                    .map(Choices::from)
                    .collect()
            }
        };
        let mut grundy = None;
        if question.grundy {
            let mut value = u64::from(!choices.is_empty());
            while value > 0 && !self.search()?.has_value_after(None, value)? {
                value += 1;
            }
            grundy = Some(value.into());
        }
        let method = match (theorem, &self.search) {
            (Some(theorem), None) => theorem.into(),
            (Some(theorem), Some(_)) => format!("{theorem}; the rest by {}", search::METHOD),
            (None, None) => "theorems, on the position after each move".into(),
            (None, Some(_)) => search::METHOD.into(),
        };
        Ok(Found::new(choices, grundy, method))
    }

    /// Goes through the moves, once for each set of edges that a symmetry makes alike.
    fn each_choice(&mut self, question: &Question) -> Searched<Vec<Choices>> {
        const EFFORT: u64 = 64;
        let (graph, Settings { play, budget, .. }) = (self.graph, self.settings);
        // Refinement is slow on long thin graphs, where there are few edges to spare anyway.
        let orbits = match graph.token_degree() {
            degree @ ..=4 if graph.vertices() > 64 => (0..degree).collect(),
            _ => Shape::new(graph, true).token_orbits(EFFORT, &mut budget.meter())?,
        };
        let mut by_edge: Vec<Vec<Choices>> = Vec::new();
        for (edge, first) in orbits.into_iter().enumerate() {
            if first < edge {
                by_edge.push(
                    by_edge[first]
                        .iter()
                        .map(|choices| Choices {
                            edge,
                            ..choices.clone()
                        })
                        .collect(),
                );
                continue;
            }
            let weight = &graph.edges[edge].weight;
            let starts = alike_choices(graph, edge, *play)
                .filter(|_| self.uses_theorems && question.target.is_zero());
            if starts.is_none() && question.all && *weight > HEAVY.into() {
                return Err(Stop::Allowance);
            }
            let (mut least, mut found) = (Natural::ZERO, Vec::new());
            while least < *weight {
                let next = match &starts {
                    Some(starts) => starts
                        .iter()
                        .find(|&start| *start > least)
                        .unwrap_or(weight)
                        .clone(),
                    None => &least + 1u8,
                };
                let choice = Choice {
                    edge,
                    left: std::mem::replace(&mut least, next),
                };
                if self.leads_to(&choice, &question.target)? {
                    found.push(Choices {
                        edge,
                        least: choice.left,
                        most: &least - 1u8,
                    });
                    if !question.all {
                        return Ok(found);
                    }
                }
            }
            by_edge.push(found);
        }
        Ok(by_edge.concat())
    }

    fn leads_to(&mut self, choice: &Choice, value: &Natural) -> Searched<bool> {
        let Settings { play, budget, .. } = self.settings;
        budget.check()?;
        self.allowance = self.allowance.checked_sub(64).ok_or(Stop::Allowance)?;
        if self.uses_theorems
            && let Some(settled) = settle(
                &self.graph.after(choice.edge, &choice.left),
                *play,
                Effort::Cutoff,
                budget,
            )?
            && (value.is_zero() || settled.outcome == Outcome::P)
        {
            return Ok(value.is_zero() && settled.outcome == Outcome::P);
        }
        let search = self.search()?;
        u64::try_from(value).map_or(Ok(false), |value| {
            search.has_value_after(Some(choice), value)
        })
    }
}

//! Finds the replies of a strategy: by theorems and the search, or else from a recorded sweep.

use super::goal::find_kernel;
use super::state::{State, Step};
use crate::budget::Budget;
use crate::certificate::writer::false_answer;
use crate::engine::allowance::Stop;
use crate::engine::search::Search;
use crate::engine::sweep::{Job, Record, Sweep};
use crate::error::{Error, Result, Shortfall};
use crate::graph::Component;
use crate::math::ones;
use crate::rules::Play;
use crate::theorem::graphs::{Effort, settle};

/// Past this total weight, the theorems find a reply sooner than the search does.
const WORTH_A_THEOREM: u128 = 200;

/// The moves that the search may try for an answer that it was not able to find itself.
const MOVES_BEFORE_REFUSAL: u64 = 1 << 23;

/// Positions come with the weights of one that reduces to them, since the engines know no doomed
/// vertices.
pub(super) struct Adviser<'a> {
    /// What the engines are about.
    component: &'a Component,
    job: Job,
    /// The number in the component of each vertex in it.
    places: Vec<usize>,
    search: Search<'a>,
    record: Option<Record>,
    refusal: Option<Error>,
    budget: &'a Budget,
}

impl<'a> Adviser<'a> {
    /// `weights` are those of `component`, a part of the graph of `goal`. With a `refusal`, the
    /// search is given up if it takes long and no sweep fits.
    pub(super) fn new(
        goal: &State,
        component: &'a Component,
        weights: Vec<u64>,
        refusal: Option<Error>,
        budget: &'a Budget,
    ) -> Result<Self> {
        let mut places = vec![0; goal.doomed.len()];
        for (place, &vertex) in component.vertex_origins.iter().enumerate() {
            places[vertex] = place;
        }
        let job = Job {
            vertices: component.vertices(),
            ends: component.edges.iter().map(|edge| edge.ends).collect(),
            tops: weights.clone(),
            top_value: 0,
            play: goal.play,
        };
        let allowance = Sweep::search_allowance(&job, budget)
            .or(refusal.as_ref().map(|_| MOVES_BEFORE_REFUSAL))
            .unwrap_or(u64::MAX);
        let search = Search::new(component, weights, goal.play, allowance, budget)?;
        Ok(Self {
            component,
            job,
            places,
            search,
            record: None,
            refusal,
            budget,
        })
    }

    /// The bytes held beside the search's table.
    pub(super) fn footprint(&self) -> u128 {
        self.record.as_ref().map_or(0, Record::footprint)
    }

    pub(super) fn kernel(
        &mut self,
        state: &State,
        unreduced: &[u64],
    ) -> Result<Option<Vec<usize>>> {
        let weights = self.in_component(unreduced);
        let Some(members) = self.search.kernel(&weights, self.places[state.token]) else {
            return find_kernel(state, || part(state), Effort::Cutoff, self.budget);
        };
        let mut members: Vec<usize> = ones(members)
            .map(|place| self.component.vertex_origins[place])
            .collect();
        members.sort_unstable();
        Ok(Some(members))
    }

    /// All the winning replies, once a sweep is recorded.
    pub(super) fn known_replies(&self, option: &State, unreduced: &[u64]) -> Option<Vec<Step>> {
        let (record, mut after) = (self.record.as_ref()?, unreduced.to_vec());
        let wins = |&(link, left): &Step| {
            after[link.edge] = left;
            let weights = self.in_component(&after);
            after[link.edge] = unreduced[link.edge];
            record.is_p(&weights, self.places[link.to])
        };
        Some(option.moves().filter(wins).collect())
    }

    pub(super) fn winning_reply(&mut self, option: &State, unreduced: &[u64]) -> Result<Step> {
        if let Some(replies) = self.known_replies(option, unreduced) {
            let sized = replies
                .into_iter()
                .map(|reply| (self.size(option, unreduced, reply), reply));
            return Ok(sized
                .min_by(|a, b| a.0.total_cmp(&b.0))
                .ok_or_else(false_answer)?
                .1);
        }
        let mut found = None;
        if option.play == Play::Normal
            && option.weights.iter().copied().map(u128::from).sum::<u128>() > WORTH_A_THEOREM
        {
            let part = part(option);
            let choice = settle(&part, Play::Normal, Effort::Cutoff, self.budget)?
                .and_then(|settled| settled.winning);
            found = choice.map(|choice| (part.edge_origins[choice.edge], choice.left));
        }
        if found.is_none() {
            let weights = self.in_component(unreduced);
            let choice = match self
                .search
                .winning_move(&weights, self.places[option.token])
            {
                Err(Stop::Allowance) => {
                    self.sweep()?;
                    return self.winning_reply(option, unreduced);
                }
                choice => choice?,
            };
            found = choice.map(|choice| (self.component.edge_origins[choice.edge], choice.left));
        }
        let (edge, left) = found.ok_or_else(false_answer)?;
        let link = option.links(option.token).find(|link| link.edge == edge);
        link.zip(left.try_into().ok()).ok_or_else(false_answer)
    }

    /// Ranks replies by the length of their proofs. The two 3s were fitted on weighted cubes.
    fn size(&mut self, option: &State, unreduced: &[u64], reply: Step) -> f64 {
        let (state, mut weights) = (option.after(reply).reduced(), unreduced.to_vec());
        weights[reply.0.edge] = reply.1;
        let weights = self.in_component(&weights);
        if self
            .search
            .kernel(&weights, self.places[state.token])
            .is_some()
        {
            return 0.0;
        }
        let edges = state.weights.iter().filter(|&&weight| weight > 0);
        edges.map(|&weight| 3.0 * weight as f64).product::<f64>()
            * (state.count_moves() as f64).powi(3)
    }

    /// Records a sweep. If that does not fit, the search goes on without a limit or is refused.
    fn sweep(&mut self) -> Result<()> {
        let (job, budget) = (&self.job, self.budget);
        self.search = Search::new(self.component, job.tops.clone(), job.play, u64::MAX, budget)?;
        // On a bipartite graph every reply ends on the side of the start.
        let is_bipartite = self.component.is_bipartite();
        let tokens =
            (0..job.vertices).filter(|&vertex| !is_bipartite || !self.component.is_far[vertex]);
        match Sweep::plan(job, budget).and_then(|sweep| Record::of(&sweep, tokens.collect())) {
            Ok(record) => self.record = Some(record),
            Err(Error::Unknown(shortfall)) if !matches!(shortfall, Shortfall::Time(_)) => {
                return self.refusal.take().map_or(Ok(()), Err);
            }
            Err(error) => return Err(error),
        }
        Ok(())
    }

    fn in_component(&self, weights: &[u64]) -> Vec<u64> {
        self.component
            .edge_origins
            .iter()
            .map(|&edge| weights[edge])
            .collect()
    }
}

fn part(state: &State) -> Component {
    Component::around(state.adjacency, state.token, |edge| {
        state.weights[edge].into()
    })
}

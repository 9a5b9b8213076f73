//! The manual's words as code that shares nothing with the solver, and every path held to it.

use std::collections::{BTreeSet, HashMap};

use bouton::{Ask, Budget, Engine, Natural, Outcome, Play, Region, Selection, Table};

use crate::{all_below, assert_certified, everything, game, leaving, left_by, listed, settings};

/// Gives the results of all moves, whether or not they are positions.
pub type Results<'a> = &'a dyn Fn(&[i64]) -> Vec<Vec<i64>>;
pub type Test = fn(&[i64]) -> bool;

pub struct Oracle<'a> {
    pub results: Results<'a>,
    pub end: Test,
    pub avoid: Test,
    pub unordered: bool,
    pub pass: bool,
    pub play: Play,
    pub values: HashMap<Vec<u64>, u64>,
}

impl<'a> Oracle<'a> {
    pub fn new(results: Results<'a>, play: Play) -> Self {
        Self {
            results,
            end: |_| false,
            avoid: |_| false,
            unordered: false,
            pass: false,
            play,
            values: HashMap::new(),
        }
    }

    /// The piles as the rule sees them, and the pass if there is one.
    fn seen(&self, numbers: &[u64]) -> (Vec<i64>, Vec<u64>) {
        let (piles, pass) = numbers.split_at(numbers.len() - usize::from(self.pass));
        let mut piles = Vec::from_iter(piles.iter().map(|&pile| pile as i64));
        if self.unordered {
            piles.sort_unstable();
        }
        (piles, pass.to_vec())
    }

    fn form(&self, numbers: &[u64]) -> Vec<u64> {
        let (piles, pass) = self.seen(numbers);
        piles.iter().map(|&pile| pile as u64).chain(pass).collect()
    }

    fn exists(&self, numbers: &[u64]) -> bool {
        !(self.avoid)(&self.seen(numbers).0)
    }

    fn options(&self, from: &[u64]) -> BTreeSet<Vec<u64>> {
        let (piles, pass) = self.seen(from);
        let mut options = BTreeSet::new();
        for result in (self.results)(&piles) {
            if !(self.end)(&piles) && result.iter().all(|&size| size >= 0) {
                let to = Vec::from_iter(result.iter().map(|&size| size as u64).chain(pass.clone()));
                options.insert(self.form(&to));
            }
        }
        options.retain(|to| self.exists(to) && *to != self.form(from));
        if pass == [1] && !options.is_empty() {
            options.insert(self.form(&[&from[..piles.len()], &[0]].concat()));
        }
        options
    }

    fn value(&mut self, position: &[u64]) -> u64 {
        if let Some(&value) = self.values.get(position) {
            return value;
        }
        let values = BTreeSet::from_iter(self.options(position).iter().map(|to| self.value(to)));
        let value = match values.is_empty() {
            true => u64::from(self.play == Play::Misere),
            false => (0..).find(|value| !values.contains(value)).unwrap(),
        };
        self.values.insert(position.to_vec(), value);
        value
    }

    /// Every question about a box, and about each `stride`th position of it.
    pub fn holds_for(&mut self, text: &str, piles: usize, max: u64, stride: usize) {
        let sides = [vec![max + 1; piles], vec![2; self.pass.into()]].concat();
        let all = all_below(&sides);
        let values = Vec::from_iter(all.iter().map(|at| self.exists(at).then(|| self.value(at))));
        let region = Region::new(game(text)).with_piles(piles).with_max(max);
        for engine in [Engine::Auto, Engine::Reference] {
            let settings = settings(self.play, engine);
            let table = bouton::table(&region, &settings).unwrap();
            let expected = values
                .iter()
                .map(|value| value.map_or(Table::ABSENT, |value| value as u32));
            assert_eq!(table.values, Vec::from_iter(expected), "{text} {engine:?}");
            assert!(
                table
                    .shape
                    .iter()
                    .map(|&side| side as u64)
                    .eq(sides.iter().copied())
            );
            for (value, total) in [(0, None), (1, None), (0, Some(max))] {
                let is_kept =
                    |at: &[u64]| total.is_none_or(|total| at[..piles].iter().sum::<u64>() <= total);
                let expected = (all.iter().zip(&values))
                    .filter(|(at, found)| **found == Some(value) && is_kept(at));
                let selection = Selection::default().with_value(value);
                let found = listed(&region.clone().with_max_sum(total), &selection, &settings);
                assert!(
                    found.iter().eq(expected.map(|(at, _)| at)),
                    "{text} {engine:?} {value} {total:?}"
                );
            }
        }
        for numbers in all.iter().rev().step_by(stride) {
            match self.exists(numbers) {
                true => self.holds_at(text, numbers, &all),
                false => assert!(
                    game(text).at(numbers.clone()).is_err(),
                    "{text} {numbers:?}"
                ),
            }
        }
    }

    pub fn holds_at(&mut self, text: &str, numbers: &[u64], others: &[Vec<u64>]) {
        let (game, budget, about) = (
            game(text),
            Budget::default(),
            format!("{text} at {numbers:?}, {}", self.play),
        );
        let position = game.at(numbers.to_vec()).unwrap();
        let (value, options) = (self.value(numbers), self.options(numbers));
        let mut wins = options.clone();
        wins.retain(|to| self.value(to) == 0);
        let asks = [
            Ask::default(),
            Ask::default().with_all_moves(true),
            everything(),
        ];
        for (engine, ask) in asks
            .map(|ask| (Engine::Auto, ask))
            .into_iter()
            .chain([(Engine::Reference, everything())])
        {
            let answer = bouton::solve(&position, ask, &settings(self.play, engine)).unwrap();
            let found = BTreeSet::from_iter(answer.moves.iter().map(|to| self.form(&left_by(to))));
            assert_eq!(answer.outcome == Outcome::P, value == 0, "{about}");
            assert_eq!(answer.grundy, ask.grundy.then(|| value.into()), "{about}");
            match ask.all_moves {
                true => assert_eq!(found, wins, "{about}"),
                false => assert!(
                    found.is_subset(&wins) && found.is_empty() == wins.is_empty(),
                    "{about}"
                ),
            }
            if ask == Ask::default() {
                assert_certified(&answer);
            }
        }
        for to in others
            .iter()
            .chain(&options)
            .filter(|to| !self.unordered || **to == self.form(to))
        {
            let is_legal = position.after(&leaving(&game, to), &budget).is_ok();
            // A pile game keeps its piles in their places.
            let is_moved = self.unordered && matches!(game, bouton::Game::Piles(_));
            assert!(
                is_moved || is_legal == options.contains(to),
                "{about} to {to:?}"
            );
        }
        match position.least_move(&budget).unwrap() {
            Some(least) => assert!(options.contains(&self.form(&left_by(&least))), "{about}"),
            None => assert!(options.is_empty(), "{about}"),
        }
        if self.play == Play::Normal {
            let beside = numbers[0] % 4;
            let parts = [position, crate::game("nim").at([beside]).unwrap()];
            let sum = bouton::solve_sum(&parts, everything(), &settings(self.play, Engine::Auto))
                .unwrap();
            let own = sum.moves.iter().filter(|(part, _)| *part == 0);
            let found = BTreeSet::from_iter(own.map(|(_, to)| self.form(&left_by(to))));
            let expected = options
                .iter()
                .filter(|to| self.value(to) == beside)
                .cloned();
            assert_eq!(found, BTreeSet::from_iter(expected), "{about}");
            assert_eq!(sum.grundy, Some((value ^ beside).into()), "{about}");
        }
    }

    /// The least size up to `most` that makes a P-position, if any does, is what `_` gives.
    pub fn completes(
        &mut self,
        text: &str,
        numbers: &[u64],
        blank: usize,
        most: u64,
        engine: Engine,
    ) {
        let with = |size| [&numbers[..blank], &[size], &numbers[blank + 1..]].concat();
        let expected = (0..=most)
            .map(with)
            .find(|at| self.exists(at) && self.value(at) == 0);
        if expected.is_none() && engine != Engine::Theorem {
            return;
        }
        let mut sizes = Vec::from_iter(numbers.iter().map(|&size| Some(Natural::from(size))));
        sizes[blank] = None;
        let found = bouton::complete(
            &game(text),
            &sizes,
            Ask::default(),
            &settings(self.play, engine),
        );
        let found = found.unwrap().map(|answer| answer.position.sizes());
        let expected = expected.map(|at| Vec::from_iter(at.into_iter().map(Natural::from)));
        assert_eq!(
            found, expected,
            "{text} at {numbers:?}, pile {blank}, {}",
            self.play
        );
    }
}

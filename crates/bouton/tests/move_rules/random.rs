//! Random rules. Each piece of a rule has its text, and beside it the same in Rust.

use bouton::{Engine, Play};
use proptest::collection::vec;
use proptest::prelude::*;

use crate::common::seeded;
use crate::oracle::{Oracle, Test};

/// In a text, X is the pile and Y the next one, round the ring.
#[derive(Clone, Copy)]
struct Values {
    x: i64,
    y: i64,
    j: i64,
    k: i64,
}

type Piece<T> = (&'static str, fn(Values) -> T);

/// The first pile that changes must fall, or stay, so that play ends.
const FALLS: [Piece<i64>; 7] = [
    ("X-k", |v| v.x - v.k),
    ("-k + X", |v| v.x - v.k),
    ("X - 2*k", |v| v.x - 2 * v.k),
    ("X-(k+1)", |v| v.x - v.k - 1),
    ("X-k*k", |v| v.x - v.k * v.k),
    ("X-2**k", |v| v.x - (1 << v.k.min(40))),
    ("X-k*(Y+1)", |v| v.x - v.k * (v.y + 1)),
];

/// The last four may raise the pile.
const OTHERS: [Piece<i64>; 12] = [
    ("X", |v| v.x),
    ("X", |v| v.x),
    ("X-k", |v| v.x - v.k),
    ("X-1", |v| v.x - 1),
    ("X-j", |v| v.x - v.j),
    ("X-j*k", |v| v.x - v.j * v.k),
    ("X//2", |v| v.x / 2),
    ("X-1 if k > 1 else X", |v| v.x - i64::from(v.k > 1)),
    ("X+k", |v| v.x + v.k),
    ("2*k", |v| 2 * v.k),
    ("X-j+k", |v| v.x - v.j + v.k),
    ("min(X+1, 4)", |v| 4.min(v.x + 1)),
];

const CONDITIONS: [Piece<bool>; 12] = [
    ("", |_| true),
    ("", |_| true),
    ("", |_| true),
    (" if k <= X", |v| v.k <= v.x),
    (" if k <= 2", |v| v.k <= 2),
    (" if X >= Y", |v| v.x >= v.y),
    (" if 2*k < min(X, Y) + 2", |v| 2 * v.k < v.x.min(v.y) + 2),
    (" if k % 2 == 1", |v| v.k % 2 == 1),
    (" if Y > 0 && X // Y >= k", |v| v.y > 0 && v.x / v.y >= v.k),
    (" if k == Y || k*k <= X", |v| v.k == v.y || v.k * v.k <= v.x),
    (" if (X-k) ^ Y != 1", |v| (v.x - v.k) ^ v.y != 1),
    (" if abs(k-Y) <= 1", |v| (v.k - v.y).abs() <= 1),
];

const K_RANGES: [Piece<bool>; 5] = [
    ("", |v| v.k >= 1),
    ("", |v| v.k >= 1),
    (" for k in 2..", |v| v.k >= 2),
    (" for k in 1..3", |v| (1..=3).contains(&v.k)),
    (" for k in Y//2+1..Y+1", |v| {
        (v.y / 2 + 1..=v.y + 1).contains(&v.k)
    }),
];

/// The last may raise a pile.
const J_RANGES: [Piece<bool>; 4] = [
    ("", |v| v.j >= 1),
    (" for j in 0..k", |v| (0..=v.k).contains(&v.j)),
    (" for j in k..k", |v| v.j == v.k),
    (" for j in -1..1", |v| (-1..=1).contains(&v.j)),
];

const TESTS: [(&str, Test); 4] = [
    ("a+b <= 2", |p| p[0] + p[1] <= 2),
    ("a == b", |p| p[0] == p[1]),
    ("b == 1", |p| p[1] == 1),
    ("a*b % 5 == 3", |p| p[0] * p[1] % 5 == 3),
];

#[derive(Clone, Debug)]
struct Term {
    first: usize,
    /// A choice from each list above.
    falls: usize,
    others: Vec<usize>,
    condition: usize,
    ranges: [usize; 2],
}

impl Term {
    fn result(&self, pile: usize) -> Piece<i64> {
        match pile.cmp(&self.first) {
            std::cmp::Ordering::Less => OTHERS[0],
            std::cmp::Ordering::Equal => FALLS[self.falls],
            std::cmp::Ordering::Greater => OTHERS[self.others[pile]],
        }
    }

    fn has_j(&self) -> bool {
        (0..self.others.len()).any(|pile| self.result(pile).0.contains('j'))
    }

    fn text(&self) -> String {
        let piles = self.others.len();
        let at = |text: &str, pile: usize| {
            let name = |pile: usize| ["a", "b", "c"][pile % piles];
            text.replace('X', name(pile)).replace('Y', name(pile + 1))
        };
        let results = Vec::from_iter((0..piles).map(|pile| at(self.result(pile).0, pile)));
        let j_range = if self.has_j() {
            J_RANGES[self.ranges[1]].0
        } else {
            ""
        };
        let clauses = [
            K_RANGES[self.ranges[0]].0,
            j_range,
            CONDITIONS[self.condition].0,
        ]
        .concat();
        format!("move:({}){}", results.join(", "), at(&clauses, self.first))
    }

    fn results(&self, piles: &[i64]) -> Vec<Vec<i64>> {
        let most = piles.iter().copied().max().unwrap();
        let mut results = Vec::new();
        for k in 1..=most {
            for j in if self.has_j() { -1..=2 * most } else { 1..=1 } {
                let at = |pile: usize| Values {
                    x: piles[pile],
                    y: piles[(pile + 1) % piles.len()],
                    j,
                    k,
                };
                let tests = [K_RANGES[self.ranges[0]], CONDITIONS[self.condition]];
                if tests.iter().all(|test| test.1(at(self.first)))
                    && (!self.has_j() || J_RANGES[self.ranges[1]].1(at(self.first)))
                {
                    results.push(
                        (0..piles.len())
                            .map(|pile| self.result(pile).1(at(pile)))
                            .collect(),
                    );
                }
            }
        }
        results
    }
}

fn terms(piles: usize, may_rise: bool) -> impl Strategy<Value = Vec<Term>> {
    let [others, j_ranges] = if may_rise { [12usize, 4] } else { [8, 3] };
    let pieces = (
        0..piles,
        0..FALLS.len(),
        vec(0..others, piles),
        0..CONDITIONS.len(),
    );
    let term = (pieces, 0..K_RANGES.len(), 0..j_ranges).prop_map(
        |((first, falls, others, condition), k, j)| Term {
            first,
            falls,
            others,
            condition,
            ranges: [k, j],
        },
    );
    vec(term, 1..=3)
}

fn rules() -> impl Strategy<Value = (Vec<Term>, bool)> {
    (2..=3usize, prop::bool::weighted(0.3))
        .prop_flat_map(|(piles, unordered)| (terms(piles, !unordered), Just(unordered)))
}

proptest! {
    #![proptest_config(seeded(160))]

    #[test]
    fn every_path_follows_the_rule_as_written(
        (terms, unordered) in rules(),
        [has_nim, pass, misere] in [prop::bool::weighted(0.3); 3],
        [end, avoid] in [0..3 * TESTS.len(), 0..3 * TESTS.len()],
    ) {
        let piles = terms[0].others.len();
        let mut texts = Vec::from_iter(terms.iter().map(Term::text));
        texts.extend(TESTS.get(end).map(|test| format!("end:{}", test.0)));
        texts.extend(TESTS.get(avoid).map(|test| format!("avoid:{}", test.0)));
        let flags = [(has_nim, "nim"), (unordered, "unordered"), (pass, "pass")];
        texts.extend(flags.iter().filter(|flag| flag.0).map(|flag| flag.1.to_owned()));
        let results = |from: &[i64]| {
            let mut results = Vec::from_iter(terms.iter().flat_map(|term| term.results(from)));
            for pile in (0..piles).filter(|_| has_nim) {
                results.extend((0..from[pile]).map(|left| [&from[..pile], &[left], &from[pile + 1..]].concat()));
            }
            results
        };
        let test = |choice: usize| TESTS.get(choice).map_or((|_| false) as Test, |test| test.1);
        let play = if misere { Play::Misere } else { Play::Normal };
        let mut oracle = Oracle { end: test(end), avoid: test(avoid), unordered, pass, ..Oracle::new(&results, play) };
        let (text, max) = (texts.join("+"), if piles == 2 { 6 } else { 3 });
        oracle.holds_for(&text, piles, max, 23);
        let numbers = [vec![3; piles], vec![1; pass.into()]].concat();
        oracle.completes(&text, &numbers, piles - 1, 8, Engine::Auto);
    }
}

/// Stretches of more than a few amounts are passed over by interval arithmetic.
#[test]
fn long_ranges_lose_no_move() {
    for (falls, condition) in (0..FALLS.len())
        .flat_map(|falls| (4..CONDITIONS.len()).map(move |condition| (falls, condition)))
    {
        let term = Term {
            first: 0,
            falls,
            others: vec![0; 2],
            condition,
            ranges: [0; 2],
        };
        let results = |from: &[i64]| term.results(from);
        let mut oracle = Oracle::new(&results, Play::Normal);
        for y in [0, 3, 70] {
            oracle.holds_at(&term.text(), &[150, y], &[]);
        }
    }
}

//! The sieve for move rules against the definition, and what it costs.

mod common;

use std::cell::RefCell;
use std::time::Duration;

use bouton::{Answer, Ask, Budget, Engine, Error, Game, Play, Position, Region, Result};
use bouton::{Selection, Settings, Shortfall, Solver};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::TestRunner;

const LARGER: &str = "move:(a-k, b) if a >= b+move:(a, b-k) if b >= a+ray:1,1";
const NEAR: &str = "nim+move:(a-j, b-k) if abs(j-k) < 2";
const RATIO: &str =
    "nim+move:(a-k, b-k) if k < min(a,b) && (max(a,b)-k)//(min(a,b)-k) == max(a,b)//min(a,b)";

fn game(rule: &str) -> Game {
    rule.parse()
        .unwrap_or_else(|error| panic!("{rule}: {error}"))
}

fn settings(play: Play, engine: Engine) -> Settings {
    Settings::default().with_play(play).with_engine(engine)
}

fn everything() -> Ask {
    Ask::default().with_grundy(true).with_all_moves(true)
}

fn is_sieved(method: &str) -> bool {
    method.starts_with("sieve: each position of a value")
}

fn listed(region: &Region, selection: &Selection, settings: &Settings) -> Result<Vec<Vec<u64>>> {
    let mut found = Vec::new();
    bouton::list(region, selection, settings, |position| {
        found.push(position.to_vec());
        Ok(())
    })?;
    Ok(found)
}

/// Holds every question about a region to the definition. False if either declines it.
fn agrees(rule: &str, piles: usize, max: u64, play: Play, choice: u64) -> bool {
    let [fast, plain] = [Engine::Sieve, Engine::Reference].map(|engine| settings(play, engine));
    let about = format!("{rule} on {piles} piles to {max}, {play}");
    let region = Region::new(game(rule)).with_piles(piles).with_max(max);
    let table = match bouton::table(&region, &fast) {
        Ok(table) if is_sieved(&table.method) => table,
        Ok(_) | Err(Error::Invalid(_)) => return false,
        Err(error) => panic!("{about}: {error}"),
    };
    let expected = match bouton::table(&region, &plain) {
        // The definition gives up on some amounts whose bound the sieve can prove.
        Err(error) if error.to_string().contains("no bound that can be found") => return false,
        other => other.unwrap_or_else(|error| panic!("{about}: {error}")),
    };
    assert_eq!(table.values, expected.values, "{about}");
    let position = |place: usize| {
        let stride = |axis: usize| table.shape[axis + 1..].iter().product::<usize>();
        let sides = table.shape.iter().enumerate();
        Vec::from_iter(sides.map(|(axis, side)| (place / stride(axis) % side) as u64))
    };
    for (value, max_sum, sorted) in [
        (0, None, false),
        (choice % 4, Some(max + 1), choice.is_multiple_of(3)),
    ] {
        let places = (0..table.values.len()).filter(|&place| table.values[place] == value as u32);
        let mut wanted = Vec::from_iter(places.map(position));
        wanted.retain(|p| max_sum.is_none_or(|most| p[..piles].iter().sum::<u64>() <= most));
        wanted.retain(|p| !sorted || p[..piles].is_sorted());
        let region = region.clone().with_max_sum(max_sum);
        let selection = Selection::default().with_value(value).with_sorted(sorted);
        assert_eq!(
            listed(&region, &selection, &fast).unwrap(),
            wanted,
            "{about}"
        );
        let count = bouton::count(&region, &selection, &fast).unwrap();
        assert_eq!(count.total, wanted.len().into(), "{about}");
    }
    let mut solver = Solver::new(&fast);
    for place in [choice >> 8, choice >> 32].map(|bits| bits as usize % table.values.len()) {
        if let Ok(position) = region.game().at(position(place)) {
            solves_alike(&mut solver, &position, &plain);
        }
    }
    true
}

fn solves_alike(solver: &mut Solver, position: &Position, plain: &Settings) {
    let expected = bouton::solve(position, everything(), plain).unwrap();
    let quick = solver.solve(position, Ask::default()).unwrap();
    assert_eq!(quick.outcome, expected.outcome, "{position}");
    assert_eq!(quick.moves.len(), expected.moves.len().min(1), "{position}");
    assert!(
        quick.moves.iter().all(|m| expected.moves.contains(m)),
        "{position}"
    );
    let Answer { grundy, moves, .. } = solver.solve(position, everything()).unwrap();
    assert_eq!(
        (grundy, moves),
        (expected.grundy, expected.moves),
        "{position}"
    );
}

/// In the parts of a rule, `X` is the pile of a result, and `Y` and `Z` are any piles.
const RESULTS: [&str; 19] = [
    "X",
    "X",
    "X",
    "X-k",
    "X-k",
    "X-k",
    "X-j",
    "X-j",
    "X-2*k",
    "X-j-k",
    "X-1",
    "X+k",
    "X+1",
    "2*k",
    "X//2",
    "min(X, Y)",
    "abs(X-k)",
    "X-(Y>2)",
    "X-k if Y%2 else X",
];
const RANGES: [&str; 9] = [
    "",
    "",
    "",
    "",
    " for k in 0..Y",
    " for k in 2..4",
    " for k in Y//2..Z+1",
    " for k in 1..isqrt(Y)",
    " for k in -1..2",
];
const ON_POSITIONS: [&str; 14] = [
    "Y >= Z",
    "Y+Z <= 2",
    "Y == Z",
    "Y == 1",
    "(Y+Z) % 3 == 1",
    "Y*Z == 2",
    "gcd(Y, Z) == 2",
    "1 < Y <= Z+1",
    "Y == 0 || Z//Y == 2",
    "Y & 1 && not Z",
    "Y^Z == 3",
    "Y > floor(Z*phi)",
    "Y*Y > 2*Z => Z>>1 == 1",
    "-Y // 3 == -1",
];
const ON_AMOUNTS: [&str; 15] = [
    "k <= Y",
    "2*k < max(Y, Z)",
    "abs(j-k) < 2",
    "j == 2*k",
    "k % 2 == 1",
    "k % 3 != 0",
    "j+k <= 3",
    "isprime(k)",
    "k*k <= Y",
    "j^k != Y",
    "k > 0 && Y % k == 0",
    "k != Y",
    "(k-Y) // (Z+1) % -3 == 0",
    "(Y*k if k > 2 else -k*Z) < 5",
    "(k*99999)**2 % 7 < 3",
];

fn parts(choices: &'static [&'static str], piles: usize) -> impl Strategy<Value = String> {
    let pile = || select(&["a", "b", "c", "d"][..piles]);
    (select(choices), pile(), pile()).prop_map(|(part, y, z)| part.replace('Y', y).replace('Z', z))
}

fn moves(piles: usize) -> impl Strategy<Value = String> {
    let test = || prop_oneof![1 => parts(&ON_POSITIONS, piles), 2 => parts(&ON_AMOUNTS, piles)];
    let condition = prop_oneof![
        3 => Just(String::new()),
        4 => test().prop_map(|x| format!(" if {x}")),
        1 => test().prop_map(|x| format!(" if not ({x})")),
        2 => (test(), select(&["&&", "||"][..]), test())
            .prop_map(|(x, join, y)| format!(" if ({x}) {join} ({y})")),
    ];
    let term = (
        vec(parts(&RESULTS, piles), piles),
        parts(&RANGES, piles),
        condition,
    );
    term.prop_map(|(results, range, condition)| {
        let named = results.iter().zip(["a", "b", "c", "d"]);
        let results = Vec::from_iter(named.map(|(result, pile)| result.replace('X', pile)));
        let mut term = format!("move:({}){range}{condition}", results.join(", "));
        // An amount that no result takes needs a bound of its own.
        for amount in ["j", "k"] {
            let has_range = term.contains(&format!("for {amount}"));
            if condition.contains(amount) && !has_range && !results.concat().contains(amount) {
                let tuple = format!("move:({})", results.join(", "));
                term = term.replace(&tuple, &format!("{tuple} for {amount} in 1..4"));
            }
        }
        term
    })
}

fn rules(piles: usize) -> impl Strategy<Value = String> {
    let sometimes = |term: BoxedStrategy<String>| proptest::option::weighted(0.3, term);
    let word = |word: &str| sometimes(Just(word.to_owned()).boxed());
    let test = |name: &'static str| {
        let term = parts(&ON_POSITIONS, piles).prop_map(move |test| format!("{name}:{test}"));
        sometimes(term.boxed())
    };
    let others = [
        word("nim"),
        test("end"),
        test("avoid"),
        word("unordered"),
        word("pass"),
    ];
    (vec(moves(piles), 1..=3), others).prop_map(|(mut terms, others)| {
        terms.extend(others.into_iter().flatten());
        terms.join("+")
    })
}

#[test]
fn random_rules_agree_with_the_definition() {
    let sieved = RefCell::new(String::new());
    for (piles, max, cases) in [(1, 70, 150), (2, 9, 150), (3, 4, 70), (4, 2, 40)] {
        let plays = select(&[Play::Normal, Play::Misere][..]);
        let games = (rules(piles), plays, any::<u64>());
        let outcome = TestRunner::new(common::seeded(cases)).run(&games, |(rule, play, choice)| {
            if agrees(&rule, piles, max, play, choice) {
                *sieved.borrow_mut() += &format!("{rule} on {piles}, {play}\n");
            }
            Ok(())
        });
        outcome.unwrap();
    }
    let sieved = sieved.into_inner();
    let marks = "on 1,on 2,on 3,on 4,misere,normal,end:,avoid:,unordered,pass,+k,j,%,gcd,phi,99999";
    for mark in marks.split(',') {
        let count = sieved.lines().filter(|line| line.contains(mark)).count();
        assert!(count >= 4, "only {count} rules with {mark} were sieved");
    }
}

#[test]
fn each_kind_of_rule_is_sieved() {
    for (rule, piles, max) in [
        (LARGER, 2, 70),
        (NEAR, 2, 20),
        (RATIO, 2, 70),
        // Stretches that begin late and end early, and that overlap on their line.
        (
            "move:(a-k, b) for k in 3..b//2+move:(a, b-k) for k in 2..66",
            2,
            68,
        ),
        // Runs that are scattered, and runs of more than 64.
        (
            "move:(a-k, b-k) if isprime(k)+move:(a-k, b) if k*k > b",
            2,
            40,
        ),
        ("move:(a-k) if k*k > a && a % k != 1", 1, 300),
        // Moves that raise a pile.
        ("move:(a-k, 2*k) if k <= b", 2, 35),
        ("move:(a-k, b+2*k)+move:(a, b-k)", 2, 12),
        (
            "move:(a+k, b-k, c)+move:(a, b+k, c-k)+move:(a-k, b, c)",
            3,
            5,
        ),
        // No order of the piles serves these, but a total does.
        ("move:(a-2*k, b+k)+move:(a+k, b-2*k)", 2, 35),
        ("move:(a-k, b+2*k)+move:(a+k, b-3*k)+pass", 2, 9),
        (
            "unordered+move:(a+k, b-k, c) if a+k <= b-k+move:(a+k, b, c-k) if a+k <= c-k+move:(a, b+k, c-k) if b+k <= c-k",
            3,
            12,
        ),
        (
            "nim+move:(a-i, b-j, c-k) for i in 0..a for j in 0..b for k in 0..c if i ^ j ^ k == 0",
            3,
            6,
        ),
        ("nim+avoid:a == b || b == c || a == c", 3, 9),
        ("wythoff+end:a+b <= 2 || b == 65+pass", 2, 30),
        (
            "move:(a, b-k) if k <= 2+move:(a-1, b)+end:b % 65 == 64+avoid:a*b == 66",
            2,
            70,
        ),
        ("moore:2+unordered", 4, 4),
        ("moore:2", 3, 4),
        ("greedy", 3, 5),
        ("circular:2", 4, 3),
        ("end-nim", 4, 3),
    ] {
        for (play, choice) in [
            (Play::Normal, 0x9e37_79b9_7f4a_7c15),
            (Play::Misere, u64::MAX),
        ] {
            assert!(agrees(rule, piles, max, play, choice), "{rule}");
        }
    }
}

#[test]
fn what_the_sieve_is_not_sure_of_goes_to_the_search() {
    let count = |rule: &str, engine| {
        let region = Region::new(game(rule)).with_max(6);
        bouton::count(
            &region,
            &Selection::default(),
            &settings(Play::Normal, engine),
        )
    };
    for rule in [
        "move:(a-k*k, b)+move:(a, b-k)",
        "move:(a+1, b) if a*a < 30",
        "move:(a-1, b+2000000000000000000) if b == 0",
        // The sieve's box has positions such as (6, 7), to which no play leads.
        "move:(a-1, b+1) if 5 // (a+b-13+100*(a < 6)+100*(b < 7)) < 9+move:(a-1, b+2) if a < 3",
    ] {
        let (found, expected) = (count(rule, Engine::Auto), count(rule, Engine::Reference));
        assert_eq!(found.unwrap().total, expected.unwrap().total, "{rule}");
    }
    assert!(matches!(
        count("move:(a-k*k, b)", Engine::Sieve),
        Err(Error::Invalid(_))
    ));
    for (rule, fault) in [
        ("move:(b, a)", "circle"),
        ("move:(a-1, b+k)", "no bound"),
        ("move:(a-k, b) if a // b > 1", "division by zero"),
        ("nim+move:(a-k, b-k)+end:a % b == 1", "division by zero"),
    ] {
        let error = count(rule, Engine::Auto).unwrap_err().to_string();
        assert!(error.contains(fault), "{rule}: {error}");
    }
}

#[test]
fn the_search_keeps_what_it_does_sooner() {
    let auto = Settings::default();
    for (rule, piles, is_for_the_sieve) in [
        (LARGER, [3, 4], false),
        (LARGER, [300, 400], true),
        (
            "move:(a-k, b-k) if k <= 2 && a > 5",
            [50_000, 60_000],
            false,
        ),
    ] {
        let position = game(rule).at(piles.map(|pile: u32| pile)).unwrap();
        let answer = bouton::solve(&position, everything(), &auto).unwrap();
        assert_eq!(is_sieved(&answer.method), is_for_the_sieve, "{position}");
    }
}

#[test]
fn one_solver_serves_many_positions_and_sums() {
    for play in [Play::Normal, Play::Misere] {
        let [auto, plain] = [Engine::Auto, Engine::Reference].map(|engine| settings(play, engine));
        let mut solver = Solver::new(&auto);
        for (rule, piles) in [
            (LARGER, [30u32, 31]),
            (LARGER, [33, 20]),
            (LARGER, [5, 50]),
            (RATIO, [25, 28]),
            ("move:(a-k*k, b)+move:(a, b-k)", [40, 40]),
        ] {
            solves_alike(&mut solver, &game(rule).at(piles).unwrap(), &plain);
        }
    }
    let sum = [(LARGER, [5u8, 7]), (RATIO, [6, 4])].map(|(r, piles)| game(r).at(piles).unwrap());
    let [fast, plain] = [Engine::Sieve, Engine::Reference].map(|engine| {
        bouton::solve_sum(&sum, everything(), &settings(Play::Normal, engine)).unwrap()
    });
    assert!(!plain.moves.is_empty());
    assert_eq!((fast.grundy, fast.moves), (plain.grundy, plain.moves));
}

#[test]
fn the_work_is_far_below_the_number_of_options() {
    // The first box has billions of options, and the second about ten million.
    for (rule, count, outcome_work, value, value_work) in [
        (LARGER, 1529, 40_000, 185u32, 450_000),
        (NEAR, 1173, 40_000, 400, 850_000),
        (RATIO, 1528, 600_000, 291, 2_000_000),
    ] {
        let settings = Settings::default();
        let region = Region::new(game(rule)).with_max(2000);
        let found = bouton::count(&region, &Selection::default(), &settings).unwrap();
        assert_eq!(found.total, count.into());
        let work = settings.budget.work();
        assert!(work < outcome_work, "{rule}: {work}");
        let settings = Settings::default();
        let answer = bouton::solve(
            &game(rule).at([200u8, 200]).unwrap(),
            everything(),
            &settings,
        );
        assert_eq!(answer.unwrap().grundy, Some(value.into()));
        let work = settings.budget.work();
        assert!(work < value_work, "{rule}: {work}");
    }
}

#[test]
fn the_budget_is_kept() {
    let count = |max, budget| {
        let settings = settings(Play::Normal, Engine::Sieve).with_budget(budget);
        bouton::count(
            &Region::new(game(LARGER)).with_max(max),
            &Selection::default(),
            &settings,
        )
    };
    // A bit for each position would take 50 MB.
    assert!(count(20_000, Budget::default().with_memory(2 << 20)).is_ok());
    let tight = Settings::default().with_budget(Budget::default().with_memory(200 << 10));
    let answer = bouton::solve(
        &game(LARGER).at([3000u32, 3000]).unwrap(),
        Ask::default(),
        &tight,
    );
    assert!(is_sieved(&answer.unwrap().method));
    let cramped = count(20_000, Budget::default().with_memory(100 << 10));
    assert!(matches!(
        cramped,
        Err(Error::Unknown(Shortfall::Memory { .. }))
    ));
    let hurried = count(
        3_000_000,
        Budget::default().with_timeout(Duration::from_millis(50)),
    );
    assert!(matches!(hurried, Err(Error::Unknown(Shortfall::Time(_)))));
}

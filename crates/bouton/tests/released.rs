//! The public API of release 0.1.0. A program written against it must still compile and run, so
//! nothing here may be changed or removed.
//!
//! Most of this file is a list that the compiler checks and that never runs.

#![allow(dead_code)]

use std::borrow::Cow;
use std::fmt::{Debug, Display};
use std::hash::Hash;
use std::io::{self, Read, Write};
use std::ops::RangeInclusive;
use std::panic::{RefUnwindSafe, UnwindSafe};
use std::path::Path;
use std::str::FromStr;
use std::sync::Arc;
use std::time::Duration;

use bouton::*;
use serde_json::Value;

/// The auto traits that every type has.
trait Portable: Send + Sync + Unpin {}
impl<T: Send + Sync + Unpin> Portable for T {}

/// What most types have: every auto trait, `Clone` and `Debug`.
trait Data: Portable + UnwindSafe + RefUnwindSafe + Clone + Debug {}
impl<T: Portable + UnwindSafe + RefUnwindSafe + Clone + Debug> Data for T {}

fn any<T>() -> T {
    unreachable!("the code that calls this is only compiled")
}

/// Compiles a caller of `$path`. Each step names one argument, and hygiene keeps the names apart.
macro_rules! caller {
    ($path:expr, ($($name:ident: $named:ty,)*), [], $($result:ty)?) => {
        const _: () = {
            fn call($($name: $named),*) $(-> $result)? {
                $path($($name),*)
            }
        };
    };
    ($path:expr, ($($done:tt)*), [$next:ty, $($rest:ty,)*], $($result:ty)?) => {
        caller!($path, ($($done)* argument: $next,), [$($rest,)*], $($result)?);
    };
}

macro_rules! functions {
    ($(fn $($path:ident)::+($($argument:ty),*) -> $result:ty;)*) => {
        $(caller!($($path)::+, (), [$($argument,)*], $result);)*
    };
}

/// Holds each type, called `This`, to its traits, its fields or variants, and its methods.
macro_rules! types {
    ($($type:ty: [$($traits:tt)*] {
        $(struct { $($field:ident: $field_type:ty),* $(,)? })?
        $(enum {
            $($variant:ident $(($inner:ty))? $({ $($part:ident: $part_type:ty),* })?),* $(,)?
        })?
        $(fn $method:ident($($argument:ty),*) $(-> $result:ty)?;)*
    })*) => {$(
        const _: () = {
            type This = $type;
            fn has_traits(this: This) -> impl $($traits)* {
                this
            }
            $(fn has_fields(this: This) -> ($($field_type,)*) {
                ($(this.$field,)*)
            })?
            $(fn has_variants() -> Vec<This> {
                vec![$(This::$variant $((any::<$inner>()))? $({ $($part: any::<$part_type>()),* })?),*]
            })?
            $(caller!(This::$method, (), [$($argument,)*], $($result)?);)*
        };
    )*};
}

functions! {
    fn census::resume(impl Read, census::Listing<'_>, &Path, &Settings,
        impl FnMut(census::Entry<'_>)) -> Result<census::Summary>;
    fn census::run(impl Read, &Settings, impl FnMut(census::Entry<'_>) -> Result<()>)
        -> Result<census::Summary>;
    fn certificate::write(&Answer, &Budget, impl Write) -> Result<u64>;
    fn format::write_dot(&Graph, impl Write) -> io::Result<()>;
    fn format::write_edge_list(&Graph, impl Write) -> io::Result<()>;
    fn format::write_json(&Graph, impl Write) -> io::Result<()>;
    fn format::decode(&[u8]) -> Cow<'_, str>;
    fn format::each_line(impl Read, impl FnMut(usize, &str) -> Result<()>) -> Result<()>;
    fn format::read_bytes(impl Read, &Budget) -> Result<Vec<u8>>;
    fn format::read_graphs(&[u8], &str, &format::ReadOptions, &Budget,
        impl FnMut(format::Reading) -> Result<()>) -> Result<()>;
    fn format::read_graph(&[u8], &str, &format::ReadOptions, &Budget) -> Result<format::Reading>;
    fn plot::graph(&Position, bool, &Settings) -> Result<plot::Figure>;
    fn plot::region(&Region, &plot::View, &Settings) -> Result<plot::Figure>;
    fn study::check(&Region, &expr::Expr, &Settings) -> Result<study::Check>;
    fn study::classify(usize, u64, &Settings) -> Result<study::Classes>;
    fn study::compare(&Region, &Game, Play, &Settings) -> Result<study::Comparison>;
    fn study::place(&Region, &Settings) -> Result<study::Placement>;
    fn study::guess_rule(&Region, &Settings) -> Result<study::RuleGuess>;
    fn study::guess(&study::Sequence, usize, &Budget) -> Result<study::Guess>;
    fn study::theorems(&Settings, impl FnMut(study::Theorem) -> Result<()>) -> Result<()>;
    fn parse_natural(&str, &str) -> Result<Natural>;
    fn advise(&Position, bool, &Settings) -> Result<Advice>;
    fn period(&Game, Option<u64>, &Settings) -> Result<Periodicity>;
    fn complete(&Game, &[Option<Natural>], Ask, &Settings) -> Result<Option<Answer>>;
    fn solve(&Position, Ask, &Settings) -> Result<Answer>;
    fn solve_sum(&[Position], Ask, &Settings) -> Result<SumAnswer>;
    fn solve_options(&GraphPosition, Ask, &Settings) -> Result<Options>;
    fn solve_all_starts(&GraphGame, Ask, &Settings, impl FnMut(Answer) -> Result<()>) -> Result<()>;
    fn count(&Region, &Selection, &Settings) -> Result<Count>;
    fn count_by(&Region, &Selection, By, &Settings) -> Result<Counts>;
    fn list(&Region, &Selection, &Settings, impl FnMut(&[u64]) -> Result<()>) -> Result<String>;
    fn table(&Region, &Settings) -> Result<Table>;
}

types! {
    census::Listing<'static>: [Data + Copy + Eq] {
        enum { None, Text(&'static Path), Json(&'static Path) }
    }
    census::Entry<'static>: [Data + Copy + Eq + Display] {
        struct {
            line: u64, graph: &'static str,
            outcomes: std::result::Result<&'static str, &'static str>,
        }
        fn to_json(&This) -> Value;
    }
    census::Summary: [Data + Copy + Default + Eq + Display] {
        struct { graphs: u64, starts: u64, p_starts: u64, bad_lines: u64 }
        fn to_json(&This) -> Value;
    }
    expr::Expr: [Data + Eq + FromStr<Err = Error> + Display] {
        fn evaluate(&This, &[(&str, Integer)]) -> Result<Integer>;
        fn uses(&This, &str) -> bool;
    }
    format::Format: [Data + Copy + Eq + FromStr<Err = Error> + Display] {
        enum {
            EdgeList, Matrix, Table, AdjacencyList, Counted, Graph6, Dot, GraphMl, Gml, Json, Pajek,
            Dimacs, MatrixMarket, Lgl,
        }
    }
    format::Parallel: [Data + Copy + Eq + FromStr<Err = Error>] {
        enum { Keep, Merge }
    }
    format::ReadOptions: [Data + Default] {
        fn with_format(This, impl Into<Option<format::Format>>) -> This;
        fn with_parallel(This, impl Into<Option<format::Parallel>>) -> This;
        fn with_undirected(This, bool) -> This;
        fn with_weight_key(This, Option<&str>) -> This;
        fn with_weights_replaced(This, bool) -> This;
        fn with_start(This, Option<&str>) -> This;
    }
    format::PositionLines: [Data + Default] {
        fn read(&mut This, &str) -> Result<Option<Vec<String>>>;
        fn finish(This) -> Result<()>;
    }
    format::Reading: [Data] {
        struct {
            name: String, graph: Graph, format: format::Format, weights: Option<String>,
            warnings: Vec<String>,
        }
        fn summary(&This) -> String;
        fn edge_order(&This) -> Option<String>;
        fn to_json(&This) -> Value;
        fn into_game(This) -> GraphGame;
    }
    plot::Figure: [Data] {
        fn to_png(&This) -> Result<Vec<u8>>;
        fn to_svg(&This) -> Result<String>;
        fn title(&This) -> &str;
    }
    plot::Show: [Data + Copy + Eq] {
        enum { PPositions, Completions, Grundy, Counts(By) }
    }
    plot::View: [Data + Default] {
        fn with_show(This, impl Into<Option<plot::Show>>) -> This;
        fn with_slice(This, Vec<u64>) -> This;
        fn with_moves(This, bool) -> This;
    }
    study::Check: [Data + Eq + Display] {
        struct {
            game: String, bounds: String, counterexample: Option<study::Counterexample>,
            checked: Natural, method: String,
        }
        fn holds(&This) -> bool;
        fn to_json(&This) -> Value;
    }
    study::Counterexample: [Data + Eq + Display] {
        struct { position: Vec<u64>, outcome: Option<Outcome>, grundy: Option<u64> }
    }
    study::Class: [Data + PartialEq] {
        struct { games: Vec<String>, from_nim: study::Distance }
    }
    study::Classes: [Data + PartialEq + Display] {
        struct { piles: usize, max: u64, classes: Vec<study::Class> }
        fn to_json(&This) -> Value;
    }
    study::Comparison: [Data + PartialEq + Display] {
        struct {
            games: [String; 2], bounds: String, distance: study::Distance,
            growth: Vec<study::Distance>, difference: Option<study::Difference>, method: String,
        }
        fn to_json(&This) -> Value;
    }
    study::Difference: [Data + Eq] {
        struct { position: Vec<u64>, p_in: usize }
    }
    study::Distance: [Data + PartialEq] {
        struct { bound: u64, p_positions: [u64; 2], shared: u64, jaccard: f64, completion: f64 }
    }
    study::Faces: [Data + Copy + Default + Eq] {
        struct { nim: usize, wythoff: usize, other: usize }
    }
    study::Placement: [Data + PartialEq + Display] {
        struct { nim: study::Comparison, wythoff: study::Comparison, faces: study::Faces }
        fn by_jaccard(&This) -> Option<f64>;
        fn by_completion(&This) -> Option<f64>;
        fn to_json(&This) -> Value;
    }
    study::Beam: [Data + Copy + PartialEq + Display] {
        struct { slope: f64, range: [f64; 2], share: f64 }
    }
    study::Rule: [Data + Eq] {
        struct { kind: String, text: String, exceptions: Vec<Vec<u64>>, confirmed: usize }
    }
    study::RuleGuess: [Data + PartialEq + Display] {
        struct { game: String, bounds: String, rule: Option<study::Rule>, beams: Vec<study::Beam> }
        fn to_json(&This) -> Value;
    }
    study::Formula: [Data + Eq] {
        struct { kind: String, text: String, fitted: usize, confirmed: usize }
    }
    study::Guess: [Data + Eq + Display] {
        struct { terms: usize, formula: Option<study::Formula>, next: Vec<Integer> }
        fn to_json(&This) -> Value;
    }
    study::Sequence: [Data + FromStr<Err = Error> + Eq] {
        fn new(impl IntoIterator<Item = impl Into<Integer>>) -> This;
        fn with_offset(This, i64) -> This;
        fn offset(&This) -> i64;
        fn terms(&This) -> &[Integer];
    }
    study::Theorem: [Data + Eq + Display] {
        struct {
            name: &'static str, statement: &'static str, source: &'static str, holds: bool,
            detail: String,
        }
        fn to_json(&This) -> Value;
    }
    Budget: [Data + Default] {
        fn with_timeout(This, Duration) -> This;
        fn with_memory(This, u64) -> This;
        fn with_threads(This, usize) -> This;
        fn memory(&This) -> u64;
        fn threads(&This) -> usize;
        fn cancel(&This);
        fn check(&This) -> Result<()>;
        fn progress(&This) -> Option<f64>;
        fn work(&This) -> u64;
    }
    Engine: [Data + Copy + Default + Eq + Hash + FromStr<Err = Error> + Display] {
        enum { Auto, Reference, Theorem, Sieve, Heap, Search, Sweep }
    }
    Settings: [Data + Default] {
        struct { play: Play, engine: Engine, budget: Budget }
        fn with_play(This, Play) -> This;
        fn with_engine(This, Engine) -> This;
        fn with_budget(This, Budget) -> This;
    }
    Error: [Portable + std::error::Error + From<io::Error>] {
        enum { Invalid(String), Unknown(Shortfall), Cancelled, Io(io::Error) }
    }
    Shortfall: [Data + Eq + Display] {
        enum { Time(Duration), Memory { needed: u128, allowed: u64 }, Method(String) }
    }
    Edge: [Data + Eq + Hash] {
        struct { ends: [usize; 2], weight: Natural }
        fn new(usize, usize, impl Into<Natural>) -> This;
        fn across(&This, usize) -> Option<usize>;
    }
    Graph: [Data + Eq] {
        fn new(Vec<String>, Vec<Edge>) -> Result<This>;
        fn numbered(usize, Vec<Edge>) -> Result<This>;
        fn names(&This) -> &[String];
        fn edges(&This) -> &[Edge];
        fn vertex(&This, &str) -> Result<usize>;
    }
    Game: [Data + Eq + Display + FromStr<Err = Error>] {
        enum { Piles(PileGame), Heaps(HeapGame), Graph(GraphGame) }
        fn at(&This, impl IntoIterator<Item = impl Into<Natural>>) -> Result<Position>;
        fn token_at(&This, Option<&str>) -> Result<Position>;
        fn looks_like_name(&str) -> bool;
    }
    GraphGame: [Data + Eq + Display] {
        fn new(impl Into<String>, Graph) -> This;
        fn with_weights(&This, &[Natural], &Budget) -> Result<This>;
        fn graph(&This, &Budget) -> Result<Arc<Graph>>;
        fn token_at(&This, Option<&str>) -> Result<GraphPosition>;
        fn level_label(&This, &str) -> Option<String>;
        fn to_json(&This, &Budget) -> Result<Value>;
    }
    GraphPosition: [Data + Eq] {
        fn game(&This) -> &GraphGame;
        fn start(&This) -> &str;
    }
    HeapGame: [Data + Eq + Display] {
        fn at(&This, Vec<Natural>) -> Result<HeapPosition>;
    }
    HeapPosition: [Data + Eq] {
        fn game(&This) -> &HeapGame;
        fn heaps(&This) -> &[Natural];
    }
    PileGame: [Data + Eq + Display] {
        fn piles(&This) -> Option<usize>;
        fn at(&This, Vec<Natural>) -> Result<PilePosition>;
    }
    PilePosition: [Data + Eq] {
        fn game(&This) -> &PileGame;
        fn piles(&This) -> &[Natural];
    }
    Outcome: [Data + Copy + Eq + Hash + Display] {
        enum { P, N }
    }
    Play: [Data + Copy + Default + Eq + Hash + Display] {
        enum { Normal, Misere }
    }
    Move: [Data + Ord + Hash] {
        enum {
            Piles { to: Vec<Natural> }, Heaps { to: Vec<Natural> }, Edge { edge: Option<usize>,
            to: String, weight: Natural },
        }
    }
    Position: [Data + Display + Eq] {
        enum { Piles(PilePosition), Heaps(HeapPosition), Graph(GraphPosition) }
        fn describe(&This, &Move) -> String;
        fn move_to_json(&This, &Move) -> Value;
        fn to_json(&This) -> Value;
        fn game(&This) -> Game;
        fn after(&This, &Move, &Budget) -> Result<This>;
        fn rule(&This, Play, &Budget) -> Result<String>;
        fn board_to_json(&This, &Budget) -> Result<Value>;
        fn least_move(&This, &Budget) -> Result<Option<Move>>;
    }
    Advice: [Data + Display + Eq] {
        struct {
            position: Position, outcome: Option<Outcome>, reason: String, method: Option<String>,
            hints: Vec<Hint>, complete: bool, reply: Option<Move>,
        }
        fn to_json(&This) -> Value;
    }
    Hint: [Data + Eq] {
        struct { chosen: Move, reason: String }
    }
    Answer: [Data + Display + Eq] {
        struct {
            position: Position, play: Play, outcome: Outcome, grundy: Option<Natural>,
            moves: Vec<Move>, method: String,
        }
        fn to_json(&This) -> Value;
        fn to_line(&This) -> String;
    }
    Ask: [Data + Copy + Default + Eq] {
        struct { grundy: bool, all_moves: bool }
        fn with_grundy(This, bool) -> This;
        fn with_all_moves(This, bool) -> This;
    }
    Period: [Data + Copy + Eq] {
        struct { length: u64, preperiod: u64, proof: Option<&'static str> }
    }
    Periodicity: [Data + Display + Eq] {
        struct { game: Game, play: Play, period: Option<Period>, checked_to: u64 }
        fn to_json(&This) -> Value;
    }
    Solver<'static>: [Portable] {
        fn new(&'static Settings) -> This;
        fn solve(&mut This, &Position, Ask) -> Result<Answer>;
        fn complete(&mut This, &Game, &[Option<Natural>], Ask) -> Result<Option<Answer>>;
    }
    SumAnswer: [Data + Display + Eq] {
        struct {
            parts: Vec<Position>, play: Play, outcome: Outcome, grundy: Option<Natural>,
            moves: Vec<(usize, Move)>, method: String,
        }
        fn to_json(&This) -> Value;
    }
    GraphOption: [Data + Eq] {
        struct {
            to: String, weight: Natural, winning: Vec<RangeInclusive<Natural>>, isomorphic: usize,
            identical: usize,
        }
    }
    Options: [Data + Display + Eq] {
        struct { answer: Answer, options: Vec<GraphOption> }
        fn to_json(&This) -> Value;
    }
    Region: [Data] {
        fn new(Game) -> This;
        fn with_piles(This, impl Into<Option<usize>>) -> This;
        fn with_max(This, impl Into<Option<u64>>) -> This;
        fn with_max_sum(This, impl Into<Option<u64>>) -> This;
        fn with_start(This, Option<&str>) -> This;
        fn game(&This) -> &Game;
        fn columns(&This, &Budget) -> Result<Vec<String>>;
    }
    By: [Data + Copy + Eq] {
        enum { Sum, Max }
    }
    Count: [Data + Eq] {
        struct { total: Integer, method: String }
        fn to_json(&This) -> Value;
    }
    Counts: [Data + Eq] {
        struct { terms: Vec<Integer>, method: String }
        fn to_json(&This) -> Value;
        fn write_b_file(&This, impl Write) -> io::Result<()>;
        fn cumulative(This) -> This;
    }
    Table: [Data + Eq] {
        struct { shape: Vec<usize>, least: u64, values: Vec<u32>, method: String }
        fn write_text(&This, &[String], impl Write) -> io::Result<()>;
        fn write_json(&This, impl Write) -> io::Result<()>;
        fn write_npy(&This, impl Write) -> io::Result<()>;
    }
    Selection: [Portable + Clone + Debug + Default] {
        fn with_value(This, u64) -> This;
        fn with_sorted(This, bool) -> This;
        fn with_condition(This, impl Into<Option<expr::Expr>>) -> This;
        fn with_summand(This, impl Into<Option<expr::Expr>>) -> This;
    }
}

// These borrow for less than `'static` too.
functions! {
    fn Solver::new(&Settings) -> Solver<'_>;
    fn census::Listing::Text(&Path) -> census::Listing<'_>;
}

fn aliases_and_type_parameters(game: &Game) {
    let _: dashu_int::UBig = any::<Natural>();
    let _: dashu_int::IBig = any::<Integer>();
    let _: std::result::Result<u8, Error> = any::<Result<u8>>();
    let _ = game.at::<u8>([]);
    let _ = study::Sequence::new::<i8>([]);
}

/// Programs build these and match them with no wildcard, so they cannot grow.
fn closed_types(Edge { ends, weight }: Edge, outcome: Outcome, play: Play) -> Edge {
    let (Outcome::P | Outcome::N) = outcome;
    let (Play::Normal | Play::Misere) = play;
    Edge { ends, weight }
}

// A limit may rise, but not fall.
const _: () = {
    assert!(certificate::MAX_BYTES >= 1_u64 << 30);
    assert!(expr::Expr::MAX_LENGTH >= 100_000_usize);
    assert!(expr::Expr::MAX_DEPTH >= 200_usize);
    assert!(expr::Expr::MAX_BITS >= 1_usize << 20);
    assert!(Graph::MAX_SIZE >= 100_000_000_usize);
    assert!(PileGame::MAX_PILES >= 1_000_000_usize);
    assert!(Advice::MAX_HINTS >= 32_usize);
};

fn game(name: &str) -> Game {
    name.parse().unwrap()
}

#[test]
fn each_format_keeps_its_names() {
    use format::Format::*;
    for (format, names) in [
        (EdgeList, "edgelist edges ncol edge-list EDGE_LIST"),
        (Matrix, "matrix adjacency adjacencymatrix"),
        (Table, "csv tsv"),
        (AdjacencyList, "adjlist adjacencylist"),
        (Counted, "counted multig listg"),
        (Graph6, "graph6 sparse6 digraph6 g6 s6 d6"),
        (Dot, "dot gv graphviz"),
        (GraphMl, "graphml xml"),
        (Gml, "gml"),
        (Json, "json nodelink"),
        (Pajek, "pajek net"),
        (Dimacs, "dimacs col"),
        (MatrixMarket, "mtx matrixmarket mm"),
        (Lgl, "lgl"),
    ] {
        for name in names.split(' ') {
            assert_eq!(name.parse::<format::Format>().unwrap(), format);
        }
    }
}

#[test]
fn bad_input_is_invalid() {
    let (settings, ask, all) = (Settings::default(), Ask::default(), Selection::default());
    let budget = &settings.budget;
    let (nim, Game::Graph(path)) = (game("nim"), game("path:3")) else {
        panic!("path:3 is a graph game");
    };
    let heap = nim.at([3u8]).unwrap();
    let unbounded = Region::new(nim.clone()).with_piles(2);
    let uphill = Move::Piles {
        to: vec![4u8.into()],
    };
    let read = |text: &str| format::read_graph(text.as_bytes(), "g", &Default::default(), budget);
    let stranger = "z > 0".parse().unwrap();
    let errors = [
        "nimm".parse::<Game>().err(),
        "fastest".parse::<Engine>().err(),
        "docx".parse::<format::Format>().err(),
        "both".parse::<format::Parallel>().err(),
        "a +".parse::<expr::Expr>().err(),
        "one, two".parse::<study::Sequence>().err(),
        parse_natural("-1", "size").err(),
        game("ray:1,2").at([1u8, 2, 3]).err(),
        game("path:3").at([1u8]).err(),
        nim.token_at(None).err(),
        (path.with_weights(&vec![1u8.into(); 3], budget)).err(),
        Graph::numbered(1, vec![Edge::new(0, 1, 1u8)]).err(),
        heap.after(&uphill, budget).err(),
        read("a b 2.5\n").err(),
        read("digraph { a -> b }").err(),
        solve_sum(&[], ask, &settings).err(),
        complete(&nim, &[None, None], ask, &settings).err(),
        period(&game("path:3"), None, &settings).err(),
        count(&unbounded, &all, &settings).err(),
        list(&unbounded, &all, &settings, |_| Ok(())).err(),
        table(&unbounded, &settings).err(),
        count(&Region::new(nim.clone()).with_max(3), &all, &settings).err(),
        plot::region(&unbounded, &Default::default(), &settings).err(),
        study::check(&unbounded.with_max(3), &stranger, &settings).err(),
        study::classify(9, 3, &settings).err(),
    ];
    for (place, error) in errors.iter().enumerate() {
        let is_invalid = matches!(error, Some(Error::Invalid(_)));
        assert!(is_invalid, "case {place} gave {error:?}");
    }
}

/// The errors of several jobs that take far longer than their budget allows.
fn errors_within(budget: Budget) -> [Option<Error>; 4] {
    let settings = Settings::default().with_budget(budget);
    let cookies = game("cookie-monster");
    let position = cookies.at([900u32, 800, 700]).unwrap();
    let region = Region::new(cookies).with_piles(3).with_max(700);
    let (ask, all) = (Ask::default().with_grundy(true), Selection::default());
    [
        solve(&position, ask, &settings).err(),
        solve_sum(
            &[position.clone(), position],
            ask.with_all_moves(true),
            &settings,
        )
        .err(),
        count(&region, &all, &settings).err(),
        list(&region, &all, &settings, |_| Ok(())).err(),
    ]
}

#[test]
fn a_lack_of_budget_is_unknown() {
    for error in errors_within(Budget::default().with_memory(1000)) {
        let Some(Error::Unknown(Shortfall::Memory { allowed, .. })) = error else {
            panic!("too little memory gave {error:?}");
        };
        assert_eq!(allowed, 1000);
    }
    for error in errors_within(Budget::default().with_timeout(Duration::ZERO)) {
        let is_late = matches!(error, Some(Error::Unknown(Shortfall::Time(_))));
        assert!(is_late, "too little time gave {error:?}");
    }
}

#[test]
fn a_cancelled_job_says_so() {
    let budget = Budget::default();
    budget.cancel();
    for error in errors_within(budget) {
        assert!(matches!(error, Some(Error::Cancelled)), "{error:?}");
    }
}

#[test]
fn a_failed_write_is_an_io_error() {
    let settings = Settings::default();
    let position = game("wythoff").at([3u8, 6]).unwrap();
    let answer = solve(&position, Ask::default(), &settings).unwrap();
    let full: &mut [u8] = &mut [];
    let result = certificate::write(&answer, &settings.budget, full);
    assert!(matches!(result, Err(Error::Io(_))), "{result:?}");
}

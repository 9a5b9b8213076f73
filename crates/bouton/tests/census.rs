//! The census against the reference engine, and its checkpoints.

mod common;

use std::collections::BTreeMap;
use std::fs;
use std::io::{self, Read};

use bouton::census::{self, Listing, levels};
use bouton::{Budget, Engine, Error, Play, Settings};
use proptest::collection::vec;
use proptest::prelude::*;

/// The graph6 line of the graph whose edges are the ones of `cells`.
fn graph6(vertices: usize, cells: u128) -> String {
    let pairs = vertices * vertices.saturating_sub(1) / 2;
    let cell = |place: usize| u8::from(place < pairs && cells >> place & 1 == 1);
    let digits = (0..pairs.div_ceil(6))
        .map(|digit| (0..6).fold(0, |bits, bit| 2 * bits + cell(6 * digit + bit)));
    [vertices as u8]
        .into_iter()
        .chain(digits)
        .map(|digit| char::from(digit + 63))
        .chain(['\n'])
        .collect()
}

fn every_graph(vertices: usize) -> String {
    (0..1 << (vertices * (vertices - 1) / 2))
        .map(|cells| graph6(vertices, cells))
        .collect()
}

fn lines(input: impl AsRef<[u8]>, settings: &Settings) -> String {
    let mut text = String::new();
    census::run(input.as_ref(), settings, |entry| {
        text += &format!("{entry}\n");
        Ok(())
    })
    .unwrap();
    text
}

/// Solves the graphs of one level, and gives their lines and one record for each class.
fn level(input: &str, below: &[u8], settings: &Settings) -> bouton::Result<(String, Vec<u8>)> {
    let mut text = String::new();
    let (_, records) = levels::solve(input.as_bytes(), below, false, settings, |entry| {
        text += &format!("{entry}\n");
        Ok(())
    })?;
    let classes = BTreeMap::from_iter(records.chunks(9).map(|record| (&record[..7], record)));
    Ok((text, Vec::from_iter(classes.into_values()).concat()))
}

fn table_of(records: &[u8]) -> Vec<u8> {
    levels::table(records, records.len() as u64 / 9, &Budget::default()).unwrap()
}

/// The lines of all the subgraphs with these edges, level by level, each under other labels.
fn levels_below(vertices: usize, edges: &[[usize; 2]], mut seed: u64) -> Vec<String> {
    let mut inputs = vec![String::new(); edges.len() + 1];
    let mut labels = Vec::from_iter(0..vertices);
    for subset in 0..1usize << edges.len() {
        for vertex in 1..vertices {
            seed = seed.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
            labels.swap(vertex, (seed >> 33) as usize % (vertex + 1));
        }
        let kept = (0..edges.len()).filter(|edge| subset >> edge & 1 == 1);
        let cells = kept.fold(0, |cells, edge| {
            let [u, v] = edges[edge].map(|end| labels[end]);
            cells | 1 << (u.max(v) * (u.max(v) - 1) / 2 + u.min(v))
        });
        inputs[subset.count_ones() as usize] += &graph6(vertices, cells);
    }
    inputs
}

fn pairs(vertices: usize) -> Vec<[usize; 2]> {
    Vec::from_iter((0..vertices).flat_map(|v| (0..v).map(move |u| [u, v])))
}

proptest! {
    #![proptest_config(common::seeded(40))]

    #[test]
    fn the_census_agrees_with_the_reference(graphs in vec((0..17usize, vec(0..120usize, 0..17)), 8), misere: bool) {
        let cells = |vertices: usize, edges: &[usize]| edges.iter().fold(0, |cells, edge| cells | 1 << (edge % (vertices * vertices / 2).max(1)));
        let input: String = graphs.iter().map(|(vertices, edges)| graph6(*vertices, cells(*vertices, edges))).collect();
        let settings = Settings::default().with_play(if misere { Play::Misere } else { Play::Normal });
        prop_assert_eq!(lines(&input, &settings), lines(&input, &settings.clone().with_engine(Engine::Reference)));
    }

    #[test]
    fn levels_agree_with_the_reference(vertices in 2..12usize, picks in vec(0..55usize, 0..9), seed: u64, misere: bool) {
        let pairs = pairs(vertices);
        let mut edges = Vec::from_iter(picks.iter().map(|pick| pairs[pick % pairs.len()]));
        edges.sort_unstable();
        edges.dedup();
        let settings = Settings::default().with_play(if misere { Play::Misere } else { Play::Normal });
        let (inputs, mut below, mut listing) = (levels_below(vertices, &edges, seed), Vec::new(), String::new());
        for input in &inputs {
            let (text, records) = level(input, &below, &settings).unwrap();
            (below, listing) = (table_of(&records), listing + &text);
        }
        prop_assert_eq!(listing, lines(inputs.concat(), &settings.with_engine(Engine::Reference)));
    }

    /// Denser graphs, which the reference engine cannot reach, go to two different searches.
    #[test]
    fn an_extra_vertex_changes_nothing(vertices in 8..12usize, cells: u64, mask: u64) {
        let cells = u128::from(cells & (mask | mask >> 1) & (mask | mask << 3)) % (1 << (vertices * (vertices - 1) / 2));
        let outcomes = |vertices| lines(graph6(vertices, cells), &Settings::default()).split_once(' ').unwrap().1.trim().to_owned();
        prop_assert!(outcomes(12).starts_with(&outcomes(vertices)));
    }
}

#[test]
fn the_order_is_kept_on_any_number_of_threads_and_the_work_stays_small() {
    let input = every_graph(6);
    let [one, eight] = [1, 8]
        .map(|threads| Settings::default().with_budget(Budget::default().with_threads(threads)));
    let listing = lines(&input, &one);
    assert_eq!(listing, lines(&input, &eight));
    assert!(listing.lines().map(|line| &line[..4]).eq(input.lines()));
    assert!(one.budget.work() < 12 << 15, "{}", one.budget.work());
}

#[test]
fn levels_hold_each_class_once_and_the_work_stays_small() {
    let (inputs, settings) = (levels_below(6, &pairs(6), 0), Settings::default());
    let (mut listing, mut stored, mut classes) = (String::new(), Vec::new(), Vec::new());
    let mut below = Vec::new();
    for input in &inputs {
        let (text, records) = level(input, &below, &settings).unwrap();
        (below, listing) = (table_of(&records), listing + &text);
        classes.push(records.len() / 9);
        stored.extend(records);
    }
    assert_eq!(listing, lines(inputs.concat(), &Settings::default()));
    // A008406
    assert_eq!(
        classes,
        [1, 1, 2, 5, 9, 15, 21, 24, 24, 21, 15, 9, 5, 2, 1, 1]
    );
    // Without passing over edges that are settled, a graph would take 8.5 steps on average.
    let work = settings.budget.work();
    assert!(work < 8 << 15, "{work}");
    // Shards on disk hold these bytes, so they must not change.
    assert_eq!(crc32fast::hash(&stored), 3_589_180_597);
}

#[test]
fn a_level_is_never_guessed_or_over_its_budget() {
    let normal = Settings::default();
    let refusal = |input, below: &[u8], settings| level(input, below, settings).unwrap_err();
    let (_, empty) = level("B?", &[], &normal).unwrap();
    let below = table_of(&empty);
    assert_eq!(level("B_", &below, &normal).unwrap().0, "B_ NNP\n");
    for (input, below, cause) in [
        ("B_", &[][..], "not in the level below"),
        ("Bg", &below, "not in the level below"),
        ("K???????????", &below, "at most 11 vertices"),
        (":A`", &below, "not a simple graph"),
        ("&AO", &below, "not a simple graph"),
    ] {
        let error = refusal(input, below, &normal).to_string();
        assert!(error.contains(cause), "{input}: {error}");
    }
    let small = Settings::default().with_budget(Budget::default().with_memory(100));
    assert!(matches!(refusal("B?", &[], &small), Error::Unknown(_)));

    let table = |records: &[u8], count| levels::table(records, count, &small.budget).unwrap_err();
    assert!(table(&empty.repeat(2), 2).to_string().contains("overlap"));
    assert!(table(&[0; 9], 1).to_string().contains("damaged"));
    assert!(matches!(table(&empty, 2), Error::Io(_)));
    assert!(matches!(table(&empty, u64::MAX), Error::Unknown(_)));
}

#[test]
fn every_kind_of_line_is_read_and_a_bad_one_is_named() {
    let input = "\u{feff}>>graph6<<Bw\r\n\r\nD?\r\n:CwI\r\n;ov\r\n3 2  0 1 2 1 2 5\r\n:A`\r\n";
    let found = lines(input, &Settings::default());
    let found: Vec<&str> = found.lines().collect();
    assert!(found[1].starts_with("line 3: ") && found[1].contains("cut short"));
    assert_eq!(
        [found[0], found[2], found[3], found[4]],
        ["Bw NNN", ":CwI PPPN", "CU NNNN", "3 2  0 1 2 1 2 5 PNP"]
    );
    assert_eq!(found.len(), 6);
}

/// Gives its bytes slowly, and then cancels the job.
struct Interrupted<'a>(&'a [u8], Budget);

impl Read for Interrupted<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.0.is_empty() {
            self.1.cancel();
            return b"\n".as_slice().read(buffer);
        }
        self.0.read(&mut buffer[..500])
    }
}

#[test]
fn a_checkpoint_resumes_only_the_same_census() {
    let folder = tempfile::tempdir().unwrap();
    let [output, partial, checkpoint] =
        ["out", "out.partial", "checkpoint"].map(|name| folder.path().join(name));
    let resume = |input: &mut dyn Read, settings: &Settings| {
        census::resume(input, Listing::Text(&output), &checkpoint, settings, |_| {})
    };
    let refusal = |input: &str, settings: &Settings| {
        resume(&mut input.as_bytes(), settings)
            .unwrap_err()
            .to_string()
    };
    let (input, normal) = (every_graph(5), Settings::default());

    let stopped = Settings::default();
    let result = resume(
        &mut Interrupted(&input.as_bytes()[..2000], stopped.budget.clone()),
        &stopped,
    );
    assert!(matches!(result, Err(Error::Cancelled)) && !output.exists());
    let (saved, listed) = (
        fs::read_to_string(&checkpoint).unwrap(),
        fs::read_to_string(&partial).unwrap(),
    );
    assert_eq!(listed.lines().count(), 500);

    assert!(refusal(&input, &normal.clone().with_play(Play::Misere)).contains("other rules"));
    assert!(refusal(&input[4..], &normal).contains("other input"));
    assert!(refusal(&input[..40], &normal).contains("other input"));
    for damaged in [&saved[..50], &saved.replace(":500", ":501"), ""] {
        fs::write(&checkpoint, damaged).unwrap();
        assert!(refusal(&input, &normal).contains("damaged"));
    }
    fs::write(&checkpoint, &saved).unwrap();
    fs::write(&partial, listed.replacen('P', "N", 1)).unwrap();
    assert!(refusal(&input, &normal).contains("was changed"));

    // A kill can leave more of the listing than the checkpoint knows of.
    fs::write(&partial, listed + "D?? PP").unwrap();
    for _ in 0..2 {
        assert_eq!(resume(&mut input.as_bytes(), &normal).unwrap().graphs, 1024);
        assert_eq!(fs::read_to_string(&output).unwrap(), lines(&input, &normal));
    }
}

/// Input that does something before it ends.
struct Meanwhile<F>(F);

impl<F: FnMut()> Read for Meanwhile<F> {
    fn read(&mut self, _: &mut [u8]) -> std::io::Result<usize> {
        (self.0)();
        Ok(0)
    }
}

#[test]
fn a_second_run_on_a_checkpoint_or_its_listing_is_refused() {
    let folder = tempfile::tempdir().unwrap();
    let resume = |input: &mut dyn Read, output: &str, checkpoint: &str| {
        let [output, checkpoint] = [output, checkpoint].map(|name| folder.path().join(name));
        census::resume(
            input,
            Listing::Text(&output),
            &checkpoint,
            &Settings::default(),
            |_| {},
        )
    };
    let mut refusals = 0;
    let second_runs = Meanwhile(|| {
        for (output, checkpoint) in [("out", "kept"), ("other", "kept"), ("out", "other")] {
            let error = resume(&mut &b"Bw\n"[..], output, checkpoint).unwrap_err();
            assert!(
                error.to_string().contains("in use by another run"),
                "{error}"
            );
            refusals += 1;
        }
    });
    resume(&mut b"Bw\n".chain(second_runs), "out", "kept").unwrap();
    assert!(refusals >= 3);
    assert_eq!(
        fs::read_to_string(folder.path().join("out")).unwrap(),
        "Bw NNN\n"
    );
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 2);
}

#[test]
fn a_line_that_never_ends_is_held_to_the_budget() {
    let settings = Settings::default().with_budget(Budget::default().with_memory(1 << 20));
    let mut input = b"Bw\n".chain(io::repeat(b'?').take(1 << 24));
    let error = census::run(&mut input, &settings, |_| Ok(())).unwrap_err();
    assert!(error.to_string().contains("of memory"), "{error}");
    assert!(input.get_ref().1.limit() >= 15 << 20);
}

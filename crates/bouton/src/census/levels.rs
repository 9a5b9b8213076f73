//! A census by levels, for the Python package's cluster.
//!
//! A move on unit weights deletes an edge. So a table of all the graphs with one edge fewer answers
//! a level without any search, and the level can be cut into shards that lose nothing by it.

use std::io::{BufReader, Read};

use super::canonical::{MAX_VERTICES, SmallGraph};
use super::{Entry, Summary};
use crate::budget::{Budget, Meter};
use crate::engine::Settings;
use crate::error::{Error, Result};
use crate::format::each_line_within;
use crate::graph::nauty::Decoder;
use crate::rules::Play;

/// Seven bytes for a graph's canonical key and [`IN_USE`], and two for its set of P starts under
/// that numbering. Both are little-endian.
type Record = [u8; 9];

const IN_USE: u64 = 1 << 55;

fn record(key: u64, p_starts: u16) -> Record {
    let mut record = [0; 9];
    record[..8].copy_from_slice(&(key | IN_USE).to_le_bytes());
    record[7..].copy_from_slice(&p_starts.to_le_bytes());
    record
}

/// `None` for a free slot.
fn key_of(record: &Record) -> Option<u64> {
    let [word @ .., _] = *record;
    let word = u64::from_le_bytes(word);
    (word & IN_USE != 0).then_some(word % IN_USE)
}

/// The slot that holds the key, or else the free one where it belongs.
fn slot_of(slots: &[Record], key: u64) -> Option<usize> {
    let mixed = key.wrapping_mul(0x9E37_79B9_7F4A_7C15);
    let mixed = (mixed ^ mixed >> 32).wrapping_mul(0x9E37_79B9_7F4A_7C15);
    let home = ((u128::from(mixed) * slots.len() as u128) >> 64) as usize;
    ((home..slots.len()).chain(0..home))
        .find(|&slot| key_of(&slots[slot]).is_none_or(|held| held == key))
}

/// The table of a level, from the `count` records that [`solve`] gave for its shards. It is plain
/// bytes, so that it can be sent to other machines and used as it arrives.
pub fn table(records: impl Read, count: u64, budget: &Budget) -> Result<Vec<u8>> {
    let bytes = (u128::from(count) * 5 / 4 + 1) * size_of::<Record>() as u128;
    budget.admit(bytes)?;
    let mut table = vec![0; bytes as usize];
    let slots = table.as_chunks_mut().0;
    let (mut records, mut meter) = (BufReader::new(records), budget.meter());
    for _ in 0..count {
        let mut record = Record::default();
        records.read_exact(&mut record)?;
        let free = (key_of(&record).and_then(|key| slot_of(slots, key)))
            .filter(|&slot| key_of(&slots[slot]).is_none())
            .ok_or_else(|| Error::invalid("the shards of a level overlap, or are damaged"))?;
        slots[free] = record;
        meter.tick(1)?;
    }
    Ok(table)
}

/// Solves lines of graph6 from the [`table`] `below` of all graphs, connected or not, with as many
/// vertices and one edge fewer, in the same play. Gives the totals, and a record for every graph.
/// With `connected_only`, the totals and `visit` see no other graphs.
pub fn solve(
    input: impl Read,
    below: &[u8],
    connected_only: bool,
    settings: &Settings,
    mut visit: impl FnMut(Entry) -> Result<()>,
) -> Result<(Summary, Vec<u8>)> {
    let (below, budget) = (below.as_chunks().0, &settings.budget);
    let (mut summary, mut records) = (Summary::default(), Vec::new());
    let (mut decoder, mut outcomes, mut meter) =
        (Decoder::default(), String::new(), budget.meter());
    budget.check()?;
    each_line_within(input, budget, |number, line| {
        decoder.read(line.as_bytes())?;
        let (vertices, edges) = (decoder.vertices, &decoder.edges);
        let graph =
            (SmallGraph::new(vertices, edges).filter(|_| !decoder.directed)).ok_or_else(|| {
                Error::invalid(format!(
                    "{line} is not a simple graph on at most {MAX_VERTICES} vertices"
                ))
            })?;
        let mut wins = wins_by_a_move(&graph, edges, below, &mut meter)?.ok_or_else(|| {
            Error::invalid(format!("an option of {line} is not in the level below"))
        })?;
        if settings.play == Play::Misere {
            (0..vertices).for_each(|start| wins |= u16::from(graph.around(start) == 0) << start);
        }
        let is_p = |start: &usize| wins >> start & 1 == 0;

        if records.capacity() - records.len() < size_of::<Record>() {
            let more = records.len() / 4 + 1024;
            meter.admit(records.len() + more)?;
            records.reserve_exact(more);
        }
        let numbered = graph.canonical();
        let p_starts = (0..vertices).filter(is_p).map(|start| numbered.bit(start));
        records.extend(record(numbered.key, p_starts.sum()));
        meter.tick(1)?;

        if connected_only && !graph.is_connected() {
            return Ok(());
        }
        outcomes.clear();
        outcomes.extend((0..vertices).map(|start| if is_p(&start) { 'P' } else { 'N' }));
        let entry = Entry {
            line: number as u64,
            graph: line,
            outcomes: Ok(&outcomes),
        };
        summary.add(&entry);
        visit(entry)
    })?;
    Ok((summary, records))
}

/// The starts with a move to a P-position; `None` if the table lacks an option that is needed.
fn wins_by_a_move(
    graph: &SmallGraph,
    edges: &[[usize; 2]],
    below: &[Record],
    meter: &mut Meter,
) -> Result<Option<u16>> {
    let mut wins = 0;
    for &[u, v] in edges {
        if wins >> u & wins >> v & 1 == 1 {
            continue;
        }
        meter.tick(1)?;
        let option = graph.toggled(u, v).canonical();
        let found = slot_of(below, option.key).map(|slot| below[slot]);
        let Some([.., low, high]) = found.filter(|record| key_of(record).is_some()) else {
            return Ok(None);
        };
        let is_p = |start| u16::from_le_bytes([low, high]) & option.bit(start) != 0;
        wins |= u16::from(is_p(v)) << u | u16::from(is_p(u)) << v;
    }
    Ok(Some(wins))
}

//! Solves the graph on one line from every vertex.

use crate::engine::search::Compact;
use crate::engine::{Engine, Settings};
use crate::error::{Error, Result};
use crate::format::{Format, ReadOptions, read_graph};
use crate::graph::nauty::Decoder;
use crate::rules::GraphGame;
use crate::solve::{Ask, solve_all_starts};

/// Neighbouring graphs from geng share many positions, and a table this small stays in the cache.
const TABLE_BYTES: usize = 1 << 20;

/// One thread's means.
pub(super) struct Judge<'a> {
    settings: &'a Settings,
    decoder: Decoder,
    /// The search for unit graphs with the last number of vertices, if they fit one.
    shared: Option<(usize, Option<Compact<'a>>)>,
}

impl<'a> Judge<'a> {
    pub(super) fn new(settings: &'a Settings) -> Self {
        Self {
            settings,
            decoder: Decoder::default(),
            shared: None,
        }
    }

    /// Appends a `P` or `N` for each vertex. [`Error::Invalid`] means that the line is no graph.
    pub(super) fn outcomes(&mut self, line: &str, outcomes: &mut String) -> Result<()> {
        let graph = if line.starts_with(|c: char| c.is_ascii_digit()) {
            let options = ReadOptions::default().with_format(Format::Counted);
            read_graph(
                line.as_bytes(),
                "multig's text",
                &options,
                &self.settings.budget,
            )?
            .graph
        } else {
            self.decoder.read(line.as_bytes())?;
            if self.decoder.directed {
                return Err(Error::invalid(
                    "this is digraph6, and the game is played on undirected graphs",
                ));
            }
            if self.by_shared_search(outcomes)? {
                return Ok(());
            }
            self.decoder.graph()?
        };
        solve_all_starts(
            &GraphGame::new("", graph),
            Ask::default(),
            self.settings,
            |answer| {
                *outcomes += &answer.outcome.to_string();
                Ok(())
            },
        )
    }

    fn by_shared_search(&mut self, outcomes: &mut String) -> Result<bool> {
        let Settings {
            engine,
            play,
            budget,
        } = self.settings;
        let vertices = self.decoder.vertices;
        if self
            .shared
            .as_ref()
            .is_none_or(|(known, _)| *known != vertices)
        {
            let search = Compact::for_all_graphs(vertices, *play, TABLE_BYTES, budget);
            self.shared = Some((
                vertices,
                search.filter(|_| matches!(engine, Engine::Auto | Engine::Search)),
            ));
        }
        let Some((_, Some(search))) = &mut self.shared else {
            return Ok(false);
        };
        let simple = self.decoder.edges.iter().filter(|[u, v]| u != v);
        let edges = simple.fold(0u128, |set, [u, v]| set | 1 << (v * (v - 1) / 2 + u));
        if edges.count_ones() as usize != self.decoder.edges.len() {
            return Ok(false);
        }
        for start in 0..vertices {
            outcomes.push(if search.packed_has_value(edges, start, 0)? {
                'P'
            } else {
                'N'
            });
        }
        Ok(true)
    }
}

//! No file, batch or list of terms makes a reader panic, and a graph that was read survives being written.
#![no_main]

use bouton::format::{self, PositionLines, ReadOptions};
use bouton::study::Sequence;
use bouton::{Budget, Graph};

const FORMATS: &str =
    "edgelist matrix csv adjlist counted graph6 dot graphml gml json pajek dimacs mtx lgl";

fn size(graph: &Graph) -> (usize, usize) {
    (graph.names().len(), graph.edges().len())
}

fn write_and_read(graph: &Graph) {
    let mut files = [Vec::new(), Vec::new(), Vec::new()];
    let results = [
        format::write_edge_list(graph, &mut files[0]),
        format::write_dot(graph, &mut files[1]),
        format::write_json(graph, &mut files[2]),
    ];
    for (file, _) in files
        .iter()
        .zip(results)
        .filter(|(_, result)| result.is_ok())
    {
        let again = format::read_graph(file, "copy", &ReadOptions::default(), &Budget::default());
        assert_eq!(size(&again.unwrap().graph), size(graph));
    }
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let budget = Budget::default().with_memory(1 << 18);
    // The length picks the format, so that sample files serve as seeds unchanged.
    let stated = FORMATS.split(' ').cycle().nth(bytes.len() % 14);
    let stated = ReadOptions::default()
        .with_format(stated.and_then(|name| name.parse().ok()))
        .with_undirected(true);
    for options in [ReadOptions::default(), stated] {
        let _ = format::read_graphs(bytes, "file", &options, &budget, |reading| {
            if reading.graph.names().len() < 20 {
                write_and_read(&reading.graph);
            }
            Ok(())
        });
    }
    let is_odd = bytes.len() % 2 == 1;
    let positions = PositionLines::default().with_cases(is_odd);
    let _ = positions.read_all(bytes, "batch", &budget, drop, |_| Ok(()));
    let _ = Sequence::read(&format::decode(bytes), is_odd.then_some("2"), &budget);
});

//! `bouton._native`: the library's calls on plain Python values. The package around it turns its
//! arguments into requests, names the vertices and gives the results their classes.

mod errors;
mod files;
mod job;
mod misere;
mod pictures;
mod positions;
mod proofs;
mod regions;
mod ruleset;
mod streams;
mod study;
mod values;

use std::ffi::OsString;
use std::io::Write;

use pyo3::prelude::*;

/// Runs the command line, and returns its exit code.
#[pyfunction]
fn main(py: Python, arguments: Vec<OsString>) -> u8 {
    py.detach(|| {
        let code = bouton_cli::run(arguments);
        // Only a program that starts in Rust flushes this at its end.
        let _ = std::io::stdout().flush();
        code
    })
}

#[pymodule]
mod _native {
    #[pymodule_export]
    use super::{
        files::{Lock, Replacement},
        main,
        misere::{genus_table, quotient},
        pictures::{Figure, draw},
        positions::{
            is_name, kind, parse_sizes, read_cases, read_graphs, rule_and_graph, solve,
            solve_all_starts, solve_options, solve_sum,
        },
        proofs::{Proof, prove},
        regions::{count, legend, members, p_positions, table, typeset},
        ruleset::Rules,
        streams::{
            census, census_level, census_totals, level_table, resume_census, verify,
            write_certificate,
        },
        study::{check, classify, compare, decode, guess, guess_rule, period, place, theorems},
    };

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}

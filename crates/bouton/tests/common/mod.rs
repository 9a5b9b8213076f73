//! Shared by the property tests.

use proptest::test_runner::{Config, RngSeed};

/// The same `cases` on every run. `PROPTEST_CASES` and `PROPTEST_RNG_SEED` override both.
pub fn seeded(cases: u32) -> Config {
    Config {
        cases,
        rng_seed: RngSeed::Fixed(1901),
        failure_persistence: None,
        ..Config::default()
    }
}

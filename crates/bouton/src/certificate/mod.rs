//! Proofs of outcomes, for the independent checker.

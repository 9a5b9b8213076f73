//! Research tools: check a claim, guess a formula, compare games, recompute the theorems.

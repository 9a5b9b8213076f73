//! Checks certificates. It shares no code with the solver.

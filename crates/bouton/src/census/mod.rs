//! The outcomes of many small graphs.

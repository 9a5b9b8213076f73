//! Heap games: the Grundy values of single heaps, and their periods.

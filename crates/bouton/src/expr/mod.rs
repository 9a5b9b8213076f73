//! The expression language: exact integer formulas about a position.

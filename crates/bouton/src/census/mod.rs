//! The outcome from every vertex of many small graphs.
//!
//! ```
//! use bouton::Settings;
//!
//! let mut lines = Vec::new();
//! let summary = bouton::census::run("Bw\nBg\n".as_bytes(), &Settings::default(), |entry| {
//!     lines.push(entry.to_string());
//!     Ok(())
//! })?;
//! assert_eq!(lines, ["Bw NNN", "Bg PNP"]);
//! assert_eq!((summary.graphs, summary.p_starts), (2, 2));
//! # Ok::<(), bouton::Error>(())
//! ```

mod canonical;
mod checkpoint;
mod entry;
mod judge;
#[doc(hidden)]
pub mod levels;
mod listing;
mod pipeline;

pub use checkpoint::{Listing, resume, resume_game};
pub use entry::{Entry, Summary};
pub use pipeline::{run, run_game};

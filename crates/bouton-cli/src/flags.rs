//! Flags that several commands share.
//!
//! A command's flags serialize as the fields of the library's request, which reads and checks them.
//! Those that only say where the output goes are skipped.

use bouton::request::Request;
use bouton::{Result, Settings};
use clap::Args;
use serde::{Serialize, Serializer};

use crate::{capture, console, watchdog};

/// The request that `flags` make, once its warnings are shown.
pub fn request(flags: &impl Serialize) -> Result<Request> {
    let request = Request::new(flags)?;
    request.warnings().iter().for_each(console::warn);
    Ok(request)
}

/// Also starts the clock, the progress bar and the watch for Ctrl-C.
pub fn begin(flags: &impl Serialize) -> Result<(Request, Settings)> {
    let request = request(flags)?;
    let settings = request.settings();
    if let Some(budget) = capture::budget() {
        return Ok((request, settings.with_budget(budget)));
    }
    watchdog::watch(&settings.budget);
    Ok((request, settings))
}

/// What is wrong with a command line, without the usage that follows it.
pub fn cause(usage: &clap::Error) -> String {
    let usage = usage.to_string();
    let first = usage.lines().next().unwrap_or_default();
    first.trim_start_matches("error: ").into()
}

/// Words that the shell has cut apart are one text to the library.
pub fn joined<S: Serializer>(words: &[String], to: S) -> std::result::Result<S::Ok, S::Error> {
    to.serialize_str(&words.join(" "))
}

/// What a job may use.
#[derive(Args, Serialize)]
#[command(next_help_heading = "Limits")]
pub struct LimitFlags {
    /// Use at most this many threads [default: every core]
    #[arg(long, value_name = "N")]
    threads: Option<String>,
    /// Use at most this much memory, such as 500M or 2G [default: 3/4 of the machine's]
    #[arg(long, value_name = "SIZE")]
    memory: Option<String>,
    /// Answer "unknown" after this many seconds
    #[arg(long, value_name = "SECONDS")]
    timeout: Option<String>,
    /// Switch techniques off, to test or measure them: symmetry, squares, summaries, vectors, kernels, leaves, move-order or sparse-space.
    /// May be repeated
    #[arg(long, value_name = "NAME[,NAME]")]
    without: Vec<String>,
}

/// How a job is run and shown.
#[derive(Args, Serialize)]
pub struct JobFlags {
    /// Misère play: whoever cannot move wins
    #[arg(long)]
    misere: bool,
    /// Print JSON, one object a line
    #[arg(long)]
    #[serde(skip)]
    pub json: bool,
    /// The method: auto, reference, theorem, sieve, heap, search, sweep, diagram, boxes, automaton or quotient
    #[arg(long, value_name = "NAME", default_value = "auto")]
    engine: String,
    /// Ask for each value, with {EXPR} in the other arguments filled in: s=1..5, t=s+1..9 or n=2,3,5.
    /// May be repeated
    #[arg(long = "for", value_name = "NAME=LO..HI")]
    #[serde(skip)]
    family: Vec<String>,
    #[command(flatten)]
    #[serde(flatten)]
    limits: LimitFlags,
}

impl JobFlags {
    /// Like [`begin`], for a command that takes no other field.
    pub fn start(&self) -> Result<Settings> {
        Ok(begin(self)?.1)
    }
}

/// The bounds of a region.
#[derive(Args, Serialize)]
#[command(next_help_heading = "Region")]
pub struct RegionFlags {
    /// The number of piles or heaps, where the rule leaves it open
    #[arg(long, value_name = "N")]
    piles: Option<String>,
    /// Every pile is at most N
    #[arg(long, value_name = "N")]
    max: Option<String>,
    /// The piles add up to at most S
    #[arg(long, value_name = "S")]
    max_sum: Option<String>,
    /// On a graph: every weight is from 1 to K
    #[arg(long, value_name = "K")]
    max_weight: Option<String>,
    #[command(flatten)]
    #[serde(flatten)]
    part: PartFlags,
}

/// The flags that leave only a part of a region.
#[derive(Args, Serialize)]
pub struct PartFlags {
    /// Every pile or weight is at least N
    #[arg(long, value_name = "N")]
    min: Option<String>,
    /// No two piles or weights are equal
    #[arg(long)]
    distinct: bool,
    /// Hold a pile or a weight, whatever the bounds: c=1, w3=2. May be repeated
    #[arg(long, value_name = "NAME=SIZE")]
    fix: Vec<String>,
}

/// The flags that `list` and `count` share.
#[derive(Args, Serialize)]
#[command(next_help_heading = "Selection")]
pub struct SelectionFlags {
    /// Keep only positions with a <= b <= c
    #[arg(long)]
    sorted: bool,
    /// Keep only positions where EXPR holds, such as 'a + b > c'; on a graph use w1, w2, ...
    #[arg(long = "where", value_name = "EXPR", allow_hyphen_values = true)]
    #[serde(rename = "where")]
    condition: Option<String>,
    /// Take the positions of this Grundy value in place of the P-positions
    #[arg(long, value_name = "G", default_value = "0")]
    value: String,
    /// N takes the N-positions in place of the P-positions
    #[arg(long, value_name = "P|N", conflicts_with = "value")]
    outcome: Option<String>,
}

/// The flags that `solve` and `sum` share.
#[derive(Args, Serialize)]
pub struct AskFlags {
    /// Find the Grundy value too
    #[arg(long)]
    grundy: bool,
    /// Give every winning move
    #[arg(long)]
    all_moves: bool,
    /// For heaps that are too large to work up to, use a formula that is guessed from small ones
    #[arg(long)]
    trust_guess: bool,
}

/// The flags that draw positions at random.
#[derive(Args, Serialize)]
#[command(next_help_heading = "Sampling")]
pub struct SampleFlags {
    /// Look only at N random positions of the region
    #[arg(long, value_name = "N")]
    pub sample: Option<String>,
    /// With --sample: which positions are drawn [default: 0]
    #[arg(long, value_name = "S")]
    seed: Option<String>,
}

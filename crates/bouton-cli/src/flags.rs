//! Flags that several commands share.

use std::time::Duration;

use bouton::{Budget, By, Engine, Error, Game, Play, Region, Result, Settings};
use clap::Args;

use crate::console;

/// What a job may use.
#[derive(Args)]
#[command(next_help_heading = "Limits")]
pub struct LimitFlags {
    /// Use at most this many threads [default: every core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    threads: Option<u32>,
    /// Use at most this much memory, such as 500M or 2G [default: 3/4 of the machine's]
    #[arg(long, value_name = "SIZE", value_parser = parse_size)]
    memory: Option<u64>,
    /// Answer "unknown" after this many seconds
    #[arg(long, value_name = "SECONDS", value_parser = parse_seconds)]
    timeout: Option<Duration>,
}

impl LimitFlags {
    /// A fresh budget, whose time counts from now.
    pub fn budget(&self) -> Budget {
        let mut budget = Budget::default();
        if let Some(threads) = self.threads {
            budget = budget.with_threads(threads as usize);
        }
        if let Some(bytes) = self.memory {
            budget = budget.with_memory(bytes);
        }
        if let Some(limit) = self.timeout {
            budget = budget.with_timeout(limit);
        }
        budget
    }
}

/// How a job is run and shown.
#[derive(Args)]
pub struct JobFlags {
    /// Misère play: whoever cannot move wins
    #[arg(long)]
    misere: bool,
    /// Print JSON, one object a line
    #[arg(long)]
    pub json: bool,
    /// The method: auto, reference, theorem, sieve, heap, search or sweep
    #[arg(long, value_name = "NAME", default_value = "auto")]
    engine: Engine,
    #[command(flatten)]
    limits: LimitFlags,
}

impl JobFlags {
    /// Starts the clock, the progress bar and the watch for Ctrl-C.
    pub fn start(&self) -> Settings {
        let budget = self.limits.budget();
        console::watch(&budget);
        let play = if self.misere {
            Play::Misere
        } else {
            Play::Normal
        };
        Settings::default()
            .with_play(play)
            .with_engine(self.engine)
            .with_budget(budget)
    }
}

/// The bounds of a region.
#[derive(Args)]
#[command(next_help_heading = "Region")]
pub struct RegionFlags {
    /// The number of piles or heaps, where the rule leaves it open
    #[arg(long, value_name = "N")]
    piles: Option<usize>,
    /// Every pile is at most N
    #[arg(long, value_name = "N")]
    max: Option<u64>,
    /// The piles add up to at most S
    #[arg(long, value_name = "S")]
    max_sum: Option<u64>,
    /// On a graph: every weight is from 1 to K
    #[arg(long, value_name = "K", conflicts_with = "max")]
    max_weight: Option<u64>,
}

impl RegionFlags {
    pub fn region(&self, game: Game, start: Option<&str>) -> Result<Region> {
        if self.max_weight.is_some() && !matches!(game, Game::Graph(_)) {
            return Err(Error::Invalid(format!(
                "{game} has no weights; use --max, not --max-weight"
            )));
        }
        let region = Region::new(game).with_piles(self.piles).with_start(start);
        Ok(region
            .with_max(self.max.or(self.max_weight))
            .with_max_sum(self.max_sum))
    }
}

fn parse_size(text: &str) -> std::result::Result<u64, &'static str> {
    let (number, unit) = text.split_at(text.find(char::is_alphabetic).unwrap_or(text.len()));
    let unit = unit.to_ascii_uppercase();
    let unit = unit
        .strip_suffix("IB")
        .or(unit.strip_suffix('B'))
        .unwrap_or(&unit);
    let power = ["", "K", "M", "G", "T"]
        .iter()
        .position(|known| *known == unit);
    match (number.trim().parse::<f64>(), power) {
        (Ok(number), Some(power)) if number > 0.0 => {
            Ok((number * 1024f64.powi(power as i32)) as u64)
        }
        _ => Err("write a positive size such as 500M or 2G"),
    }
}

fn parse_seconds(text: &str) -> std::result::Result<Duration, &'static str> {
    let seconds = text.strip_suffix('s').unwrap_or(text).parse().ok();
    seconds
        .and_then(|seconds| Duration::try_from_secs_f64(seconds).ok())
        .ok_or("write a number of seconds, such as 30 or 0.5")
}

/// The values of `--by`.
#[derive(Clone, Copy, clap::ValueEnum)]
pub enum Index {
    Sum,
    Max,
}

impl From<Index> for By {
    fn from(index: Index) -> Self {
        match index {
            Index::Sum => Self::Sum,
            Index::Max => Self::Max,
        }
    }
}

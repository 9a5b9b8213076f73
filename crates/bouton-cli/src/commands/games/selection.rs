//! The flags that `list` and `count` share.

use bouton::expr::Expr;
use bouton::{Error, Game, Region, Result, Selection, Settings};

use crate::console;
use crate::flags::RegionFlags;
use crate::input::GameArgs;

#[derive(clap::Args)]
#[command(next_help_heading = "Selection")]
pub struct SelectionFlags {
    /// Keep only positions with a <= b <= c
    #[arg(long)]
    sorted: bool,
    /// Keep only positions where EXPR holds, such as 'a + b > c'; on a graph use w1, w2, ...
    #[arg(long = "where", value_name = "EXPR", allow_hyphen_values = true)]
    condition: Option<String>,
    /// Take the positions of this Grundy value in place of the P-positions
    #[arg(long, value_name = "G", default_value_t = 0)]
    value: u64,
}

impl SelectionFlags {
    pub fn selection(&self) -> Result<Selection> {
        Ok(Selection::default()
            .with_sorted(self.sorted)
            .with_condition(expression(&self.condition)?)
            .with_value(self.value))
    }
}

pub fn expression(text: &Option<String>) -> Result<Option<Expr>> {
    text.as_deref().map(str::parse).transpose()
}

/// Passes `visit` the region of each game that `args` names, and says where a graph's token is.
pub fn each_region(
    args: &GameArgs,
    bounds: &RegionFlags,
    settings: &Settings,
    mut visit: impl FnMut(Region) -> Result<()>,
) -> Result<()> {
    if args.graph.weights.is_some() {
        return Err(Error::Invalid(
            "this goes through every weighting; use --max-weight, not --weights".into(),
        ));
    }
    args.each_unweighted(&settings.budget, |game| {
        if matches!(game, Game::Graph(_)) {
            console::note(format_args!(
                "Weightings of {}",
                game.token_at(args.start())?
            ));
        }
        visit(bounds.region(game, args.start())?)
    })
}

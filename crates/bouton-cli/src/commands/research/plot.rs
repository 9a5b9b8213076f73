use std::path::PathBuf;

use bouton::plot::{self, Show, View};
use bouton::{Error, Result};

use crate::console::{self, Verdict};
use crate::flags::{Index, JobFlags, RegionFlags};
use crate::input::GameArgs;
use crate::output;

/// Draw a game as PNG or SVG
///
/// One heap shows its Grundy values, two piles their P-positions, three their completions, and a
/// graph its weights, token and winning moves.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  bouton plot wythoff --max 100 -o wythoff.png
  bouton plot wythoff --max 200 --grundy -o values.svg
  bouton plot cookie-monster --piles 3 --max 200 -o completions.png
  bouton plot cookie-monster --piles 3 --max 200 --slice 10 -o slice.png
  bouton plot nim --piles 3 --max-sum 128 --by sum -o counts.svg
  bouton plot kayles --max 200 -o kayles.svg
  bouton plot hypercube:3 --weights 2 -o cube.svg")]
#[command(mut_arg("weights", |weights| weights.conflicts_with_all(["max", "max_sum", "max_weight"])))]
pub struct Plot {
    /// The picture's file, ending in .png or .svg; or - for SVG on standard output
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    /// Draw Grundy values: a heat map over two piles
    #[arg(long, conflicts_with = "by")]
    grundy: bool,
    /// Draw the count of P-positions for each total, or for each largest pile
    #[arg(long, value_name = "WHAT")]
    by: Option<Index>,
    /// Hold the last piles at these sizes, and draw the others
    #[arg(long, value_name = "SIZES", value_delimiter = ',')]
    slice: Vec<u64>,
    /// Draw a graph without solving it
    #[arg(long, conflicts_with_all = ["grundy", "by", "slice"])]
    no_moves: bool,
    #[command(flatten)]
    job: JobFlags,
    #[command(flatten)]
    bounds: RegionFlags,
    #[command(flatten, next_help_heading = None)]
    game: GameArgs,
}

impl Plot {
    pub fn run(self) -> Result<Verdict> {
        let settings = self.job.start();
        let is_piped = self.output.as_os_str() == "-";
        let ends_in = |ending| {
            self.output
                .extension()
                .is_some_and(|own| own.eq_ignore_ascii_case(ending))
        };
        if !(ends_in("png") || ends_in("svg") || is_piped) {
            return Err(Error::Invalid(format!(
                "cannot tell the format of {}; end its name in .png or .svg",
                self.output.display()
            )));
        }
        let show = match self.by {
            Some(index) => Some(Show::Counts(index.into())),
            None => self.grundy.then_some(Show::Grundy),
        };
        let title = output::to(Some(&self.output), |out| {
            let game = self.game.one(&settings.budget)?;
            let region = self.bounds.region(game, self.game.start())?;
            let view = View::default()
                .with_show(show)
                .with_slice(self.slice.clone());
            let figure = plot::region(&region, &view.with_moves(!self.no_moves), &settings)?;
            let bytes = if ends_in("png") {
                figure.to_png()?
            } else {
                figure.to_svg()?.into()
            };
            out.write_all(&bytes)?;
            Ok(figure.title().to_owned())
        })?;
        let file = self.output.display().to_string();
        match (is_piped, self.job.json) {
            (true, _) => {}
            (false, true) => output::line(serde_json::json!({ "file": file, "title": title }))?,
            (false, false) => console::note(format_args!("Wrote {file}: {title}")),
        }
        Ok(Verdict::Answered)
    }
}

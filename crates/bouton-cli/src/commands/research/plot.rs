use std::path::PathBuf;

use bouton::{Error, Result};

use crate::console::{self, Verdict};
use crate::flags::{self, JobFlags, RegionFlags};
use crate::input::GameArgs;
use crate::output;

/// Draw a game as PNG or SVG
///
/// One heap shows its Grundy values, two piles their P-positions, three their completions, and a
/// graph its weights, token and winning moves.
#[derive(clap::Args, serde::Serialize)]
#[command(after_help = "Examples:
  bouton plot wythoff --max 100 -o wythoff.png
  bouton plot wythoff --max 200 --grundy -o values.svg
  bouton plot cookie-monster --piles 3 --max 200 -o completions.png
  bouton plot cookie-monster --piles 3 --max 200 --slice 10 -o slice.png
  bouton plot nim --piles 3 --max-sum 128 --by sum -o counts.svg
  bouton plot kayles --max 200 -o kayles.svg
  bouton plot hypercube:3 --weights 2 -o cube.svg")]
pub struct Plot {
    /// The picture's file, ending in .png or .svg; or - for SVG on standard output
    #[arg(short, long, value_name = "FILE")]
    #[serde(skip)]
    output: PathBuf,
    /// Draw Grundy values: a heat map over two piles
    #[arg(long)]
    grundy: bool,
    /// Draw the count of P-positions for each total, or for each largest pile
    #[arg(long, value_name = "WHAT", value_parser = ["sum", "max"])]
    by: Option<String>,
    /// Hold the last piles at these sizes, and draw the others
    #[arg(long, value_name = "SIZES")]
    #[serde(serialize_with = "flags::joined")]
    slice: Vec<String>,
    /// Draw a graph without solving it
    #[arg(long, conflicts_with_all = ["grundy", "by", "slice"])]
    no_moves: bool,
    #[command(flatten)]
    #[serde(flatten)]
    job: JobFlags,
    #[command(flatten)]
    #[serde(flatten)]
    bounds: RegionFlags,
    #[command(flatten, next_help_heading = None)]
    #[serde(flatten)]
    game: GameArgs,
}

impl Plot {
    pub fn run(self) -> Result<Verdict> {
        let (request, settings) = flags::begin(&self)?;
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
        let title = output::to(Some(&self.output), |out| {
            let game = self.game.games(&request, &settings.budget).one()?;
            let figure = request.plot(&game, &settings)?;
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

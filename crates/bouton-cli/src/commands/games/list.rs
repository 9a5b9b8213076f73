use std::path::PathBuf;

use bouton::{Markup, NumberRows, Result};

use crate::console::{self, Verdict};
use crate::flags::{self, JobFlags, RegionFlags, SampleFlags, SelectionFlags};
use crate::input::GameArgs;
use crate::output;

/// List the P-positions up to a bound, as CSV in lexicographic order
#[derive(clap::Args, serde::Serialize)]
#[command(after_help = "Examples:
  bouton list cookie-monster --piles 3 --max 20 --sorted
  bouton list cycle:4 --max-weight 3")]
pub struct List {
    /// Write to this file; as LaTeX if its name ends in .tex, and as Markdown for .md
    #[arg(short, long, value_name = "FILE")]
    #[serde(skip)]
    output: Option<PathBuf>,
    #[command(flatten)]
    #[serde(flatten)]
    job: JobFlags,
    #[command(flatten)]
    #[serde(flatten)]
    bounds: RegionFlags,
    #[command(flatten)]
    #[serde(flatten)]
    selection: SelectionFlags,
    #[command(flatten)]
    #[serde(flatten)]
    sampling: SampleFlags,
    #[command(flatten, next_help_heading = None)]
    #[serde(flatten)]
    game: GameArgs,
}

impl List {
    pub fn run(self) -> Result<Verdict> {
        let (request, settings) = flags::begin(&self)?;
        let (open, close) = if self.job.json {
            (r#"{"position":["#, "]}\n")
        } else {
            ("", "\n")
        };
        let markup = output::markup(self.output.as_deref(), self.job.json)?;
        output::to(self.output.as_deref(), |out| {
            self.game
                .games(&request, &settings.budget)
                .each_region(|region| {
                    // The header waits for the first row, so that a refused job prints nothing.
                    let columns = region.columns(&settings.budget)?;
                    let header = markup
                        .map_or_else(|| columns.join(",") + "\n", |markup| markup.head(&columns));
                    let mut header = Some(header).filter(|_| !self.job.json);
                    let mut rows = NumberRows::new(open, close);
                    let method = request.list_in_runs(&region, &settings, &mut |run, width| {
                        if let Some(header) = header.take() {
                            out.write_all(header.as_bytes())?;
                        }
                        let Some(markup) = markup else {
                            return Ok(out.write_all(rows.lines(run, width))?);
                        };
                        for line in 0..run.len().checked_div(width).unwrap_or(1) {
                            out.write_all(markup.row(&run[line * width..][..width]).as_bytes())?;
                        }
                        Ok(())
                    })?;
                    let end = header.unwrap_or_default() + markup.map_or("", Markup::foot);
                    out.write_all(end.as_bytes())?;
                    out.flush()?;
                    console::note(format_args!("Method: {method}"));
                    Ok(())
                })
        })?;
        Ok(Verdict::Answered)
    }
}

//! A census that can be killed at any moment and go on from where it was.
//!
//! The listing grows in `FILE.partial`. The checkpoint says how much of that and of the input is
//! done, with a checksum of each, and is replaced only once that much of the listing is on disk.

use std::cell::RefCell;
use std::fs::{self, File, OpenOptions};
use std::io::{self, BufWriter, Read, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use crc32fast::Hasher;
use serde_json::{Value, json};

use super::pipeline::stream;
use super::{Entry, Summary};
use crate::engine::Settings;
use crate::error::{Error, Result};

const FORMAT: &str = "bouton census checkpoint";
const VERSION: u64 = 1;
const SAVE_EVERY: Duration = Duration::from_millis(250);

/// Where the line for each graph goes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Listing<'a> {
    /// Nowhere; only the totals are wanted.
    None,
    /// To this file, as `GRAPH6 OUTCOMES`.
    Text(&'a Path),
    /// To this file, as JSON.
    Json(&'a Path),
}

/// Runs a census from where `checkpoint` says, or from the start if that file does not exist.
/// `input` is given from its start each time. The listing appears when it is complete, and
/// `on_bad_line` is given each line from the checkpoint on that is no graph.
pub fn resume(
    input: impl Read,
    listing: Listing,
    checkpoint: &Path,
    settings: &Settings,
    mut on_bad_line: impl FnMut(Entry),
) -> Result<Summary> {
    let (style, output) = match listing {
        Listing::None => ("summary", None),
        Listing::Text(path) => ("text", Some(path)),
        Listing::Json(path) => ("json", Some(path)),
    };
    if output == Some(checkpoint) {
        return Err(Error::invalid(
            "the checkpoint and the output need a file each",
        ));
    }
    let rules = format!("{} play, {style}", settings.play);
    let saved = Progress::load(checkpoint, &rules)?;
    let job = RefCell::new(Job {
        checkpoint,
        rules,
        output,
        file: None,
        saved,
        now: Progress::default(),
        last_save: None,
    });
    let result = stream(
        input,
        settings,
        &mut |line, graph| job.borrow_mut().is_new(line, graph),
        &mut |entry| {
            if entry.outcomes.is_err() {
                on_bad_line(entry);
            }
            job.borrow_mut().record(&entry, listing)
        },
    );
    let mut job = job.into_inner();
    match result {
        Ok(()) => job.finish(),
        Err(error @ (Error::Cancelled | Error::Unknown(_))) if job.last_save.is_some() => {
            job.save().and(Err(error))
        }
        Err(error) => Err(error),
    }
}

#[derive(Clone, Copy, Default)]
struct Progress {
    /// The number of the last line that is done.
    line: u64,
    input_sum: u32,
    output_bytes: u64,
    output_sum: u32,
    summary: Summary,
}

fn extended(sum: u32, bytes: &[u8]) -> u32 {
    let mut hasher = Hasher::new_with_initial(sum);
    hasher.update(bytes);
    hasher.finalize()
}

fn refused(checkpoint: &Path, cause: &str) -> Error {
    Error::invalid(format!(
        "the checkpoint {} {cause}; delete it to start afresh",
        checkpoint.display()
    ))
}

fn naming(path: &Path) -> impl Fn(io::Error) -> Error {
    move |error| Error::invalid(format!("cannot use {}: {error}", path.display()))
}

fn with_suffix(path: &Path, suffix: &str) -> PathBuf {
    let mut name = path.as_os_str().to_owned();
    name.push(suffix);
    name.into()
}

impl Progress {
    fn read_line(&mut self, line: u64, graph: &str) {
        self.line = line;
        self.input_sum = extended(extended(self.input_sum, graph.as_bytes()), b"\n");
    }

    /// A line of JSON, and a line with the checksum of the first.
    fn to_text(self, rules: &str) -> String {
        let fields = json!({
            "format": FORMAT, "version": VERSION, "rules": rules, "line": self.line, "input_crc32": self.input_sum,
            "output_bytes": self.output_bytes, "output_crc32": self.output_sum, "summary": self.summary.to_json(),
        })
        .to_string();
        format!("{fields}\n{}\n", crc32fast::hash(fields.as_bytes()))
    }

    fn load(path: &Path, rules: &str) -> Result<Self> {
        const MOST_BYTES: u64 = 4096;
        let mut bytes = Vec::new();
        match File::open(path).and_then(|file| file.take(MOST_BYTES).read_to_end(&mut bytes)) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(Self::default()),
            result => result.map_err(naming(path))?,
        };
        let text = String::from_utf8_lossy(&bytes);
        let fields: Value = text
            .lines()
            .next()
            .and_then(|line| line.parse().ok())
            .unwrap_or_default();
        if fields["format"] == FORMAT && fields["version"].as_u64() > Some(VERSION) {
            return Err(refused(path, "was written by a later version of Bouton"));
        }
        let number = |field: &Value| field.as_u64().unwrap_or_default();
        let [graphs, starts, p_starts, bad_lines] = ["graphs", "starts", "p_starts", "bad_lines"]
            .map(|name| number(&fields["summary"][name]));
        let progress = Self {
            line: number(&fields["line"]),
            input_sum: number(&fields["input_crc32"]) as u32,
            output_bytes: number(&fields["output_bytes"]),
            output_sum: number(&fields["output_crc32"]) as u32,
            summary: Summary {
                graphs,
                starts,
                p_starts,
                bad_lines,
            },
        };
        let its_rules = fields["rules"].as_str().unwrap_or_default();
        if !progress.to_text(its_rules).lines().eq(text.lines()) {
            return Err(refused(path, "is damaged, or is not a checkpoint"));
        }
        if its_rules != rules {
            return Err(refused(
                path,
                &format!("is from a census with other rules ({its_rules}) than this one ({rules})"),
            ));
        }
        Ok(progress)
    }
}

struct Job<'a> {
    checkpoint: &'a Path,
    rules: String,
    output: Option<&'a Path>,
    file: Option<BufWriter<File>>,
    saved: Progress,
    now: Progress,
    /// `None` until the input has been found to match the checkpoint.
    last_save: Option<Instant>,
}

impl Job<'_> {
    fn is_new(&mut self, line: u64, graph: &str) -> Result<bool> {
        if line <= self.saved.line {
            self.now.read_line(line, graph);
        } else if self.last_save.is_none() {
            self.begin()?;
        }
        Ok(line > self.saved.line)
    }

    /// Checks the input so far and the listing against the checkpoint, before either is changed.
    fn begin(&mut self) -> Result<()> {
        if (self.now.line, self.now.input_sum) != (self.saved.line, self.saved.input_sum) {
            return Err(refused(self.checkpoint, "is from a census of other input"));
        }
        self.now = self.saved;
        if let Some(output) = self.output {
            let partial = with_suffix(output, ".partial");
            let is_sound = |path: &Path| {
                self.saved.output_bytes == 0 || self.holds_saved_listing(path).unwrap_or(false)
            };
            if !is_sound(&partial) {
                // The listing was complete, and has its own name already.
                if !is_sound(output) {
                    return Err(refused(
                        self.checkpoint,
                        &format!(
                            "needs {}, which is missing or was changed",
                            partial.display()
                        ),
                    ));
                }
                fs::copy(output, &partial).map_err(naming(&partial))?;
            }
            let file = OpenOptions::new()
                .create(true)
                .append(true)
                .open(&partial)
                .map_err(naming(&partial))?;
            file.set_len(self.saved.output_bytes)
                .map_err(naming(&partial))?;
            self.file = Some(BufWriter::with_capacity(1 << 16, file));
        }
        self.save()
    }

    fn holds_saved_listing(&self, path: &Path) -> io::Result<bool> {
        let mut file = File::open(path)?.take(self.saved.output_bytes);
        let (mut chunk, mut sum) = (vec![0; 1 << 16], 0);
        loop {
            match file.read(&mut chunk)? {
                0 => return Ok(file.limit() == 0 && sum == self.saved.output_sum),
                length => sum = extended(sum, &chunk[..length]),
            }
        }
    }

    fn record(&mut self, entry: &Entry, listing: Listing) -> Result<()> {
        if let (Some(file), Some(output), Ok(_)) = (&mut self.file, self.output, entry.outcomes) {
            let text = if matches!(listing, Listing::Json(_)) {
                format!("{}\n", entry.to_json())
            } else {
                format!("{entry}\n")
            };
            file.write_all(text.as_bytes()).map_err(naming(output))?;
            self.now.output_bytes += text.len() as u64;
            self.now.output_sum = extended(self.now.output_sum, text.as_bytes());
        }
        self.now.read_line(entry.line, entry.graph);
        self.now.summary.add(entry);
        if self
            .last_save
            .is_some_and(|time| time.elapsed() >= SAVE_EVERY)
        {
            self.save()
        } else {
            Ok(())
        }
    }

    fn save(&mut self) -> Result<()> {
        if let (Some(file), Some(output)) = (&mut self.file, self.output) {
            file.flush()
                .and_then(|()| file.get_ref().sync_data())
                .map_err(naming(output))?;
        }
        let next = with_suffix(self.checkpoint, ".partial");
        let write = || {
            let mut file = File::create(&next)?;
            file.write_all(self.now.to_text(&self.rules).as_bytes())?;
            file.sync_data()?;
            fs::rename(&next, self.checkpoint)
        };
        write().map_err(naming(self.checkpoint))?;
        self.last_save = Some(Instant::now());
        Ok(())
    }

    fn finish(mut self) -> Result<Summary> {
        if self.last_save.is_none() {
            self.begin()?
        } else {
            self.save()?
        }
        self.file = None;
        if let Some(output) = self.output {
            fs::rename(with_suffix(output, ".partial"), output).map_err(naming(output))?;
        }
        Ok(self.now.summary)
    }
}

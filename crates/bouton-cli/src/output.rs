//! Where results go: standard output, or a file that appears whole or not at all.

use std::io::{self, BufWriter, Write};
use std::path::Path;

use bouton::{Error, Result};

use crate::console;

/// Passes `write` the file at `path`, or else standard output.
pub fn to<T>(path: Option<&Path>, write: impl FnOnce(&mut dyn Write) -> Result<T>) -> Result<T> {
    match path {
        Some(path) if path != Path::new("-") => to_file(path, write).map_err(|error| match error {
            Error::Io(error) => Error::Invalid(format!("cannot write {}: {error}", path.display())),
            other => other,
        }),
        _ => buffered(Screen, write),
    }
}

/// Prints one line to standard output.
pub fn line(text: impl std::fmt::Display) -> Result<()> {
    to(None, |out| Ok(writeln!(out, "{text}")?))
}

fn to_file<T>(path: &Path, write: impl FnOnce(&mut dyn Write) -> Result<T>) -> Result<T> {
    let folder = path
        .parent()
        .filter(|folder| !folder.as_os_str().is_empty());
    let mut file = tempfile::NamedTempFile::new_in(folder.unwrap_or(Path::new(".")))?;
    let result = buffered(&mut file, write)?;
    file.as_file().sync_all()?;
    file.persist(path).map_err(|failure| failure.error)?;
    Ok(result)
}

fn buffered<T>(out: impl Write, write: impl FnOnce(&mut dyn Write) -> Result<T>) -> Result<T> {
    let mut out = BufWriter::with_capacity(1 << 16, out);
    let result = write(&mut out)?;
    out.flush()?;
    Ok(result)
}

/// Standard output, kept apart from the progress bar.
struct Screen;

impl Write for Screen {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        console::without_bar(|| io::stdout().write_all(bytes)).map(|()| bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        io::stdout().flush()
    }
}

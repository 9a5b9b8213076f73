//! A temporary file that takes the place of another once it is complete.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

use tempfile::NamedTempFile;

use super::target::Target;
use crate::error::Result;

static UNFINISHED: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());

fn unfinished() -> MutexGuard<'static, Vec<PathBuf>> {
    UNFINISHED.lock().unwrap_or_else(PoisonError::into_inner)
}

/// For a process that is about to exit: removes its unfinished files, and blocks any thread that
/// would start another.
pub fn discard_all() {
    let paths = unfinished();
    paths.iter().for_each(|path| _ = fs::remove_file(path));
    std::mem::forget(paths);
}

/// A temporary file beside the one that it is to replace. It is removed unless it is finished.
#[derive(Debug)]
pub struct Replacement {
    file: NamedTempFile,
    target: Target,
}

impl Replacement {
    /// Starts an empty file. `None` if `path` must be written in place, as a pipe must.
    ///
    /// # Errors
    /// If the file or its folder cannot be written.
    pub fn of(path: &Path) -> io::Result<Option<Self>> {
        let Some(target) = Target::of(path)? else {
            return Ok(None);
        };
        let mut paths = unfinished();
        let folder = target.path.parent().unwrap_or(&target.path);
        let file = tempfile::Builder::new()
            .prefix(".bouton-")
            .make_in(folder, |path| File::create_new(path))?;
        paths.retain(|path| path.exists());
        paths.push(file.path().to_owned());
        target.pass_permissions(file.as_file())?;
        Ok(Some(Self { file, target }))
    }

    /// Where to write.
    pub fn path(&self) -> &Path {
        self.file.path()
    }

    /// Puts the file in its place.
    ///
    /// # Errors
    /// If it cannot be saved or renamed. The earlier file is then untouched.
    pub fn finish(self) -> io::Result<()> {
        self.file.as_file().sync_all()?;
        self.file.persist(&self.target.path)?;
        Ok(())
    }
}

/// Lets `fill` write the file at `path`.
///
/// # Errors
/// If `fill` fails, or the file cannot be written. An earlier file is then untouched.
pub fn write<T>(path: &Path, fill: impl FnOnce(&mut dyn Write) -> Result<T>) -> Result<T> {
    let buffered = |file: &File| {
        let mut out = BufWriter::with_capacity(1 << 16, file);
        let result = fill(&mut out)?;
        out.flush()?;
        Ok(result)
    };
    let Some(replacement) = Replacement::of(path)? else {
        return buffered(&File::options().append(true).open(path)?);
    };
    let result = buffered(replacement.file.as_file())?;
    replacement.finish()?;
    Ok(result)
}

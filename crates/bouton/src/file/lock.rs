//! Keeps a second run away from the files of the first.

use std::fs::{self, File, TryLockError};
use std::io;
use std::path::{Path, PathBuf};

use crate::error::{Error, Result};

/// The system's lock on a file, which ends with its process however that ends.
#[derive(Debug)]
pub struct Lock {
    file: File,
    path: PathBuf,
}

impl Lock {
    /// Locks the file at `path`, which serves nothing else and is removed with the lock. `what`
    /// names the thing that it guards, for an error.
    ///
    /// # Errors
    /// If another run holds the lock, or the file cannot be made.
    pub fn take(path: &Path, what: &str) -> Result<Self> {
        let failed = |error: io::Error| Error::invalid(format!("cannot lock {what}: {error}"));
        let path = std::path::absolute(path).map_err(failed)?;
        let mut options = File::options();
        options.write(true).create(true).truncate(false);
        let file = options.open(&path).map_err(failed)?;
        match file.try_lock() {
            Ok(()) if file.metadata().map_err(failed)?.len() == 0 => Ok(Self { file, path }),
            Ok(()) | Err(TryLockError::WouldBlock) => Err(Error::invalid(format!(
                "{what} is in use by another run, which holds {}; wait for that run, or stop it",
                path.display()
            ))),
            Err(TryLockError::Error(error)) => Err(failed(error)),
        }
    }
}

impl Drop for Lock {
    fn drop(&mut self) {
        // A run that opened the file just before must not take it for the lock, so it is marked.
        if fs::remove_file(&self.path).is_ok() {
            let _ = self.file.set_len(1);
        }
    }
}

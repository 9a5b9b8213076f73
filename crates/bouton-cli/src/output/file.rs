//! A file that appears whole or not at all.

use std::fs::{self, File};
use std::io::{self, BufWriter, ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

use bouton::Result;

const MAX_LINKS: usize = 40;

static TEMPORARY: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());

fn temporary() -> MutexGuard<'static, Vec<PathBuf>> {
    TEMPORARY.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Removes the unfinished files, and allows no more.
pub(super) fn discard_all() {
    let paths = temporary();
    paths.iter().for_each(|path| _ = fs::remove_file(path));
    std::mem::forget(paths);
}

pub(super) fn write<T>(path: &Path, write: impl FnOnce(&mut dyn Write) -> Result<T>) -> Result<T> {
    let target = followed(path);
    // Opening the file as the shell would also checks the right to write it.
    let permissions = match File::options().append(true).open(path) {
        Ok(file) if is_descriptor(&target) || !file.metadata()?.is_file() => {
            return buffered(&file, write);
        }
        Ok(file) => Some(file.metadata()?.permissions()),
        Err(error) if error.kind() == ErrorKind::NotFound => None,
        Err(error) => return Err(error.into()),
    };
    let folder = target
        .parent()
        .filter(|folder| !folder.as_os_str().is_empty());
    let mut paths = temporary();
    let create = |path: &Path| File::create_new(path);
    let file = tempfile::Builder::new()
        .prefix(".bouton-")
        .make_in(folder.unwrap_or(Path::new(".")), create)?;
    paths.push(file.path().to_owned());
    drop(paths);
    if let Some(permissions) = permissions {
        file.as_file().set_permissions(permissions)?;
    }
    let result = buffered(file.as_file(), write)?;
    file.as_file().sync_all()?;
    file.persist(&target).map_err(io::Error::from)?;
    Ok(result)
}

fn buffered<T>(file: &File, write: impl FnOnce(&mut dyn Write) -> Result<T>) -> Result<T> {
    let mut out = BufWriter::with_capacity(1 << 16, file);
    let result = write(&mut out)?;
    out.flush()?;
    Ok(result)
}

/// Whether `path` stands for a file that the shell has opened, which must not be replaced.
fn is_descriptor(path: &Path) -> bool {
    path.starts_with("/dev/fd") || path.starts_with("/proc")
}

/// Where symbolic links lead, even if nothing is there yet.
fn followed(path: &Path) -> PathBuf {
    let next = |path: &PathBuf| {
        let link = fs::read_link(path).ok().filter(|_| !is_descriptor(path))?;
        Some(path.parent()?.join(link))
    };
    let hops = std::iter::successors(Some(path.to_owned()), next);
    hops.take(MAX_LINKS).last().unwrap_or_default()
}

//! The file that a path leads to.

use std::fs::{self, File, Permissions};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

const MAX_LINKS: usize = 40;

/// An ordinary file that may be replaced, or the place for a new one.
#[derive(Debug)]
pub(crate) struct Target {
    pub(crate) path: PathBuf,
    permissions: Option<Permissions>,
}

impl Target {
    /// `None` for what must be written in place, such as a pipe or a device.
    pub(crate) fn of(path: &Path) -> io::Result<Option<Self>> {
        let path = followed(path);
        let permissions = match fs::metadata(&path) {
            Ok(found) if is_descriptor(&path) || !found.is_file() && !found.is_dir() => {
                return Ok(None);
            }
            Ok(found) => {
                // Renaming would not ask for the right to write it. A folder fails here too.
                File::options().append(true).open(&path)?;
                Some(found.permissions())
            }
            Err(error) if error.kind() == ErrorKind::NotFound => None,
            Err(error) => return Err(error),
        };
        let path = std::path::absolute(path)?;
        Ok(Some(Self { path, permissions }))
    }

    /// Gives a file the permissions of the one that it is to replace.
    pub(crate) fn pass_permissions(&self, heir: &File) -> io::Result<()> {
        (self.permissions.clone()).map_or(Ok(()), |permissions| heir.set_permissions(permissions))
    }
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

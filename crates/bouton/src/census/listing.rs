//! The listing of a census while it grows. It gets its own name when it is complete.

use std::fs::{self, File};
use std::io::{self, BufWriter, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use crc32fast::Hasher;

use crate::error::{Error, Result};
use crate::file::{self, Lock, Target};

pub(super) fn extended(sum: u32, bytes: &[u8]) -> u32 {
    let mut hasher = Hasher::new_with_initial(sum);
    hasher.update(bytes);
    hasher.finalize()
}

pub(super) fn naming(path: &Path) -> impl Fn(io::Error) -> Error {
    move |error| Error::invalid(format!("cannot use {}: {error}", path.display()))
}

pub(super) fn with_suffix(path: &Path, suffix: &str) -> PathBuf {
    let mut name = path.as_os_str().to_owned();
    name.push(suffix);
    name.into()
}

pub(super) struct Growing<'a> {
    output: &'a Path,
    /// `None` for a pipe or a device.
    target: Option<Target>,
    pub(super) partial: PathBuf,
    file: Option<BufWriter<File>>,
    _lock: Lock,
}

impl<'a> Growing<'a> {
    /// It grows beside the output's file, or beside the checkpoint if the output has none.
    pub(super) fn new(output: &'a Path, checkpoint: &Path) -> Result<Self> {
        let target = Target::of(output).map_err(naming(output))?;
        let partial = match &target {
            Some(target) if target.path == checkpoint => {
                return Err(Error::invalid(
                    "the checkpoint and the output need a file each",
                ));
            }
            Some(target) => with_suffix(&target.path, ".partial"),
            None => with_suffix(checkpoint, ".listing"),
        };
        let what = format!("the output {}", output.display());
        Ok(Self {
            _lock: Lock::take(&with_suffix(&partial, ".lock"), &what)?,
            output,
            target,
            partial,
            file: None,
        })
    }

    /// Goes on after `bytes` with this checksum. Says whether they were found.
    pub(super) fn open(&mut self, bytes: u64, sum: u32) -> Result<bool> {
        // A complete listing has its own name. A checkpoint may have left one beside a link.
        let places = [
            &self.partial,
            self.output,
            &with_suffix(self.output, ".partial"),
        ];
        let is_sound = |path: &&Path| {
            bytes == 0 || path.is_file() && starts_with(path, bytes, sum).unwrap_or(false)
        };
        let Some(found) = places.into_iter().find(is_sound) else {
            return Ok(false);
        };
        let open = || {
            if found != self.partial {
                fs::copy(found, &self.partial)?;
            }
            // Windows cannot cut a file that was opened to append.
            let mut options = File::options();
            let mut file = options
                .write(true)
                .create(true)
                .truncate(false)
                .open(&self.partial)?;
            self.target
                .iter()
                .try_for_each(|target| target.pass_permissions(&file))?;
            file.set_len(bytes)?;
            file.seek(SeekFrom::End(0))?;
            Ok(BufWriter::with_capacity(1 << 16, file))
        };
        self.file = Some(open().map_err(naming(&self.partial))?);
        Ok(true)
    }

    pub(super) fn append(&mut self, text: &str) -> Result<()> {
        let write = |file: &mut BufWriter<File>| file.write_all(text.as_bytes());
        self.file
            .iter_mut()
            .try_for_each(write)
            .map_err(naming(self.output))
    }

    pub(super) fn save(&mut self) -> Result<()> {
        let save =
            |file: &mut BufWriter<File>| file.flush().and_then(|()| file.get_ref().sync_data());
        self.file
            .iter_mut()
            .try_for_each(save)
            .map_err(naming(self.output))
    }

    /// What goes to a pipe is kept too, since the checkpoint could not be used again without it.
    pub(super) fn finish(mut self) -> Result<()> {
        self.file = None;
        match &self.target {
            Some(target) => fs::rename(&self.partial, &target.path).map_err(naming(self.output)),
            None => file::write(self.output, |out| {
                Ok(_ = io::copy(&mut File::open(&self.partial)?, out)?)
            }),
        }
    }
}

fn starts_with(path: &Path, bytes: u64, expected_sum: u32) -> io::Result<bool> {
    let mut file = File::open(path)?.take(bytes);
    let (mut chunk, mut sum) = (vec![0; 1 << 16], 0);
    loop {
        match file.read(&mut chunk)? {
            0 => return Ok(file.limit() == 0 && sum == expected_sum),
            length => sum = extended(sum, &chunk[..length]),
        }
    }
}

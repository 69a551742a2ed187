//! A file that has no name while it is written, so that it appears whole or not at all, and no
//! signal can leave a part of it behind.

use std::fs::{self, File};
use std::io::{self, Seek};
use std::path::{Path, PathBuf};

use tempfile::TempPath;

pub struct Pending {
    file: File,
    target: PathBuf,
}

/// A whole file under a temporary name, beside its target.
pub struct Staged(TempPath, PathBuf);

impl Pending {
    /// Also returns the file to write to.
    pub fn create(target: &Path) -> io::Result<(Self, File)> {
        let target = destination(target);
        let file = tempfile::tempfile_in(target.parent().unwrap_or(&target))?;
        // Caught, a limit on file size becomes an error of the write, like a full disk.
        #[cfg(unix)]
        signal_hook::flag::register(signal_hook::consts::SIGXFSZ, std::sync::Arc::default())?;
        Ok((Self { file: file.try_clone()?, target }, file))
    }

    pub fn stage(self) -> io::Result<Staged> {
        let folder = self.target.parent().unwrap_or(&self.target);
        let named =
            tempfile::Builder::new().prefix(".termdist-").make_in(folder, |path| self.name(path));
        let path = named?.into_temp_path();
        if let Ok(replaced) = fs::metadata(&self.target) {
            fs::set_permissions(&path, replaced.permissions())?;
        }
        Ok(Staged(path, self.target))
    }

    /// Linux can give the file itself a name. Elsewhere that takes a copy.
    fn name(&self, path: &Path) -> io::Result<()> {
        #[cfg(target_os = "linux")]
        {
            use rustix::fs::{AtFlags, CWD, linkat};
            let own = format!("/proc/self/fd/{}", std::os::fd::AsRawFd::as_raw_fd(&self.file));
            if linkat(CWD, own, CWD, path, AtFlags::SYMLINK_FOLLOW).is_ok() {
                return Ok(());
            }
        }
        (&self.file).rewind()?;
        let copied = io::copy(&mut &self.file, &mut File::create_new(path)?);
        copied.map(drop).inspect_err(|_| drop(fs::remove_file(path)))
    }
}

impl Staged {
    pub fn commit(self) -> io::Result<()> {
        Ok(self.0.persist(self.1)?)
    }
}

/// The file that writing to `path` replaces, spelled the same way whatever links lead to it, and
/// whether or not it exists.
pub fn destination(path: &Path) -> PathBuf {
    links(path).last().unwrap_or_else(|| path.to_owned())
}

/// The number of the open file that `path` leads to, as `/dev/stdout` does to 1.
pub fn descriptor(path: &Path) -> Option<u32> {
    let is_listing = |it: &Path| it == "/dev/fd" || it.starts_with("/proc") && it.ends_with("fd");
    links(path)
        .find(|link| link.parent().is_some_and(is_listing))?
        .file_name()?
        .to_str()?
        .parse()
        .ok()
}

/// `path`, and each path that it leads to in turn.
fn links(path: &Path) -> impl Iterator<Item = PathBuf> {
    const MOST_LINKS: usize = 40;
    let resolved = |path: &Path| {
        let absolute = std::path::absolute(path).ok()?;
        let in_folder = || Some(fs::canonicalize(absolute.parent()?).ok()?.join(path.file_name()?));
        Some(in_folder().unwrap_or(absolute))
    };
    let next = move |link: &PathBuf| resolved(&link.with_file_name(fs::read_link(link).ok()?));
    std::iter::successors(resolved(path), next).take(MOST_LINKS)
}

//! A file that is written under a temporary name, so that it appears whole or not at all.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, Once, PoisonError};

use signal_hook::consts::signal;
use tempfile::TempPath;

/// The temporary files that an interrupt has to remove, since it runs no destructors.
static UNFINISHED: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());

pub struct Pending {
    temporary: TempPath,
    target: PathBuf,
}

impl Pending {
    pub fn create(target: &Path) -> io::Result<(Self, File)> {
        let target = destination(target);
        let folder = target.parent().unwrap_or(&target);
        clean_up_on_interrupt();
        let mut unfinished = unfinished();
        let mut builder = tempfile::Builder::new();
        let created = builder.prefix(".termdist-").make_in(folder, |path| File::create_new(path));
        let (file, temporary) = created?.into_parts();
        unfinished.push(temporary.to_path_buf());
        if let Ok(replaced) = fs::metadata(&target) {
            file.set_permissions(replaced.permissions())?;
        }
        Ok((Self { temporary, target }, file))
    }

    pub fn commit(self) -> io::Result<()> {
        Ok(self.temporary.persist(self.target)?)
    }
}

/// The file that writing to `path` replaces, spelled the same way whatever links lead to it.
pub fn destination(path: &Path) -> PathBuf {
    let absolute = std::path::absolute(path).unwrap_or_else(|_| path.to_owned());
    let in_folder = || Some(fs::canonicalize(absolute.parent()?).ok()?.join(path.file_name()?));
    fs::canonicalize(path).ok().or_else(in_folder).unwrap_or(absolute)
}

fn unfinished() -> MutexGuard<'static, Vec<PathBuf>> {
    UNFINISHED.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Without a handler the target is still whole or absent; only the temporary file could remain.
fn clean_up_on_interrupt() {
    static INSTALLED: Once = Once::new();
    INSTALLED.call_once(|| {
        // Not SIGHUP: catching it would undo `nohup`.
        #[cfg(unix)]
        if let Ok(mut signals) =
            signal_hook::iterator::Signals::new([signal::SIGINT, signal::SIGTERM])
        {
            std::thread::spawn(move || signals.forever().for_each(abandon));
        }
        // Caught, a limit on file size becomes an error of the write, like a full disk.
        #[cfg(unix)]
        let _ = signal_hook::flag::register(signal::SIGXFSZ, std::sync::Arc::default());
        #[cfg(windows)]
        let _ = ctrlc::set_handler(|| abandon(signal::SIGINT));
    });
}

fn abandon(signal: i32) {
    // The lock is held to the end, so that no other file is started.
    let unfinished = unfinished();
    for path in unfinished.iter() {
        let _ = fs::remove_file(path);
    }
    let _ = signal_hook::low_level::emulate_default_handler(signal);
}

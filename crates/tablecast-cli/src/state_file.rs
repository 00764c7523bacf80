//! The state on disk: locked while in use, and replaced whole or not at all.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use tablecast::{Code, Error, Library, Roller};

use crate::files::{self, cannot};

pub struct StateFile {
    path: PathBuf,
    /// On a side file, as saving replaces the state file itself.
    _lock: File,
}

impl StateFile {
    /// Waits until no other program is using the state.
    pub fn lock(path: &Path) -> Result<StateFile, Error> {
        let real = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
        if real.exists() && !real.is_file() {
            return Err(cannot("keep the state in", path, &io::Error::other("it is not a plain file")));
        }
        let lock = File::options().create(true).append(true).open(beside(&real, "lock"));
        let lock = lock.and_then(|lock| lock.lock().map(|()| lock)).map_err(|cause| cannot("lock", path, &cause))?;
        Ok(StateFile { path: real, _lock: lock })
    }

    pub fn save(&self, roller: &Roller) -> Result<(), Error> {
        // The lock keeps other programs off this name, and a killed save's file is reused.
        let draft = beside(&self.path, "new");
        let write = || {
            let mut file = File::create(&draft)?;
            if let Ok(old) = fs::metadata(&self.path) {
                file.set_permissions(old.permissions())?;
            }
            file.write_all((roller.save() + "\n").as_bytes())?;
            file.sync_all()?;
            fs::rename(&draft, &self.path)
        };
        write().map_err(|cause| cannot("save", &self.path, &cause))
    }
}

/// The roller in a state file, if that exists. Reading needs no lock, as saving is atomic.
pub fn load(path: &Path, library: &Library) -> Result<Option<Roller>, Error> {
    if !path.try_exists().map_err(|cause| cannot("read", path, &cause))? {
        return Ok(None);
    }
    let saved = files::read_text(path, library.limits())?;
    Roller::restore(library, &saved).map(Some).map_err(|error| {
        let help = error.help().unwrap_or("it was left as it is: mend it, or delete it to start afresh");
        Error::new(Code::BadState, format!("{}: {}", files::name(path), error.message())).with_help(help)
    })
}

fn beside(path: &Path, extension: &str) -> PathBuf {
    path.with_added_extension(extension)
}

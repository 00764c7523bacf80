//! The state file, which is locked while in use and replaced atomically.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use tablecast::{Code, Error, Library, Roller};

use crate::files::{self, io_error};

pub struct StateFile {
    path: PathBuf,
    /// The lock is held on a separate `.lock` file, because saving replaces the state file.
    _lock: File,
}

impl StateFile {
    /// Takes the lock, waiting until no other program is using the state.
    pub fn lock(path: &Path) -> Result<StateFile, Error> {
        let real = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
        if real.exists() && !real.is_file() {
            return Err(io_error("keep the state in", path, &io::Error::other("it is not a plain file")));
        }
        let lock = File::options().create(true).append(true).open(real.with_added_extension("lock"));
        let lock = lock.and_then(|lock| lock.lock().map(|()| lock)).map_err(|cause| io_error("lock", path, &cause))?;
        Ok(StateFile { path: real, _lock: lock })
    }

    pub fn save(&self, roller: &Roller) -> Result<(), Error> {
        // A fixed name is safe under the lock, and it means that a file left by an interrupted save is overwritten.
        let temporary = self.path.with_added_extension("new");
        let write = || {
            let mut file = File::create(&temporary)?;
            if let Ok(old) = fs::metadata(&self.path) {
                file.set_permissions(old.permissions())?;
            }
            file.write_all((roller.save() + "\n").as_bytes())?;
            file.sync_all()?;
            fs::rename(&temporary, &self.path)
        };
        write().map_err(|cause| io_error("save", &self.path, &cause))
    }
}

/// Restores a roller from a state file, if the file exists. Reading needs no lock, because saving is atomic.
pub fn load(path: &Path, library: &Library) -> Result<Option<Roller>, Error> {
    if !path.try_exists().map_err(|cause| io_error("read", path, &cause))? {
        return Ok(None);
    }
    let saved = files::read_text(path, library.limits())?;
    Roller::restore(library, &saved).map(Some).map_err(|error| {
        let help = error.help().unwrap_or("it was left as it is: mend it, or delete it to start afresh");
        Error::new(Code::BadState, format!("{}: {}", files::display_name(path), error.message())).with_help(help)
    })
}

//! The state file, which is locked while in use and replaced atomically.

use std::fs::{self, File, Metadata};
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
        check_writable(&real).map_err(|cause| io_error("keep the state in", path, &cause))?;
        let lock = open_lock(&real.with_added_extension("lock"));
        let lock = lock.and_then(|lock| lock.lock().map(|()| lock)).map_err(|cause| io_error("lock", path, &cause))?;
        Ok(StateFile { path: real, _lock: lock })
    }

    pub fn save(&self, roller: &Roller) -> Result<(), Error> {
        // A fixed name is safe under the lock, and it means that a file left by an interrupted save is replaced.
        let temporary = self.path.with_added_extension("new");
        let write = || {
            // Whatever has that name may be a link to another file, so it is removed and never opened.
            if temporary.symlink_metadata().is_ok() {
                fs::remove_file(&temporary)?;
            }
            let mut file = File::create_new(&temporary)?;
            if let Ok(old) = fs::metadata(&self.path) {
                keep_owner(&file, &old);
                file.set_permissions(old.permissions())?;
            }
            file.write_all((roller.save() + "\n").as_bytes())?;
            file.sync_all()?;
            fs::rename(&temporary, &self.path)
        };
        write().map_err(|cause| io_error("save", &self.path, &cause))
    }
}

/// Renaming a new file over the state would succeed whatever the state's own permissions are, so they are checked first.
fn check_writable(path: &Path) -> io::Result<()> {
    match fs::metadata(path) {
        Ok(state) if !state.is_file() => Err(io::Error::other("it is not a plain file")),
        Ok(state) if state.permissions().readonly() => Err(io::Error::other("it is read-only")),
        Ok(_) => File::options().write(true).open(path).map(drop),
        Err(_) => Ok(()),
    }
}

/// Windows can lock a file only if it is open for reading or writing, and a network drive may require writing.
fn open_lock(path: &Path) -> io::Result<File> {
    match File::create_new(path) {
        Err(cause) if cause.kind() == io::ErrorKind::AlreadyExists => {}
        created => return created,
    }
    if !path.symlink_metadata()?.is_file() {
        return Err(io::Error::other(format!("{} is not a plain file", files::display_name(path))));
    }
    // The lock file may belong to another user who shares the state.
    File::options().read(true).write(true).open(path).or_else(|_| File::open(path))
}

/// Only root may give a file away. Another user who may write to the state keeps its group, if they are in it.
#[cfg(unix)]
fn keep_owner(file: &File, old: &Metadata) {
    use std::os::unix::fs::{MetadataExt, fchown};
    let _ = fchown(file, Some(old.uid()), Some(old.gid())).or_else(|_| fchown(file, None, Some(old.gid())));
}

#[cfg(not(unix))]
fn keep_owner(_file: &File, _old: &Metadata) {}

/// Restores a roller from a state file, if the file exists. Reading needs no lock, because saving is atomic.
pub fn load(path: &Path, library: &Library) -> Result<Option<Roller>, Error> {
    if !path.try_exists().map_err(|cause| io_error("read", path, &cause))? {
        return Ok(None);
    }
    let saved = files::read_text(path, library.limits())?;
    Roller::restore(library, &saved).map(Some).map_err(|error| {
        let help = error.help().unwrap_or("it was left as it is: mend it, or name another file to start afresh");
        Error::new(Code::BadState, format!("{}: {}", files::display_name(path), error.message())).with_help(help)
    })
}

//! Loading and inspecting tables.

use std::ffi::{c_char, c_void};
use std::sync::Mutex;
use std::{fs, mem, slice};

use tablecast::{Error, Value};
use tablecast_bindings::{self as shared, Callback, Draws, Failure, Host, lock};

use crate::boundary::{
    free_handle, handle, is_null, optional_text, returning_bool, returning_handle, returning_string, text,
};
use crate::callback::{Closure, Function};
use crate::{methods, options};

/// Collects files and custom tokens for a library.
pub struct Builder {
    files: Mutex<shared::Files>,
    tokens: Mutex<Tokens>,
    /// Whether a file that cannot load is a failure.
    required: bool,
}

/// An immutable set of tables that are ready to roll: yours and the built-in ones.
pub struct Library(pub(crate) shared::Library);

#[derive(Default)]
struct Tokens(Vec<(String, Closure)>);

impl Host for Tokens {
    fn run(&self, callback: &Callback, draws: Draws) -> Result<Option<Value>, Error> {
        let is_called = |word: &str| matches!(callback, Callback::Token { token, .. } if *token == word);
        self.0.iter().find(|(word, _)| is_called(word)).map_or(Ok(None), |(_, token)| token.run(callback, draws))
    }
}

/// Makes a builder. `options` is NULL or a JSON object. With `"lenient": true`, a file that cannot load is no failure,
/// and is reported in the library's `diagnostics`. `"limits"` changes limits, as in `{"limits": {"steps": 5000}}`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tablecast_builder_new(options: *const c_char) -> *mut Builder {
    returning_handle(|| {
        // SAFETY: the header's rules for pointers.
        let options = options::parse(unsafe { optional_text(options, "the options") }?, &["lenient", "limits"])?;
        let lenient = options.get("lenient").map(|it| it.as_bool().ok_or_else(|| options::cannot_be("lenient", it)));
        let files = shared::Files::new(&options.get("limits").map_or("{}".to_owned(), ToString::to_string))?;
        Ok(Builder { files: files.into(), tokens: Mutex::default(), required: lenient.transpose()? != Some(true) })
    })
}

/// Adds a file's contents, in any format. The extension of `name` tells the format, and messages give the name.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tablecast_builder_add(
    builder: *mut Builder,
    name: *const c_char,
    bytes: *const c_void,
    length: usize,
) -> bool {
    returning_bool(|| {
        // SAFETY: the header's rules for pointers.
        let (builder, name) = unsafe { (handle(builder, "the builder")?, text(name, "the file's name")?) };
        let mut files = lock(&builder.files);
        if !files.accept_size(name, length as u64, builder.required)? {
            return Ok(());
        }
        let bytes = match length {
            0 => &[],
            _ if bytes.is_null() => return Err(is_null("the file's content")),
            // SAFETY: the caller gives the length of its own bytes.
            _ => unsafe { slice::from_raw_parts(bytes.cast(), length) },
        };
        files.add(name, bytes, builder.required)
    })
}

/// Reads one file from disk, and adds it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tablecast_builder_add_file(builder: *mut Builder, path: *const c_char) -> bool {
    returning_bool(|| {
        // SAFETY: the header's rules for pointers.
        let (builder, path) = unsafe { (handle(builder, "the builder")?, text(path, "the path")?) };
        let (mut files, required) = (lock(&builder.files), builder.required);
        let bytes = match fs::metadata(path) {
            Ok(file) if file.is_dir() => Err("it is a folder, so name each file in it".to_owned()),
            Ok(file) if !file.is_file() => Err("it is not a regular file".to_owned()),
            Ok(file) if !files.accept_size(path, file.len(), required)? => return Ok(()),
            _ => fs::read(path).map_err(|cause| cause.to_string()),
        };
        match bytes {
            Ok(bytes) => files.add(path, &bytes, required),
            Err(cause) => files.add_unreadable(path, &cause, required),
        }
    })
}

/// Adds the custom token `{{word:a:b}}`. Its callback's arguments are `a` and `b`, expanded, and its answer is printed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tablecast_builder_add_token(
    builder: *mut Builder,
    word: *const c_char,
    callback: Function,
    user_data: *mut c_void,
) -> bool {
    returning_bool(|| {
        // SAFETY: the header's rules for pointers.
        let (builder, word) = unsafe { (handle(builder, "the builder")?, text(word, "the token's word")?) };
        callback.ok_or_else(|| is_null("the callback"))?;
        let Tokens(tokens) = &mut *lock(&builder.tokens);
        tokens.retain(|(other, _)| other != word);
        tokens.push((word.to_owned(), Closure { function: callback, user_data }));
        Ok(())
    })
}

/// Makes a library of what has been added. The builder is then empty, and must still be freed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tablecast_builder_build(builder: *mut Builder) -> *mut Library {
    returning_handle(|| -> Result<_, Failure> {
        // SAFETY: the header's rules for pointers.
        let builder = unsafe { handle(builder, "the builder") }?;
        let tokens = mem::take(&mut *lock(&builder.tokens));
        let words = tokens.0.iter().map(|(word, _)| word.clone()).collect();
        Ok(Library(lock(&builder.files).build(words, tokens)))
    })
}

/// Releases a builder.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tablecast_builder_free(builder: *mut Builder) {
    // SAFETY: the header's rules for pointers.
    unsafe { free_handle(builder) }
}

/// Calls a method by name, and returns JSON. `arguments` is a JSON list, or NULL for none.
///
///     diagnostics()    the problems found while loading
///     check()          every mistake that can be found without playing
///     tables()         the key, title, inputs and other details of every table
///     show(target)     a table's inputs and rows
///     missing_keys()   the keys that tables refer to but that are not loaded
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tablecast_library_call(
    library: *const Library,
    method: *const c_char,
    arguments: *const c_char,
) -> *mut c_char {
    returning_string(|| {
        // SAFETY: the header's rules for pointers.
        let (library, call) =
            unsafe { (handle(library, "the library")?, methods::read(&[methods::LIBRARY], method, arguments)?) };
        library.0.call(&call.request())
    })
}

/// Releases a library. Rollers that have it keep working, and keep calling its tokens.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tablecast_library_free(library: *mut Library) {
    // SAFETY: the header's rules for pointers.
    unsafe { free_handle(library) }
}

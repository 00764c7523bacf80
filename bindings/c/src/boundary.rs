//! What every function does at the boundary with C: read pointers, catch panics, and report failures.

use std::cell::RefCell;
use std::ffi::{CStr, CString, c_char};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::ptr;
use std::sync::Arc;

use tablecast::Error;
use tablecast_bindings::{Failure, Response};

use crate::callback::on_callers_stack;

thread_local! {
    /// The last failure, as text and as JSON.
    static LAST_FAILURE: RefCell<[CString; 2]> = RefCell::default();
}

/// Returns the library's version, such as "0.1.0".
#[unsafe(no_mangle)]
pub extern "C" fn tablecast_version() -> *const c_char {
    concat!(env!("CARGO_PKG_VERSION"), "\0").as_ptr().cast()
}

/// Returns why the last failed call on this thread failed, as `file:line: cause (help)`, or "" if none has failed.
/// It is valid until another call fails on this thread.
#[unsafe(no_mangle)]
pub extern "C" fn tablecast_error() -> *const c_char {
    last_failure(0)
}

/// Like tablecast_error, as JSON: `text`, and unless an argument was of the wrong kind, `error`, which has the `code`,
/// `message`, `help`, `file`, `line` and `column`.
#[unsafe(no_mangle)]
pub extern "C" fn tablecast_error_json() -> *const c_char {
    last_failure(1)
}

/// Releases a `char *` that this library returned.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tablecast_string_free(string: *mut c_char) {
    if !string.is_null() {
        // SAFETY: the string came from `returning_string`, and the caller gives it up.
        drop(unsafe { CString::from_raw(string) });
    }
}

fn last_failure(form: usize) -> *const c_char {
    // A thread's storage is gone by the time that a C++ program's static destructors run.
    LAST_FAILURE.try_with(|failure| failure.borrow()[form].as_ptr()).unwrap_or(c"".as_ptr())
}

/// Runs the body of a function. If it fails or panics, the cause is kept for `tablecast_error`.
pub fn guard<T>(body: impl FnOnce() -> Result<T, Failure>) -> Option<T> {
    let result = on_callers_stack(|| catch_unwind(AssertUnwindSafe(body))).unwrap_or_else(|panic| {
        let cause = panic.downcast_ref::<String>().map(String::as_str).or(panic.downcast_ref::<&str>().copied());
        Err(Error::host(format!("there is a bug in Tablecast: {}", cause.unwrap_or("a panic"))).into())
    });
    let keep = |failure: Failure| {
        let text = match &failure {
            Failure::Engine(error) => error.to_string(),
            Failure::Argument(cause) => cause.clone(),
        };
        LAST_FAILURE.try_with(|last| last.replace([c_string(text), c_string(failure.to_json())]))
    };
    result.map_err(keep).ok()
}

pub fn returning_bool(body: impl FnOnce() -> Result<(), Failure>) -> bool {
    guard(body).is_some()
}

pub fn returning_string(body: impl FnOnce() -> Response) -> *mut c_char {
    guard(body).map_or(ptr::null_mut(), |text| c_string(text).into_raw())
}

/// Handles are counted references, so that an object outlives a call whose callback frees it.
pub fn returning_handle<T>(body: impl FnOnce() -> Result<T, Failure>) -> *mut T {
    guard(body).map_or(ptr::null_mut(), |object| Arc::into_raw(Arc::new(object)).cast_mut())
}

/// A NUL would cut the text short, so it becomes the replacement character.
pub fn c_string(text: String) -> CString {
    let text = if text.contains('\0') { text.replace('\0', "\u{fffd}") } else { text };
    CString::new(text).unwrap_or_default()
}

pub fn is_null(what: &str) -> Failure {
    Failure::Argument(format!("{what} is NULL"))
}

/// # Safety
/// The pointer is null, or came from `returning_handle` and has not been freed.
pub unsafe fn handle<T>(pointer: *const T, what: &str) -> Result<Arc<T>, Failure> {
    if pointer.is_null() {
        return Err(is_null(what));
    }
    // SAFETY: the caller's own reference keeps the count above zero while this one is added.
    unsafe {
        Arc::increment_strong_count(pointer);
        Ok(Arc::from_raw(pointer))
    }
}

/// # Safety
/// As for [`handle`].
pub unsafe fn free_handle<T>(pointer: *mut T) {
    // SAFETY: the caller gives up its reference.
    guard(|| Ok((!pointer.is_null()).then(|| drop(unsafe { Arc::from_raw(pointer) }))));
}

/// # Safety
/// The pointer is null, or is a C string that lasts for `'a`.
pub unsafe fn optional_text<'a>(pointer: *const c_char, what: &str) -> Result<Option<&'a str>, Failure> {
    // SAFETY: the caller's promise.
    let text = (!pointer.is_null()).then(|| unsafe { CStr::from_ptr(pointer) }.to_str());
    text.transpose().map_err(|_| Failure::Argument(format!("{what} is not UTF-8")))
}

/// # Safety
/// As for [`optional_text`].
pub unsafe fn text<'a>(pointer: *const c_char, what: &str) -> Result<&'a str, Failure> {
    // SAFETY: the caller's promise.
    unsafe { optional_text(pointer, what) }?.ok_or_else(|| is_null(what))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_panic_becomes_a_failure() {
        assert!(returning_string(|| panic!("out of {}", "range".to_owned())).is_null());
        // SAFETY: no other call fails before the text is read.
        let error = unsafe { CStr::from_ptr(tablecast_error()) };
        assert_eq!(error, c"there is a bug in Tablecast: out of range");
    }
}

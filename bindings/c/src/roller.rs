//! Rolling, and the state of play.

use std::ffi::{c_char, c_void};
use std::hash::{BuildHasher, RandomState};
use std::sync::{Arc, Mutex};

use serde_json::json;
use tablecast::internal::quote;
use tablecast_bindings::{self as shared, Failure, Response, flag, lock};

use crate::boundary::{free_handle, handle, optional_text, returning_bool, returning_handle, returning_string, text};
use crate::callback::{Closure, Function};
use crate::hooks::Hooks;
use crate::library::Library;
use crate::methods::{self, Call, DRAWS, ROLLER};
use crate::options::RollOptions;

/// Rolls on a library, and holds the state of play. Its own callbacks may not roll with it.
pub struct Roller {
    roller: shared::Roller,
    hooks: Arc<Hooks>,
    defaults: Mutex<Arc<RollOptions>>,
}

impl Roller {
    fn defaults(&self) -> Arc<RollOptions> {
        Arc::clone(&lock(&self.defaults))
    }

    fn call(&self, call: &Call, options: &RollOptions) -> Response {
        let (flags, this, vars) =
            (options.flags | self.hooks.flags(), options.this.as_deref(), options.vars.as_deref());
        let input_kind = match call.method {
            "roll" => 0,
            "say" => flag::TEXT,
            "name" => flag::NAME,
            method if DRAWS.iter().any(|(draw, _)| *draw == method) => return self.roller.draw(&call.request()),
            _ => return self.roller.call(&call.request(), flags, this, vars),
        };
        let not_text = || Failure::Argument(format!("{} takes text, not {}", quote(call.method), call.arguments[0]));
        let input = call.arguments[0].as_str().ok_or_else(not_text)?;
        Ok(self.roller.roll(input, flags | input_kind, this, vars)?.to_json())
    }
}

/// Makes a roller. A seed gives the same results in every language. With NULL, the seed is random.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tablecast_roller_new(library: *const Library, seed: *const c_char) -> *mut Roller {
    returning_handle(|| {
        // SAFETY: the header's rules for pointers.
        let (library, seed) = unsafe { (handle(library, "the library")?, optional_text(seed, "the seed")?) };
        let seed = seed.map_or_else(|| RandomState::new().hash_one(()).to_string(), str::to_owned);
        let hooks = Arc::new(Hooks::default());
        Ok(Roller {
            roller: shared::Roller::with_host(&library.0, &seed, hooks.clone()),
            hooks,
            defaults: <_>::default(),
        })
    })
}

/// Releases a roller.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tablecast_roller_free(roller: *mut Roller) {
    // SAFETY: the header's rules for pointers.
    unsafe { free_handle(roller) }
}

/// Continues with edited tables. Lists keep their places.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tablecast_set_library(roller: *mut Roller, library: *const Library) -> bool {
    // SAFETY: the header's rules for pointers.
    returning_bool(|| unsafe { handle(roller, "the roller")?.roller.set_library(&handle(library, "the library")?.0) })
}

/// Sets the callback of one `kind`: TABLECAST_ON_EVENT, or a TABLECAST_WORLD_ constant. NULL removes it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tablecast_set_callback(
    roller: *mut Roller,
    kind: u32,
    callback: Function,
    user_data: *mut c_void,
) -> bool {
    returning_bool(|| {
        // SAFETY: the header's rules for pointers.
        unsafe { handle(roller, "the roller") }?.hooks.set(kind, Closure { function: callback, user_data })
    })
}

/// Sets the options of every later call, in place of those set before. `options` is NULL or a JSON object. It may have
/// the booleans `strict`, `explain`, `each_column`, `roll_dice` and `follow`; `this`, the name of the current object;
/// and `vars`, an object of variables, which also answer the tables' inputs.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tablecast_set_options(roller: *mut Roller, options: *const c_char) -> bool {
    returning_bool(|| {
        // SAFETY: the header's rules for pointers.
        let (roller, options) = unsafe { (handle(roller, "the roller")?, optional_text(options, "the options")?) };
        let options = RollOptions::default().with(options)?;
        // Any call reads the variables, so this reports a bad one here and not at the first roll.
        roller.call(&Call { method: "events", arguments: Vec::new() }, &options)?;
        *lock(&roller.defaults) = Arc::new(options);
        Ok(())
    })
}

/// Rolls dice or a table, and returns the plain text. `speaker` names the object that `this` means, or is NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tablecast_roll(
    roller: *mut Roller,
    target: *const c_char,
    speaker: *const c_char,
) -> *mut c_char {
    // SAFETY: the header's rules for pointers.
    returning_string(|| unsafe { plain_text(roller, text(target, "the target")?, 0, speaker) })
}

/// Like tablecast_roll, for a text with directives in it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tablecast_say(
    roller: *mut Roller,
    source: *const c_char,
    speaker: *const c_char,
) -> *mut c_char {
    // SAFETY: the header's rules for pointers.
    returning_string(|| unsafe { plain_text(roller, text(source, "the text")?, flag::TEXT, speaker) })
}

/// # Safety
/// The header's rules for pointers.
unsafe fn plain_text(roller: *mut Roller, input: &str, input_kind: u32, this: *const c_char) -> Response {
    // SAFETY: the caller's promise.
    let (roller, this) = unsafe { (handle(roller, "the roller")?, optional_text(this, "the speaker")?) };
    let options = roller.defaults();
    let flags = options.flags | roller.hooks.flags() | input_kind;
    roller.roller.roll_text(input, flags, this.or(options.this.as_deref()), options.vars.as_deref())
}

/// Calls a method by name, and returns JSON, as the command line's `--json` does. `arguments` is a JSON list, or NULL
/// for none. `options` is NULL, or lies over those of tablecast_set_options for this call. `?` marks what is optional.
///
///     roll(target), say(text), name("TYPE:GENDER:STYLE")   a result, with its text, rows, events and warnings
///     warnings(), events()                                 those of the last result, such as a plain text
///     next_row(target), cards_left(target), odds(target)
///     make(key, name?), record(name), records()
///     reroll(record, field?), set_field(record, field, value), lock(record, field?), unlock(record, field?)
///     store(name, value), stored(name), stored_names(), reset(name), reset_all()
///     pick_child(object, type?), pick_exit(room), pick_unlocked_exit(room)
///     chance(percent), chance_in(times, out_of), int(min, max), float(), dice(dice)
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tablecast_call(
    roller: *mut Roller,
    method: *const c_char,
    arguments: *const c_char,
    options: *const c_char,
) -> *mut c_char {
    returning_string(|| {
        // SAFETY: the header's rules for pointers.
        let (roller, call, options) = unsafe {
            let call = methods::read(&[ROLLER, DRAWS], method, arguments)?;
            (handle(roller, "the roller")?, call, optional_text(options, "the options")?)
        };
        roller.call(&call, &roller.defaults().with(options)?)
    })
}

/// Returns the state of play as JSON: the generator, lists' places, stored values and records.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tablecast_save(roller: *mut Roller) -> *mut c_char {
    returning_string(|| {
        // SAFETY: the header's rules for pointers.
        let roller = unsafe { handle(roller, "the roller") }?;
        let quoted = roller.call(&Call { method: "save", arguments: Vec::new() }, &roller.defaults())?;
        Ok(serde_json::from_str(&quoted).map_err(tablecast::Error::host)?)
    })
}

/// Continues from a state that any Tablecast front end saved, even if the tables have been edited since. The roller
/// keeps its library, callbacks and options.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tablecast_restore(roller: *mut Roller, saved: *const c_char) -> bool {
    returning_bool(|| {
        // SAFETY: the header's rules for pointers.
        let (roller, saved) = unsafe { (handle(roller, "the roller")?, text(saved, "the saved state")?) };
        roller.call(&Call { method: "restore", arguments: vec![json!(saved)] }, &roller.defaults()).map(drop)
    })
}

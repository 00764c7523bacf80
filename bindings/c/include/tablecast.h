/* Tablecast: random tables and varying text for games. Link with -ltablecast_c.
 *
 * Text       Every string is UTF-8 and ends with a NUL. The library copies what it is given.
 * Ownership  A returned `char *` is yours: release it with tablecast_string_free. A `const char *` is borrowed.
 *            Release each builder, library and roller once, with its own `_free`, in any order. NULL may be freed.
 *            `user_data` stays yours. It must last for as long as its callback can be called.
 * Failure    A call that fails returns NULL or false, and changes nothing. tablecast_error says why.
 * Pointers   Each must be NULL or valid. NULL is an error unless the function says what it means.
 * Threads    Threads may share a library. Use a builder or a roller on one thread at a time.
 * Callbacks  They run on the calling thread, and must return: no longjmp, and no C++ exception.
 *
 * Later releases may add functions, constants, methods, options and JSON properties, and change none.
 */

#ifndef TABLECAST_H
#define TABLECAST_H

/* `cargo xtask c` generates this file from bindings/c/src. */

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// Handles a row's event. The argument is its name. An answer is printed before the row.
#define TABLECAST_ON_EVENT 1

// Answers whether the game has the object that the argument names. Texts read only objects that it has.
#define TABLECAST_WORLD_HAS 2

// Answers with an attribute, or not at all if it is unset. The arguments are the object's name and the attribute's.
#define TABLECAST_WORLD_ATTRIBUTE 3

// Answers with a list of the names of the objects inside the one that the argument names, in a stable order.
#define TABLECAST_WORLD_CONTENTS 4

// Answers whether an object is of a type. The arguments are the object's name and the type's.
#define TABLECAST_WORLD_IS_A 5

// Collects files and custom tokens for a library.
typedef struct tablecast_builder tablecast_builder;

// An immutable set of tables that are ready to roll: yours and the built-in ones.
typedef struct tablecast_library tablecast_library;

// Where a callback puts its answer. A later answer replaces an earlier one. A bad one, such as text that is not UTF-8,
// fails the call that ran the callback.
typedef struct tablecast_reply tablecast_reply;

// Rolls on a library, and holds the state of play. Its own callbacks may not roll with it.
typedef struct tablecast_roller tablecast_roller;

// A custom token, an event handler, or one of a live world's questions. It answers by passing `reply` to one of the
// `tablecast_reply_` functions, or gives no answer. `arguments` and `reply` are valid only until it returns.
typedef void (*tablecast_callback)(void *user_data, const char *const *arguments, size_t count, tablecast_reply *reply);

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// Returns the library's version, such as "0.1.0".
const char *tablecast_version(void);

// Returns why the last failed call on this thread failed, as `file:line: cause (help)`, or "" if none has failed.
// It is valid until another call fails on this thread.
const char *tablecast_error(void);

// Like tablecast_error, as JSON: `text`, and unless an argument was of the wrong kind, `error`, which has the `code`,
// `message`, `help`, `file`, `line` and `column`.
const char *tablecast_error_json(void);

// Releases a `char *` that this library returned.
void tablecast_string_free(char *string);

// Makes a builder. `options` is NULL or a JSON object. With `"lenient": true`, a file that cannot load is no failure,
// and is reported in the library's `diagnostics`. `"limits"` changes limits, as in `{"limits": {"steps": 5000}}`.
tablecast_builder *tablecast_builder_new(const char *options);

// Adds a file's contents, in any format. The extension of `name` tells the format, and messages give the name.
bool tablecast_builder_add(tablecast_builder *builder, const char *name, const void *bytes, size_t length);

// Reads one file from disk, and adds it.
bool tablecast_builder_add_file(tablecast_builder *builder, const char *path);

// Adds the custom token `{{word:a:b}}`. Its callback's arguments are `a` and `b`, expanded, and its answer is printed.
bool tablecast_builder_add_token(tablecast_builder *builder,
                                 const char *word,
                                 tablecast_callback callback,
                                 void *user_data);

// Makes a library of what has been added. The builder is then empty, and must still be freed.
tablecast_library *tablecast_builder_build(tablecast_builder *builder);

// Releases a builder.
void tablecast_builder_free(tablecast_builder *builder);

// Calls a method by name, and returns JSON. `arguments` is a JSON list, or NULL for none.
//
//     diagnostics()    the problems found while loading
//     check()          every mistake that can be found without playing
//     tables()         the key, title, inputs and other details of every table
//     show(target)     a table's inputs and rows
//     missing_keys()   the keys that tables refer to but that are not loaded
char *tablecast_library_call(const tablecast_library *library, const char *method, const char *arguments);

// Releases a library. Rollers that have it keep working, and keep calling its tokens.
void tablecast_library_free(tablecast_library *library);

// Answers with text, which is not expanded. NULL is no answer.
void tablecast_reply_text(tablecast_reply *reply, const char *text);

// Answers with a finite number.
void tablecast_reply_number(tablecast_reply *reply, double number);

// Answers with true or false.
void tablecast_reply_bool(tablecast_reply *reply, bool truth);

// Answers with a list of texts, to which each call adds one.
void tablecast_reply_item(tablecast_reply *reply, const char *item);

// Answers with any value, as JSON. `null` is no answer.
void tablecast_reply_json(tablecast_reply *reply, const char *json);

// Fails the call that ran the callback, with the code `host` and this cause.
void tablecast_reply_error(tablecast_reply *reply, const char *cause);

// In a token or an event handler, draws from the roller's random stream. `method` is `chance`, `chance_in`, `int`,
// `float` or `dice`, as for tablecast_call.
char *tablecast_reply_draw(tablecast_reply *reply, const char *method, const char *arguments);

// Makes a roller. A seed gives the same results in every language. With NULL, the seed is random.
tablecast_roller *tablecast_roller_new(const tablecast_library *library, const char *seed);

// Releases a roller.
void tablecast_roller_free(tablecast_roller *roller);

// Continues with edited tables. Lists keep their places.
bool tablecast_set_library(tablecast_roller *roller, const tablecast_library *library);

// Sets the callback of one `kind`: TABLECAST_ON_EVENT, or a TABLECAST_WORLD_ constant. NULL removes it.
bool tablecast_set_callback(tablecast_roller *roller, uint32_t kind, tablecast_callback callback, void *user_data);

// Sets the options of every later call, in place of those set before. `options` is NULL or a JSON object. It may have
// the booleans `strict`, `explain`, `each_column`, `roll_dice` and `follow`; `this`, the name of the current object;
// and `vars`, an object of variables, which also answer the tables' inputs.
bool tablecast_set_options(tablecast_roller *roller, const char *options);

// Rolls dice or a table, and returns the plain text. `speaker` names the object that `this` means, or is NULL.
char *tablecast_roll(tablecast_roller *roller, const char *target, const char *speaker);

// Like tablecast_roll, for a text with directives in it.
char *tablecast_say(tablecast_roller *roller, const char *source, const char *speaker);

// Calls a method by name, and returns JSON, as the command line's `--json` does. `arguments` is a JSON list, or NULL
// for none. `options` is NULL, or lies over those of tablecast_set_options for this call. `?` marks what is optional.
//
//     roll(target), say(text), name("TYPE:GENDER:STYLE")   a result, with its text, rows, events and warnings
//     warnings(), events()                                 those of the last result, such as a plain text
//     next_row(target), cards_left(target), odds(target)
//     make(key, name?), record(name), records()
//     reroll(record, field?), set_field(record, field, value), lock(record, field?), unlock(record, field?)
//     store(name, value), stored(name), stored_names(), reset(name), reset_all()
//     pick_child(object, type?), pick_exit(room), pick_unlocked_exit(room)
//     chance(percent), chance_in(times, out_of), int(min, max), float(), dice(dice)
char *tablecast_call(tablecast_roller *roller, const char *method, const char *arguments, const char *options);

// Returns the state of play as JSON: the generator, lists' places, stored values and records.
char *tablecast_save(tablecast_roller *roller);

// Continues from a state that any Tablecast front end saved, even if the tables have been edited since. The roller
// keeps its library, callbacks and options.
bool tablecast_restore(tablecast_roller *roller, const char *saved);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* TABLECAST_H */

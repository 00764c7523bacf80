// What the plain-file cases do not reach: callbacks, ownership and bad input.

#include <math.h>
#include <pthread.h>
#include <stdio.h>
#include <string.h>
#include <tablecast.h>

static int failures;

static void expect_text(int line, const char *text, const char *expected, bool is_whole) {
    if (text && (is_whole ? !strcmp(text, expected) : strstr(text, expected) != NULL)) return;
    printf("line %d: expected `%s`, found `%s` (%s)\n", line, expected, text ? text : "NULL", tablecast_error());
    failures++;
}

static void expect_owned(int line, char *text, const char *expected, bool is_whole) {
    expect_text(line, text, expected, is_whole);
    tablecast_string_free(text);
}

#define GIVES(call, expected) expect_owned(__LINE__, call, expected, true)
#define INCLUDES(call, expected) expect_owned(__LINE__, call, expected, false)
#define FAILS(call, cause) expect_text(__LINE__, (call) ? "success" : tablecast_error(), cause, false)
#define HOLDS(test) expect_text(__LINE__, (test) ? "true" : "false", "true", true)
#define CALLBACK(name) static void name(void *data, const char *const *arguments, size_t count, tablecast_reply *reply)

static const char TABLES[] = "{\"knock\": {\"table\": [{\"label\": \"Who?\", \"event\": \"open\"}]},"
                             " \"deep\": [\"{if n>0:{set:n:{{=n-1}}}{table:deep}}{if n=0:{{shout:end}}}\"],"
                             " \"inn\": {\"fields\": {\"beds\": \"{{ask:size:1}}{{=size*4}}\"}}}";

CALLBACK(shout) {
    char text[64];
    snprintf(text, sizeof text, "%s%s", count ? arguments[count - 1] : "", (const char *)data);
    tablecast_reply_text(reply, text);
}

CALLBACK(throw_dice) {
    char *total = tablecast_reply_draw(reply, "dice", "[\"1d1000000\"]");
    tablecast_reply_text(reply, total);
    tablecast_string_free(total);
}

CALLBACK(yes) { tablecast_reply_bool(reply, true); }
CALLBACK(refuse) { tablecast_reply_error(reply, "the level is not loaded"); }
CALLBACK(not_a_number) { tablecast_reply_number(reply, NAN); }
CALLBACK(not_utf8) { tablecast_reply_text(reply, "caf\xe9"); }
CALLBACK(roll_again) { FAILS(tablecast_say(data, "x", NULL), "inside its own"); }
CALLBACK(free_roller) { tablecast_roller_free(data); }

CALLBACK(two_items) {
    tablecast_reply_item(reply, "rope");
    tablecast_reply_item(reply, "lamp");
}

static tablecast_library *new_library(void) {
    tablecast_builder *builder = tablecast_builder_new("{\"limits\": {\"depth\": 500}}");
    HOLDS(tablecast_builder_add(builder, "tables.json", TABLES, strlen(TABLES)));
    HOLDS(tablecast_builder_add_token(builder, "shout", shout, "!"));
    HOLDS(tablecast_builder_add_token(builder, "throw", throw_dice, NULL));
    tablecast_library *library = tablecast_builder_build(builder);
    tablecast_builder_free(builder);
    return library;
}

static void tokens_and_events(tablecast_roller *roller) {
    GIVES(tablecast_say(roller, "{{shout:a:Stop}} {table:knock}", NULL), "Stop! Who?");
    GIVES(tablecast_call(roller, "events", NULL, NULL), "[\"open\"]");
    tablecast_set_callback(roller, TABLECAST_ON_EVENT, shout, "?");
    GIVES(tablecast_roll(roller, "knock", NULL), "open? Who?");

    char *saved = tablecast_save(roller), *total = tablecast_call(roller, "dice", "[\"1d1000000\"]", NULL);
    HOLDS(tablecast_restore(roller, saved));
    GIVES(tablecast_say(roller, "{{throw}}", NULL), total);
    tablecast_string_free(saved);
    tablecast_string_free(total);

    tablecast_set_callback(roller, TABLECAST_ON_EVENT, roll_again, roller);
    GIVES(tablecast_roll(roller, "knock", NULL), "Who?");
}

static void options_and_records(tablecast_roller *roller) {
    HOLDS(tablecast_set_options(roller, "{\"vars\": {\"size\": 3, \"a\": 1}}"));
    INCLUDES(tablecast_call(roller, "make", "[\"inn\", \"swan\"]", NULL), "\"beds\":12");
    GIVES(tablecast_say(roller, "{this.beds} {get:size}", "swan"), "12 3");
    INCLUDES(tablecast_call(roller, "say", "[\"{get:size}{get:a}\"]", "{\"vars\": {\"a\": 2}}"), "\"32\"");
    GIVES(tablecast_say(roller, "{table:nope}", NULL), "{table:nope}");
    INCLUDES(tablecast_call(roller, "warnings", NULL, NULL), "unknown-table");
    FAILS(tablecast_set_options(roller, "{\"vars\": {\"a\": null}}"), "the variable `a`");
    HOLDS(tablecast_set_options(roller, "{\"strict\": true, \"vars\": {\"nul\": \"a\\u0000b\"}}"));
    FAILS(tablecast_say(roller, "{table:nope}", NULL), "`nope`");
    GIVES(tablecast_say(roller, "{get:nul}", NULL), "a\uFFFDb");
}

static void a_live_world(tablecast_roller *roller) {
    tablecast_set_callback(roller, TABLECAST_WORLD_HAS, yes, NULL);
    tablecast_set_callback(roller, TABLECAST_WORLD_ATTRIBUTE, two_items, NULL);
    GIVES(tablecast_say(roller, "{{=list(hero.pack)}}", NULL), "rope and lamp");
    FAILS(tablecast_call(roller, "make", "[\"inn\"]", NULL), "the world has every name");

    char *before = tablecast_save(roller);
    const char *text = "{cyclic:a|b}{roll:d6}{hero.hp}";
    tablecast_set_callback(roller, TABLECAST_WORLD_ATTRIBUTE, refuse, NULL);
    FAILS(tablecast_say(roller, text, NULL), "reading `hero.hp` failed: the level is not loaded");
    tablecast_set_callback(roller, TABLECAST_WORLD_CONTENTS, two_items, NULL);
    FAILS(tablecast_call(roller, "pick_child", "[\"hero\"]", NULL), "not loaded");
    tablecast_set_callback(roller, TABLECAST_WORLD_ATTRIBUTE, not_a_number, NULL);
    FAILS(tablecast_say(roller, text, NULL), "cannot be NaN");
    tablecast_set_callback(roller, TABLECAST_WORLD_ATTRIBUTE, not_utf8, NULL);
    FAILS(tablecast_say(roller, text, NULL), "not UTF-8");
    tablecast_set_callback(roller, TABLECAST_WORLD_CONTENTS, yes, NULL);
    FAILS(tablecast_say(roller, "{pick:child:hero}", NULL), "a list of objects' names");
    GIVES(tablecast_save(roller), before);
    tablecast_string_free(before);
}

static void bad_input(tablecast_roller *roller) {
    FAILS(tablecast_roll(NULL, "knock", NULL), "the roller is NULL");
    FAILS(tablecast_roll(roller, NULL, NULL), "the target is NULL");
    FAILS(tablecast_say(roller, "caf\xe9", NULL), "not UTF-8");
    FAILS(tablecast_roll(roller, "knok", NULL), "did you mean `knock`?");
    HOLDS(strstr(tablecast_error_json(), "\"code\":\"unknown-table\""));
    FAILS(tablecast_call(roller, "rol", NULL, NULL), "did you mean `roll`?");
    FAILS(tablecast_call(roller, "roll", NULL, NULL), "`target` is missing");
    FAILS(tablecast_call(roller, "roll", "knock", NULL), "takes the JSON list [target]");
    FAILS(tablecast_call(roller, "roll", "[\"a\", \"b\"]", NULL), "too many");
    FAILS(tablecast_call(roller, "roll", "[\"d6\"]", "{\"strikt\": true}"), "did you mean `strict`?");
    FAILS(tablecast_set_options(roller, "{\"strict\": 1}"), "`strict` cannot be 1");
    FAILS(tablecast_set_callback(roller, 99, yes, NULL), "numbered 99");
    FAILS(tablecast_restore(roller, "{"), "state");
    FAILS(tablecast_builder_new("{\"limits\": {\"step\": 1}}"), "did you mean `steps`?");

    tablecast_builder *builder = tablecast_builder_new(NULL);
    FAILS(tablecast_builder_add(builder, "bad.json", "\n[1, }", 6), "bad.json:2:");
    FAILS(tablecast_builder_add(builder, "a.md", NULL, 6), "is NULL");
    FAILS(tablecast_builder_add_file(builder, "missing.md"), "missing.md");
    FAILS(tablecast_builder_add_file(builder, "."), "folder");
    tablecast_builder_free(builder);
}

static void *nest_deeply(void *roller) {
    tablecast_set_options(roller, "{\"vars\": {\"n\": 100}}");
    FAILS(tablecast_roll(roller, "deep", NULL), "this thread's stack");
    return NULL;
}

static void a_small_stack(tablecast_roller *roller) {
    pthread_t thread;
    pthread_attr_t small;
    pthread_attr_init(&small);
    pthread_attr_setstacksize(&small, 256 << 10);
    HOLDS(!pthread_create(&thread, &small, nest_deeply, roller) && !pthread_join(thread, NULL));
    pthread_attr_destroy(&small);
    INCLUDES(tablecast_roll(roller, "deep", NULL), "end!");
}

int main(void) {
    void (*const checks[])(tablecast_roller *) = {tokens_and_events, options_and_records, a_live_world, bad_input,
                                                  a_small_stack};
    tablecast_library *library = new_library();
    INCLUDES(tablecast_library_call(library, "show", "[\"knock\"]"), "\"event\":\"open\"");
    for (size_t at = 0; at < sizeof checks / sizeof *checks; at++) {
        tablecast_roller *roller = tablecast_roller_new(library, NULL);
        checks[at](roller);
        tablecast_roller_free(roller);
    }

    // A roller outlives its library, and a call outlives its roller.
    tablecast_roller *roller = tablecast_roller_new(library, NULL);
    tablecast_library_free(library);
    tablecast_set_callback(roller, TABLECAST_ON_EVENT, free_roller, roller);
    GIVES(tablecast_say(roller, "{table:knock} {{shout:Me}}", NULL), "Who? Me!");
    tablecast_roller_free(NULL);
    tablecast_string_free(NULL);
    printf("%s: %d failures\n", tablecast_version(), failures);
    return failures != 0;
}

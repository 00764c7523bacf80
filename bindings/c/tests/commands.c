// Runs the commands that bindings/installed/commands.py describes.

#define _POSIX_C_SOURCE 200809L
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <tablecast.h>

enum { MAX_FIELDS = 64, MAX_ANSWERS = 4096 };

// The world: each answer is its kind, object, name and JSON.
static char *answers[MAX_ANSWERS][4];
static size_t answer_count;

static tablecast_library *library;
static tablecast_roller *roller;

static void require(bool succeeded) {
    if (succeeded) return;
    fprintf(stderr, "%s\n", tablecast_error());
    exit(1);
}

static void answer(void *kind, const char *const *arguments, size_t count, tablecast_reply *reply) {
    for (size_t at = 0; at < answer_count; at++) {
        char **known = answers[at];
        if (!strcmp(known[0], kind) && !strcmp(known[1], arguments[0]) &&
            (count < 2 || !strcmp(known[2], arguments[1])))
            tablecast_reply_json(reply, known[3]);
    }
}

static void forget_world(void) {
    for (; answer_count > 0; answer_count--)
        for (size_t part = 0; part < 4; part++) free(answers[answer_count - 1][part]);
}

static void start(const char *seed) {
    tablecast_roller_free(roller);
    require((roller = tablecast_roller_new(library, seed)));
    require(tablecast_set_callback(roller, TABLECAST_WORLD_HAS, answer, "has"));
    require(tablecast_set_callback(roller, TABLECAST_WORLD_ATTRIBUTE, answer, "attribute"));
    require(tablecast_set_callback(roller, TABLECAST_WORLD_CONTENTS, answer, "contents"));
    require(tablecast_set_callback(roller, TABLECAST_WORLD_IS_A, answer, "is_a"));
}

static void load(char **paths) {
    tablecast_builder *builder = tablecast_builder_new("{\"lenient\": true}");
    for (; *paths; paths++) require(tablecast_builder_add_file(builder, *paths));
    tablecast_library_free(library);
    require((library = tablecast_builder_build(builder)));
    tablecast_builder_free(builder);
    if (roller) require(tablecast_set_library(roller, library));
}

static void print(char *json) {
    puts(json ? json : tablecast_error_json());
    tablecast_string_free(json);
}

static void run(char **fields) {
    const char *command = fields[0];
    if (!strcmp(command, "load")) {
        load(fields + 1);
    } else if (!strcmp(command, "start")) {
        forget_world();
        start(fields[1]);
    } else if (!strcmp(command, "answer")) {
        require(answer_count < MAX_ANSWERS);
        for (size_t part = 0; part < 4; part++) answers[answer_count][part] = strdup(fields[part + 1]);
        answer_count++;
    } else if (!strcmp(command, "restore")) {
        char *saved = tablecast_save(roller);
        start(NULL);
        require(tablecast_restore(roller, fields[1] ? fields[1] : saved));
        tablecast_string_free(saved);
    } else if (!strcmp(command, "save")) {
        char *saved = tablecast_save(roller);
        for (char *at = saved; (at = strchr(at, '\n'));) *at = ' ';
        print(saved);
    } else {
        print(tablecast_call(roller, command, fields[1], fields[2]));
    }
}

int main(void) {
    char *line = NULL;
    for (size_t size = 0; getline(&line, &size, stdin) > 0;) {
        char *fields[MAX_FIELDS] = {strtok(line, "\t\n")};
        for (size_t at = 1; at < MAX_FIELDS - 1 && (fields[at] = strtok(NULL, "\t\n")); at++) continue;
        run(fields);
    }
    free(line);
    forget_world();
    tablecast_roller_free(roller);
    tablecast_library_free(library);
}

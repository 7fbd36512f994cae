/* Recording a game between bots. */
#include "bots/match.h"

#include <stdlib.h>

typedef struct change_writer {
    FILE *trace;
    const misdeal_table *table;
} change_writer;

static bool write_change(const misdeal_path *path, void *context) {
    const change_writer *writer = context;
    const misdeal_table *table = writer->table;
    /* What a later revision added is no part of this recording's game. */
    if (path->field->since > table->rules || misdeal_path_declaration(path)->since > table->rules) {
        return true;
    }
    char name_buffer[MISDEAL_PATH_TEXT_MAX];
    misdeal_text name = MISDEAL_TEXT(name_buffer);
    misdeal_path_format(table->plugin, path, &name);

    misdeal_value value;
    misdeal_value_read(table->plugin, table->state, path, MISDEAL_JUDGE, &value);
    char value_buffer[MISDEAL_VALUE_TEXT_MAX];
    misdeal_text text = MISDEAL_TEXT(value_buffer);
    misdeal_value_format(table->plugin, path, &value, &text);

    misdeal_write_line(writer->trace, &(misdeal_line){.kind = MISDEAL_LINE_SAW,
                                                      .text = name.bytes,
                                                      .comparison = MISDEAL_EQUAL,
                                                      .value = text.bytes});
    return true;
}

/* Writes a `saw` line for each path that differs between `before` and the table's position. */
static void write_changes(FILE *trace, const misdeal_table *table, const void *before) {
    change_writer writer = {trace, table};
    misdeal_beat("fields");
    misdeal_each_difference(table->plugin, before, table->state, MISDEAL_JUDGE, write_change,
                            &writer);
}

static void write_head(FILE *trace, misdeal_table *table) {
    misdeal_opening opening = {0};
    misdeal_opening_copy(&opening, table->opening);
    misdeal_opening_spell_out(&opening, table->plugin);
    misdeal_write_opening(trace, &opening);
    misdeal_opening_clear(&opening);
    misdeal_write_line(trace, &(misdeal_line){.kind = MISDEAL_LINE_START,
                                              .has_hash = true,
                                              .hash = misdeal_table_hash(table)});
}

static void write_last_move(FILE *trace, const misdeal_bot_game *game) {
    char buffer[MISDEAL_MOVE_TEXT_MAX];
    misdeal_text text = MISDEAL_TEXT(buffer);
    misdeal_beat("format");
    game->table->plugin->game.format(game->move->bytes, &text);
    misdeal_write_line(trace, &(misdeal_line){.kind = MISDEAL_LINE_MOVE,
                                              .seat = game->seat,
                                              .text = text.bytes,
                                              .has_hash = true,
                                              .hash = misdeal_table_hash(game->table)});
}

typedef struct record_job {
    bool changes;
    FILE *trace;
} record_job;

static void play_and_write(misdeal_bot_game *game, void *context) {
    const record_job *job = context;
    if (!misdeal_bot_game_open(game, game->match->opening)) {
        return;
    }
    const misdeal_plugin *plugin = game->table->plugin;
    FILE *trace = misdeal_stream_to_parent(MISDEAL_MATCH_OUTPUT);
    write_head(trace, game->table);

    void *before = job->changes ? misdeal_state_new(plugin) : NULL;
    for (;;) {
        if (job->changes) {
            memcpy(before, game->table->state, plugin->game.state_size);
        }
        if (!misdeal_bot_game_step(game)) {
            break;
        }
        write_last_move(trace, game);
        if (job->changes) {
            write_changes(trace, game->table, before);
        }
    }
    if (!game->failed) {
        misdeal_write_line(trace, &(misdeal_line){.kind = MISDEAL_LINE_END});
    }
    misdeal_state_free(plugin, before);
    misdeal_rest();
    fclose(trace);
}

static void pass_on(const misdeal_message *message, void *context) {
    const record_job *job = context;
    fwrite(message->bytes, 1, message->length, job->trace);
}

misdeal_status misdeal_record(const misdeal_match *match, bool changes, FILE *trace,
                              misdeal_fault *fault) {
    record_job job = {changes, trace};
    return misdeal_match_run(match, play_and_write, pass_on, &job, fault);
}

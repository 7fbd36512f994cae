/* The file of a finding: writing its opening comment, reading that back, and copying it. */
#include "findings/file.h"
#include "base/files.h"
#include "base/symptoms.h"

#include <inttypes.h>
#include <stdlib.h>

static const char byte_order_mark[] = "\xEF\xBB\xBF";
static const char replay_command[] = "misdeal replay ";

uint64_t misdeal_trace_measure(const char *text, misdeal_text *game) {
    FILE *stream = fmemopen((void *)text, strlen(text), "r");
    if (stream == NULL) {
        return 0;
    }
    misdeal_reader *reader = misdeal_reader_new(stream, NULL);
    misdeal_opening opening = {0};
    misdeal_input_error error;
    uint64_t move_count = 0;
    if (misdeal_reader_next_trace(reader, &opening, &error) == MISDEAL_READ_OK) {
        misdeal_text_add(game, opening.game);
        misdeal_line line;
        while (misdeal_reader_next_line(reader, &line, &error) == MISDEAL_READ_OK) {
            move_count += line.kind == MISDEAL_LINE_MOVE || line.kind == MISDEAL_LINE_TRY;
        }
    }
    misdeal_opening_clear(&opening);
    misdeal_reader_free(reader);
    fclose(stream);
    return move_count;
}

/* ---- Writing ---- */

/* Writes a path as one word of a shell command, which no command can take for a flag. */
static void write_shell_path(FILE *stream, const char *path) {
    static const char plain[] =
        "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-+./";
    fputs(path[0] == '-' ? "./" : "", stream);
    if (path[strspn(path, plain)] == '\0') {
        fputs(path, stream);
        return;
    }
    char *printable = misdeal_printable(path, false);
    const bool needs_escapes = strcmp(printable, path) != 0;
    free(printable);
    fputs(needs_escapes ? "$'" : "'", stream);
    for (; *path != '\0'; path++) {
        if (needs_escapes && strchr(plain, *path) == NULL) {
            fprintf(stream, "\\%03o", (unsigned char)*path);
        } else if (*path == '\'') {
            fputs("'\\''", stream);
        } else {
            fputc(*path, stream);
        }
    }
    fputc('\'', stream);
}

static void write_replay_command(FILE *stream, const misdeal_findings_settings *settings,
                                 const char *file) {
    fprintf(stream, "# replay: %s", replay_command);
    write_shell_path(stream, file);
    if (settings->plugin_argument != NULL) {
        fputs(" --plugin ", stream);
        write_shell_path(stream, settings->plugin_argument);
    }
    for (misdeal_law law = MISDEAL_NO_LAW; law < MISDEAL_LAW_COUNT; law++) {
        if ((settings->skipped & misdeal_law_bit(law)) != 0) {
            fprintf(stream, " --skip %s", misdeal_law_name(law));
        }
    }
    if (settings->timeout > 0 && settings->timeout != MISDEAL_TIMEOUT_DEFAULT) {
        fprintf(stream, " --timeout %g", settings->timeout);
    }
    fputc('\n', stream);
}

static void write_entry(FILE *stream, const char *key, const char *value) {
    char *printable = misdeal_printable(value, false);
    fprintf(stream, "# %s: %s\n", key, printable);
    free(printable);
}

char *misdeal_finding_text(const misdeal_findings_settings *settings, const char *file,
                           const char *trace, const misdeal_fault *fault, bool confirmed) {
    char *plain = NULL;
    size_t length = 0;
    FILE *stream = misdeal_memory_stream(&plain, &length);
    char bytes[MISDEAL_SIGNATURE_MAX];
    misdeal_text text = MISDEAL_TEXT(bytes);
    misdeal_fault_signature(fault, &text);
    write_entry(stream, "law", misdeal_law_name(fault->law));
    write_entry(stream, "signature", text.bytes);
    write_entry(stream, "message", fault->message);
    if (fault->symptoms[0] != '\0') {
        write_entry(stream, "symptoms", fault->symptoms);
    }
    write_entry(stream, "status",
                confirmed ? "confirmed in a fresh process"
                          : "unconfirmed: it has not failed again in a fresh process");
    fprintf(stream, "# versions: misdeal %s, %s rules %" PRIu32 "\n", misdeal_version(),
            settings->plugin->game.name, settings->plugin->game.revision);
    const misdeal_law_set unchecked =
        misdeal_unchecked_laws(settings->plugin, settings->skipped).laws;
    if (unchecked != 0) {
        misdeal_text_clear(&text);
        misdeal_law_set_format(unchecked, &text);
        write_entry(stream, "not checked", text.bytes);
    }
    write_replay_command(stream, settings, file);
    if (fault->detail[0] != '\0') {
        fputs("#\n", stream);
        misdeal_write_comment(stream, fault->detail);
    }
    fputs(trace, stream);
    fclose(stream);
    char *whole = misdeal_with_checksum(plain);
    free(plain);
    return whole;
}

/* ---- Reading ---- */

/* Returns where the value of `key` starts in the opening comment, or null. */
static const char *find_entry(const char *text, const char *key) {
    const size_t length = strlen(key);
    text +=
        strncmp(text, byte_order_mark, strlen(byte_order_mark)) == 0 ? strlen(byte_order_mark) : 0;
    for (const char *line = text; strncmp(line, "# ", 2) == 0;) {
        if (strncmp(line + 2, key, length) == 0 && strncmp(line + 2 + length, ": ", 2) == 0) {
            return line + length + 4;
        }
        line += strcspn(line, "\n");
        line += *line == '\n';
    }
    return NULL;
}

static bool read_entry(const char *text, const char *key, misdeal_text value) {
    const char *start = find_entry(text, key);
    if (start != NULL) {
        misdeal_text_add_bytes(&value, start, strcspn(start, "\r\n"));
    }
    return value.length > 0;
}

bool misdeal_finding_parse(const char *text, misdeal_finding *finding) {
    char word[MISDEAL_FAULT_NAME_MAX];
    if (!read_entry(text, "signature", MISDEAL_TEXT(finding->signature)) ||
        !read_entry(text, "law", MISDEAL_TEXT(word))) {
        return false;
    }
    for (misdeal_law law = MISDEAL_LAW_LISTED_IS_VALID; law < MISDEAL_LAW_COUNT; law++) {
        if (strcmp(word, misdeal_law_name(law)) == 0) {
            finding->fault.law = law;
        }
    }
    read_entry(text, "message", MISDEAL_TEXT(finding->fault.message));
    read_entry(text, "symptoms", MISDEAL_TEXT(finding->fault.symptoms));
    read_entry(text, "status", MISDEAL_TEXT(word));
    finding->confirmed = strncmp(word, "confirmed", strlen("confirmed")) == 0;
    return finding->fault.law != MISDEAL_NO_LAW;
}

bool misdeal_finding_read(const char *file, misdeal_finding *finding) {
    memset(finding, 0, sizeof *finding);
    char *text = misdeal_file_read(file, MISDEAL_TRACE_FILE_MAX, NULL, NULL);
    const bool is_finding =
        text != NULL && !misdeal_is_scenario(file) && misdeal_finding_parse(text, finding);
    if (is_finding) {
        misdeal_text game = MISDEAL_TEXT(finding->game);
        finding->move_count = misdeal_trace_measure(text, &game);
        snprintf(finding->file, sizeof finding->file, "%s", file);

        char *small_file = misdeal_scenario_path(file);
        char *scenario = misdeal_file_read(small_file, MISDEAL_TRACE_FILE_MAX, NULL, NULL);
        if (scenario != NULL) {
            finding->small_move_count = misdeal_trace_measure(scenario, NULL);
            snprintf(finding->small_file, sizeof finding->small_file, "%s", small_file);
        }
        free(scenario);
        free(small_file);
    }
    free(text);
    return is_finding;
}

/* ---- Copying ---- */

/* Returns the end of the word that write_shell_path wrote at `word`. */
static const char *past_shell_word(const char *word) {
    bool quoted = false;
    for (; *word != '\0' && *word != '\n' && (quoted || *word != ' '); word++) {
        if (*word == '\'') {
            quoted = !quoted;
        } else if (*word == '\\' && !quoted && word[1] == '\'') {
            word++;
        }
    }
    return word;
}

/* Returns the text of a finding, to free(), with a replay command that names `file`. */
static char *moved_to(const char *text, const char *file) {
    const char *command = find_entry(text, "replay");
    if (command == NULL || strncmp(command, replay_command, strlen(replay_command)) != 0) {
        return misdeal_copy_string(text);
    }
    const char *path = command + strlen(replay_command);
    char *moved = NULL;
    size_t length = 0;
    FILE *stream = misdeal_memory_stream(&moved, &length);
    fwrite(text, 1, (size_t)(path - text), stream);
    write_shell_path(stream, file);
    fputs(past_shell_word(path), stream);
    fclose(stream);
    return moved;
}

char *misdeal_finding_text_signed(const char *text, const char *signature) {
    const char *former = find_entry(text, "signature");
    if (former == NULL) {
        return misdeal_copy_string(text);
    }
    char *printable = misdeal_printable(signature, false);
    char *changed = misdeal_format_string("%.*s%s%s", (int)(former - text), text, printable,
                                          former + strcspn(former, "\r\n"));
    char *whole = misdeal_checksum_holds(text) ? misdeal_with_checksum(changed)
                                               : misdeal_copy_string(changed);
    free(changed);
    free(printable);
    return whole;
}

/* The copy of a file that somebody edited gets no good checksum, so it is kept as carefully. */
static bool copy_file(const char *source, const char *target, const char *signature,
                      misdeal_text *error) {
    char *original = misdeal_file_read(source, MISDEAL_TRACE_FILE_MAX, NULL, error);
    if (original == NULL) {
        return false;
    }
    char *text = misdeal_finding_text_signed(original, signature);
    free(original);
    char *moved = moved_to(text, target);
    char *copy =
        misdeal_checksum_holds(text) ? misdeal_with_checksum(moved) : misdeal_copy_string(moved);
    const bool copied =
        misdeal_file_write(target, MISDEAL_OUTPUT_FINDING, copy, strlen(copy), error);
    free(copy);
    free(moved);
    free(text);
    return copied;
}

static bool copy_files(const misdeal_finding *source, const misdeal_finding *target,
                       misdeal_text *error) {
    char *small_target = misdeal_scenario_path(target->file);
    bool copied = copy_file(source->file, target->file, target->signature, error);
    if (copied && source->small_file[0] != '\0') {
        copied = copy_file(source->small_file, small_target, target->signature, error);
    } else if (copied) {
        misdeal_file_remove(small_target, MISDEAL_OUTPUT_FINDING);
    }
    free(small_target);
    return copied;
}

static uint64_t scenario_length(const misdeal_finding *finding) {
    return finding->small_file[0] != '\0' ? finding->small_move_count : UINT64_MAX;
}

bool misdeal_finding_is_better(const misdeal_finding *finding, const misdeal_finding *rival) {
    if (finding->confirmed != rival->confirmed) {
        return finding->confirmed;
    }
    if (finding->move_count != rival->move_count) {
        return finding->move_count < rival->move_count;
    }
    return scenario_length(finding) < scenario_length(rival);
}

static bool has_same_site(const misdeal_finding *left, const misdeal_finding *right) {
    const size_t length = misdeal_crash_site_length(left->fault.symptoms);
    return length == misdeal_crash_site_length(right->fault.symptoms) &&
           memcmp(left->fault.symptoms, right->fault.symptoms, length) == 0;
}

bool misdeal_finding_is_same(const misdeal_finding *left, const misdeal_finding *right) {
    const size_t length = misdeal_signature_length(left->signature);
    if (strcmp(left->game, right->game) != 0 ||
        length != misdeal_signature_length(right->signature) ||
        memcmp(left->signature, right->signature, length) != 0) {
        return false;
    }
    const misdeal_fault *faults[] = {&left->fault, &right->fault};
    if (misdeal_law_has_symptoms(left->fault.law) &&
        (faults[0]->symptoms[0] == '\0' || faults[1]->symptoms[0] == '\0')) {
        char guesses[2][MISDEAL_SYMPTOMS_MAX];
        for (size_t side = 0; side < 2; side++) {
            misdeal_text guess = MISDEAL_TEXT(guesses[side]);
            misdeal_symptoms_of(NULL, faults[side]->message, NULL, NULL, &guess);
        }
        return misdeal_symptoms_match(guesses[0], guesses[1]);
    }
    /* A run that has told two apart knew more than their files do. */
    if (strcmp(left->signature, right->signature) != 0) {
        return misdeal_symptoms_include(faults[0]->symptoms, faults[1]->symptoms) &&
               misdeal_symptoms_include(faults[1]->symptoms, faults[0]->symptoms);
    }
    /* Two builds give one crash different addresses. */
    return misdeal_symptoms_match(faults[0]->symptoms, faults[1]->symptoms) ||
           (left->fault.law == MISDEAL_LAW_CRASH && has_same_site(left, right));
}

bool misdeal_finding_may_give_way(const misdeal_finding *finding) {
    char *scenario = misdeal_scenario_path(finding->file);
    const bool may = misdeal_may_replace(finding->file, MISDEAL_OUTPUT_FINDING, NULL) &&
                     misdeal_may_replace(scenario, MISDEAL_OUTPUT_FINDING, NULL);
    free(scenario);
    return may;
}

bool misdeal_finding_copy(misdeal_finding *finding, const char *folder, misdeal_text *error) {
    size_t count = 0;
    misdeal_finding *present = misdeal_findings_read(folder, finding, &count);
    const misdeal_finding **others = misdeal_allocate(count + 1, sizeof(misdeal_finding *));
    const misdeal_finding *same = NULL;
    for (size_t index = 0; index < count; index++) {
        others[index] = &present[index];
        /* Of several, the one that nobody edited is that of the latest run. */
        if (misdeal_finding_is_same(finding, &present[index]) &&
            (same == NULL || misdeal_finding_may_give_way(&present[index]))) {
            same = &present[index];
        }
    }
    misdeal_finding *target = misdeal_allocate(1, sizeof *target);
    *target = same != NULL ? *same : *finding;
    bool done = misdeal_folder_make(folder, error);
    if (same == NULL) {
        misdeal_finding_distinguish(target, others, count);
        done = done && misdeal_finding_name(target, folder, error);
    }
    const bool stays = same != NULL && (!misdeal_finding_is_better(finding, same) ||
                                        !misdeal_finding_may_give_way(same));
    done = done && (stays || copy_files(finding, target, error));
    if (done && !misdeal_finding_read(target->file, finding)) {
        done = misdeal_refuse(error, "%s: the copy cannot be read back", target->file);
    }
    free(target);
    free(others);
    free(present);
    return done;
}

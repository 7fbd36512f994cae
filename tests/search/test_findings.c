/* Findings as files, and the choice among them. The game is sound, so none is ever confirmed. */
#include "base/files.h"
#include "findings/findings.h"
#include "suite.h"

#include <unistd.h>

#define OPENING "misdeal 1\ngame toy\nseed 1\n"

static const char long_game[] = OPENING "p1 pass\np2 pass\ntry p1 pass\n";
static const char short_game[] = OPENING "try p1 pass\n";

typedef struct fixture {
    char *folder;
    misdeal_findings *findings;
} fixture;

static int make_folder(void **state) {
    fixture *made = misdeal_allocate(1, sizeof *made);
    const char *temporary = getenv("TMPDIR");
    made->folder =
        misdeal_format_string("%s/findings-XXXXXX", temporary != NULL ? temporary : "/tmp");
    made->findings =
        misdeal_findings_new(&(misdeal_findings_settings){.plugin = toy, .folder = made->folder});
    *state = made;
    return mkdtemp(made->folder) == NULL;
}

static bool remove_file(const char *file, void *context) {
    (void)context;
    return unlink(file) == 0;
}

/* Fails if anything but traces was left in the folder. */
static int remove_folder(void **state) {
    fixture *made = *state;
    misdeal_files_each(made->folder, ".trace", remove_file, NULL, NULL);
    const int result = rmdir(made->folder);
    misdeal_findings_free(made->findings);
    free(made->folder);
    free(made);
    return result;
}

static void add(const fixture *made, const char *trace, const char *subject, const char *message) {
    misdeal_fault fault;
    misdeal_fault_set(&fault, MISDEAL_LAW_PROMISE, "worth", subject, "%s", message);
    assert_true(misdeal_findings_add(made->findings, trace, &fault, NULL));
}

static void the_shortest_of_a_signature_is_kept(void **state) {
    const fixture *made = *state;
    add(made, long_game, "Bell", "first");
    add(made, short_game, "Bell", "second");
    add(made, long_game, "Bell", "third");
    assert_int_equal(misdeal_findings_count(made->findings), 1);
    misdeal_finding read;
    assert_true(misdeal_finding_read(misdeal_findings_at(made->findings, 0)->file, &read));
    assert_string_equal(read.signature, "promise/worth/Bell");
    assert_string_equal(read.fault.message, "second");
    assert_string_equal(read.game, "toy");
    assert_int_equal(read.move_count, 1);
    assert_false(read.confirmed);
}

static void a_plugins_text_reaches_no_path_and_adds_no_line(void **state) {
    const fixture *made = *state;
    add(made, short_game, "../../Bell", "one\np1 pass\n\033[31m");
    add(made, short_game, "Bell", "other");
    const misdeal_finding *first = misdeal_findings_at(made->findings, 0);
    const misdeal_finding *second = misdeal_findings_at(made->findings, 1);
    assert_string_equal(first->file + strlen(made->folder), "/toy-promise-worth-bell.trace");
    assert_string_not_equal(first->file, second->file);
    char *text = misdeal_file_read(first->file, SIZE_MAX / 2, NULL, NULL);
    assert_null(strchr(text, '\033'));
    assert_null(strstr(text, "\np1 pass"));
    free(text);
}

static void what_passes_and_was_never_seen_to_fail_is_no_finding(void **state) {
    const fixture *made = *state;
    assert_true(misdeal_findings_add(made->findings, short_game, NULL, NULL));
    assert_int_equal(misdeal_findings_count(made->findings), 0);
}

static void confirmed_beats_short_and_short_beats_long(void **unused) {
    (void)unused;
    static const misdeal_finding ranked[] = {
        {.confirmed = true, .move_count = 5, .small_file = "s", .small_move_count = 1},
        {.confirmed = true, .move_count = 5, .small_file = "s", .small_move_count = 2},
        {.confirmed = true, .move_count = 5},
        {.confirmed = true, .move_count = 9},
        {.move_count = 1}};
    const size_t count = sizeof ranked / sizeof ranked[0];
    for (size_t left = 0; left < count; left++) {
        for (size_t right = 0; right < count; right++) {
            assert_int_equal(misdeal_finding_is_better(&ranked[left], &ranked[right]),
                             left < right);
        }
    }
}

#define IN_FOLDER(test) cmocka_unit_test_setup_teardown(test, make_folder, remove_folder)

int main(void) {
    const struct CMUnitTest tests[] = {
        IN_FOLDER(the_shortest_of_a_signature_is_kept),
        IN_FOLDER(a_plugins_text_reaches_no_path_and_adds_no_line),
        IN_FOLDER(what_passes_and_was_never_seen_to_fail_is_no_finding),
        cmocka_unit_test(confirmed_beats_short_and_short_beats_long)};
    return cmocka_run_group_tests(tests, load_toy, unload_toy);
}

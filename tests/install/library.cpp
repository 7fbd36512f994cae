// What the example of docs/library.md leaves out, from C++. test_library.sh checks what it prints.
//
//     library record GAME BOTS [OPTION...]
//     library shrink FILE
//     library replay TEXT [SKIPPED_LAW]
#include <misdeal/harness.h>
#include <string>

static misdeal_status replay(const std::string &text, const char *skipped, misdeal_text *error) {
    misdeal_replay_settings settings = {};
    if (skipped != nullptr && !misdeal_law_set_add(&settings.skipped, skipped, error)) {
        return MISDEAL_ERROR;
    }
    misdeal_verdict verdict;
    const misdeal_status status =
        misdeal_replay_text(text.data(), text.size(), &settings, &verdict);
    if (status == MISDEAL_FAILED) {
        misdeal_fault_signature(&verdict.fault, error);
    }
    return status;
}

int main(int argc, char **argv) {
    char buffer[MISDEAL_MESSAGE_MAX];
    misdeal_text error = MISDEAL_TEXT(buffer);
    const std::string command = argc > 2 ? argv[1] : "";
    misdeal_status status = MISDEAL_OK;
    if (command == "record" && argc > 3) {
        const misdeal_record_game_settings settings = {
            .game = argv[2], .seed = 5, .options = argv + 4, .bots = argv[3]};
        status = misdeal_record_game(&settings, stdout, &error);
    } else if (command == "shrink") {
        const misdeal_shrink_file_settings settings = {.from_deal = true};
        status = misdeal_shrink_file(argv[2], &settings, stdout, &error);
    } else if (command == "replay") {
        status = replay(argv[2], argv[3], &error);
    } else {
        printf("misdeal %s\n", misdeal_version());
    }
    fputs(buffer, stderr);
    return status;
}

/* `misdeal new`. */
#include "base/files.h"
#include "front/cli/commands.h"
#include "front/output/terminal.h"

#include <dirent.h>
#include <errno.h>
#include <limits.h>
#include <stdlib.h>
#include <unistd.h>

/* The folder template/ is a working project, whose game has this name. */
static const char placeholder[] = "newgame";

static const struct template_file {
    const char *path;
    const unsigned char *text;
} files[] = {
#include "template_files.inc"
};

enum { FILE_COUNT = sizeof files / sizeof *files };

/* Returns `text` with the game's name in place of the template's, to free(). */
static char *rename_game(const char *text, const char *name) {
    char *result = NULL;
    size_t length = 0;
    FILE *stream = misdeal_memory_stream(&result, &length);
    for (const char *found; (found = strstr(text, placeholder)) != NULL;
         text = found + strlen(placeholder)) {
        fprintf(stream, "%.*s%s", (int)(found - text), text, name);
    }
    fputs(text, stream);
    fclose(stream);
    return result;
}

/* Returns where a file of the template goes, to free(). */
static char *place_of(const struct template_file *file, const char *folder, const char *name) {
    char *relative = rename_game(file->path, name);
    char *path = misdeal_format_string("%s/%s", folder, relative);
    free(relative);
    return path;
}

/* A repository that was only just made counts as empty. */
static bool is_vacant(const char *folder, misdeal_text *error) {
    DIR *listing = opendir(folder);
    if (listing == NULL) {
        return errno == ENOENT ||
               misdeal_refuse(error, "cannot write into %s: %s", folder, strerror(errno));
    }
    bool is_empty = true;
    for (const struct dirent *entry; is_empty && (entry = readdir(listing)) != NULL;) {
        is_empty = strcmp(entry->d_name, ".") == 0 || strcmp(entry->d_name, "..") == 0 ||
                   strcmp(entry->d_name, ".git") == 0;
    }
    closedir(listing);
    return is_empty ||
           misdeal_refuse(error, "%s exists and is not empty, so nothing was written", folder);
}

static bool write_file(const struct template_file *file, const char *folder, const char *name,
                       misdeal_text *error) {
    char *path = place_of(file, folder, name);
    char *parent = misdeal_format_string("%.*s", (int)(strrchr(path, '/') - path), path);
    char *text = rename_game((const char *)file->text, name);
    const bool written = misdeal_folder_make(parent, error) &&
                         misdeal_file_write(path, MISDEAL_OUTPUT_NEW, text, strlen(text), error);
    free(text);
    free(parent);
    free(path);
    return written;
}

/* Empties the folder again, so that half a project does not stand in the way of the next try. */
static void take_back(const char *folder, const char *name) {
    for (size_t index = 0; index < FILE_COUNT; index++) {
        char *path = place_of(&files[index], folder, name);
        while (strlen(path) > strlen(folder)) {
            remove(path);
            *strrchr(path, '/') = '\0';
        }
        free(path);
    }
}

/* Prints a word so that a shell reads it back. */
static void print_word(const char *word) {
    if (word[strspn(word, "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-+./")] ==
        '\0') {
        cli_print("%s", word);
        return;
    }
    for (cli_print("'"); word[strcspn(word, "'")] != '\0'; word += strcspn(word, "'") + 1) {
        cli_print("%.*s'\\''", (int)strcspn(word, "'"), word);
    }
    cli_print("%s'", word);
}

/* The commands name this very misdeal, which need not be installed or on the PATH. */
static void print_next_steps(const char *folder, const char *name) {
    char program[PATH_MAX];
    const bool is_known = realpath("/proc/self/exe", program) != NULL;
    cli_print("Wrote the game %s. Its README.md has the rules. Next:\n\n  cd %s", name,
              folder[0] == '-' ? "./" : "");
    print_word(folder);
    cli_print("\n  cmake -S . -B build");
    const char *in_bin = is_known ? strrchr(program, '/') - strlen("/bin") : NULL;
    if (in_bin != NULL && in_bin > program && strncmp(in_bin, "/bin", strlen("/bin")) == 0) {
        char *prefix = misdeal_format_string("%.*s", (int)(in_bin - program), program);
        cli_print(" -DCMAKE_PREFIX_PATH=");
        print_word(prefix);
        free(prefix);
    }
    cli_print("\n  cmake --build build\n  ");
    print_word(is_known ? program : "misdeal");
    cli_print(" check build/lib/misdeal/%s.so\n", name);
}

static misdeal_status run_new(const cli_command *command, cli_arguments *arguments) {
    const char *folder = NULL;
    const cli_flag flags[] = {
        {"output", "DIR", "the project's folder, which must be new or empty (default NAME)", 'o',
         .text = &folder},
        {0},
    };
    misdeal_status status = MISDEAL_OK;
    if (!cli_parse(command, flags, arguments, &status)) {
        return status;
    }
    const char *name = arguments->operands[0];
    if (!misdeal_is_game_name(name) || strlen(name) > MISDEAL_NAME_LENGTH_MAX) {
        return cli_error("a game's name is 1 to %d of a-z 0-9 _ -, not '%.80s'%s",
                         MISDEAL_NAME_LENGTH_MAX, name,
                         strchr(name, '/') != NULL ? "; give the folder with -o" : "");
    }
    folder = folder != NULL ? folder : name;
    if (folder[0] == '\0') {
        return cli_error("--output needs DIR");
    }
    misdeal_text error = MISDEAL_EMPTY_MESSAGE;
    if (!is_vacant(folder, &error)) {
        return cli_fail(&error);
    }
    for (size_t index = 0; index < FILE_COUNT; index++) {
        if (!write_file(&files[index], folder, name, &error)) {
            take_back(folder, name);
            return cli_fail(&error);
        }
    }
    print_next_steps(folder, name);
    return MISDEAL_OK;
}

const cli_command cli_new_command = {
    .name = "new",
    .operands = "NAME",
    .summary = "Write a working plugin project",
    .description = "Writes a small card game with hidden hands, its cases, a CMakeLists.txt and a\n"
                   "CI workflow, to change into your own game. It builds and passes `check` as it\n"
                   "is. NAME is made of a-z 0-9 _ -. Nothing is ever overwritten.",
    .examples = "misdeal new whist\n"
                "misdeal new crazy-8s -o games/crazy-8s",
    .operands_min = 1,
    .operands_max = 1,
    .run = run_new,
};

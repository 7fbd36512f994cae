/* Reading files, and making and walking folders. */
#include <dirent.h>
#include <errno.h>
#include <misdeal/harness/files.h>
#include <stdlib.h>
#include <sys/stat.h>

char *misdeal_file_read(const char *path, size_t length_max, size_t *length, misdeal_text *error) {
    const bool standard_input = strcmp(path, "-") == 0;
    FILE *file = standard_input ? stdin : fopen(path, "re");
    if (file == NULL) {
        misdeal_refuse(error, "cannot read %s: %s", path, strerror(errno));
        return NULL;
    }
    char *bytes = NULL;
    size_t used = 0;
    size_t capacity = 0;
    do {
        bytes = misdeal_make_room(bytes, used + 1, &capacity, 1);
        used += fread(bytes + used, 1, capacity - 1 - used, file);
    } while (!feof(file) && !ferror(file) && used <= length_max);
    bytes[used] = '\0';

    bool whole = true;
    if (ferror(file)) {
        whole = misdeal_refuse(error, "cannot read %s: %s", path, strerror(errno));
    } else if (used > length_max) {
        whole = misdeal_refuse(error, "%s is longer than the limit of %zu bytes", path, length_max);
    }
    if (!standard_input) {
        fclose(file);
    }
    if (!whole) {
        free(bytes);
        return NULL;
    }
    if (length != NULL) {
        *length = used;
    }
    return bytes;
}

static bool is_folder(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 && S_ISDIR(status.st_mode);
}

bool misdeal_folder_make(const char *path, misdeal_text *error) {
    char *parent = misdeal_copy_string(path);
    for (char *slash = strchr(parent, '/'); slash != NULL; slash = strchr(slash + 1, '/')) {
        /* If a parent cannot be made, making the folder itself says why. */
        *slash = '\0';
        mkdir(parent, 0777);
        *slash = '/';
    }
    free(parent);
    if (mkdir(path, 0777) != 0) {
        const int cause = errno;
        if (!is_folder(path)) {
            return misdeal_refuse(error, "cannot make the folder %s: %s", path, strerror(cause));
        }
    }
    return true;
}

/* A folder on the way down, kept so that a symbolic link back to it is not followed for ever. */
typedef struct ancestor {
    struct stat status;
    const struct ancestor *parent;
} ancestor;

typedef struct folder_walk {
    const char *suffix;
    bool (*visit)(const char *file, void *context);
    void *context;
    misdeal_text *error;
    bool stopped;
    bool failed;
} folder_walk;

static int is_not_hidden(const struct dirent *entry) {
    return entry->d_name[0] != '.';
}

/* By bytes, where alphasort would follow the locale. */
static int compare_names(const struct dirent **left, const struct dirent **right) {
    return strcmp((*left)->d_name, (*right)->d_name);
}

static bool ends_with(const char *name, const char *suffix) {
    const size_t length = strlen(name);
    return length >= strlen(suffix) && strcasecmp(name + length - strlen(suffix), suffix) == 0;
}

static void walk_folder(folder_walk *walk, const char *folder, const ancestor *parent) {
    ancestor here = {.parent = parent};
    stat(folder, &here.status);
    for (; parent != NULL; parent = parent->parent) {
        if (parent->status.st_dev == here.status.st_dev &&
            parent->status.st_ino == here.status.st_ino) {
            return;
        }
    }
    struct dirent **entries = NULL;
    const int count = scandir(folder, &entries, is_not_hidden, compare_names);
    if (count < 0) {
        misdeal_refuse(walk->failed ? NULL : walk->error, "cannot read the folder %s: %s", folder,
                       strerror(errno));
        walk->failed = true;
        return;
    }
    for (int index = 0; index < count; index++) {
        char *path = misdeal_format_string("%s%s%s", folder, ends_with(folder, "/") ? "" : "/",
                                           entries[index]->d_name);
        if (!walk->stopped && is_folder(path)) {
            walk_folder(walk, path, &here);
        } else if (!walk->stopped && ends_with(path, walk->suffix)) {
            walk->stopped = !walk->visit(path, walk->context);
        }
        free(path);
        free(entries[index]);
    }
    free(entries);
}

bool misdeal_files_each(const char *path, const char *suffix,
                        bool (*visit)(const char *file, void *context), void *context,
                        misdeal_text *error) {
    if (!is_folder(path)) {
        visit(path, context);
        return true;
    }
    folder_walk walk = {.suffix = suffix, .visit = visit, .context = context, .error = error};
    walk_folder(&walk, path, NULL);
    return !walk.failed;
}

bool misdeal_file_is_same(const char *left, const char *right) {
    struct stat one;
    struct stat other;
    return stat(left, &one) == 0 && stat(right, &other) == 0 && one.st_dev == other.st_dev &&
           one.st_ino == other.st_ino;
}

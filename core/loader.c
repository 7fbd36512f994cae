/* Loading a plugin, and copying its tables into this host's layout. */
#include "private.h"

#include <dlfcn.h>
#include <errno.h>
#include <stdlib.h>
#include <sys/stat.h>

enum { CAUSE_TEXT_MAX = 512 };

/* One allocation of a plugin. */
struct core_block {
    struct core_block *next;
    max_align_t bytes[];
};

/* A load in progress. After a failure the steps that remain do nothing. */
typedef struct loading {
    misdeal_plugin *plugin;
    misdeal_text *cause;
    enum { SOUND, MALFORMED, TOO_NEW, NO_MEMORY } verdict;
} loading;

static const misdeal_game host = {MISDEAL_ABI};

/* Returns zeroed memory that lasts as long as the plugin, or null. */
static void *claim(loading *load, size_t count, size_t size) {
    if (load->verdict != SOUND) {
        return NULL;
    }
    struct core_block *block = calloc(1, sizeof *block + count * size);
    if (block == NULL) {
        load->verdict = NO_MEMORY;
        return NULL;
    }
    block->next = load->plugin->private_part->blocks;
    load->plugin->private_part->blocks = block;
    return block->bytes;
}

/* Copies a struct of the plugin over a zeroed one of the host. A newer plugin's struct is fine as
 * long as it uses nothing that this host does not know. */
static void copy_entry(loading *load, const char *noun, void *copy, size_t host_size,
                       const void *entry, size_t size) {
    memcpy(copy, entry, size < host_size ? size : host_size);
    for (size_t index = host_size; index < size && load->verdict == SOUND; index++) {
        if (((const unsigned char *)entry)[index] != 0) {
            load->verdict = TOO_NEW;
            misdeal_text_format(load->cause, "its %s use members that this misdeal does not know",
                                noun);
        }
    }
}

/* Counts the entries of a table, each of which starts with a pointer that is null in the last. */
static uint32_t count_entries(loading *load, const char *noun, const void *table, size_t size,
                              uint32_t count_max) {
    if (table == NULL || load->verdict != SOUND) {
        return 0;
    }
    if (size == 0 || size % sizeof(void *) != 0) {
        load->verdict = MALFORMED;
        misdeal_text_format(load->cause, "`abi` gives %zu as the size of its %s; use MISDEAL_ABI",
                            size, noun);
        return 0;
    }
    for (uint32_t count = 0; count <= count_max; count++) {
        const void *first_member;
        memcpy(&first_member, (const char *)table + count * size, sizeof first_member);
        if (first_member == NULL) {
            return count;
        }
    }
    load->verdict = MALFORMED;
    misdeal_text_format(load->cause, "it has more than %u %s", (unsigned)count_max, noun);
    return 0;
}

/* Returns a copy of a table, with its closing entry. An absent table becomes an empty one. */
static void *copy_table(loading *load, const char *noun, const void *table, size_t size,
                        size_t host_size, uint32_t *count) {
    *count = count_entries(load, noun, table, size, CORE_TABLE_MAX);
    char *copy = claim(load, *count + 1, host_size);
    for (uint32_t index = 0; copy != NULL && index < *count; index++) {
        copy_entry(load, noun, copy + index * host_size, host_size,
                   (const char *)table + index * size, size);
    }
    return copy;
}

static const char *const *copy_names(loading *load, const char *noun, const char *const *names,
                                     uint32_t *count) {
    return copy_table(load, noun, names, sizeof *names, sizeof *names, count);
}

static void copy_cards(loading *load) {
    misdeal_game *game = &load->plugin->game;
    const uint32_t count =
        count_entries(load, "cards", game->cards, sizeof(void *), MISDEAL_CARD_MAX);
    const misdeal_card **table = claim(load, count + 1, sizeof(void *));
    misdeal_card *cards = claim(load, count, sizeof *cards);
    for (uint32_t index = 0; cards != NULL && index < count; index++) {
        table[index] = &cards[index];
        copy_entry(load, "cards", &cards[index], sizeof *cards, game->cards[index],
                   game->abi.card_size);
    }
    game->cards = table;
    load->plugin->card_count = count;
}

static void copy_fields(loading *load) {
    misdeal_game *game = &load->plugin->game;
    misdeal_field *fields = copy_table(load, "fields", game->fields, game->abi.field_size,
                                       sizeof *fields, &load->plugin->field_count);
    for (misdeal_field *field = fields; field != NULL && field->path != NULL; field++) {
        uint32_t member_count = 0;
        if (field->members != NULL) {
            field->members = copy_table(load, "members", field->members, game->abi.field_size,
                                        sizeof *fields, &member_count);
        }
        /* So that users of the table need ask only the flag. */
        field->flags |= field->set != NULL ? MISDEAL_SETTABLE : 0;
    }
    game->fields = fields;
}

static void copy_tables(loading *load) {
    misdeal_plugin *plugin = load->plugin;
    misdeal_game *game = &plugin->game;
    copy_cards(load);
    copy_fields(load);
    game->options = copy_table(load, "options", game->options, game->abi.option_size,
                               sizeof(misdeal_option), &plugin->option_count);
    game->invariants = copy_table(load, "invariants", game->invariants, game->abi.invariant_size,
                                  sizeof(misdeal_invariant), &plugin->invariant_count);
    game->promises = copy_table(load, "promises", game->promises, game->abi.promise_size,
                                sizeof(misdeal_promise), &plugin->promise_count);
    game->bots = copy_table(load, "bots", game->bots, game->abi.bot_size, sizeof(misdeal_bot),
                            &plugin->bot_count);
    game->shorthands = copy_table(load, "shorthands", game->shorthands, game->abi.shorthand_size,
                                  sizeof(misdeal_shorthand), &plugin->shorthand_count);
    game->event_kinds =
        copy_table(load, "event kinds", game->event_kinds, game->abi.event_kind_size,
                   sizeof(misdeal_event_kind), &plugin->event_kind_count);
    game->aliases = copy_table(load, "aliases", game->aliases, game->abi.alias_size,
                               sizeof(misdeal_alias), &(uint32_t){0});
    game->verbs = copy_names(load, "verbs", game->verbs, &plugin->verb_count);
    game->public_verbs = copy_names(load, "public verbs", game->public_verbs, &(uint32_t){0});
    game->decisions = copy_names(load, "decisions", game->decisions, &plugin->decision_count);
    game->waived_laws = copy_names(load, "waived laws", game->waived_laws, &(uint32_t){0});
    game->allowed_imports =
        copy_names(load, "allowed imports", game->allowed_imports, &(uint32_t){0});
    game->abi = host.abi;
}

static void copy_game(loading *load, const misdeal_game *table) {
    if (table->abi.version > MISDEAL_ABI_VERSION) {
        load->verdict = TOO_NEW;
        misdeal_text_format(load->cause, "it has ABI version %u, and this misdeal knows up to %d",
                            (unsigned)table->abi.version, MISDEAL_ABI_VERSION);
    } else if (table->abi.version == 0 || table->abi.game_size < offsetof(misdeal_game, title) ||
               table->abi.game_size > UINT16_MAX || table->abi.game_size % sizeof(void *) != 0) {
        load->verdict = MALFORMED;
        misdeal_text_add(load->cause, "it does not start with MISDEAL_ABI");
    } else {
        copy_entry(load, "game's settings", &load->plugin->game, sizeof *table, table,
                   table->abi.game_size);
        copy_tables(load);
    }
}

static core_names claim_names(loading *load, uint32_t count) {
    const uint32_t slot_count = core_names_slot_count(count);
    return (core_names){claim(load, slot_count, sizeof(core_name_slot)), slot_count};
}

static int compare_slots(const void *left, const void *right) {
    return core_compare_names(((const core_name_slot *)left)->name,
                              ((const core_name_slot *)right)->name);
}

/* Works out what reading and writing lists of cards would otherwise work out every time. */
static void index_cards(loading *load) {
    const uint32_t count = load->plugin->card_count;
    struct misdeal_plugin_private *part = load->plugin->private_part;
    part->cards_by_name = claim(load, count + 1, sizeof *part->cards_by_name);
    part->name_ranks = claim(load, count + 1, sizeof *part->name_ranks);
    part->cards_with_commas = claim(load, count + 1, sizeof *part->cards_with_commas);
    core_name_slot *sorted = claim(load, count, sizeof *sorted);
    if (sorted == NULL) {
        return;
    }
    misdeal_card_id *with_comma = part->cards_with_commas;
    for (uint32_t index = 0; index < count; index++) {
        const misdeal_card *card = load->plugin->game.cards[index];
        sorted[index] = (core_name_slot){card->name, index + 1};
        if (card->printed_name != NULL && strpbrk(card->printed_name, ",;") != NULL) {
            *with_comma++ = (misdeal_card_id)(index + 1);
        }
    }
    qsort(sorted, count, sizeof *sorted, compare_slots);
    for (uint32_t rank = 1; rank <= count; rank++) {
        part->cards_by_name[rank] = (misdeal_card_id)sorted[rank - 1].number;
        part->name_ranks[sorted[rank - 1].number] = (uint16_t)rank;
    }
}

static void load_table(loading *load, const misdeal_game *table, const char *file) {
    misdeal_plugin *plugin = load->plugin;
    copy_game(load, table);
    plugin->private_part->cards = claim_names(load, plugin->card_count);
    plugin->private_part->fields = claim_names(load, plugin->field_count);
    if (load->verdict == SOUND &&
        !(core_check_table(plugin, load->cause) && core_check_fields(plugin, load->cause))) {
        load->verdict = MALFORMED;
    }
    index_cards(load);
    if (load->verdict == SOUND && !core_check_aliases(plugin, load->cause)) {
        load->verdict = MALFORMED;
    }
    char *file_copy = file == NULL ? NULL : claim(load, strlen(file) + 1, 1);
    if (file_copy != NULL) {
        plugin->file = memcpy(file_copy, file, strlen(file) + 1);
    }
}

/* `file` is null for a table that is linked in. */
static misdeal_plugin *adopt(const misdeal_game *table, const char *file, misdeal_text *error) {
    struct whole_plugin {
        misdeal_plugin public_part;
        struct misdeal_plugin_private private_part;
    } *whole = calloc(1, sizeof *whole);
    char cause_bytes[CAUSE_TEXT_MAX];
    misdeal_text cause = MISDEAL_TEXT(cause_bytes);
    loading load = {.cause = &cause, .verdict = NO_MEMORY};
    if (whole != NULL) {
        whole->public_part.private_part = &whole->private_part;
        load = (loading){&whole->public_part, &cause, SOUND};
        load_table(&load, table, file);
    }
    if (load.verdict == SOUND) {
        return load.plugin;
    }
    const char *subject = file == NULL ? "the game" : file;
    if (load.verdict == TOO_NEW) {
        misdeal_text_format(error, "%s was built for a newer misdeal: %s; upgrade misdeal", subject,
                            cause.bytes);
    } else if (load.verdict == MALFORMED) {
        misdeal_text_format(error, "%s has a malformed table: %s", subject, cause.bytes);
    } else {
        misdeal_text_format(error, "out of memory while loading %s", subject);
    }
    misdeal_plugin_close(load.plugin);
    return NULL;
}

misdeal_plugin *misdeal_plugin_adopt(const misdeal_game *table, misdeal_text *error) {
    return adopt(table, NULL, error);
}

misdeal_plugin *misdeal_plugin_open(const char *file, misdeal_text *error) {
    char absolute[PATH_MAX];
    struct stat status;
    if (realpath(file, absolute) == NULL || stat(absolute, &status) != 0) {
        misdeal_text_format(error, "cannot open the plugin %s: %s", file,
                            errno == ENOENT ? "no such file" : strerror(errno));
        return NULL;
    }
    /* dlopen would wait for ever on a pipe. */
    const bool is_file = S_ISREG(status.st_mode);
    void *library = is_file ? dlopen(absolute, RTLD_NOW | RTLD_LOCAL) : NULL;
    if (library == NULL) {
        misdeal_text_format(error, "%s is not a shared object that can be loaded: %s", file,
                            is_file ? dlerror() : "it is not a regular file");
        return NULL;
    }
    const misdeal_game *table = dlsym(library, "misdeal_game_table");
    if (table == NULL) {
        misdeal_text_format(
            error, "%s is not a misdeal plugin: it does not export `misdeal_game_table`", file);
        return NULL;
    }
    return adopt(table, absolute, error);
}

void misdeal_plugin_close(misdeal_plugin *plugin) {
    if (plugin == NULL) {
        return;
    }
    for (struct core_block *block = plugin->private_part->blocks; block != NULL;) {
        struct core_block *next = block->next;
        free(block);
        block = next;
    }
    free(plugin);
}

const char *misdeal_card_name(const misdeal_plugin *plugin, misdeal_card_id card) {
    if (card == 0) {
        return "none";
    }
    return card <= plugin->card_count ? plugin->game.cards[card - 1]->name : "(invalid)";
}

/* Converting between games and inputs. Both ways call the plugin, so they run in a child; if the
 * plugin dies over one game, a new child goes on with the next. */
#include "search/fuzzers/seeds.h"
#include "base/files.h"
#include "search/fuzzers/player.h"

#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>

enum {
    NEW_DEAL_COUNT = 8,
    /* A corpus keeps no longer game, and a plugin that dies this often has little to keep. */
    HARVEST_MOVES_MAX = 1000,
    DEATH_MAX = 16,
    HARVEST_SIZE_MAX = 32 << 20
};

typedef struct conversion {
    size_t count;
    volatile size_t *next; /* shared with the child */
    void (*convert)(size_t index, void *context);
    void (*receive)(const misdeal_message *message, void *context);
    void *context;
} conversion;

static void convert_rest(void *context) {
    const conversion *work = context;
    while (*work->next < work->count) {
        work->convert((*work->next)++, work->context);
    }
}

static void pass_on(const misdeal_message *message, void *context) {
    const conversion *work = context;
    work->receive(message, work->context);
}

static void convert_all(conversion *work, const misdeal_child_settings *child) {
    work->next = misdeal_share(sizeof *work->next);
    misdeal_fault death;
    for (unsigned deaths = 0; deaths < DEATH_MAX; deaths++) {
        if (misdeal_isolate(convert_rest, pass_on, work, child, &death) != MISDEAL_ISOLATION_DIED) {
            break;
        }
    }
    misdeal_unshare((void *)work->next, sizeof *work->next);
}

/* ---- From games to inputs ---- */

typedef struct sowing {
    const misdeal_search *search;
    const char *folder;
    misdeal_text *error;
    bool written;
} sowing;

/* Seeds are many and are soon thrown away, so they are not flushed to the disk as a draft is. */
static void write_seed(sowing *sow, const void *bytes, size_t size) {
    char *file =
        misdeal_format_string("%s/seed-%016" PRIx64, sow->folder, misdeal_hash_bytes(bytes, size));
    FILE *stream = sow->written ? fopen(file, "we") : NULL;
    const bool filled = stream != NULL && fwrite(bytes, 1, size, stream) == size;
    const bool closed = stream != NULL && fclose(stream) == 0;
    if (sow->written && !(filled && closed)) {
        sow->written = misdeal_refuse(sow->error, "cannot write %s: %s", file, strerror(errno));
    }
    free(file);
}

static void receive_seed(const misdeal_message *message, void *context) {
    write_seed(context, message->bytes, message->length);
}

static void write_head(const misdeal_opening *opening, FILE *stream) {
    const size_t size = misdeal_opening_pack(opening, NULL, 0);
    char *packed = misdeal_allocate(1, size);
    misdeal_opening_pack(opening, packed, size);
    const misdeal_input_header header = {.seed = opening->seed,
                                         .opening_size = (uint32_t)size,
                                         .opening_check =
                                             misdeal_input_check((const uint8_t *)packed, size)};
    fwrite(&header, sizeof header, 1, stream);
    fwrite(packed, 1, size, stream);
    free(packed);
}

/* The last move gets its gene but is not made: it may be the one that kills the plugin. */
static void write_genes(const misdeal_kept *lesson, misdeal_runner *runner, FILE *stream) {
    misdeal_gene_page *page = misdeal_allocate(1, sizeof *page);
    misdeal_history_reader place = misdeal_history_moves(misdeal_kept_history(lesson));
    for (bool goes_on = place.moves_left > 0; goes_on;) {
        misdeal_seated_move next;
        const misdeal_seat seat = misdeal_history_read(&place, &next) ? next.seat : 0;
        const misdeal_move move = next.move;
        misdeal_gene gene;
        misdeal_fault fault;
        goes_on = misdeal_gene_find(runner, &move, page, &gene) &&
                  fwrite(&gene, sizeof gene, 1, stream) == 1 && place.moves_left > 0 &&
                  misdeal_runner_play(runner, seat, &move, &fault);
    }
    free(page);
}

static void send_seed(size_t index, void *context) {
    const misdeal_search *search = ((const sowing *)context)->search;
    const misdeal_plugin *plugin = search->run->settings.plugin;
    misdeal_opening opening = {0};
    misdeal_history_opening(misdeal_kept_history(search->lessons.games[index]), &opening);
    misdeal_runner *runner = misdeal_runner_new(plugin, NULL);
    misdeal_input_error refusal;
    if (misdeal_runner_open(runner, &opening, &refusal)) {
        char *bytes = NULL;
        size_t size = 0;
        FILE *stream = misdeal_memory_stream(&bytes, &size);
        write_head(&opening, stream);
        write_genes(search->lessons.games[index], runner, stream);
        fclose(stream);
        misdeal_send_to_parent(0, bytes,
                               size < MISDEAL_INPUT_SIZE_MAX ? size : MISDEAL_INPUT_SIZE_MAX);
        free(bytes);
    }
    misdeal_runner_free(runner);
    misdeal_opening_clear(&opening);
}

/* The first has no moves, since AFL++ refuses to start if every seed kills the plugin. */
static void write_new_deals(sowing *sow) {
    misdeal_stream random = misdeal_stream_open(sow->search->run->settings.opening->seed, "seeds");
    for (size_t gene_count = 0; gene_count < NEW_DEAL_COUNT; gene_count++) {
        struct {
            misdeal_input_header header;
            misdeal_gene genes[NEW_DEAL_COUNT];
        } input = {0};
        input.header.seed = misdeal_random(&random);
        input.header.option_seed = misdeal_random(&random);
        for (size_t index = 0; index < gene_count; index++) {
            input.genes[index] = (misdeal_gene){.key = (uint32_t)misdeal_random(&random),
                                                .extra = (uint8_t)(index * index)};
        }
        write_seed(sow, &input, sizeof input.header + gene_count * sizeof(misdeal_gene));
    }
}

bool misdeal_seeds_write(const misdeal_search *search, const char *folder, misdeal_text *error) {
    sowing sow = {search, folder, error, .written = misdeal_folder_make(folder, error)};
    write_new_deals(&sow);
    conversion work = {.count = search->lessons.count,
                       .convert = send_seed,
                       .receive = receive_seed,
                       .context = &sow};
    const misdeal_child_settings child = {
        .timeout = search->run->settings.timeout, .quiet = true, .hasty = true};
    convert_all(&work, &child);
    return sow.written;
}

/* ---- From inputs to games ---- */

typedef struct harvest {
    misdeal_search *search;
    misdeal_player *player;
    char **files;
    size_t file_count, file_capacity;
} harvest;

static bool note_file(const char *file, void *context) {
    harvest *crop = context;
    crop->files =
        misdeal_make_room(crop->files, crop->file_count, &crop->file_capacity, sizeof *crop->files);
    crop->files[crop->file_count++] = misdeal_copy_string(file);
    return true;
}

static void send_game(size_t index, void *context) {
    const harvest *crop = context;
    const misdeal_runner *runner = crop->player->runner;
    size_t size = 0;
    char *bytes = misdeal_file_read(crop->files[index], MISDEAL_INPUT_SIZE_MAX, &size, NULL);
    if (bytes == NULL) {
        return;
    }
    const misdeal_input input = misdeal_input_split((const uint8_t *)bytes, size);
    misdeal_fault fault;
    if (misdeal_player_play(crop->player, &input, &fault) && runner->move_count > 0) {
        misdeal_kept *kept = misdeal_kept_new(runner->history, runner->move_count);
        misdeal_send_to_parent(0, kept, kept->size);
        free(kept);
    }
    free(bytes);
}

static void receive_game(const misdeal_message *message, void *context) {
    misdeal_shelf *shelf = &((harvest *)context)->search->shelf;
    if (shelf->size < HARVEST_SIZE_MAX) {
        misdeal_shelf_add(shelf, misdeal_kept_copy(message->bytes));
    }
}

void misdeal_seeds_harvest(misdeal_search *search, const misdeal_terms *terms, const char *folder) {
    misdeal_terms *lawless = memcpy(misdeal_allocate(1, sizeof *terms), terms, sizeof *terms);
    lawless->skipped = misdeal_law_bit(MISDEAL_LAW_CRASH) - 1;
    lawless->max_moves =
        terms->max_moves < HARVEST_MOVES_MAX ? terms->max_moves : HARVEST_MOVES_MAX;
    harvest crop = {search, misdeal_player_new(search->run->settings.plugin, lawless, NULL, NULL),
                    .files = NULL};
    misdeal_files_each(folder, "", note_file, &crop, NULL);
    conversion work = {
        .count = crop.file_count, .convert = send_game, .receive = receive_game, .context = &crop};
    const misdeal_child_settings child = {
        .timeout = terms->timeout, .quiet = true, .hasty = true, .outlasts_stop = true};
    convert_all(&work, &child);

    for (size_t index = 0; index < crop.file_count; index++) {
        free(crop.files[index]);
    }
    free(crop.files);
    misdeal_player_free(crop.player);
    free(lawless);
}

/* Values: what a path holds, as the judge or as one seat sees it. */
#ifndef MISDEAL_CORE_VALUES_H
#define MISDEAL_CORE_VALUES_H

#include <misdeal/core/paths.h>

/* The viewer who sees everything. */
enum { MISDEAL_JUDGE = 0 };

/* The text of any value fits in this many bytes. */
enum { MISDEAL_VALUE_TEXT_MAX = 65536 };

/* Two items that are not the plugin's: `?`, and the `none` of a number that does not apply. */
#define MISDEAL_HIDDEN INT64_MIN
#define MISDEAL_ABSENT (INT64_MIN + 1)

/* A scalar is a value of one item. A list is in stored order, so a pile is bottom first; an
 * unordered one is sorted by item, with hidden items first, so that its order tells nothing. */
typedef struct misdeal_value {
    uint32_t count;
    int64_t items[MISDEAL_LIST_MAX];
} misdeal_value;

/* Reads a path of any kind but MISDEAL_PATH_MOVE, as `viewer` sees it. A member of a record that is
 * not there reads `none`. Safe on a corrupt state: lengths are clamped to their capacity. */
void misdeal_value_read(const misdeal_plugin *plugin, const void *state, const misdeal_path *path,
                        misdeal_seat viewer, misdeal_value *value);

/* Writes one item of the path's type. An item outside the type is written as `(invalid N)`. */
void misdeal_item_format(const misdeal_plugin *plugin, const misdeal_path *path, int64_t item,
                         misdeal_text *text);

/* Writes a value as traces spell it: `none`, or items with runs counted (`2 Copper, Estate`),
 * a pile from the top, and an unordered list in name order with `?` last. */
void misdeal_value_format(const misdeal_plugin *plugin, const misdeal_path *path,
                          const misdeal_value *value, misdeal_text *text);

/* Puts the items in the order in which misdeal_value_format writes them, for output such as JSON.
 * The value is then fit only for misdeal_item_format. */
void misdeal_value_to_written_order(const misdeal_plugin *plugin, const misdeal_path *path,
                                    misdeal_value *value);

/* Reads `text` as a value of the path's type, `?` included. On failure, names the nearest item. */
bool misdeal_value_parse(const misdeal_plugin *plugin, const misdeal_path *path, const char *text,
                         misdeal_value *value, misdeal_text *error);

/* Returns whether two values are the same item for item. */
bool misdeal_value_identical(const misdeal_value *left, const misdeal_value *right);

typedef enum misdeal_comparison {
    MISDEAL_EQUAL,
    MISDEAL_NOT_EQUAL,
    MISDEAL_LESS,
    MISDEAL_LESS_OR_EQUAL,
    MISDEAL_GREATER,
    MISDEAL_GREATER_OR_EQUAL,
    MISDEAL_HAS,  /* at least these items, counting copies */
    MISDEAL_LACKS /* none of these items */
} misdeal_comparison;

typedef enum misdeal_truth { MISDEAL_FALSE, MISDEAL_TRUE, MISDEAL_MEANINGLESS } misdeal_truth;

/* Returns whether `actual COMPARISON wanted` holds. It is meaningless, with the cause in `error`,
 * to order what is not a number, to use `has` or `lacks` on a scalar, or to ask what the hidden
 * items leave open (`lacks` on them, `!=` or `<` between a `?` and a known value). */
misdeal_truth misdeal_value_compare(const misdeal_path *path, const misdeal_value *actual,
                                    misdeal_comparison comparison, const misdeal_value *wanted,
                                    misdeal_text *error);

#endif

/* Values as traces have them: their text, and the comparisons of `expect`. */
#ifndef MISDEAL_POSITION_VALUES_H
#define MISDEAL_POSITION_VALUES_H

#include <misdeal/core.h>
#include <misdeal/harness.h>

/* The text of any value fits in this many bytes. */
enum { MISDEAL_VALUE_TEXT_MAX = 65536 };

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

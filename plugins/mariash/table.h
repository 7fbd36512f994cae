/* The entries of the plugin's table. misdeal/plugin.h has the contract of each. */
#ifndef MARIASH_TABLE_H
#define MARIASH_TABLE_H

#include <misdeal/plugin.h>

extern const misdeal_field mariash_fields[];
extern const misdeal_option mariash_options[];
extern const misdeal_invariant mariash_invariants[];
extern const misdeal_promise mariash_promises[];
extern const misdeal_bot mariash_bots[];
extern const misdeal_alias mariash_aliases[];

bool mariash_deal(void *state, const misdeal_setup *setup, misdeal_text *reason);
void mariash_list(const void *state, misdeal_page *page);
misdeal_validate_function mariash_validate;
void mariash_reduce(void *state, misdeal_seat seat, const void *move, misdeal_events *events);
bool mariash_parse(const char *text, void *move, misdeal_text *reason);
void mariash_format(const void *move, misdeal_text *text);
void mariash_classify(const void *state, const void *move, misdeal_move_class *result);
bool mariash_has_promise(misdeal_card_id card);
void mariash_redeal(void *state, misdeal_seat viewer, misdeal_stream *random);
void mariash_prompt(const void *state, misdeal_text *text);
void mariash_label(const void *state, const void *move, misdeal_text *text);

#endif

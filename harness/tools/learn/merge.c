/* Bringing an earlier spec up to date. A learned line stays for as long as the game keeps it, so
 * that what differs is what a change to the game did. What a person wrote stays in any case. */
#include "base/files.h"
#include "tools/learn/private.h"

#include <stdlib.h>

typedef struct merger {
    learn_state *state;
    const misdeal_spec *earlier;
    const learn_drafts *drafts;
    misdeal_learn_result *result;
    size_t change_capacity;
    bool *is_replaced; /* by the earlier spec's blocks */
    misdeal_lines comments;
    learn_edit *edits;
    size_t edit_count, edit_capacity;
} merger;

static bool is_broken(const merger *work, const spec_block *block, uint32_t index) {
    return work->state->shared->earlier_breaches[block->first_rule + index] != 0;
}

static bool has_breach(const merger *work, const spec_block *block) {
    bool has_one = false;
    for (uint32_t index = 0; index < block->rule_count; index++) {
        has_one |= is_broken(work, block, index);
    }
    return has_one;
}

static int64_t key_of(const learn_state *state, uint32_t name) {
    return spec_key(learn_text(state, name), strlen(learn_text(state, name)));
}

/* Returns whether a block of the earlier spec is about the very moves of a draft. */
static bool covers(const merger *work, const spec_block *block, const learn_block *drafted) {
    const bool is_same_kind = block->kind == drafted->kind ||
                              (block->kind == SPEC_OFFER_ONLY && drafted->kind == SPEC_OFFER);
    if (!is_same_kind || drafted->verb == 0) {
        return is_same_kind;
    }
    bool has_it = (block->argument_count == 0) == (drafted->it == 0) && drafted->it == 0;
    has_it |= block->is_of_each_card &&
              strcmp(learn_text(work->state, drafted->it), LEARN_EACH_CARD) == 0;
    bool has_source = block->source_count == 0 && drafted->source == 0;
    for (uint32_t index = 0; index < block->argument_count && drafted->it != 0; index++) {
        has_it |= block->arguments[index].argument == key_of(work->state, drafted->it);
    }
    for (uint32_t index = 0; index < block->source_count && drafted->source != 0; index++) {
        has_source |= block->sources[index] == key_of(work->state, drafted->source);
    }
    return has_it && has_source && block->verb.verb == key_of(work->state, drafted->verb);
}

static misdeal_spec_change *add_change(merger *work, const char *head, uint64_t line) {
    misdeal_learn_result *result = work->result;
    result->changes = misdeal_make_room(result->changes, result->change_count,
                                        &work->change_capacity, sizeof *result->changes);
    result->changes[result->change_count] =
        (misdeal_spec_change){.head = misdeal_copy_string(head), .line = line};
    return &result->changes[result->change_count++];
}

static void add_edit(merger *work, uint64_t first, uint64_t last,
                     const misdeal_learned_block *block, misdeal_card_id heading) {
    learn_edit added = {first, last, NULL};
    size_t length = 0;
    FILE *stream = misdeal_memory_stream(&added.text, &length);
    if (heading != 0) {
        learn_write_heading(work->state->plugin, heading, stream);
    }
    /* The first line has the mark. Any other comment is a person's, and goes above the block. */
    for (uint64_t line = first; line < last && line < work->comments.count; line++) {
        const char *comment = work->comments.items[line];
        fprintf(stream, "%s%s", comment, comment[0] != '\0' ? "\n" : "");
    }
    if (block != NULL) {
        learn_write_block(block, stream);
    }
    fclose(stream);
    work->edits =
        misdeal_make_room(work->edits, work->edit_count, &work->edit_capacity, sizeof added);
    work->edits[work->edit_count++] = added;
}

/* ---- Blocks that the game breaks ---- */

/* Returns the subject of each of a block's rules. That of `nothing else changes` is empty. */
static misdeal_lines subjects_of(const merger *work, const spec_block *block) {
    const spec_rule *rules = &work->earlier->rules[block->first_rule];
    misdeal_lines subjects = {0};
    for (const spec_rule *rule = rules; rule < rules + block->rule_count; rule++) {
        learn_lines_add(&subjects, rule->is_frame ? misdeal_copy_string("")
                                                  : spec_path_text(rule->claim.left));
    }
    return subjects;
}

/* A list's count is that list. */
static size_t path_length(const char *subject) {
    return strlen(subject) - (misdeal_has_suffix(subject, ".count") ? strlen(".count") : 0);
}

static bool is_same_path(const char *subject, const char *other) {
    return path_length(subject) == path_length(other) &&
           strncasecmp(subject, other, path_length(other)) == 0;
}

static bool has_path(const misdeal_lines *subjects, const char *subject) {
    bool has_one = false;
    for (size_t index = 0; index < subjects->count; index++) {
        has_one |= is_same_path(subjects->items[index], subject);
    }
    return has_one;
}

/* Returns whether a draft has a line about a path of which a block says nothing. */
static bool has_new_path(const merger *work, const spec_block *block, const learn_draft *draft) {
    misdeal_lines known = subjects_of(work, block);
    bool has_some = false;
    for (size_t index = 0; index < draft->subjects.count; index++) {
        has_some |= !has_path(&known, draft->subjects.items[index]);
    }
    learn_lines_clear(&known);
    return has_some;
}

/* The lines that a block is to have. */
typedef struct revision {
    misdeal_lines lines, subjects;
    misdeal_spec_change *change;
} revision;

static void add_line(revision *revised, const learn_draft *draft, size_t index) {
    learn_lines_add_once(&revised->lines, draft->lines.items[index]);
    learn_lines_add_once(&revised->subjects, draft->subjects.items[index]);
    learn_lines_add_once(&revised->change->added, draft->lines.items[index]);
}

/* Adds the line `nothing else changes`: the earlier one, which may be null, or else the draft's. */
static void mend_frame(const spec_rule *frame, bool is_gone, const learn_draft *draft,
                       revision *revised) {
    char *now =
        draft != NULL && draft->has_frame ? learn_frame_of(draft, &revised->subjects) : NULL;
    if (frame != NULL && (!is_gone || (now != NULL && strcmp(now, frame->text) == 0))) {
        learn_lines_add_once(&revised->lines, frame->text);
        free(now);
        return;
    }
    if (frame != NULL) {
        learn_lines_add_once(&revised->change->removed, frame->text);
    }
    if (now != NULL) {
        learn_lines_add_once(&revised->change->added, now);
        learn_lines_add(&revised->lines, now);
    }
}

/* Returns a block's lines, with what the draft says in place of those that are broken. */
static misdeal_lines mend(const merger *work, const spec_block *block, const learn_draft *draft,
                          misdeal_spec_change *change) {
    const spec_rule *rules = &work->earlier->rules[block->first_rule];
    const size_t line_count = draft != NULL ? draft->lines.count : 0;
    misdeal_lines known = subjects_of(work, block);
    revision revised = {.change = change};
    const spec_rule *frame = NULL;
    bool is_frame_broken = false;
    for (uint32_t index = 0; index < known.count; index++) {
        const bool is_gone = is_broken(work, block, index);
        if (rules[index].is_frame) {
            frame = &rules[index];
            is_frame_broken |= is_gone;
        } else if (is_gone) {
            learn_lines_add_once(&change->removed, rules[index].text);
        } else {
            learn_lines_add_once(&revised.lines, rules[index].text);
            learn_lines_add_once(&revised.subjects, known.items[index]);
        }
        for (size_t line = 0; is_gone && line < line_count; line++) {
            const char *subject = draft->subjects.items[line];
            bool is_new = rules[index].is_frame ? !has_path(&known, subject)
                                                : is_same_path(subject, known.items[index]);
            for (uint32_t other = 0; other < block->rule_count; other++) {
                is_new &= is_broken(work, block, other) ||
                          strcmp(draft->lines.items[line], rules[other].text) != 0;
            }
            if (is_new) {
                add_line(&revised, draft, line);
            }
        }
    }
    for (size_t line = 0; line < line_count && !change->is_kept; line++) {
        if (!has_path(&known, draft->subjects.items[line])) {
            add_line(&revised, draft, line);
        }
    }
    /* What a line was about was free to change, so a frame cannot outlast the line. */
    for (uint32_t index = 0; index < known.count && !change->is_kept; index++) {
        is_frame_broken |=
            !rules[index].is_frame && !has_path(&revised.subjects, known.items[index]);
    }
    mend_frame(frame, is_frame_broken, frame != NULL || !change->is_kept ? draft : NULL, &revised);
    learn_lines_clear(&known);
    learn_lines_clear(&revised.subjects);
    return revised.lines;
}

/* Returns the draft whose lines may go into a block: it is about the same moves, and has the same
 * guards or else none. May return null. */
static const learn_draft *draft_for(const merger *work, const spec_block *block) {
    const learn_draft *found = NULL;
    for (const learn_draft *draft = work->drafts->items;
         draft < work->drafts->items + work->drafts->count; draft++) {
        const bool fits = draft->guards[0] != '\0' ? misdeal_has_suffix(block->text, draft->guards)
                                                   : found == NULL;
        found = fits && covers(work, block, draft->block) ? draft : found;
    }
    return found;
}

/* A change to the game, or a longer run, may give a learned block lines that it lacks. One that
 * several cards share is only taken apart for a card that has all its lines and more. */
static bool can_say_more(const merger *work, const spec_block *block) {
    if (block->kind > SPEC_AFTER_ALL_OF || !misdeal_spec_block_is_learned(work->earlier, block)) {
        return false;
    }
    const bool is_single = block->argument_count <= 1 && block->source_count <= 1;
    bool can = false;
    const learn_draft *own = draft_for(work, block);
    for (const learn_draft *draft = work->drafts->items;
         draft < work->drafts->items + work->drafts->count && !can; draft++) {
        if (is_single ? draft == own
                      : covers(work, block, draft->block) &&
                            draft->lines.count + draft->has_frame > block->rule_count) {
            can = has_new_path(work, block, draft);
        }
    }
    return can;
}

static void revise(merger *work, size_t index) {
    const spec_block *block = &work->earlier->blocks[index];
    const bool is_learned = misdeal_spec_block_is_learned(work->earlier, block);
    const bool has_lines = block->kind <= SPEC_AFTER_ALL_OF || block->kind == SPEC_AT_END;
    const bool is_single =
        block->argument_count <= 1 && block->source_count <= 1 && draft_for(work, block) != NULL;
    misdeal_spec_change *change = add_change(
        work, has_lines && (is_single || !is_learned) ? block->text : "", block->first_line);
    change->is_kept = !is_learned;
    if (has_lines && (is_single || !is_learned)) {
        misdeal_learned_block mended = {
            .head = change->head,
            .lines = mend(work, block, is_single ? draft_for(work, block) : NULL, change)};
        if (is_learned) {
            add_edit(work, block->first_line, block->last_line,
                     mended.lines.count > 0 ? &mended : NULL, 0);
        }
        learn_lines_clear(&mended.lines);
        return;
    }
    /* The cards of one line may no longer agree, or need other guards, so they are laid out anew.
     */
    learn_lines_add_once(&change->removed, block->text);
    for (uint32_t rule = 0; has_lines && rule < block->rule_count; rule++) {
        learn_lines_add(
            &change->removed,
            misdeal_format_string("  %s", work->earlier->rules[block->first_rule + rule].text));
    }
    work->is_replaced[index] = is_learned;
    if (is_learned) {
        add_edit(work, block->first_line, block->last_line, NULL, 0);
    }
}

/* ---- Blocks that are new ---- */

static bool is_new(const merger *work, const learn_draft *draft) {
    const misdeal_spec *earlier = work->earlier;
    bool is_covered = false;
    bool is_replaced = false;
    for (size_t index = 0; index < earlier->block_count; index++) {
        if (covers(work, &earlier->blocks[index], draft->block)) {
            *(work->is_replaced[index] ? &is_replaced : &is_covered) = true;
        }
    }
    /* `always` and `conserve` have no moves to tell them apart, but their text. */
    return !is_covered || draft->block->kind == SPEC_ALWAYS ||
           draft->block->kind == SPEC_CONSERVE || (is_replaced && draft->block->kind == SPEC_OFFER);
}

/* Returns whether a person has commented a statement out. */
static bool is_declined(const merger *work, const char *head) {
    bool is_so = false;
    for (size_t index = 0; index < work->comments.count && !is_so; index++) {
        const char *text = work->comments.items[index];
        text += strspn(text, "# \t");
        size_t length = strcspn(text, "#");
        while (length > 0 && text[length - 1] == ' ') {
            length--;
        }
        is_so = length > 0 && strncasecmp(text, head, length) == 0 &&
                (head[length] == '\0' || text[length - 1] == ',' ||
                 strncmp(head + length, " if ", strlen(" if ")) == 0);
    }
    return is_so;
}

/* Returns whether an earlier statement is this one, or a person's version of it. */
static bool stands_for(const merger *work, const spec_block *block, const learn_group *group) {
    const char *head = group->text.head;
    const size_t keyword = strcspn(head, " ") + 1;
    const bool is_total = block->kind == SPEC_ALWAYS || block->kind == SPEC_CONSERVE;
    return strcasecmp(block->text, head) == 0 ||
           (is_total && !misdeal_spec_block_is_learned(work->earlier, block) &&
            strncasecmp(block->text, head, keyword + strcspn(head + keyword, " ") + 1) == 0);
}

/* A new block goes where the one that it replaces stood, or else after the last about its card or
 * its verb. */
static void insert(merger *work, const learn_group *group, misdeal_card_id *last_heading) {
    const misdeal_spec *earlier = work->earlier;
    uint64_t line = UINT64_MAX;
    for (size_t index = 0; index < earlier->block_count; index++) {
        const spec_block *block = &earlier->blocks[index];
        if (stands_for(work, block, group) && !work->is_replaced[index]) {
            return;
        }
    }
    for (size_t index = 0; index < earlier->block_count; index++) {
        const spec_block *block = &earlier->blocks[index];
        const bool is_of_card = block->argument_count + block->source_count == 1 &&
                                group->text.card != 0 &&
                                misdeal_spec_block_names(earlier, block, group->text.card);
        const bool is_of_verb = group->text.card == 0 &&
                                block->argument_count + block->source_count != 1 &&
                                block->verb.verb == key_of(work->state, group->first->block->verb);
        line = is_of_card || is_of_verb ? block->last_line : line;
        if (work->is_replaced[index] && covers(work, block, group->first->block)) {
            line = block->last_line;
            break;
        }
    }
    const bool needs_heading = line == UINT64_MAX && group->text.card != *last_heading;
    *last_heading = line == UINT64_MAX ? group->text.card : *last_heading;
    add_edit(work, line == UINT64_MAX ? line : line + 1, line, &group->text,
             needs_heading ? group->text.card : 0);
    misdeal_spec_change *change = add_change(work, "", 0);
    learn_lines_add_once(&change->added, group->text.head);
    for (size_t index = 0; index < group->text.lines.count; index++) {
        learn_lines_add(&change->added,
                        misdeal_format_string("  %s", group->text.lines.items[index]));
    }
}

bool learn_merge(learn_state *state, const learn_drafts *drafts, misdeal_learn_result *result,
                 misdeal_text *error) {
    merger work = {.state = state,
                   .earlier = state->earlier,
                   .drafts = drafts,
                   .result = result,
                   .edits = LEARN_NO_ITEMS,
                   .is_replaced = misdeal_allocate(state->earlier->block_count + 1, sizeof(bool))};
    bool is_written = learn_read_comments(work.earlier->file, &work.comments, error);
    for (size_t index = 0; index < work.earlier->block_count; index++) {
        const spec_block *block = &work.earlier->blocks[index];
        if ((has_breach(&work, block) || can_say_more(&work, block)) &&
            misdeal_spec_block_is_wished(work.earlier, block, &state->settings->search.wishes)) {
            revise(&work, index);
        }
    }
    bool *wanted = misdeal_allocate(drafts->count + 1, sizeof(bool));
    for (size_t index = 0; index < drafts->count; index++) {
        wanted[index] = is_new(&work, &drafts->items[index]);
    }
    size_t count = 0;
    learn_group *groups = learn_groups_make(state, drafts, wanted, &count);
    misdeal_card_id last_heading = 0;
    for (size_t index = 0; index < count; index++) {
        if (!is_declined(&work, groups[index].text.head)) {
            insert(&work, &groups[index], &last_heading);
        }
    }
    FILE *stream = misdeal_memory_stream(&result->text, &result->length);
    is_written = is_written &&
                 learn_write_edited(work.earlier->file, work.edits, work.edit_count, stream, error);
    fclose(stream);
    learn_lines_clear(&work.comments);
    learn_groups_free(groups, count);
    for (size_t index = 0; index < work.edit_count; index++) {
        free(work.edits[index].text);
    }
    free(work.edits);
    free(work.is_replaced);
    free(wanted);
    return is_written;
}

/* Building and writing the document of a state's fields. */
#include "bridge/writer.h"

#include <stdlib.h>

enum { SLOT_COUNT_MIN = 128 };

bridge_writer *bridge_writer_new(void) {
    bridge_writer *writer = misdeal_allocate(1, sizeof *writer);
    writer->draft = &writer->drafts[0];
    writer->last = &writer->drafts[1];
    return writer;
}

static void drop_sections(bridge_draft *draft) {
    while (draft->section_count > 0) {
        json_decref(draft->sections[--draft->section_count].value);
    }
}

void bridge_writer_free(bridge_writer *writer) {
    for (size_t index = 0; index < sizeof writer->drafts / sizeof *writer->drafts; index++) {
        bridge_draft *draft = &writer->drafts[index];
        drop_sections(draft);
        free(draft->entries);
        free(draft->items);
        free(draft->texts);
    }
    free(writer->slots);
    free(writer->members);
    free(writer);
}

/* ---- Entries and items ---- */

/* `size` counts the NUL of each text. */
static uint32_t add_texts(bridge_draft *draft, const char *texts, size_t size) {
    const uint32_t offset = draft->counts.text_size;
    if (offset + size > draft->text_capacity) {
        draft->text_capacity = 2 * (offset + size);
        draft->texts = misdeal_reallocate(draft->texts, draft->text_capacity, 1);
    }
    memcpy(draft->texts + offset, texts, size);
    draft->counts.text_size += (uint32_t)size;
    return offset;
}

static uint32_t *slot_of(const bridge_writer *writer, const misdeal_entry *entry) {
    const misdeal_document_parts parts = {
        .entries = writer->draft->entries, .slots = writer->slots, .counts = writer->draft->counts};
    return &writer->slots[misdeal_document_slot(&parts, entry->name, entry->owner)];
}

static void make_slots(bridge_writer *writer, uint32_t count) {
    bridge_draft *draft = writer->draft;
    if (count > writer->slot_capacity) {
        writer->slot_capacity = count;
        writer->slots = misdeal_reallocate(writer->slots, count, sizeof *writer->slots);
    }
    draft->counts.slot_count = count;
    memset(writer->slots, 0, count * sizeof *writer->slots);
    for (uint32_t index = 0; index < draft->counts.entry_count; index++) {
        *slot_of(writer, &draft->entries[index]) = index + 1;
    }
}

void bridge_writer_begin(bridge_writer *writer) {
    bridge_draft *draft = writer->last;
    writer->last = writer->draft;
    writer->draft = draft;
    drop_sections(draft);
    draft->counts = (misdeal_document){0};
    make_slots(writer, SLOT_COUNT_MIN);
    add_texts(draft, "", 1);
}

static void append_item(bridge_draft *draft, bridge_item item) {
    draft->items = misdeal_make_room(draft->items, draft->counts.item_count, &draft->item_capacity,
                                     sizeof item);
    draft->items[draft->counts.item_count++] = item;
}

void bridge_writer_add_item(bridge_writer *writer, int64_t item, const misdeal_text *text,
                            bool has_members) {
    bridge_draft *draft = writer->draft;
    const uint32_t offset = text->length > 0 ? add_texts(draft, text->bytes, text->length + 1) : 0;
    append_item(draft, (bridge_item){item, offset, has_members});
}

static misdeal_entry *append_entry(bridge_writer *writer, const misdeal_entry *entry) {
    bridge_draft *draft = writer->draft;
    if (2 * draft->counts.entry_count >= draft->counts.slot_count) {
        make_slots(writer, 2 * draft->counts.slot_count);
    }
    *slot_of(writer, entry) = draft->counts.entry_count + 1;
    draft->entries = misdeal_make_room(draft->entries, draft->counts.entry_count,
                                       &draft->entry_capacity, sizeof *entry);
    return memcpy(&draft->entries[draft->counts.entry_count++], entry, sizeof *entry);
}

misdeal_entry *bridge_writer_add_entry(bridge_writer *writer, const char *path, size_t length,
                                       misdeal_seat owner, uint32_t first) {
    bridge_draft *draft = writer->draft;
    const uint32_t count = draft->counts.item_count - first;
    misdeal_entry entry = {.name = misdeal_name(path, length),
                           .first = first,
                           .count = count,
                           .length = count,
                           .is_numeric = count > 0,
                           .owner = owner};
    char ranked[MISDEAL_PATH_TEXT_MAX + sizeof "#4294967295"];
    const char *text = path;
    for (unsigned rank = 2; *slot_of(writer, &entry) != 0; rank++) {
        length = (size_t)snprintf(ranked, sizeof ranked, "%s#%u", path, rank);
        text = ranked;
        entry.name = misdeal_name(text, length);
        writer->ranked_count++;
    }
    entry.text = add_texts(draft, text, length + 1);
    for (uint32_t index = first; index < first + count; index++) {
        entry.is_numeric &= draft->items[index].item < MISDEAL_NAME_MIN;
    }
    return append_entry(writer, &entry);
}

/* ---- Sections ---- */

void bridge_writer_forget(bridge_writer *writer, const json_t *changed) {
    bridge_draft *draft = writer->draft;
    for (size_t index = 0; index < draft->section_count; index++) {
        if (draft->sections[index].value == changed) {
            json_decref(draft->sections[index].value);
            draft->sections[index].value = NULL;
        }
    }
}

bridge_section bridge_section_begin(const bridge_writer *writer, json_t *value, unsigned context) {
    return (bridge_section){.value = value,
                            .context = context,
                            .start = writer->draft->counts,
                            .ranked_before = writer->ranked_count};
}

/* Returns the same section of the last document, unless one of its paths has been taken since. */
static const bridge_section *find_kept(const bridge_writer *writer, const bridge_section *section) {
    const bridge_draft *last = writer->last;
    const bridge_section *kept = last->sections;
    const bridge_section *end = kept + last->section_count;
    while (kept < end && (kept->value != section->value || kept->context != section->context)) {
        kept++;
    }
    if (kept == end) {
        return NULL;
    }
    for (uint32_t index = kept->start.entry_count; index < kept->end.entry_count; index++) {
        if (*slot_of(writer, &last->entries[index]) != 0) {
            return NULL;
        }
    }
    return kept;
}

bool bridge_section_copy(bridge_writer *writer, const bridge_section *section) {
    const bridge_section *kept = find_kept(writer, section);
    if (kept == NULL) {
        return false;
    }
    const bridge_draft *last = writer->last;
    /* These wrap round where the section has moved toward the start. */
    const uint32_t text_shift = section->start.text_size - kept->start.text_size;
    const uint32_t item_shift = section->start.item_count - kept->start.item_count;
    add_texts(writer->draft, last->texts + kept->start.text_size,
              kept->end.text_size - kept->start.text_size);
    for (uint32_t index = kept->start.item_count; index < kept->end.item_count; index++) {
        bridge_item item = last->items[index];
        item.text += item.text != 0 ? text_shift : 0;
        append_item(writer->draft, item);
    }
    for (uint32_t index = kept->start.entry_count; index < kept->end.entry_count; index++) {
        misdeal_entry *entry = append_entry(writer, &last->entries[index]);
        entry->text += text_shift;
        entry->first += item_shift;
    }
    return true;
}

void bridge_section_end(bridge_writer *writer, bridge_section section) {
    bridge_draft *draft = writer->draft;
    /* A rank depends on the sections before. */
    if (section.ranked_before == writer->ranked_count &&
        draft->section_count < BRIDGE_SECTION_MAX) {
        json_incref(section.value);
        section.end = draft->counts;
        draft->sections[draft->section_count++] = section;
    }
}

/* ---- The document ---- */

static size_t size_before_texts(misdeal_document counts) {
    return sizeof counts + counts.entry_count * sizeof(misdeal_entry) +
           counts.item_count * (sizeof(int64_t) + sizeof(uint32_t)) +
           counts.slot_count * sizeof(uint32_t);
}

size_t bridge_writer_size(const bridge_writer *writer) {
    return (size_before_texts(writer->draft->counts) + writer->draft->counts.text_size + 7) / 8 * 8;
}

void bridge_writer_write(const bridge_writer *writer, void *document) {
    const misdeal_document counts = writer->draft->counts;
    memset((char *)document + bridge_writer_size(writer) - 8, 0, 8);
    misdeal_document *head = memcpy(document, &counts, sizeof counts);
    misdeal_entry *entries = (misdeal_entry *)(head + 1);
    int64_t *items = (int64_t *)(entries + counts.entry_count);
    uint32_t *item_texts = (uint32_t *)(items + counts.item_count);
    for (uint32_t index = 0; index < counts.entry_count; index++) {
        entries[index] = writer->draft->entries[index];
    }
    for (uint32_t index = 0; index < counts.item_count; index++) {
        items[index] = writer->draft->items[index].item;
        item_texts[index] = writer->draft->items[index].text;
    }
    memcpy(item_texts + counts.item_count, writer->slots, counts.slot_count * sizeof(uint32_t));
    memcpy((char *)document + size_before_texts(counts), writer->draft->texts, counts.text_size);
}

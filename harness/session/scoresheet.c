/* Scoresheets, and the messages that fill them in. */
#include "session/sheet_messages.h"

#include <stdlib.h>

void misdeal_scoresheet_cut(misdeal_scoresheet *sheet, size_t count) {
    while (sheet->count > count) {
        const misdeal_sheet_move *last = &sheet->moves[--sheet->count];
        free(last->text);
        free(last->comment);
    }
}

void misdeal_scoresheet_clear(misdeal_scoresheet *sheet) {
    misdeal_scoresheet_cut(sheet, 0);
    misdeal_opening_clear(&sheet->opening);
    free(sheet->moves);
    free(sheet->comment);
    *sheet = (misdeal_scoresheet){0};
}

void misdeal_note_move(misdeal_move_note *note, const misdeal_plugin *plugin, misdeal_seat seat,
                       const void *move) {
    memset(note, 0, offsetof(misdeal_move_note, text));
    note->seat = seat;
    misdeal_text text = MISDEAL_TEXT(note->text);
    misdeal_beat("format");
    plugin->game.format(move, &text);
}

void misdeal_send_note(uint32_t kind, const misdeal_move_note *note) {
    misdeal_send_to_parent(kind, note, offsetof(misdeal_move_note, text) + strlen(note->text));
}

misdeal_sheet_move misdeal_noted_move(const misdeal_message *message) {
    misdeal_move_note note;
    memcpy(&note, message->bytes, message->length + 1);
    return (misdeal_sheet_move){.text = misdeal_copy_string(note.text),
                                .hash = note.hash,
                                .seat = note.seat,
                                .automatic = note.automatic};
}

static void send_assignments(uint32_t kind, const misdeal_assignments *list) {
    for (size_t index = 0; index < list->count; index++) {
        const misdeal_assignment *item = &list->items[index];
        const size_t name_size = strlen(item->name) + 1;
        const size_t size = name_size + strlen(item->value) + 1;
        char *both = misdeal_allocate(size, 1);
        memcpy(both, item->name, name_size);
        memcpy(both + name_size, item->value, size - name_size);
        misdeal_send_to_parent(kind, both, size);
        free(both);
    }
}

void misdeal_send_opening(const misdeal_opening *opening) {
    misdeal_opening head = {
        .rules = opening->rules, .seed = opening->seed, .exact = opening->exact};
    memcpy(head.game, opening->game, sizeof head.game);
    misdeal_send_to_parent(MISDEAL_SHEET_OPENING, &head, sizeof head);
    send_assignments(MISDEAL_SHEET_OPTION, &opening->options);
    send_assignments(MISDEAL_SHEET_SET, &opening->sets);
}

void misdeal_scoresheet_receive(misdeal_scoresheet *sheet, const misdeal_message *message) {
    misdeal_opening *opening = &sheet->opening;
    if (message->kind == MISDEAL_SHEET_OPENING) {
        misdeal_opening_copy(opening, message->bytes);
    } else if (message->kind == MISDEAL_SHEET_MOVE) {
        sheet->moves =
            misdeal_make_room(sheet->moves, sheet->count, &sheet->capacity, sizeof *sheet->moves);
        sheet->moves[sheet->count++] = misdeal_noted_move(message);
    } else {
        const char *name = message->bytes;
        misdeal_assignments_add(message->kind == MISDEAL_SHEET_SET ? &opening->sets
                                                                   : &opening->options,
                                name, name + strlen(name) + 1, 0);
    }
}

/* What both suites start with: cmocka, and the toy game linked in. */
#ifndef SEARCH_SUITE_H
#define SEARCH_SUITE_H

#include "toy/toy.h"

#include "base/fault.h"
#include <setjmp.h>
#include <stdlib.h>

#include <cmocka.h>

TOY_GAME(.name = "toy");

static misdeal_plugin *toy;

static int load_toy(void **unused) {
    (void)unused;
    toy = misdeal_plugin_adopt(&misdeal_game_table, NULL);
    return toy == NULL;
}

static int unload_toy(void **unused) {
    (void)unused;
    misdeal_plugin_close(toy);
    return 0;
}

#endif

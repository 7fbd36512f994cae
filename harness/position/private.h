/* What the files of this folder share. */
#ifndef MISDEAL_POSITION_PRIVATE_H
#define MISDEAL_POSITION_PRIVATE_H

#include "internal/dynamic.h"
#include "internal/views.h"
#include "position/position.h"

/* Visits the members of one record of the list at `path`, which holds `keys`. */
bool misdeal_each_member(misdeal_path path, const misdeal_value *keys, uint32_t record,
                         misdeal_path_visitor *visit, void *context);

#endif

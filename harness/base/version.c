/* The version, which the build supplies to this file alone. */
#include "base/base.h"

const char *misdeal_version(void) {
    return MISDEAL_VERSION;
}

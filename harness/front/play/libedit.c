/* Loading libedit. The build says which file, by the name that the linker would have used. */
#include "front/play/libedit.h"

#include <dlfcn.h>

/* ISO C has no conversion from dlsym's result to a function's address, so its bytes are copied. */
static bool find(void *library, const char *name, void *function) {
    void *address = dlsym(library, name);
    memcpy(function, (const void *)&address, sizeof address);
    return address != NULL;
}

bool play_libedit_load(play_libedit *functions, misdeal_text *error) {
    void *library = dlopen(MISDEAL_LIBEDIT_FOLDER "/" MISDEAL_LIBEDIT_NAME, RTLD_NOW);
    library = library != NULL ? library : dlopen(MISDEAL_LIBEDIT_NAME, RTLD_NOW);
    bool found = library != NULL;
#define FIND(name) found = found && find(library, #name, (void *)&functions->name);
    PLAY_LIBEDIT_FUNCTIONS(FIND)
#undef FIND
    return found || misdeal_refuse(error, "%s", dlerror());
}

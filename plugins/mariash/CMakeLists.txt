file(GLOB sources CONFIGURE_DEPENDS *.c invariants/*.c promises/*.c)
misdeal_add_plugin(mariash SOURCES ${sources})

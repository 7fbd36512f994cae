file(GLOB sources CONFIGURE_DEPENDS *.c promises/*.c)
misdeal_add_plugin(mariash SOURCES ${sources})

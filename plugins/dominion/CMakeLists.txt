file(GLOB sources CONFIGURE_DEPENDS *.c promises/*.c)
file(GLOB card_files CONFIGURE_DEPENDS cards/*.c)
misdeal_add_plugin(dominion SOURCES ${sources} CARD_FILES ${card_files})

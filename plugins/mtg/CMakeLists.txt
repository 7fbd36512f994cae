file(GLOB sources CONFIGURE_DEPENDS model/*.c engine/*.c effects/*.c promises/*.c host/*.c)
file(GLOB card_files CONFIGURE_DEPENDS cards/*.c)
misdeal_add_plugin(mtg SOURCES ${sources} CARD_FILES ${card_files})
target_include_directories(misdeal_plugin_mtg PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})

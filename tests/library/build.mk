# test_systems counts the library's calls to these, to show that a tick makes none.
$(OUT)/tests/library/test_systems: private APP_LIBS += \
    -Wl,--wrap=malloc,--wrap=calloc,--wrap=realloc,--wrap=aligned_alloc

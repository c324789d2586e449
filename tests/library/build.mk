# These count the library's calls to the allocator, to show that a tick makes none.
$(OUT)/tests/library/test_systems $(OUT)/tests/library/test_game: private APP_LIBS += \
    -Wl,--wrap=malloc,--wrap=calloc,--wrap=realloc,--wrap=aligned_alloc

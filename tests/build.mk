# make test [FILES=DIR] [ONLY=tests/game]. Every test_*.c is a cmocka program and every test_*.sh a
# script that prints TAP. FILES is a folder of public levels; their cases are skipped without it.

TEST_LIBRARIES := cmocka vterm
TEST_FLAGS      = $(APP_FLAGS) -Itests $(call system,$(TEST_LIBRARIES))
TEST_PROGRAMS   = $(patsubst %.c,$(OUT)/%,$(call find,$(ONLY),test_*.c))
TEST_SCRIPTS    = $(filter-out $(SKIP:=/%),$(call find,$(ONLY),test_*.sh))

.PHONY: test test-programs

test:
	$(if $(filter-out $(wildcard $(ONLY)),$(ONLY)),$(error ONLY takes folders or files in tests/))
	@.make/packages build test
	@$(MAKE) --no-print-directory -s $(JOBS) test-programs
	@SCONCE='$(abspath $(OUT)/sconce)' FILES='$(abspath $(FILES))' CFLAGS='$(CFLAGS)' \
	    tests/harness $(OUT)/tests/logs $(TEST_PROGRAMS) $(TEST_SCRIPTS)

test-programs: $(OUT)/sconce $(TEST_PROGRAMS)

$(OUT)/obj/tests/%.o: FLAGS = $(TEST_FLAGS)

$(OUT)/obj/support.a: $(call objects,$(wildcard tests/support/*.c))
	@rm -f $@
	$(AR) qcs $@ $^

$(OUT)/tests/%: $(OUT)/obj/tests/%.o $(OUT)/obj/support.a $(ARCHIVES)
	@mkdir -p $(@D)
	$(LINK) -o $@ $^ $(APP_LIBS) $(shell pkg-config --libs $(TEST_LIBRARIES)) -lutil

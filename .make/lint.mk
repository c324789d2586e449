# make lint [ONLY="src/game tests/game"]. Stamps under out/ let a second run skip what is unchanged.

ONLY   ?= src tests
STRICT := -Werror -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wdouble-promotion -Wundef -Wvla \
          -Wcast-qual -Wformat=2 -Wstrict-prototypes -Wmissing-prototypes -Wwrite-strings

LINTED = $(call find,$(ONLY),*.c)
STAMPS = $(patsubst %.c,$(OUT)/obj/lint/%.ok,$(LINTED))

.PHONY: lint lint-files format

lint:
	@.make/packages build test lint
	@clang-format --dry-run --Werror $(call find,$(ONLY),*.[ch]) $(call find,$(ONLY),*.cpp)
	@.make/layers
	@$(MAKE) --no-print-directory -k $(JOBS) lint-files

lint-files: $(STAMPS)
	@echo "lint: $(words $(STAMPS)) files are clean"

format:
	@clang-format -i $(call find,$(ONLY),*.[ch]) $(call find,$(ONLY),*.cpp)

$(OUT)/obj/lint/tests/%.ok: STRICT :=
$(OUT)/obj/lint/tests/%.ok: FLAGS = $(TEST_FLAGS)
$(OUT)/obj/lint/%.ok: %.c .clang-tidy | $(EMBEDDED)
	@mkdir -p $(@D)
	@$(CC) $(FLAGS) $(STRICT) -fsyntax-only -MMD -MP -MT $@ -MF $(@:.ok=.d) $<
	@clang-tidy --quiet $< -- $(FLAGS) > $@.log 2>&1 || { cat $@.log; exit 1; }
	@touch $@

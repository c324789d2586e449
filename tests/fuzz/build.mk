# make fuzz [SECONDS=600] [READERS="level grid"]: libFuzzer on each reader in turn, under ASan and
# UBSan. What it learns, and any input that fails, is kept under out/fuzz/.

SECONDS ?= 60
READERS ?= level grid map quake condition export
FUZZED  := -O1 -g -fsanitize=fuzzer-no-link,address,undefined,float-cast-overflow \
           -fno-sanitize-recover=all

.PHONY: fuzz

fuzz:
	@.make/packages build clang libclang-rt-dev
	@$(MAKE) --no-print-directory -s $(JOBS) $(OUT)/sconce
	@$(MAKE) --no-print-directory -s $(JOBS) $(READERS:%=$(OUT)/fuzz/fuzz-%) \
	    OUT=$(OUT)/fuzz CC=clang CFLAGS='$(FUZZED)'
	@tests/fuzz/run $(OUT)/fuzz $(SECONDS) $(READERS)

$(OUT)/fuzz-%: $(call objects,tests/fuzz/%.c tests/fuzz/exercise.c $(call find,src/level src/platform,*.c)) \
               $(OUT)/obj/core.a
	$(LINK) -fsanitize=fuzzer -o $@ $^ $(APP_LIBS)

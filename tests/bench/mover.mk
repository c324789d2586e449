# The mover beside Jolt's CharacterVirtual, which comes from conda-forge.

BENCHES    += bench-mover
JOLT       := $(OUT)/peers/jolt
JOLT_FLAGS := -std=c++17 -isystem $(JOLT)/include -DNDEBUG -DJPH_SHARED_LIBRARY -DJPH_OBJECT_STREAM \
              -DJPH_CROSS_PLATFORM_DETERMINISTIC -mavx2 -mbmi -mpopcnt -mlzcnt -mf16c

.PHONY: bench-mover

bench-mover:
	@if test -e $(JOLT)/lib/libJolt.so || command -v micromamba >/dev/null; then \
	    .make/packages g++ && $(MAKE) --no-print-directory -s $(OUT)/bench/mover $(OUT)/bench/moving && \
	    $(OUT)/bench/mover $(BENCH_FLAGS) && $(OUT)/bench/moving $(BENCH_FLAGS); \
	else echo "mover: not measured, since Jolt is installed with micromamba, which is not here"; fi

$(JOLT)/lib/libJolt.so:
	micromamba create -q -y -p $(abspath $(JOLT)) --override-channels -c conda-forge jolt-physics=5.5.0

$(OUT)/obj/tests/bench/jolt.o: tests/bench/jolt.cpp | $(JOLT)/lib/libJolt.so
	@mkdir -p $(@D)
	$(CXX) $(JOLT_FLAGS) -Isrc -Itests -Wall -Wextra -O2 -ffp-contract=off -MMD -MP -c -o $@ $<

$(OUT)/bench/mover $(OUT)/bench/moving: $(OUT)/bench/%: \
    $(addprefix $(OUT)/obj/tests/bench/,%.o race.o jolt.o) $(OUT)/obj/support.a $(ARCHIVES)
	@mkdir -p $(@D)
	$(CXX) $(LDFLAGS) -o $@ $^ -L$(JOLT)/lib -Wl,-rpath,$(abspath $(JOLT)/lib) -lJolt -lcmocka $(APP_LIBS)

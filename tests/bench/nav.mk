# The nav graph beside Recast and Detour, on a public level.

BENCHES += bench-nav

.PHONY: bench-nav

bench-nav:
	@if test -n '$(FILES)'; then \
	    .make/packages g++ librecast-dev && $(MAKE) --no-print-directory -s $(OUT)/bench/nav && \
	    $(OUT)/bench/nav '$(FILES)/dungeon.obj' $(BENCH_FLAGS); \
	else echo "nav: not measured, since it needs FILES=DIR"; fi

$(OUT)/obj/tests/bench/recast.o: tests/bench/recast.cpp
	@mkdir -p $(@D)
	$(CXX) -std=c++17 -isystem /usr/include/recastnavigation -Isrc -Itests -Wall -Wextra -O2 -MMD -MP -c -o $@ $<

$(OUT)/bench/nav: $(addprefix $(OUT)/obj/tests/bench/,nav.o recast.o) $(OUT)/obj/support.a $(ARCHIVES)
	@mkdir -p $(@D)
	$(CXX) $(LDFLAGS) -o $@ $^ -lRecast -lDetour -lcmocka $(APP_LIBS)

# Many guards and large levels, beside real time. FILES adds two public levels.

BENCHES += bench-scale

.PHONY: bench-scale

bench-scale: $(OUT)/bench/scale
	@FILES='$(abspath $(FILES))' $< $(OUT)/bench $(BENCH_FLAGS)

$(OUT)/bench/scale: $(call objects,tests/bench/scale.c tests/bench/chase.c) $(OUT)/obj/support.a $(ARCHIVES)
	@mkdir -p $(@D)
	$(LINK) -o $@ $^ $(APP_LIBS) -lcmocka

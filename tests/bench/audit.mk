# The audit, beside the bare mover and on ever larger terrain. FILES adds the ratios and Quake maps.

BENCHES += bench-audit

.PHONY: bench-audit

bench-audit: $(OUT)/bench/audit
	@FILES='$(abspath $(FILES))' $< $(OUT)/bench $(BENCH_FLAGS)

$(OUT)/bench/audit: $(call objects,tests/bench/audit.c) $(ARCHIVES)
	@mkdir -p $(@D)
	$(LINK) -o $@ $^ $(APP_LIBS)

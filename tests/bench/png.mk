# Encoding beside stock stb_image_write; and the speed and memory of `sconce render` as a whole.

BENCHES += bench-png bench-render

.PHONY: bench-png bench-render

bench-png: $(OUT)/bench/png
	@$< $(BENCH_FLAGS)

bench-render: $(OUT)/bench/render $(OUT)/sconce
	@$^ $(OUT)/bench/render-frames $(BENCH_FLAGS); status=$$?; \
	    rm -rf $(OUT)/bench/render-frames; exit $$status

$(OUT)/bench/png $(OUT)/bench/render: $(OUT)/bench/%: $(OUT)/obj/tests/bench/%.o $(ARCHIVES)
	@mkdir -p $(@D)
	$(LINK) -o $@ $^ $(APP_LIBS) $(shell pkg-config --libs stb)

# Encoding beside libpng; and the speed and memory of `sconce render` as a whole.

BENCHES += bench-png bench-render

.PHONY: bench-png bench-render

bench-png:
	@.make/packages libpng-dev
	@$(MAKE) --no-print-directory -s $(OUT)/bench/png
	@$(OUT)/bench/png $(BENCH_FLAGS)

bench-render: $(OUT)/bench/render $(OUT)/sconce
	@$^ $(OUT)/bench/render-frames $(BENCH_FLAGS); status=$$?; \
	    rm -rf $(OUT)/bench/render-frames; exit $$status

# They come first, since libsixel exports an stb_image of its own.
$(OUT)/bench/png: PEER_LIBS = $(shell pkg-config --libs stb libpng)

$(OUT)/bench/png $(OUT)/bench/render: $(OUT)/bench/%: $(OUT)/obj/tests/bench/%.o $(ARCHIVES)
	@mkdir -p $(@D)
	$(LINK) -o $@ $^ $(PEER_LIBS) $(APP_LIBS)

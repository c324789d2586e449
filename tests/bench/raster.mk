# Drawing beside Mesa's llvmpipe.

BENCHES       += bench-raster
LLVMPIPE_LIBS  = $(shell pkg-config --libs osmesa stb) $(APP_LIBS)

.PHONY: bench-raster

bench-raster: bench-%:
	@.make/packages libosmesa6-dev
	@$(MAKE) --no-print-directory -s $(OUT)/bench/$*
	@$(OUT)/bench/$* $(OUT)/bench $(BENCH_FLAGS)

$(OUT)/bench/raster: $(call objects,tests/bench/raster.c tests/bench/llvmpipe.c tests/support/hall.c) $(ARCHIVES)
	@mkdir -p $(@D)
	$(LINK) -o $@ $^ $(LLVMPIPE_LIBS)

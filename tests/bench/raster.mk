# Drawing beside Mesa's llvmpipe: the rasterizer alone, and whole frames.

BENCHES += bench-raster bench-frames

.PHONY: bench-raster bench-frames

bench-raster bench-frames: bench-%:
	@.make/packages libosmesa6-dev
	@$(MAKE) --no-print-directory -s $(OUT)/bench/$*
	@rm -rf $(OUT)/bench/dungeon
	@$(OUT)/bench/$* $(OUT)/bench $(BENCH_FLAGS)

$(OUT)/bench/raster: $(OUT)/obj/tests/support/sample_scene.o
$(OUT)/bench/frames: $(OUT)/obj/tests/bench/capture.o
$(OUT)/bench/frames: WRAPS := -Wl,--wrap=raster_draw,--wrap=raster_mesh_build,--wrap=estimate_bytes

$(OUT)/bench/raster $(OUT)/bench/frames: $(OUT)/bench/%: $(OUT)/obj/tests/bench/%.o \
        $(OUT)/obj/tests/bench/llvmpipe.o $(ARCHIVES)
	@mkdir -p $(@D)
	$(LINK) $(WRAPS) -o $@ $(filter %.o,$^) $(ARCHIVES) $(shell pkg-config --libs osmesa stb) $(APP_LIBS)

# make wasm: the library as an ES module, out/sconce.mjs, with out/sconce.wasm and its types.

WASM_CC ?= clang --target=wasm32-wasi --sysroot=/usr

.PHONY: wasm

wasm:
	@.make/packages wasm
	@$(MAKE) --no-print-directory $(JOBS) $(OUT)/sconce.wasm $(OUT)/sconce.mjs

$(OUT)/sconce.wasm: $(OUT)/sconce.c src/wasm/bindings.c | $(OUT)/sconce.h
	$(WASM_CC) $(CORE_FLAGS) -O2 $(EXACT) -Wno-unsupported-floating-point-opt \
	    -mexec-model=reactor -fvisibility=hidden -o $@ $^ \
	    -Wl,--export-dynamic,--export=malloc,--export=free,--strip-all \
	    -Wl,--stack-first,-z,stack-size=1048576

# One module, so that a page needs only it and the .wasm.
$(OUT)/sconce.mjs: src/wasm/sconce.mts
	tsc --strict --declaration --target es2020 --module es2022 --lib es2020,dom \
	    --noEmitOnError --outDir $(OUT) $<

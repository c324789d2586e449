# make browser: the ES module's calls and types in Node, and the manual's page in headless Chromium.

.PHONY: browser

browser: wasm
	@.make/packages build browser
	@$(MAKE) --no-print-directory -s $(JOBS) $(OUT)/sconce
	@BUILT='$(abspath $(OUT))' tests/harness $(OUT)/wasm-logs tests/wasm/module.sh

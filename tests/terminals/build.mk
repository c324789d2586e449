# make terminals: real pixels in real xterm and kitty, judged by screenshots, which it keeps.

.PHONY: terminals

terminals:
	@.make/packages build xvfb xterm kitty libgl1-mesa-dri xdotool imagemagick
	@$(MAKE) --no-print-directory -s $(JOBS) $(OUT)/sconce
	@mkdir -p $(OUT)/terminals
	@SCONCE='$(abspath $(OUT)/sconce)' SHOTS='$(abspath $(OUT)/terminals)' \
	    tests/harness $(OUT)/terminals/logs tests/terminals/screenshots.sh

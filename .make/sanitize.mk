# make sanitize: the tests under ASan and UBSan, then rendering under ThreadSanitizer.

ADDRESS := -O1 -g -fsanitize=address,undefined,float-cast-overflow -fno-sanitize-recover=all
THREAD  := -O1 -g -fsanitize=thread

.PHONY: sanitize

# A report must not be mistaken for exit status 1, which some commands give. The library's tests
# make builds of their own. gcc's runtimes need the address space laid out without randomness.
sanitize:
	@ASAN_OPTIONS=exitcode=99 UBSAN_OPTIONS=exitcode=99:print_stacktrace=1 setarch -R \
	    $(MAKE) --no-print-directory test OUT=$(OUT)/address CFLAGS='$(ADDRESS)' SKIP=tests/library
	@$(MAKE) --no-print-directory -s $(JOBS) $(OUT)/thread/sconce OUT=$(OUT)/thread CFLAGS='$(THREAD)'
	@SCONCE='$(abspath $(OUT)/thread/sconce)' setarch -R \
	    tests/harness $(OUT)/thread/logs tests/exact/races.sh

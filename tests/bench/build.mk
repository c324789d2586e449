# make bench [QUICK=1]. Each tests/bench/NAME.mk adds its target to BENCHES.

BENCH_FLAGS := $(if $(QUICK),--quick)
include $(filter-out tests/bench/build.mk,$(wildcard tests/bench/*.mk))

.PHONY: bench

# One at a time, since each needs the machine to itself. The ratios are repeated at the end.
bench:
	@.make/packages build
	@$(MAKE) --no-print-directory -s $(JOBS) all
	@rm -f $(OUT)/bench.failed
	@{ $(MAKE) --no-print-directory -s -k -j1 $(BENCHES) || touch $(OUT)/bench.failed; } | \
	    tee $(OUT)/bench.log | grep --line-buffered -v '^ratio '
	@echo; grep '^ratio ' $(OUT)/bench.log
	@test ! -e $(OUT)/bench.failed

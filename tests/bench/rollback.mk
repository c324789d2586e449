# Saving and restoring a game, beside one of its own ticks.

BENCHES += bench-rollback

.PHONY: bench-rollback

bench-rollback: $(OUT)/bench/rollback
	@$<

$(OUT)/bench/rollback: $(call objects,tests/bench/rollback.c) $(OUT)/obj/core.a
	@mkdir -p $(@D)
	$(LINK) -o $@ $^ -lm

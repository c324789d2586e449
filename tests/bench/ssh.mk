# The terminal through a real sshd and a slow link, and the time to its first screen.
# make bench-ssh [PLAY_SECONDS=300] [VIEWS="top follow:sixel"]

BENCHES += bench-ssh

.PHONY: bench-ssh

bench-ssh:
	@.make/packages libvterm-dev openssh-server openssh-client
	@$(MAKE) --no-print-directory -s $(OUT)/sconce $(OUT)/bench/ssh
	@$(OUT)/bench/ssh '$(abspath $(OUT)/sconce)' $(BENCH_FLAGS) \
	    $(PLAY_SECONDS:%=--seconds %) $(VIEWS)

$(OUT)/bench/ssh: $(call objects,$(addprefix tests/,bench/ssh.c bench/slow_link.c support/emulator.c))
	@mkdir -p $(@D)
	$(LINK) -o $@ $^ $(shell pkg-config --libs vterm) -lutil -lm

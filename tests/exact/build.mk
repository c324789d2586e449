# make exact: the same hashes and pixels from gcc and clang, at -O0 and -O3, on x86-64 and AArch64;
# and the same hashes from the library under CMake, as one file, under Wine and in Node.

EXACT_OUT := $(OUT)/exact
ARM_ROOT  := $(abspath $(EXACT_OUT))/aarch64-packages

# With no Assimp, fontconfig or ncurses for AArch64: built-in levels and clean frames call none.
ARM_LIBS := -static -L$(ARM_ROOT)/usr/lib/aarch64-linux-gnu -lyaml -ldeflate -pthread -lm \
            -Wl,--unresolved-symbols=ignore-all

# A package list of its own, so that the system need not learn a second architecture.
ARM_APT := apt-get -qq -o APT::Architecture=arm64 -o APT::Architectures=arm64 \
           -o APT::Sandbox::User=$$(id -un) -o Dir::State::lists=$(ARM_ROOT)/lists \
           -o Dir::State::status=/dev/null -o Dir::Cache=$(ARM_ROOT)

exact_build = @echo "Building $(1)..." && \
    $(MAKE) --no-print-directory -s $(JOBS) $(EXACT_OUT)/$(1)/sconce OUT=$(EXACT_OUT)/$(1) $(2)

.PHONY: exact

exact: $(ARM_ROOT)/usr
	@.make/packages build exact
	$(call exact_build,gcc-O0,CC=gcc CFLAGS=-O0)
	$(call exact_build,gcc-O3,CC=gcc CFLAGS='-O3 -march=native')
	$(call exact_build,clang-O0,CC=clang CFLAGS=-O0)
	$(call exact_build,clang-O3,CC=clang CFLAGS='-O3 -march=native')
	$(call exact_build,gcc-fast-math,CC=gcc CFLAGS='-Ofast -march=native -ffast-math -ffp-contract=fast')
	$(call exact_build,aarch64,CC=aarch64-linux-gnu-gcc CFLAGS=-O2 APP_LIBS='$(ARM_LIBS)')
	@$(MAKE) --no-print-directory -s $(JOBS) all amalgamation
	@$(MAKE) --no-print-directory -s dll wasm
	@BUILDS='$(abspath $(EXACT_OUT))' BUILT='$(abspath $(OUT))' \
	    tests/harness $(EXACT_OUT)/logs tests/exact/builds.sh tests/exact/library.sh

$(ARM_ROOT)/usr:
	@mkdir -p $(ARM_ROOT)/lists/partial
	@cd $(ARM_ROOT) && $(ARM_APT) update && $(ARM_APT) download libyaml-dev libdeflate-dev && \
	    for package in *.deb; do dpkg-deb -x $$package .; done

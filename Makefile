# make            builds out/sconce            make run     sets up, builds and plays
# make lib        builds libsconce alone       make test    sets up, builds and tests
# make lint       format, tidy, warnings       make clean   empties out/
# make install    also uninstall and dist      make bench   also fuzz and exact
# make wasm       for a browser or Node        make dll     also amalgamation
#
# To try the Assimp that is installed under another prefix: make test ASSIMP=DIR OUT=out/other

VERSION := $(shell sed -n 's/^.define SC_VERSION "\(.*\)"/\1/p' src/sconce.h)
OUT     ?= out
CFLAGS  ?= -O2 -g
JOBS    := -j$(shell getconf _NPROCESSORS_ONLN)

# These follow the caller's CFLAGS, so that no choice of theirs changes a hash or a pixel.
# gcc's vectoriser fuses multiply-adds even when told not to contract.
EXACT := $(shell cat src/exact_flags.txt)
# -Ofast would also link in code that flushes denormals, whatever follows it.
override CFLAGS := $(patsubst -Ofast,-O3,$(CFLAGS))

LIBRARIES  := ncursesw yaml-0.1 assimp jansson libwebp libdeflate fontconfig libsixel cgif
system      = $(patsubst -I%,-isystem %,$(filter -I%,$(shell pkg-config --cflags $(1))))
CORE_FLAGS  = -std=c11 -Isrc
APP_FLAGS   = $(CORE_FLAGS) -I$(OUT)/embed -D_GNU_SOURCE -pthread $(call system,$(LIBRARIES)) \
              $(ASSIMP:%=-isystem %/include)
APP_LIBS    = $(shell pkg-config --libs $(LIBRARIES)) -pthread -lm
ifdef ASSIMP
LIBRARIES  := $(filter-out assimp,$(LIBRARIES))
APP_LIBS   += $(ASSIMP)/lib/libassimp.so -Wl,-rpath,$(abspath $(ASSIMP))/lib
endif
COMPILE     = $(CC) $(FLAGS) -Wall -Wextra $(CPPFLAGS) $(CFLAGS) $(EXACT) -MMD -MP
LINK        = $(CC) $(CFLAGS) $(LDFLAGS) $(EXACT)

find         = $(sort $(shell find $(wildcard $(1)) -name '$(2)'))
objects      = $(patsubst %.c,$(OUT)/obj/%.o,$(1))
CORE_SOURCES := $(call find,src/base src/collision src/game,*.c)
APP_SOURCES  := $(filter-out $(CORE_SOURCES) src/wasm/% src/cli/main.c,$(call find,src,*.c))
CORE_OBJECTS  = $(call objects,$(CORE_SOURCES))
APP_OBJECTS   = $(call objects,$(APP_SOURCES))
ARCHIVES     := $(OUT)/obj/workbench.a $(OUT)/obj/core.a

.PHONY: all run clean
.DELETE_ON_ERROR:
.SECONDARY:

all: $(OUT)/sconce lib

include $(wildcard src/*/build.mk .make/*.mk tests/build.mk tests/*/build.mk)

run:
	@.make/packages build
	@$(MAKE) -q $(OUT)/sconce >/dev/null || echo "Building $(OUT)/sconce..." >&2
	@$(MAKE) --no-print-directory -s $(JOBS) $(OUT)/sconce
	@$(OUT)/sconce play $(LEVEL)

clean:
	rm -rf $(OUT)/*

$(OUT)/sconce: $(call objects,src/cli/main.c) $(ARCHIVES)
	$(LINK) -o $@ $^ $(APP_LIBS)

$(OUT)/obj/core.a: $(CORE_OBJECTS)
$(OUT)/obj/workbench.a: $(APP_OBJECTS)
$(ARCHIVES):
	@mkdir -p $(@D) && rm -f $@
	$(AR) qcs $@ $^

FLAGS = $(APP_FLAGS)
$(CORE_OBJECTS): FLAGS = $(CORE_FLAGS) -fPIC -fvisibility=hidden -ffunction-sections
$(APP_OBJECTS): | $(EMBEDDED)
$(OUT)/obj/%.o: %.c
	@mkdir -p $(@D)
	$(COMPILE) -c -o $@ $<

-include $(if $(wildcard $(OUT)/obj),$(call find,$(OUT)/obj,*.d))

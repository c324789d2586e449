# libsconce. It needs only a compiler, and exports only what sconce.h declares.
# make lib: static and shared.   make amalgamation: as one C file.   make dll: for Windows.

SONAME  := libsconce.so.0
OBJCOPY ?= $(shell $(CC) -print-prog-name=objcopy)

.PHONY: lib amalgamation dll

lib: $(OUT)/libsconce.a $(OUT)/libsconce.so

# As one object, so that the names which its files share can be hidden from a game.
$(OUT)/libsconce.a: $(CORE_OBJECTS)
	$(CC) -r -nostdlib -o $(OUT)/obj/sconce.o $^
	$(OBJCOPY) --localize-hidden $(OUT)/obj/sconce.o
	@rm -f $@
	$(AR) qcs $@ $(OUT)/obj/sconce.o

$(OUT)/$(SONAME): $(CORE_OBJECTS)
	$(LINK) -shared -Wl,-soname,$(SONAME) -o $@ $^ -lm

$(OUT)/libsconce.so: $(OUT)/$(SONAME)
	ln -sf $(SONAME) $@

amalgamation: $(OUT)/sconce.c $(OUT)/sconce.h

$(OUT)/sconce.c: .make/amalgamate $(call find,src/base src/collision src/game,*.[ch])
	@mkdir -p $(@D)
	awk -f $< $(CORE_SOURCES) > $@

$(OUT)/sconce.h: src/sconce.h
	@mkdir -p $(@D)
	cp $< $@

MINGW ?= x86_64-w64-mingw32-gcc

dll:
	@.make/packages dll
	@$(MAKE) --no-print-directory $(OUT)/sconce.dll

$(OUT)/sconce.dll: $(OUT)/sconce.c $(OUT)/sconce.h
	$(MINGW) -std=c11 -O2 $(EXACT) -shared -o $@ $< -Wl,--out-implib,$(OUT)/libsconce.dll.a

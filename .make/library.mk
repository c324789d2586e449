# libsconce, static and shared. It needs only a compiler, and exports only what sconce.h declares.

SONAME  := libsconce.so.0
OBJCOPY ?= $(shell $(CC) -print-prog-name=objcopy)

.PHONY: lib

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

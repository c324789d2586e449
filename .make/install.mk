# make install, uninstall [PREFIX=/usr/local] [DESTDIR=]; install-lib for the library alone; dist.

PREFIX     ?= /usr/local
BINDIR     ?= $(PREFIX)/bin
LIBDIR     ?= $(PREFIX)/lib
INCLUDEDIR ?= $(PREFIX)/include
DATADIR    ?= $(PREFIX)/share
MANDIR     ?= $(DATADIR)/man

TARBALL := $(OUT)/sconce-$(VERSION).tar.gz
SHIPPED := Makefile README.md CHANGELOG.md LICENSE src levels tests man out/.gitignore .make .ci .clang-format \
           .clang-tidy

# Each row is VERB FILE MODE DESTINATION, so that what is removed is what was installed.
put    = install -D -m $(2) $(1) '$(DESTDIR)$(3)'
remove = rm -f '$(DESTDIR)$(3)'

define library_files
$(call $(1),src/sconce.h,644,$(INCLUDEDIR)/sconce.h)
$(call $(1),$(OUT)/libsconce.a,644,$(LIBDIR)/libsconce.a)
$(call $(1),$(OUT)/$(SONAME),755,$(LIBDIR)/$(SONAME))
$(call $(1),$(OUT)/obj/sconce.pc,644,$(LIBDIR)/pkgconfig/sconce.pc)
$(call $(1),$(OUT)/obj/sconce-config.cmake,644,$(LIBDIR)/cmake/sconce/sconce-config.cmake)
$(call $(1),man/sconce.3,644,$(MANDIR)/man3/sconce.3)
endef

define program_files
$(call $(1),$(OUT)/sconce,755,$(BINDIR)/sconce)
$(call $(1),src/cli/sconce.bash,644,$(DATADIR)/bash-completion/completions/sconce)
$(call $(1),man/sconce.1,644,$(MANDIR)/man1/sconce.1)
$(call $(1),man/sconce.5,644,$(MANDIR)/man5/sconce.5)
$(call $(1),man/ko/sconce.1,644,$(MANDIR)/ko/man1/sconce.1)
endef

empty   :=
escaped  = $(subst $(empty) ,\ ,$(1))

.PHONY: install install-lib uninstall dist

install: $(OUT)/sconce install-lib
	$(call program_files,put)

install-lib: lib
	@printf '%s\n' 'prefix=$(call escaped,$(PREFIX))' 'libdir=$(call escaped,$(LIBDIR))' \
	    'includedir=$(call escaped,$(INCLUDEDIR))' '' 'Name: sconce' \
	    'Description: Capsule mover, spring-arm camera, behaviour-tree guard and animator' \
	    'Version: $(VERSION)' 'Cflags: -I$${includedir}' 'Libs: -L$${libdir} -lsconce -lm' \
	    > $(OUT)/obj/sconce.pc
	@printf '%s\n' 'if(NOT TARGET sconce::sconce)' '  add_library(sconce::sconce STATIC IMPORTED)' \
	    '  set_target_properties(sconce::sconce PROPERTIES IMPORTED_LOCATION "$(LIBDIR)/libsconce.a"' \
	    '    INTERFACE_INCLUDE_DIRECTORIES "$(INCLUDEDIR)" INTERFACE_LINK_LIBRARIES m)' 'endif()' \
	    > $(OUT)/obj/sconce-config.cmake
	$(call library_files,put)
	ln -sf $(SONAME) '$(DESTDIR)$(LIBDIR)/libsconce.so'

uninstall:
	$(call program_files,remove)
	$(call library_files,remove)
	rm -f '$(DESTDIR)$(LIBDIR)/libsconce.so'

dist:
	@mkdir -p $(OUT)
	tar -czf $(TARBALL) --sort=name --owner=0 --group=0 --numeric-owner \
	    --transform 's,^,sconce-$(VERSION)/,S' $(SHIPPED)

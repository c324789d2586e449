# make po brings each catalogue into step with the source: new messages come in with an empty
# msgstr, and those that are no longer used go.

CATALOGUES := $(wildcard src/po/*.po)
TEMPLATE   := $(OUT)/po/sconce.pot
EMBEDDED   += $(CATALOGUES:src/%.po=$(OUT)/embed/%.mo.inc)

.PHONY: po

po: $(TEMPLATE)
	@for file in $(CATALOGUES); do \
	    msgmerge --quiet --no-fuzzy-matching -o $(OUT)/po/merged.po $$file $< && \
	    msgattrib --no-obsolete --sort-output --no-wrap -o $$file $(OUT)/po/merged.po && \
	    msgfmt --check-format --statistics --verbose -o /dev/null $$file || exit; \
	done

test-programs: $(TEMPLATE)

$(TEMPLATE): src/po/extract $(OUT)/po/table_texts.c $(call find,src,*.[ch])
	@$^ > $@

$(OUT)/po/table_texts.c: $(OUT)/tests/view/table_texts
	@mkdir -p $(@D)
	@$< > $@

$(OUT)/embed/po/%.mo: src/po/%.po
	@mkdir -p $(@D)
	msgfmt --check-format --no-hash --endianness=little -o $@ $<

$(OUT)/embed/po/%.mo.inc: $(OUT)/embed/po/%.mo
	@{ $(call bytes,$<); echo 0; } > $@

# Files that are compiled into the program, so that it runs from any directory.

LEVELS   := $(sort $(wildcard levels/*.yaml))
EMBEDDED += $(OUT)/embed/levels.inc \
            $(patsubst src/%,$(OUT)/embed/%.inc,$(call find,src,*.html) $(call find,src,*.yaml))

bytes = od -An -v -tu1 $(1) | sed 's/[0-9][0-9]*/&,/g'

# One file as the body of an array, with a closing zero.
$(OUT)/embed/%.inc: src/%
	@mkdir -p $(@D)
	@{ $(call bytes,$<); echo 0; } > $@

# Every built-in level as a row: {name, text}.
$(OUT)/embed/levels.inc: $(LEVELS)
	@mkdir -p $(@D)
	@for file in $(LEVELS); do \
	    echo "{\"$$(basename $$file .yaml)\", (const unsigned char[]){"; \
	    $(call bytes,$$file); echo '0}},'; \
	done > $@

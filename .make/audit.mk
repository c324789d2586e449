# make audit checks the `audit` list of each built-in level that has one.

.PHONY: audit

audit: $(OUT)/sconce
	@for level in $$(grep -l '^audit:' levels/*.yaml); do $< audit $$level || exit; done

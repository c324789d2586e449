#!/bin/sh
# Holds each catalogue against the messages in the source. `make po` adds and drops entries.
. tests/support/tap.sh

template=$(dirname "$SCONCE")/po/sconce.pot

# Lists the entries that come in, and fails if there is one.
none() {
    exits 1 grep -v '^$'
}

translates_every_message() { # CATALOGUE
    msgmerge --quiet --no-fuzzy-matching -o "$scratch/merged.po" "$1" "$template"
    msgattrib --no-wrap --untranslated "$scratch/merged.po" | none
    msgattrib --no-wrap --only-fuzzy "$scratch/merged.po" | none
}

has_no_stale_entry() { # CATALOGUE
    msgmerge --quiet --no-fuzzy-matching -o "$scratch/merged.po" "$1" "$template"
    msgattrib --no-wrap --only-obsolete "$scratch/merged.po" | none
}

# It is the source that says which messages are formats.
keeps_each_formats_arguments() { # CATALOGUE
    msgmerge --quiet --no-fuzzy-matching -o "$scratch/merged.po" "$1" "$template"
    msgfmt --check-format -o /dev/null "$scratch/merged.po"
}

# A blank of view/template.h, such as {who} or {value m}.
keeps_each_sentences_blanks() { # CATALOGUE
    msgcat --no-wrap "$1" | awk -v RS= '
        function has_blanks_of(text, other) {
            while (match(other, /[{][-a-z0-2][-a-z0-2\/ ]*[}]/)) {
                if (!index(text, substr(other, RSTART, RLENGTH))) return 0
                other = substr(other, RSTART + RLENGTH)
            }
            return 1
        }
        split($0, side, "\nmsgstr ") == 2 && side[2] != "\"\"" &&
            !(has_blanks_of(side[1], side[2]) && has_blanks_of(side[2], side[1])) { print; bad = 1 }
        END { exit bad }'
}

# xgettext would miss what follows a macro in a message, and the second of two that `?` chooses
# between. Write the first in full, and mark each of the others with TR_LATER.
xgettext_can_read_every_message() {
    call='\b(tr|TR_LATER|SC_FAIL|parse_fail|parse_warn|cli_warn|sc_unknown_name)\(([^;"()]|\([^;"()]*\))*'
    text='"([^"\\]|\\.)*"\s*'
    grep -rPzo --include='*.[ch]' "$call(($text)+[A-Z_]+|\\?\\s*$text)" src |
        tr '\0' '\n' | none
}

check xgettext_can_read_every_message
for catalogue in src/po/*.po; do
    check translates_every_message "$catalogue"
    check has_no_stale_entry "$catalogue"
    check keeps_each_formats_arguments "$catalogue"
    check keeps_each_sentences_blanks "$catalogue"
done

# Bash completion for sconce. Every list comes from the program itself.
# shellcheck shell=bash

# Adds those of the lines on standard input that start with the word, each after a prefix.
_sconce_offer() {
    local word=$1 prefix=${2-} line
    while IFS= read -r line; do
        [[ $line == "$word"* ]] && COMPREPLY+=("$prefix$line")
    done
}

_sconce_offer_paths() {
    compopt -o filenames 2>/dev/null
    _sconce_offer "$2" < <(compgen "$1" -- "$2")
}

_sconce_levels() {
    "$program" --help | sed -n '/^FILE is/{n;s/^ *//;s/ /\n/gp;}'
}

# The fields of the level on the command line, or else of the default one.
_sconce_fields() {
    local word file=dungeon
    for word in "${COMP_WORDS[@]:2}"; do
        if [[ -f $word ]] || _sconce_levels | grep -qxF -- "$word"; then
            file=$word
            break
        fi
    done
    "$program" trace --ticks 0 -- "$file" 2>/dev/null | head -n 1 | tr , '\n'
}

_sconce_value() {
    local option=$1 word=$2 last=${2##*,}
    case $option in
    --set | --versus | --vary)
        compopt -o nospace 2>/dev/null
        _sconce_offer "$word" < <("$program" params | awk 'NR > 1 { print $1 "=" }')
        ;;
    --fields) _sconce_offer "$last" "${word%"$last"}" < <(_sconce_fields) ;;
    --guard) _sconce_offer "$word" < <(_sconce_fields | sed -n 's/\.sees$//p') ;;
    --view) _sconce_offer "$word" < <(printf '%s\n' quarter follow top sprite) ;;
    --graphics) _sconce_offer "$word" < <(printf '%s\n' auto kitty sixel off) ;;
    --output | -o | --textures) _sconce_offer_paths -d "$word" ;;
    --level)
        _sconce_offer "$word" < <(_sconce_levels)
        _sconce_offer_paths -f "$word"
        ;;
    --junit | --mesh) _sconce_offer_paths -f "$word" ;;
    *) _sconce_offer "$word" < <(sed -n "s/.* $option \([a-z]*|[a-z|]*\) .*/\1/p" <<<"$help" | tr '|' '\n') ;;
    esac
}

_sconce() {
    local program=${1/#\~/$HOME} word=$2 before=$3 command=play commands help
    COMPREPLY=()
    commands=$("$program" --help | sed -n '/^Commands:/,/^$/s/^  \([a-z][a-z]*\) .*/\1/p')
    if ((COMP_CWORD > 1)) && grep -qxF -- "${COMP_WORDS[1]}" <<<"$commands"; then
        command=${COMP_WORDS[1]}
    fi
    help=$("$program" "$command" --help)

    # Bash makes a word of the sign in --option=VALUE and NAME=VALUE.
    if [[ $before == = ]]; then
        before=${COMP_WORDS[COMP_CWORD - 2]}
        [[ $before == -* ]] || return 0
    elif [[ ${COMP_WORDS[COMP_CWORD]} == = && $before != -* ]]; then
        return 0
    fi

    if [[ $before =~ ^--?[a-z]+$ ]] && grep -qE -- "^ +(-., )?$before(, --[a-z]+)? [^ ]" <<<"$help"; then
        _sconce_value "$before" "$word"
    elif [[ $word == -* ]]; then
        _sconce_offer "$word" < <(sed -n 's/^ \{2,6\}\(-., \)\{0,1\}\(--[a-z]*\).*/\2/p' <<<"$help")
    else
        ((COMP_CWORD == 1)) && _sconce_offer "$word" <<<"$commands"
        [[ $command == new ]] || _sconce_offer "$word" < <(_sconce_levels)
        _sconce_offer_paths -f "$word"
    fi
}

complete -F _sconce sconce

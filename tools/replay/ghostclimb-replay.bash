# Bash completion for ghostclimb-replay. Commands, options and fields come from the program's own
# --help, so they always match it.

# Offers those of the words that start with what was typed. A prefix goes before each.
_ghostclimb_replay_words() {
    mapfile -t -O "${#COMPREPLY[@]}" COMPREPLY < <(compgen -P "${3-}" -W "$2" -- "$1")
}

# Offers folders, and files with one of the endings.
_ghostclimb_replay_files() {
    local path
    compopt -o filenames 2>/dev/null
    while IFS= read -r path; do
        if [[ -d $path || ${path,,} =~ \.($2)$ ]]; then
            COMPREPLY+=("$path")
        fi
    done < <(compgen -f -- "$1")
}

# Prints the first word of each line in a section of a --help text.
_ghostclimb_replay_section() {
    "${@:2}" --help 2>/dev/null | sed -n "/^$1:/,/^\$/s/^  \([a-z_]*\).*/\1/p"
}

_ghostclimb_replay_course() {
    # Bash breaks words at a colon, so the mode may be two words back.
    if [[ ${COMP_LINE:0:COMP_POINT} =~ [[:space:]]level:([^[:space:]]*)$ ]]; then
        _ghostclimb_replay_files "${BASH_REMATCH[1]}" 'tmx|tmj|json'
    elif [[ ! ${COMP_LINE:0:COMP_POINT} =~ :[^[:space:]]*$ ]]; then
        compopt -o nospace 2>/dev/null
        _ghostclimb_replay_words "$1" 'ascent: rush: classic: level: event: daily'
    fi
}

_ghostclimb_replay() {
    local program=${1/#\~/$HOME} typed=$2 previous=$3 command=${COMP_WORDS[1]} help
    COMPREPLY=()
    if ((COMP_CWORD == 1)); then
        _ghostclimb_replay_words "$typed" \
            "$(_ghostclimb_replay_section Commands "$program") --help --version"
        return
    fi
    help=$("$program" "$command" --help 2>/dev/null) || return 0
    if [[ $previous == = ]]; then
        previous=${COMP_WORDS[COMP_CWORD - 2]}
    fi

    if [[ $previous =~ ^--(fields|until|where|find)$ ]]; then
        _ghostclimb_replay_words "${typed##*,}" \
            "$(_ghostclimb_replay_section Fields "$program" trace)" "${typed%"${typed##*,}"}"
    elif [[ $previous == --profile ]]; then
        _ghostclimb_replay_files "$typed" /
    elif [[ $previous == -o || $previous == --output ]]; then
        _ghostclimb_replay_files "$typed" 'ghost|txt|svg'
    elif [[ $previous == --* && $help == *" $previous="* ]]; then
        return 0 # a number, a name or an address
    elif [[ $typed == -* ]]; then
        _ghostclimb_replay_words "$typed" \
            "$(sed -n 's/^  \(-., \)\{0,1\}\(--[a-z-]*\).*/\2/p' <<<"$help")"
    elif [[ $help =~ \]\ COURSE ]]; then
        _ghostclimb_replay_course "$typed"
    elif [[ $command == diff || $command == plot ]]; then
        _ghostclimb_replay_files "$typed" 'ghost|txt|csv|jsonl?'
    else
        _ghostclimb_replay_files "$typed" 'ghost|txt'
    fi
}

complete -F _ghostclimb_replay ghostclimb-replay

# shellcheck shell=bash
# Bash completion for the game, the server and the load tool. Options and commands come from the
# program's own --help. Where it offers nothing, bash offers files.

_ghostclimb() {
    local command=("${1/#\~/$HOME}") typed=$2 previous=$3 help words
    if [[ ${COMP_WORDS[1]} == admin ]] && ((COMP_CWORD > 1)); then
        command+=(admin)
    fi
    help=$("${command[@]}" --help 2>/dev/null) || return 0

    if [[ $previous == --set ]]; then
        compopt -o nospace 2>/dev/null
        words=$("${command[0]}" --list-settings | sed -n 's/^| .\([a-z_]*\.[a-z_]*\).*/\1=/p')
    elif [[ $previous == = || $help == *" $previous="* ]]; then
        return 0
    elif [[ $typed == -* ]]; then
        words=$(sed -n 's/^  \(-., \)\{0,1\}\(--[a-z-]*\).*/\2/p' <<<"$help")
    elif [[ $1 == *-server ]] && ((COMP_CWORD == 1)); then
        words="admin"
    else
        words=$(sed -n '/^Commands:/,/^$/s/^  \([a-z-]*\).*/\1/p' <<<"$help")
    fi
    mapfile -t COMPREPLY < <(compgen -W "$words" -- "$typed")
}

complete -o default -F _ghostclimb ghostclimb ghostclimb-server ghostclimb-load

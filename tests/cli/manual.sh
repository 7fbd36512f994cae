# shellcheck shell=bash
# Runs the `console` blocks of a page of the manual. Source it after common.sh.

# run_step COMMAND OUTPUT: the command must print each line of OUTPUT, where `...` is any text.
# One that ends in `# exits N` must do so, and any other must succeed.
# `cat FILE`, of a file that is not there, makes the file from OUTPUT.
run_step() {
    local wanted=0 status=0 line
    if [[ $1 =~ ^cat\ ([^ ]+)$ && ! -e ${BASH_REMATCH[1]} ]]; then
        printf '%s' "$2" >"${BASH_REMATCH[1]}"
        return
    fi
    if [[ $1 =~ \#\ exits\ ([0-9]+)$ ]]; then wanted=${BASH_REMATCH[1]}; fi
    # shellcheck disable=SC2154 # common.sh sets it
    eval "$1" >"$scratch/out" 2>&1 </dev/null || status=$?
    [[ $status == "$wanted" ]] || fail "'$1' exited with $status, not $wanted"
    while IFS= read -r line; do
        line=$(sed 's/[][\\.*^$]/\\&/g; s/\\\.\\\.\\\./.*/g' <<<"$line")
        grep -qx -- "$line" "$scratch/out" || fail "'$1' did not print: $line"
    done < <(printf '%s' "$2")
}

# follow PAGE: runs each `$ COMMAND` in the current folder, with the program on the PATH.
follow() {
    local line command='' output='' inside=false steps=0
    PATH=$(dirname "$MISDEAL"):$PATH
    while IFS= read -r line; do
        if ! $inside; then
            [[ $line != '```console' ]] || inside=true
        elif [[ $command == *\\ ]]; then
            command+=$'\n'$line
        elif [[ $line == '$ '* || $line == '```' ]]; then
            [[ -z $command ]] || run_step "$command" "$output"
            command=${line#'$ '} output='' steps=$((steps + 1))
            [[ $line != '```' ]] || command='' inside=false
        else
            output+=$line$'\n'
        fi
    done <"$MISDEAL_SOURCE/$1"
    ((steps > 0)) || fail "$1 has no console block"
}

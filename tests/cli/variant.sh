# shellcheck shell=bash
# Builds variants of the toy game. Source it after common.sh.

compile=("$CC" -fPIC -w -I "$MISDEAL_SOURCE/core/include" -I "$MISDEAL_SOURCE/tests/plugins")
"${compile[@]}" -c "$MISDEAL_SOURCE/tests/plugins/toy/toy.c" -o rules.o

# variant ENTRIES [FLAG...]: builds toy.so with these entries in its table, and the C on standard
# input before it.
variant() {
    {
        printf '#include <%s.h>\n' stdlib time toy/toy
        cat
        echo "TOY_GAME(.name = \"toy\", $1);"
    } >variant.c
    "${compile[@]}" -shared variant.c rules.o "${@:2}" -o toy.so
}

#!/usr/bin/env bash
# The installed library is what docs/library.md says and no more, and does what the program does.
source "$(dirname "$0")/../cli/common.sh"
source "$MISDEAL_SOURCE/tests/cli/manual.sh"

PREFIX=$scratch/prefix
page=$MISDEAL_SOURCE/docs/library.md
run 0 cmake --install "$MISDEAL_BUILD" --prefix "$PREFIX"
same "$(cd "$PREFIX" && echo include/misdeal/* lib/*.a)" \
    'include/misdeal/harness.h include/misdeal/plugin include/misdeal/plugin.h lib/libmisdeal_harness.a'

# declared HEADER: prints the functions that it declares, in order of name.
declared() {
    sed -nE 's/^[a-z][^(]*[ *](misdeal_[a-z_]+)\(.*/\1/p' "$1" | sort
}

declared "$PREFIX/include/misdeal/harness.h" >functions
has functions misdeal_replay_file
same "$(sed -nE 's/^\| .(misdeal_[a-z_]+). \|.*/\1/p' "$page" | sort)" "$(cat functions)"
declared "$PREFIX/lib/cmake/misdeal/fuzz/target.h" >>functions
printf '%s\n' __asan_on_error __ubsan_on_report >>functions
same "$(nm --extern-only --defined-only "$PREFIX/lib/libmisdeal_harness.a" |
    awk 'NF == 3 { print $3 }' | sort)" "$(sort functions)"

# shellcheck disable=SC2016 # the backticks are Markdown's
sed -n '/^```c$/,/^```$/ { /^```/!p }' "$page" >smoke.c
follow docs/library.md
misdeal record mariash --seed 7 | cmp - smoke.trace
run 2 ./smoke no-such-game
has err no-such-game

# The example again, by clang under the sanitizers, on a game that loses a card at a reshuffle.
read -ra flags < <(pkg-config --cflags --libs misdeal)
run 0 clang -Wall -Wextra -Wpedantic -Werror -fsanitize=address,undefined smoke.c "${flags[@]}" -o smoke
cp -R "$PREFIX/share/misdeal/examples/wrapped" maumau
sed -i '/pile\[0\] = /d' maumau/engine/maumau.c
mkdir games
cc -shared -fPIC -I "$PREFIX/include" maumau/*.c maumau/engine/*.c -o games/maumau.so
run 1 ./smoke games/maumau.so
has out 'breaks conserved: '
same "$(cat err)" ''

# C++, through the CMake package of the installed tree and of the build tree.
cp "$MISDEAL_SOURCE/tests/install/library.cpp" .
cat >CMakeLists.txt <<'END'
cmake_minimum_required(VERSION 3.21)
project(library CXX)
find_package(misdeal 0.1 REQUIRED)
add_executable(library library.cpp)
target_compile_features(library PRIVATE cxx_std_20)
target_link_libraries(library PRIVATE misdeal::harness)
END
for tree in "$MISDEAL_BUILD" "$PREFIX"; do
    run 0 cmake -S . -B build -G Ninja -Dmisdeal_DIR="$tree/lib/cmake/misdeal"
    run 0 cmake --build build
    same "$(build/library)" "$(misdeal --version | cut -d " " -f 1,2)"
done

run 0 build/library record dominion big_money,smithy players=3
misdeal record dominion --seed 5 --bot big_money,smithy --option players=3 | cmp - out
run 2 build/library record dominion random players
has err "'players'"
run 2 build/library record dominion random players=9
has err players
run 2 build/library record dominion nobody
has err nobody
run 2 bash -c 'build/library record dominion random >/dev/full'
has err 'cannot write the trace'

MISDEAL_PLUGIN_PATH+=:$scratch/games
run 1 misdeal fuzz maumau --seed 1 --games 200 --first --no-shrink --out long
run 0 build/library shrink long/maumau-conserved-cards-draw.trace
short=$(cat out)
run 0 misdeal shrink long/maumau-conserved-cards-draw.trace -o short.trace
same "$short" "$(sed '/^#/d; /./,$!d' short.trace)"
run 1 build/library replay "$short"
has err conserved/cards/draw
run 2 build/library replay "$short" no-such-law
has err no-such-law
misdeal record mariash --seed 1 -o good.trace
run 0 build/library replay "$(cat good.trace)" no-leak
run 2 build/library shrink good.trace
has err good.trace

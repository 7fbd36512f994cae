#!/usr/bin/env bash
# misdeal builds with the oldest libraries that docs/installing.md names, and refuses older ones.
# shellcheck source=tests/cli/common.sh
source "$(dirname "$0")/common.sh"

# The functions of Jansson 2.13.
printf '%s\n' jansson_version_{str,cmp} json_{delete,true,false,null,equal,copy,deep_copy} \
    json_{,v}sprintf json_string{,n,_set,_setn}{,_nocheck} json_string_{value,length} \
    json_{integer,real}{,_value,_set} json_number_value json_{set,get}_alloc_funcs \
    json_array{,_size,_get,_set_new,_append_new,_insert_new,_remove,_clear,_extend} \
    json_object{,_size,_get,_set_new,_set_new_nocheck,_del,_clear,_key_to_iter,_seed} \
    json_object_update{,_existing,_missing,_recursive} \
    json_object_iter{,_at,_next,_key,_value,_set_new} json_{dump,load}{s,b,f,fd,_file,_callback} \
    json_{pack,unpack}{,_ex} json_v{pack,unpack}_ex >oldest
nm --dynamic --undefined-only "$MISDEAL" | grep -oE '\<(json|jansson)_\w+' >used
has used json_object_get
if newer=$(grep -vxFf oldest used); then fail "Jansson 2.13 lacks $newer"; fi

mkdir old
printf '#define XXH_VERSION_%s\n' 'MAJOR    0' 'MINOR    7' 'RELEASE  3' >old/xxhash.h
run 1 cmake -S "$MISDEAL_SOURCE" -B build -DMISDEAL_LTO=OFF -DMISDEAL_XXHASH_FOLDER="$PWD/old"
has err 'needs xxHash 0.8 or later'

printf '%s\n' 'Name: Jansson' 'Description: An old one' 'Version: 2.12' >old/jansson.pc
PKG_CONFIG_PATH=$PWD/old run 1 cmake -S "$MISDEAL_SOURCE" -B build -UMISDEAL_XXHASH_FOLDER
cat out err >both
has both 'jansson>=2.13'

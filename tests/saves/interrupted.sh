#!/bin/sh
# interrupted.sh CLIMBER up|new: kills a save at each of its system calls, and has each of them fail in turn.
# The old save or the new one must load, and the new one if the game has heard "saved". A new game must leave the old one to
# be loaded, in the slot or aside.
set -eu
climber=$1
move=$2
if [ "$move" = up ]; then
  steps="fsync rename rename fsync saved" new="floor 3" beside="floor 2 aside 3"
else
  steps="fsync rename fsync fsync rename rename fsync saved" new="floor 1 aside 2" beside="floor 2 aside 1"
fi
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"
export ASAN_OPTIONS="${ASAN_OPTIONS:-}:detect_leaks=0"  # which does not work under strace
strace -o trace true 2>/dev/null || { echo "strace is missing, or may not trace here."; exit 77; }
fail() { echo "$*"; exit 1; }

for _ in 1 2; do "$climber" before up >/dev/null; done
cp -r before slots
strace -y -o trace -e trace=%file,%desc "$climber" slots "$move" >/dev/null

# The draft is synced and renamed, and the folder is synced, before the game hears of it.
order=$(sed -En '1,/^write\(1<.*"floor/d; s/^(fsync|rename).*/\1/p; s/^write\(1<.*"(saved).*/\1/p' trace | xargs)
[ "$order" = "$steps" ] || fail "The order is: $order"

# Each call of the save, as its name and its number among the calls of that name.
# Pipes are UBSan's, which tests with them whether an address can be read.
awk -F'(' '{ ++count[$1] } /^write\(1<.*"saved/ { exit } saving && !/<pipe:/ { print $1, count[$1] }
  /^write\(1<.*"floor/ { saving = 1 }' trace >calls
[ -s calls ] || fail "The trace shows no call of the save."
while read -r call number; do
  for harm in signal=KILL error=ENOSPC; do
    [ "$call $harm" != "mmap error=ENOSPC" ] || continue
    rm -rf slots
    cp -r before slots
    heard=$(strace -o trace -e trace="$call" -e inject="$call:$harm:when=$number" "$climber" slots "$move" 2>/dev/null | tail -n 1)
    found=$("$climber" slots)
    case "$harm, $heard, $found" in
      signal*", floor 2, floor 2" | signal*", floor 2, $new" | error*", saved, $new") ;;
      error*", saved, $beside") ;;  # the slot could not be read, so it was left alone
      error*", failed, floor 2" | error*", failed, $new") ;;
      *) fail "With $harm at $call number $number, the game heard '$heard', and then '$found' loads." ;;
    esac
    case "$harm $(ls slots)" in error*.new*) fail "A failure of $call number $number leaves a draft." ;; esac
  done
done <calls 2>/dev/null
echo "$(wc -l <calls) system calls"

#!/bin/bash
# reload.sh SHOW_MAP edits a map, well and badly, while a window shows it.
set -eu
content=$(cd "$(dirname "$0")/../../games/grove/content" && pwd)
cd "$(mktemp -d)"
trap 'status=$?; kill $(jobs -p); wait; ((status == 0)) || cat log; rm -r "$PWD"' EXIT
cp "$content"/{tiles.*,den.tmx} .
MAP=den.tmx SDL_VIDEODRIVER=dummy SDL_AUDIODRIVER=dummy XDG_DATA_HOME=$PWD timeout 100 "$1" >log 2>&1 &

await() {
  for _ in {1..600}; do grep -q -- "$1" log && return; sleep 0.05; done
  echo "It never said: $1"
  false
}

await 'showing The den'
sed -i 's/The den/The lair/' den.tmx
await 'showing The lair'
sed -i 's/orthogonal/hexagonal/' den.tmx
await "old content stays. .*den.tmx:2: The map is 'hexagonal'"
sed -i 's/hexagonal/orthogonal/; s/The lair/The pit/' den.tmx
await 'showing The pit'
echo spoilt >tiles.png
await 'tiles.png: '
kill -0 $!

#!/bin/bash
# like_tiled.sh SHOW_MAP compares the kit's pictures with tmxrasterizer's: of the grove, of the maps here, and of those of
# Tiled's own examples that are orthogonal, each as TMX and as Tiled exports it to JSON.
set -eu
root=$(cd "$(dirname "$0")/../.." && pwd)
show=$1
cd "$(mktemp -d)"
trap 'rm -r "$PWD"' EXIT
export QT_QPA_PLATFORM=offscreen XDG_RUNTIME_DIR=$PWD HOME=$PWD
cp -rL /usr/share/doc/tiled/examples "$root"/games/grove/content/* "$root"/tests/kit/*.tmx .
find . -name '*.gz' -exec gunzip {} +

status=0
while read -r map; do
  # The kit draws no shapes, and Tiled's picture has no background.
  sed -i -E '/<objectgroup/,/<\/objectgroup>/ { /gid=|template=|visible=/! s/<object /<object visible="0" / }' "$map"
  tiled --export-map json "$map" "${map%.tmx}.tmj"
  plain=${map%.tmx}.plain  # this rasterizer reads no templates
  cp "$map" "$plain"
  ! grep -q template= "$map" || tiled --export-map tmx --detach-templates "$map" "$plain"
  tmxrasterizer --no-smoothing "$plain" clear.png
  convert clear.png -background '#808080' -flatten theirs.png
  for file in "$map" "${map%.tmx}.tmj"; do
    MAP=$file "$show" --headless --frames 0 --screenshot ours.png >/dev/null
    differing=$(compare -metric AE -fuzz 2% -precision 12 ours.png theirs.png null: 2>&1) || true
    pixels=$(($(identify -format '%w*%h' theirs.png)))
    echo "$file: $differing of $pixels pixels differ"
    # Two programs pick other pixels of what is stretched or turned, or lies between pixels.
    allowed=$(grep -qE 'rotation=|<object .* gid=.* x="-?[0-9]+\.' "$map" && echo $((pixels / 400)) || echo 0)
    ((differing <= allowed)) || status=1
    [[ ! ${KEEP:-} ]] || convert ours.png theirs.png -append "$KEEP/$(basename "$file").png"
  done
done < <(grep -rl --include='*.tmx' 'orientation="orthogonal"' . | sort)
exit $status

# Plays a game's script on the new build and on the one for Linux, and fails if the two games differ.
# shellcheck shell=bash disable=SC2154  # ./package sources this, and shares its variables

# fingerprints TARGET FLAG... writes the file TARGET.txt.
fingerprints() {
  local folder=$root/build/package/$1/games/$game flags=(--headless --fingerprints "$1.txt" "${@:2}") output
  rm -f "$1.txt"
  output=$(case $1 in
    linux) "$folder/$game" "${flags[@]}" ;;
    windows) WINEDEBUG=-all WINEPREFIX=$root/build/wine wine "$folder/$game.exe" "${flags[@]}" ;;
    web) "$root/packaging/web/play" "$folder" "${flags[@]}" ;;
  esac 2>&1) || fail "$game for $1 fails on its script:"$'\n'"$output"
  [[ -f $1.txt ]] || fail "$game for $1 has written no fingerprints. Give takt::host::run the arguments of main."
}

# first_unmatched_part FILE OTHER_FILE
first_unmatched_part() {
  awk '$1 != "part" { next } FILENAME == ARGV[1] { ++count[$2]; next }
       count[$2]-- <= 0 { sub(/^part [0-9]+ /, ""); print; exit }' "$2" "$1"
}

compare_with_linux() (
  local script=${project:-$root/games/$game}/walkthrough.txt flags=(--frames 600) frame part
  need "${players[@]}"
  echo "Building $game for linux too, to compare the two." >&2
  "$root/package" "${project:+$project:}$game" linux >/dev/null
  mkdir -p "$work/compare" && cd "$work/compare" || exit
  if [[ -f $script ]]; then
    cp "$script" script.txt
    flags=(--script script.txt)
  else
    echo "There is no $script, so only ten seconds with no input are compared." >&2
  fi
  echo "Comparing $game for $target with $game for linux." >&2
  fingerprints linux "${flags[@]}"
  fingerprints "$target" "${flags[@]}"
  frame=$(diff <(grep ^frame linux.txt) <(grep ^frame "$target.txt") | awk '$2 == "frame" && !found++ { print $3 }' || true)
  [[ $frame ]] || return 0

  [[ -f $script ]] || flags=()
  fingerprints linux "${flags[@]}" --frames "$frame"
  fingerprints "$target" "${flags[@]}" --frames "$frame"
  part=$(first_unmatched_part linux.txt "$target.txt")
  [[ $part ]] || part=$(first_unmatched_part "$target.txt" linux.txt)
  fail "$game for $target is another game than $game for linux: in frame $frame ${part:-the order of the tasks or the drawing calls} differs.
The two could share no network game, save or replay, so there is no zip. Libraries differ in what std::sort does with
equal items, in std::shuffle and the distributions of <random>, and in the order of an unordered map or set. Use
std::stable_sort, takt::shuffle, takt::random, and std::map or takt::unordered_map."
)

#!/bin/bash
# hosted.sh CASE GAME plays one case between processes on the loopback address. Each ends within a minute.
set -eu
game=$2
root=$(cd "$(dirname "$0")/../.." && pwd)
cd "$(mktemp -d)"
trap 'status=$?; kill $(jobs -p) 2>/dev/null || true; wait; ((status == 0)) || tail -n 20 ./*.log; rm -r "$PWD"' EXIT
export SDL_VIDEODRIVER=dummy SDL_AUDIODRIVER=dummy XDG_DATA_HOME=$PWD

# start NAME FLAG... and then: ends NAME STATUS
declare -A process
start() {
  : >"$1.log"
  timeout 60 "$game" "${@:2}" >>"$1.log" 2>&1 &
  process[$1]=$!
}
ends() {
  local status=0
  wait "${process[$1]}" || status=$?
  ((status == $2)) || { echo "$1 ended with $status, not $2"; false; }
}
says() { grep -qi -- "$2" "$1.log" || { echo "$1 did not say: $2"; false; }; }
result() { grep '^frame [0-9]* checksum' "$1.log"; }
same() { [[ $1 && $1 == "$2" ]] || { echo "'$1' is not '$2'"; false; }; }
await() {
  for _ in {1..1000}; do grep -qi -- "$2" "$1.log" && return; sleep 0.05; done
  says "$@"
}

listen() {
  start listener --listen 127.0.0.1:0 "$@"
  await listener 'with the code'
  read -r _ _ address _ _ _ code < <(grep 'with the code' listener.log)
}
join() { start "$1" --join "$address" --code "$code" "${@:2}"; }

# open_relay [PORT]
open_relay() {
  game=$root/relay start relay --listen "127.0.0.1:${1:-0}"
  await relay '^relay '
  read -r _ relay < <(grep '^relay ' relay.log)
}
invite() {
  start listener --relay "$relay" "$@"
  await listener '^invite '
  read -r _ link < <(grep '^invite ' listener.log)
}

printf '5 press confirm\n50 release confirm\n' >first.txt
printf '20 tap confirm\n70 press confirm\n80 seat 1 tap up\n' >second.txt

EndOnTheChecksumOfTheirReplay() {
  listen --headless --frames 120 --seed 7 --script first.txt --vcd played.vcd --trace played.json
  join joiner --headless --script second.txt --record both.replay --save both.save
  ends joiner 0
  ends listener 0
  same "$(result listener)" "$(result joiner)"
  same "$(result listener)" "$("$game" --headless --replay both.replay --vcd replayed.vcd)"
  cmp played.vcd replayed.vcd
  grep -q Tally played.json
  same "$(result listener)" "$("$game" --headless --load both.save)"
  [[ $(result listener) == 'frame 120 '* ]]
  says joiner 'ignores lines for other seats'
  [[ $(result listener) != "$("$game" --headless --frames 120 --seed 7 --script first.txt)" ]]
}

PlayInAWindowWithTwoOthers() {
  listen --headless --frames 45 --players 3
  join window --frames 45 --script first.txt --record window.replay
  join third --headless --frames 45 --script second.txt
  ends window 0
  ends third 0
  ends listener 0
  same "$(result listener)" "$(result third)"
  same "$(result listener)" "$("$game" --headless --replay window.replay)"
}

AreRefusedWhileTheListenerWaitsOn() {
  listen --headless --frames 30
  code=wrong join guesser --headless --frames 30 --save guesser.save
  TALLY=name join other --headless --frames 30
  ends guesser 1
  says guesser 'code is wrong'
  [[ ! -e guesser.save ]]
  ends other 1
  says other tally
  join joiner --headless --frames 30
  ends joiner 0
  ends listener 0
}

ComeAndGoWhileTheListenerPlaysOn() {
  listen --record listener.replay
  join first --headless
  await listener 'player 2 has joined'
  echo old | tee old.vcd >old.replay
  join extra --headless --vcd old.vcd --record old.replay
  join spectator --headless --spectate --frames 10
  ends extra 1
  says extra 'table is full'
  same "$(cat old.vcd old.replay)" $'old\nold'
  ends spectator 0
  kill "${process[first]}"
  await listener 'player 2 has left'
  join second --headless
  until (($(grep -ci 'player 2 has joined' listener.log) == 2)); do kill -0 "${process[second]}"; sleep 0.05; done
  kill "${process[listener]}"
  ends listener 0
  ends second 0
  says second 'host has left'
  same "$(result spectator)" "$("$game" --headless --replay listener.replay --frames 10)"
}

EachSaveAReplayOfADesync() {
  listen --headless --frames 300
  TALLY=desync join joiner --headless --frames 300 --save spoilt.save
  for side in listener joiner; do
    ends $side 1
    says $side 'frame 40'
    says $side tally
  done
  [[ ! -e spoilt.save ]]
  "$game" --headless --replay tally-desync-player-1.replay
  TALLY=desync "$game" --headless --replay tally-desync-player-2.replay
}

AllReportAFault() {
  echo '30 tap pause' >spoil.txt
  listen --headless --frames 300
  join joiner --headless --frames 300 --script spoil.txt --save spoilt.save
  for side in listener joiner; do
    ends $side 1
    says $side 'the tally is spoilt'
  done
  [[ ! -e spoilt.save ]]
  start again --headless --replay tally-fault-player-1.replay
  ends again 1
  says again 'the tally is spoilt'
}

AutosaveACheckpointAndLoadNothing() {
  export TALLY=saves
  listen --frames 30
  join joiner --headless
  ends joiner 0
  ends listener 0
  for side in listener joiner; do says $side 'loading are not available'; done
  for save in slot-0.previous:20 slot-0:30; do
    start loaded --headless --load ./*/saves/"${save%:*}".save
    ends loaded 0
    says loaded "^frame ${save#*:} "
  done

  cp -r ./*/saves before
  listen --headless --frames 30 --script first.txt
  join guest
  ends guest 0
  diff -r before ./*/saves
}

RefuseFlagsThatCannotWork() {
  start refused --headless --listen 127.0.0.1:0 --load first.txt
  ends refused 2
  says refused 'network game .* cannot load a save'
  for flags in '--replay first.txt' --check --watch; do
    # shellcheck disable=SC2086  # a flag and its value
    start refused --headless --frames 1 --listen 127.0.0.1:0 $flags
    ends refused 2
    says refused "${flags% *}"
  done
  start refused --headless --frames 1 --listen 127.0.0.1:0 --script first.txt --record first.txt
  ends refused 1
  grep -q confirm first.txt
  listen --headless --frames 1
  start refused --headless --frames 1 --join "$address"
  ends refused 2
  says refused --code
  for swapped in '--join 0.0.0.0:7777 --code 1' '--listen http://127.0.0.1:1/#join=0' '--invite'; do
    # shellcheck disable=SC2086  # flags and their values
    "$game" --headless --frames 1 $swapped >>swapped.log 2>&1 && false
  done
  for cure in 'use --listen' 'use --join' 'needs a relay'; do says swapped "$cure"; done
}

TakeTheCodeFromStandardInput() {
  listen --headless --frames 30
  printf '\r\n %s\r\n' "$code" | "$game" --headless --join "$address" --code - >joiner.log
  ends listener 0
  same "$(result listener)" "$(result joiner)"
}

PlayByALinkThatTheRelayNeverSees() {
  open_relay
  invite --invite --headless --frames 120 --players 3 --script first.txt
  start guesser --headless --join "${link%????}ffff0"
  ends guesser 1
  says guesser 'not a whole invitation'
  start guesser --headless --join "${link:0:-8}00000000"
  ends guesser 1
  says guesser 'link or the code is wrong'
  start second --headless --join "$link" --script second.txt
  start third --headless --join "${link^^}"
  for side in listener second third; do ends $side 0; done
  same "$(result listener)$(result listener)" "$(result second)$(result third)"
  start late --headless --join "$link"
  ends late 1
  says late 'That game is over'
  same "$(sed -n '/^relay /,$p' relay.log)" "relay $relay"
}

PlayOnWhileTheRelayRestartsAndKeepASeatForItsPlayer() {
  open_relay
  invite --invite
  start guest --headless --join "$link"
  await listener 'player 2 has joined'
  sleep 1
  kill "${process[relay]}"
  ends relay 0
  open_relay "${relay##*:}"
  sleep 2
  kill "${process[guest]}"
  await listener 'player 2 has left'
  XDG_DATA_HOME=$PWD/other start stranger --headless --join "$link"
  ends stranger 1
  says stranger 'no seat left'
  start guest --headless --join "$link" --frames 1
  ends guest 0
}

HostAndJoinFromASceneAndGoOnFromTheHostsSave() {
  export TALLY=lobby
  open_relay
  for first in 1 2; do
    invite
    LINK=$link XDG_DATA_HOME=$PWD/guest start guest
    for side in listener guest; do
      ends $side 0
      same "$(grep -m1 'from checkpoint' $side.log)" "from checkpoint $first"
      says $side 'The game is over. counted 1000'
    done
    says listener 'Al and Bo'
    [[ -e tally/saves/slot-0.save && ! -e guest/tally/saves/slot-0.save ]]
  done
  LINK=$link start guest
  ends guest 0
  says guest 'That game is over'
}

KeepTheirPaceWhileAWindowGetsNoPictures() {
  TALLY=hidden listen --frames 150
  join joiner --headless
  ends listener 0
  (($(grep -c picture listener.log) < 15))  # at five frames to a picture it would take 30
}

"$1"

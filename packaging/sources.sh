# Fetches Debian's source packages into $sources. It keeps apt's lists there too, so the system's stay as they are.
# shellcheck shell=bash disable=SC2154  # ./package sources this, and shares its variables

source_apt() {
  local apt=$sources/apt
  "$1" -o Dir::Etc::SourceList=/dev/null -o Dir::Etc::SourceParts="$apt/parts" -o Dir::State::Lists="$apt/lists" \
    -o Dir::Cache="$apt/cache" "${@:2}"
}

# list_sources [RELEASE] reads the list of source packages from the system's own mirrors: that of the system's
# release, or of RELEASE.
list_sources() {
  local own
  own=$(source /etc/os-release && echo "$VERSION_CODENAME")
  mkdir -p "$sources"/apt/{parts,lists/partial,cache}
  # shellcheck disable=SC2016  # apt fills these in
  apt-get indextargets --no-release-info --format '$(REPO_URI) $(RELEASE) $(COMPONENT)' 'Identifier: Packages' |
    awk -v own="$own" -v other="${1:-}" '$3 !~ /^(main|universe)$/ { next }
      other == "" && index($2, own) == 1 { print "deb-src", $0 }
      other != "" && $2 == own { print "deb-src", $1, other, $3 }' | sort -u >"$sources/apt/parts/sources.list"
  source_apt apt-get update >"$sources/apt/log" 2>&1 || true  # one mirror may fail while another serves
  echo "$$${1:-}" >"$sources/apt/listed"  # which run has read which list
}

# unpack_source PACKAGE tries the listed suites, such as bookworm-security and bookworm, from the newest version down.
# If it has to do without the newest, PACKAGE.outdated says so, and the next run tries again.
unpack_source() {
  local suite download=$sources/download missed=''
  for suite in $(source_apt apt-cache madison "$1" | sort -t'|' -k2,2Vr |
    awk '/Sources$/ { sub("/.*", "", $6); if (!seen[$6]++) print $6 }'); do
    [[ ! $missed || ! -d $sources/$1 ]] || return 0  # the one at hand is as good as any other
    rm -rf "$download" && mkdir "$download"
    if (cd "$download" && source_apt apt-get source --only-source "$1/$suite") >>"$sources/apt/log" 2>&1; then
      echo "Fetched the source package $1 from $suite." >&2
      rm -rf "${sources:?}/$1" "$sources/$1.outdated" "$sources"/../*/prefix/built/"$1"
      [[ ! $missed ]] || echo "$missed" >"$sources/$1.outdated"
      mv "$download"/*/ "$sources/$1"
      rm -r "$download"
      return
    fi
    echo "The source package $1 is not to be had from $suite, so any other suite is tried." >>"$sources/apt/log"
    missed=${missed:-$suite}
  done
  return 1
}

# fetch_source PACKAGE leaves it in $sources/PACKAGE. Some mirrors list files that they do not hold, so Debian 13's
# version is the last resort.
fetch_source() {
  mkdir -p "$sources"
  {
    flock 8  # the targets share this folder
    [[ ! -d $sources/$1 || -f $sources/$1.outdated ]] || return 0
    [[ $(cat "$sources/apt/listed" 2>/dev/null) == "$$" ]] || list_sources
    unpack_source "$1" || [[ -d $sources/$1 ]] || { list_sources trixie && unpack_source "$1"; } ||
      fail "No version of the source package $1 can be downloaded. See $sources/apt/log."
  } 8>"$sources/lock"
}

# Names each library of this target that is not its newest version.
tell_outdated() {
  local stamp names=()
  for stamp in "$prefix"/built/*; do
    [[ ! -f $sources/${stamp##*/}.outdated ]] || names+=("${stamp##*/}")
  done
  ((${#names[@]} == 0)) ||
    echo "This zip may lack security updates of ${names[*]}, whose newest sources could not be fetched. The next run tries again." >&2
}

# WebAssembly and a page, built with Emscripten. There are no threads.
# shellcheck shell=bash disable=SC2034,SC2154,SC2191  # ./package sources this, and shares its variables
need python3
libraries=(headers sdl sdl_mixer text vorbis box2d sodium qr_codes kit runtime)
players=(chromium python3)
optimisation=-Os

# SDL tries each function of the C library in a build of its own, which takes emcc a second. Emscripten's C library
# is always musl, so the answers are known.
in_musl=({CTYPE,FLOAT,ICONV,INTTYPES,LIMITS,MALLOC,MATH,MEMORY,SIGNAL,STD{ARG,DEF,INT,IO,LIB},STRING{,S},SYS_TYPES,WCHAR}_H
         {M,C,RE}ALLOC FREE {GET,SET,PUT,UNSET}ENV BSEARCH QSORT ABS MEM{SET,CPY,MOVE,CMP} ATO{I,F} {,V}SSCANF VSNPRINTF
         STR{LEN,LCPY,LCAT,CHR,RCHR,STR,TOK_R,TO{D,L,UL,LL,ULL},{,N}{,CASE}CMP} WCS{DUP,LEN,STR,{,N}{,CASE}CMP}
         {ACOS,ASIN,ATAN,ATAN2,CEIL,COPYSIGN,COS,EXP,FABS,FLOOR,FMOD,LOG,LOG10,LROUND,POW,ROUND,SCALBN,SIN,SQRT,TAN,TRUNC}{,F}
         M_PI BCOPY {,R}INDEX FSEEKO _EXIT SIGACTION SETJMP NANOSLEEP SYSCONF POLL ALLOCA_H ALLOCA1)
not_in_musl=(_STR{REV,UPR,LWR,ICMP,NICMP} {I,_L,_UI,_UL,_I64,_UI64}TOA _WCS{DUP,ICMP,NICMP} WCSL{CAT,CPY} SYSCTLBYNAME
             ELF_AUX_INFO)
libsdl2_arguments=(-DSDL_{PTHREADS,SYSTEM_ICONV,HIDAPI,DISKAUDIO,OFFSCREEN}=OFF
                   -DCMAKE_TRY_COMPILE_TARGET_TYPE=STATIC_LIBRARY)
for name in "${in_musl[@]}"; do libsdl2_arguments+=("-DHAVE_$name=1"); done
for name in "${not_in_musl[@]}"; do libsdl2_arguments+=("-DHAVE_$name=0"); done

# Each of Emscripten's tools starts Python, and the python3 on the path may be a version manager's slow script.
export EMSDK_PYTHON=${EMSDK_PYTHON:-$(python3 -c 'import sys; print(sys.executable)')}

# install_emscripten FOLDER
install_emscripten() {
  local version=3.1.58
  command -v micromamba >/dev/null ||
    fail "The web needs Emscripten: put emcc on the path (see https://emscripten.org), or install micromamba, with which ./package fetches it."
  echo "Installing from conda-forge: emscripten $version" >&2
  quietly micromamba create --yes --prefix "$1" --override-channels --channel conda-forge "emscripten=$version"
  # Its first run notes where Clang and Node.js are, and must find its own.
  PATH=$1/bin:$PATH quietly emcc --version
  touch "$1/installed"
}

if ! command -v emcc >/dev/null; then
  [[ -e $root/build/emscripten/installed ]] || install_emscripten "$root/build/emscripten"
  PATH=$PATH:$root/build/emscripten/bin
fi

# Games that share a site, as all on itch.io do, may well share a name. This tells their saves apart, so it must never
# change. It is made from a project's first commit where there is one, and is then the same if its file gets lost.
identity_of_game() {
  [[ -n $project ]] || { echo "takt-$game" && return; }
  local file=$project/$game.takt-id seed
  if [[ ! -e $file ]]; then
    [[ $(git -C "$project" rev-parse --is-shallow-repository 2>/dev/null) != true ]] ||
      fail "$file is missing, and with a new one players would not find their saves. Run ./package in a full clone, and commit that file."
    seed=$(git -C "$project" rev-list --max-parents=0 HEAD 2>/dev/null && git -C "$project" rev-parse --show-prefix) ||
      seed=$(od -An -N16 -tx1 /dev/urandom)
    sha256sum <<<"$seed $game" | cut -c1-32 >"$file"
    echo "Made $file. Keep it with your sources: browsers file your players' saves under it." >&2
  fi
  [[ $(tr -d '[:space:]\357\273\277' <"$file") =~ ^[[:xdigit:]]{32}$ ]] ||
    fail "$file:1: This is not the 32 hexadecimal digits that ./package wrote. Restore the file."
  cat "$file"
}

library_runtime() {
  local emscripten
  emscripten=$(em-config EMSCRIPTEN_ROOT)
  add_licence emscripten "$emscripten/LICENSE"
  add_licence musl "$emscripten/system/lib/libc/musl/COPYRIGHT"
  add_licence llvm "$emscripten/system/lib/libcxx/LICENSE.TXT"
}

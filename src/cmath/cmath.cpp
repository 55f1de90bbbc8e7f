// In logic these go to musl's, which give the same bits on every target. All other code gets the system's,
// and so does a world with older rules.

#include "cmath/functions.hpp"
#include "takt/rules.hpp"

// NOLINTBEGIN(bugprone-reserved-identifier, bugprone-macro-parentheses, readability-identifier-naming)
#ifdef _WIN32  // by the linker's --wrap

#define TAKT_OURS(name) __wrap_##name
#define TAKT_SYSTEMS(name) __real_##name

#else  // A program's own function also serves its shared libraries.

#include <dlfcn.h>

#include <atomic>

namespace {

template <auto& portable>
auto& systems(const char* name) noexcept {
  constinit static std::atomic<decltype(&portable)> known;
  if (!known.load(std::memory_order_relaxed))
    known = reinterpret_cast<decltype(&portable)>(dlsym(dlopen("libm.so.6", RTLD_LAZY), name));
  return *known.load(std::memory_order_relaxed);
}

}  // namespace

// The linker is asked for this. It would take `sin` from a libm that comes earlier on its command line.
extern "C" const char takt_cmath = 0;

#define TAKT_OURS(name) name
#define TAKT_SYSTEMS(name) systems<takt_musl_##name>(#name)

#endif

#define TAKT_FUNCTION(Result, name, parameters, arguments)                                                 \
  extern "C" Result takt_musl_##name parameters;                                                           \
  extern "C" Result __real_##name parameters;                                                              \
  extern "C" Result TAKT_OURS(name)                                                                        \
  parameters noexcept {                                                                                    \
    return takt::detail::has_portable_maths() ? takt_musl_##name arguments : TAKT_SYSTEMS(name) arguments; \
  }
#define TAKT_UNARY(name) \
  TAKT_FUNCTION(double, name, (double x), (x)) TAKT_FUNCTION(float, name##f, (float x), (x))
#define TAKT_BINARY(name)                                   \
  TAKT_FUNCTION(double, name, (double x, double y), (x, y)) \
  TAKT_FUNCTION(float, name##f, (float x, float y), (x, y))

TAKT_UNARY_FUNCTIONS(TAKT_UNARY)
TAKT_BINARY_FUNCTIONS(TAKT_BINARY)

// Compilers join a sine and a cosine of one angle into this.
TAKT_FUNCTION(void, sincos, (double x, double* sine, double* cosine), (x, sine, cosine))
TAKT_FUNCTION(void, sincosf, (float x, float* sine, float* cosine), (x, sine, cosine))

#ifdef _WIN32  // MinGW's rounds twice
TAKT_FUNCTION(double, sqrt, (double x), (x))
#endif
// NOLINTEND(bugprone-reserved-identifier, bugprone-macro-parentheses, readability-identifier-naming)

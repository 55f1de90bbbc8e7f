// Takt's `operator new` is weak, so that a program's own wins. But so would AddressSanitizer's, which is
// linked first. So there is a strong copy, in an object file that also defines the variable below, and
// `World::snapshot` refers to that variable. A program that must not get the strong copy defines it here.
//
// It has no include guard, as <takt/own_heap.hpp> may ask for the definition later.

#if defined(__has_feature)
#if __has_feature(address_sanitizer)
#define TAKT_NEEDS_STRONG_OPERATORS
#endif
#endif

#if defined(__GNUC__) && !defined(TAKT_HAS_CHOSEN_OPERATORS) && !defined(TAKT_OWN_LIBRARY) && \
    (defined(TAKT_KEEPS_OPERATORS) || !defined(TAKT_NEEDS_STRONG_OPERATORS))
#define TAKT_HAS_CHOSEN_OPERATORS
namespace takt::detail {
[[gnu::used]] inline extern const char chosen_operators = 0;
}
#endif

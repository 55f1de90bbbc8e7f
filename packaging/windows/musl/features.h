/* musl's mathematics, built against MinGW's headers, needs these two headers of its own C library. */
#define hidden
#define weak_alias(old, new)

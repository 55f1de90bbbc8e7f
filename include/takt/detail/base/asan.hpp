#pragma once

#if defined(__SANITIZE_ADDRESS__)
#define TAKT_ASAN
#elif defined(__has_feature)
#if __has_feature(address_sanitizer)
#define TAKT_ASAN
#endif
#endif

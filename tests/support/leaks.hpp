#pragma once

// Null in a program without the leak sanitizer.
extern "C" [[gnu::weak]] void __lsan_disable();
extern "C" [[gnu::weak]] void __lsan_enable();

/// What this thread allocates while one lives may leak, as heap memory does in a world that is rewound.
struct MayLeak {
  MayLeak() {
    if (__lsan_disable) __lsan_disable();
  }
  MayLeak(const MayLeak&) = delete;
  MayLeak& operator=(const MayLeak&) = delete;
  ~MayLeak() {
    if (__lsan_enable) __lsan_enable();
  }
};

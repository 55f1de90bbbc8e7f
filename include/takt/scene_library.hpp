#pragma once

#include <cstddef>
#include <cstdint>

#include "takt/scene.hpp"
#include "takt/scene_list.hpp"
#include "takt/version.hpp"

namespace takt::detail {

const void* address_of_thread_state();

/// What a scene library tells the host before any of its code runs. The first member never changes.
struct SceneLibrary {
  std::int32_t version = version_major * 1'000'000 + version_minor * 1'000 + version_patch;
  std::size_t layout = sizeof(SceneList) + sizeof(Visit) + sizeof(Controls) + sizeof(Promise);
  const void* (*thread_state)() = &address_of_thread_state;  // must give the same in library and host
  void (*add_scenes)(SceneList& scenes) = nullptr;
  bool has_unique_symbols = false;
};

// g++ marks inline variables and the statics of inline functions as unique in the process. The loader would
// give the new code those of the old library, and never unload that.
#if defined(__GNUC__) && !defined(__clang__) && defined(__ELF__) && !defined(TAKT_NO_GNU_UNIQUE)
constexpr bool makes_unique_symbols = true;
#else
constexpr bool makes_unique_symbols = false;
#endif

}  // namespace takt::detail

#ifdef _WIN32
#define TAKT_DETAIL_EXPORT __declspec(dllexport)
#else
#define TAKT_DETAIL_EXPORT __attribute__((visibility("default")))
#endif

/// Defines the function through which a shared library adds its scenes:
///
///     TAKT_SCENE_LIBRARY(scenes) { scenes.add<Bonus>("bonus"); }
// NOLINTBEGIN(bugprone-macro-parentheses): `list` names a parameter
#define TAKT_SCENE_LIBRARY(list)                                                                  \
  static void takt_add_scenes(::takt::SceneList& list);                                           \
  extern "C" TAKT_DETAIL_EXPORT const ::takt::detail::SceneLibrary takt_scene_library{            \
      .add_scenes = takt_add_scenes, .has_unique_symbols = ::takt::detail::makes_unique_symbols}; \
  static void takt_add_scenes(::takt::SceneList& list)
// NOLINTEND(bugprone-macro-parentheses)

#pragma once

#include <SDL.h>

#include <memory>
#include <string>

#include "takt/error.hpp"
#include "takt/log.hpp"

namespace takt::host {

template <auto destroy>
struct Destroyer {
  void operator()(auto* object) const noexcept { destroy(object); }
};

template <class T, auto destroy>
using Resource = std::unique_ptr<T, Destroyer<destroy>>;

using Surface = Resource<SDL_Surface, SDL_FreeSurface>;
using Texture = Resource<SDL_Texture, SDL_DestroyTexture>;

inline std::string with_cause(const std::string& what) { return what + ": " + SDL_GetError(); }

/// Turns SDL's ways to fail, a negative number or a null pointer, into an `Error` that starts with `what`.
inline void check(int status, const std::string& what) {
  if (status < 0) throw Error{with_cause(what)};
}

template <class T>
T* check(T* object, const std::string& what) {
  check(object ? 0 : -1, what);
  return object;
}

/// Keeps parts of SDL running.
class Subsystem {
 public:
  Subsystem(Uint32 flags, const std::string& what) : flags_(flags) { check(SDL_InitSubSystem(flags), what); }
  Subsystem(const Subsystem&) = delete;
  Subsystem& operator=(const Subsystem&) = delete;
  ~Subsystem() { SDL_QuitSubSystem(flags_); }

 private:
  Uint32 flags_;
};

}  // namespace takt::host

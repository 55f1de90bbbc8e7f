#include <lua.hpp>
#include <memory>
#include <stdexcept>
#include <string>

#include "workloads.hpp"

// Lua coroutines under a plain scheduler, itself in Lua: a list, and a frame to wake in.

namespace with_lua {
namespace {

using namespace workloads;

constexpr const char* script = R"(
  local kind, n = ...
  local yield, wrap = coroutine.yield, coroutine.wrap
  local tasks, wakes, size, frame, count, flag = {}, {}, 0, 0, 0, false

  local function descend(depth)
    if depth > 1 then return 1 + descend(depth - 1) end  -- the sum keeps it from being a tail call
    while true do count = count + 1; yield(1) end
  end

  local bodies = {
    running = function() descend(1) end,
    nested = function() descend(8) end,
    polling = function()
      while not flag do yield(1) end
      count = count + 1
    end,
    spawning = function() yield(1); count = count + 1 end,
  }

  local function sleeper(period)
    return function()
      while true do yield(period); count = count + 1 end
    end
  end

  local function spawn_all()
    for i = 0, n - 1 do
      size = size + 1
      tasks[size], wakes[size] = wrap(bodies[kind] or sleeper(60 + i * 7919 % 541)), 0
    end
  end
  if kind ~= "spawning" then spawn_all() end

  function step()
    if kind == "spawning" then spawn_all() end
    frame = frame + 1
    local kept = 0
    for i = 1, size do
      local wake = wakes[i]
      if wake <= frame then
        local frames = tasks[i]()
        wake = frames and frame + frames
        wakes[i] = wake or 0
      end
      if wake then
        kept = kept + 1
        if kept ~= i then tasks[kept], wakes[kept] = tasks[i], wake end
      end
    end
    size = kept
  end

  function result()
    if kind == "polling" then flag = true; step() end
    return count
  end
)";

template <const Workload& workload>
class Game {
 public:
  explicit Game(Count n) {
    luaL_openlibs(lua_.get());
    check(luaL_loadstring(lua_.get(), script));
    lua_pushstring(lua_.get(), workload.name);
    lua_pushinteger(lua_.get(), n);
    check(lua_pcall(lua_.get(), 2, 0, 0));
  }

  void step() { call("step", 0); }

  Count result() {
    call("result", 1);
    return lua_tointeger(lua_.get(), -1);
  }

 private:
  void call(const char* function, int results) {
    lua_getglobal(lua_.get(), function);
    check(lua_pcall(lua_.get(), 0, results, 0));
  }
  void check(int status) {
    if (status != 0) throw std::runtime_error{lua_tostring(lua_.get(), -1)};
  }

  std::unique_ptr<lua_State, void (*)(lua_State*)> lua_{luaL_newstate(), lua_close};
};

template <const Workload&... each>
bool enter_all() {
  return (enter<Game<each>>("luajit", each) && ...);
}

[[maybe_unused]] const bool entered = enter_all<running, nested, sleeping, polling, spawning>();

}  // namespace
}  // namespace with_lua

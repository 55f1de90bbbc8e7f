// A Lua coroutine as a task. Lua is linked statically and unchanged, so its `malloc` is logic's, and a
// cutscene rewinds in its middle.
#include <iostream>
#include <lua.hpp>
#include <memory>
#include <string>
#include <vector>

#include "takt/takt.hpp"

constexpr const char* arrivals = R"(
  local function say(line, frames) coroutine.yield(line, frames) end
  local guests = {}
  for _, name in ipairs{"Ada", "Bo", "Cy"} do
    guests[#guests + 1] = name
    say(table.concat(guests, " and ") .. " came in.", 30)
  end
)";

// The script yields a line, and how many frames to show it for.
takt::Task<> run_script(const char* script, std::vector<std::string>& lines) {
  const std::unique_ptr<lua_State, decltype(&lua_close)> lua{luaL_newstate(), lua_close};
  luaL_openlibs(lua.get());
  lua_State* thread = lua_newthread(lua.get());
  if (luaL_loadstring(thread, script) != LUA_OK) throw takt::Error{lua_tostring(thread, -1)};
  for (int count = 0;; lua_pop(thread, count)) {
    const int status = lua_resume(thread, nullptr, 0, &count);
    if (status == LUA_OK) co_return;
    if (status != LUA_YIELD) throw takt::Error{lua_tostring(thread, -1)};
    lines.emplace_back(lua_tostring(thread, -2));
    co_await takt::wait_frames(lua_tointeger(thread, -1));
  }
}

int main() {
  takt::World world;
  auto& lines = world.make<std::vector<std::string>>();
  const takt::TaskHandle scene = world.spawn(run_script, arrivals, lines);

  while (world.frame() < 45) world.step();
  const takt::Snapshot middle = world.snapshot();
  while (scene.running()) world.step();  // which closes Lua
  const std::vector<std::string> first_time = lines;

  world.restore(middle);
  const bool went_back = lines.size() == 2;
  while (scene.running()) world.step();
  std::cout << lines.back() << '\n';
  return went_back && lines == first_time && lines.back() == "Ada and Bo and Cy came in." ? 0 : 1;
}

#include <algorithm>
#include <cstring>

#include "takt/world.hpp"
#include "tasks/runtime.hpp"

namespace takt {

// These keep copies, since `Game::start` is logic, and what it has made would rewind.
void World::track(
    std::function<void(std::vector<std::byte>&)> save,
    std::function<void(std::span<const std::byte>)> load) {  // NOLINT(performance-unnecessary-value-param)
  if (!save || !load) detail::fail("track(save, load) was given an empty function. It needs both.");
  const detail::Bookkeeping bookkeeping;
  tracked_.push_back({save, load, {}});
}

void World::track_bytes(std::span<std::byte> variable) {
  track([variable](std::vector<std::byte>& out) { out.assign(variable.begin(), variable.end()); },
        [variable](std::span<const std::byte> saved) {
          std::memcpy(variable.data(), saved.data(), saved.size());
        });
}

namespace detail {

std::size_t Tracking::save(const World& world) {
  std::size_t size = 0;
  for (const World::Tracked& each : world.tracked_) {
    each.saved.clear();
    each.save(each.saved);
    size += sizeof size + each.saved.size();
  }
  return size;
}

void Tracking::write(const World& world, std::byte* out) noexcept {
  for (const World::Tracked& each : world.tracked_) {
    const std::size_t length = each.saved.size();
    std::memcpy(out, &length, sizeof length);
    out = std::ranges::copy(each.saved, out + sizeof length).out;
  }
}

std::vector<std::byte> Tracking::bytes(const World& world) {
  std::vector<std::byte> all(save(world));
  write(world, all.data());
  return all;
}

std::vector<std::byte> Tracking::words(const World& world) {
  constexpr std::size_t word = sizeof(std::uintptr_t);
  save(world);
  std::vector<std::byte> all;
  for (const World::Tracked& each : world.tracked_)
    all.insert(all.end(), each.saved.begin(),
               each.saved.end() - static_cast<std::ptrdiff_t>(each.saved.size() % word));
  return all;
}

void Tracking::load(World& world, std::span<const std::byte> bytes) {
  for (const World::Tracked& each : world.tracked_) {
    if (bytes.empty()) break;  // the rest were not yet tracked then
    std::size_t length = 0;
    std::memcpy(&length, bytes.data(), sizeof length);
    each.load(bytes.subspan(sizeof length, length));
    bytes = bytes.subspan(sizeof length + length);
  }
}

}  // namespace detail
}  // namespace takt

#include "takt/together.hpp"

#include <algorithm>
#include <utility>

#include "base/packing.hpp"
#include "takt/defer.hpp"
#include "takt/detail/scenes/together_protocol.hpp"
#include "takt/save_calls.hpp"
#include "takt/waits.hpp"
#include "tasks/runtime.hpp"

namespace takt {

std::size_t Lobby::count() const noexcept {
  return static_cast<std::size_t>(std::ranges::count(players, true, &Player::present));
}

Task<NetCode> Together::invite(Inviting inviting) {
  if (inviting.seats < 2 || inviting.seats > Input::seat_count)
    detail::fail("Inviting::seats must be from 2 to 4.");
  if ((inviting.checkpoint || inviting.slot) && !resumable_)
    detail::fail(
        "A shared game starts from a checkpoint or a save with Game::resume, and this game has none. Give it "
        "one.");
  if (inviting.slot && (*inviting.slot < 0 || *inviting.slot >= SaveSlot::count))
    detail::fail("Inviting::slot must be from 0 to " + std::to_string(SaveSlot::count - 1) + ".");
  Call call{true,
            inviting.seats,
            {},
            inviting.slot,
            inviting.starts_when_full,
            inviting.own_lobby,
            string{inviting.name}};
  if (inviting.checkpoint) call.checkpoint.emplace(inviting.checkpoint->begin(), inviting.checkpoint->end());
  return wait_for(std::move(call));
}

Task<NetCode> Together::join(Joining joining) {
  return wait_for(
      {.own_lobby = joining.own_lobby, .name = string{joining.name}, .link = string{joining.link}});
}

Task<NetCode> Together::wait_for(Call call) {
  if (!available_ || call_) co_return NetCode::unavailable;
  call.frame = detail::running_runtime().state->scheduler.frame();
  call_ = &call;
  lobby_.stage = Lobby::Stage::connecting;
  const auto close = defer([this] {
    call_ = nullptr;
    lobby_.stage = Lobby::Stage::closed;
    for (Lobby::Player& player : lobby_.players) player.present = false;
  });
  while (call.result == NetCode::none) co_await next_frame();
  co_return call.result;
}

void Together::start() noexcept {
  if (call_) ++call_->starts;
}

void Together::copy_link() noexcept {
  if (call_) ++call_->copies;
}

namespace detail {
namespace {

enum class TogetherNews : std::uint8_t { availability, sharing, lobby, ending };

// No news of the saves begins with it.
constexpr std::byte mark_of_shared{0x7f};

}  // namespace

Delivery TogetherProtocol::availability(bool available) {
  return {ticket, false, Packer{}(TogetherNews::availability, available).bytes};
}

Delivery TogetherProtocol::sharing() { return {ticket, false, Packer{}(TogetherNews::sharing).bytes}; }

Delivery TogetherProtocol::lobby(Lobby::Stage stage, const Names& names) {
  Packer pack;
  pack(TogetherNews::lobby, stage);
  for (const std::optional<std::string>& name : names) pack(name.has_value(), name.value_or(""));
  return {ticket, false, std::move(pack.bytes)};
}

Delivery TogetherProtocol::ending(NetCode code) {
  return {ticket, false, Packer{}(TogetherNews::ending, code).bytes};
}

void TogetherProtocol::tell(Together& together, Scope& root, Deliveries deliveries, bool loaded) {
  if (loaded) together.shared_ = together.available_ = false;
  if (loaded && together.call_) together.call_->result = NetCode::left;
  for (const Delivery& delivery : deliveries) {
    if (delivery.ticket != ticket) continue;
    const Context context{node_of(root)};
    Unpacker unpack{delivery.bytes, "What is recorded about a shared game is damaged."};
    const auto kind = unpack.next<TogetherNews>();
    unpack.require(kind <= TogetherNews::ending);
    if (kind == TogetherNews::availability) unpack(together.available_);
    if (kind == TogetherNews::sharing) together.shared_ = true;
    if (!together.call_) continue;
    if (kind == TogetherNews::ending) unpack(together.call_->result);
    if (kind != TogetherNews::lobby) continue;
    unpack(together.lobby_.stage);
    for (Lobby::Player& player : together.lobby_.players) unpack(player.present, player.name);
  }
}

void TogetherProtocol::carry(bool shared, std::vector<std::byte>& of_saves) {
  if (shared) of_saves.insert(of_saves.begin(), mark_of_shared);
}

void TogetherProtocol::restart(Together& together, std::vector<std::byte>& of_saves) {
  together.available_ = false;
  together.shared_ = !of_saves.empty() && of_saves.front() == mark_of_shared;
  if (together.shared_) of_saves.erase(of_saves.begin());
}

}  // namespace detail
}  // namespace takt

#include "takt/detail/replay/recorder.hpp"

#include <cassert>
#include <utility>

#include "base/exceptions.hpp"
#include "takt/simulation.hpp"

namespace takt::detail {

ReplayHeader header_of(const Simulation& simulation) {
  const Game& game = simulation.game();
  const World& world = simulation.world();
  return {game.name,     world.seed(), world.frames_per_second(),
          world.rules(), game.version, simulation.checkpoint()};
}

Replay part_of(const Replay& replay, ReplayHeader header, std::int64_t last) {
  const std::int64_t first = header.start ? header.start->frame : 0;
  Replay part{std::move(header),
              InputLog<Input>{first},
              {replay.checksums.lower_bound(first), replay.checksums.upper_bound(last)}};
  part.inputs.append(replay.inputs, last);
  return part;
}

Recorder::Recorder(const Simulation& simulation, Replay past, bool keeps_all)
    : simulation_(&simulation), replay_(std::move(past)), keeps_all_(keeps_all) {
  assert(replay_.inputs.last_frame() == simulation.world().frame());
  replay_.header.game_version = simulation.game().version;
  replay_.header.frames_per_second = simulation.world().frames_per_second();
}

void Recorder::write_to(const std::filesystem::path& file) {
  writer_.reset();  // it may have this very file
  auto writer = std::make_unique<ReplayWriter>(file, replay_.header);
  writer->add_all(replay_);
  writer_ = std::move(writer);
}

void Recorder::try_write_to(const std::filesystem::path& file) {
  attempt([&] { write_to(file); }, [&] { give_up_file(); });
}

void Recorder::add(const Input& input, Deliveries deliveries, bool failed) {
  drop_after(present() - 1);
  add_earlier(input, deliveries, failed ? simulation_->world().checksum() : checksum_to_keep());
  assert(replay_.inputs.last_frame() == present());
  if (!keeps_all_ && simulation_->checkpoint_frame() == present()) pass_checkpoint();
}

void Recorder::add_earlier(const Input& input, Deliveries deliveries, std::optional<std::uint64_t> checksum) {
  replay_.inputs.push(input, deliveries);
  if (checksum) replay_.checksums[replay_.inputs.last_frame()] = *checksum;
  write([&](ReplayWriter& writer) {
    writer.add(input, deliveries);
    if (checksum) writer.add_checksum(*checksum);
  });
}

std::optional<std::uint64_t> Recorder::checksum_to_keep() const {
  const World& world = simulation_->world();
  return world.frame() % world.frames_per_second() == 0 ? std::optional{world.checksum()} : std::nullopt;
}

std::int64_t Recorder::present() const noexcept { return simulation_->world().frame(); }

void Recorder::drop_after(std::int64_t frame) {
  replay_.inputs.truncate(frame);
  replay_.checksums.erase(replay_.checksums.upper_bound(frame), replay_.checksums.end());
  write([&](ReplayWriter& writer) { writer.rewind(frame); });
}

// Not down to the latest, so that a fault in passing that one can be played again.
void Recorder::pass_checkpoint() {
  constexpr std::size_t negligible = std::size_t{256} << 10U;
  constexpr std::size_t bytes_of_checksum = 64;
  std::optional<ReplayHeader> earlier = std::exchange(from_checkpoint_, header_of(*simulation_));
  if (earlier && replay_.inputs.memory() + (replay_.checksums.size() * bytes_of_checksum) > negligible)
    replay_ = part_of(replay_, std::move(*earlier), replay_.inputs.last_frame());
}

void Recorder::flush() {
  write([](ReplayWriter& writer) { writer.flush(); });
}

void Recorder::finish() {
  const std::uint64_t checksum = simulation_->world().checksum();
  if (present() == replay_.inputs.last_frame()) replay_.checksums[present()] = checksum;
  write([&](ReplayWriter& writer) {
    writer.rewind(present());
    writer.add_checksum(checksum);
    writer.finish();
  });
  writer_.reset();
}

void Recorder::report_failure() {
  if (failure_) std::rethrow_exception(std::exchange(failure_, nullptr));
}

Replay Recorder::up_to_present() const {
  Replay part = part_of(replay_, replay_.header, std::min(present(), replay_.inputs.last_frame()));
  part.checksums[present()] = simulation_->world().checksum();
  return part;
}

template <class Fn>
void Recorder::write(Fn fn) {
  if (writer_) attempt([&] { fn(*writer_); }, [&] { give_up_file(); });
}

void Recorder::give_up_file() {
  failure_ = std::make_exception_ptr(RecordingStopped{message_of(std::current_exception())});
  writer_.reset();
}

}  // namespace takt::detail

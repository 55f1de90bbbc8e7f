#include "play/outputs.hpp"

#include <utility>

#include "takt/detail/saves/files.hpp"
#include "takt/digest.hpp"

namespace takt::host {
namespace {

// The end of `--fingerprints`: a line for each part of the last frame.
std::string parts_of_frame(const Simulation& simulation) {
  std::string text;
  const auto add_part = [&](std::uint64_t digest, std::string name) {
    std::erase_if(name, [](char letter) { return static_cast<unsigned char>(letter) < ' '; });
    text += "part " + std::to_string(digest) + ' ' + name + '\n';
  };
  for (const Reading& watch : simulation.world().readings())
    add_part(Digest{}.add(watch.name, watch.value).value(), "the watch '" + watch.name + "'");

  detail::Parts parts;
  detail::fingerprint_of(simulation.world(), &parts);
  if (const detail::Picture picture = picture_of(simulation, true); picture.digest)
    parts.insert(parts.end(), picture.calls.begin(), picture.calls.end());
  for (const Reading& part : named(simulation.world(), parts))
    add_part(std::get<std::uint64_t>(part.value), part.name);
  return text;
}

}  // namespace

// Files that hold something come last, so that a failure among the others leaves them alone.
bool Outputs::open(Simulation& simulation, Session* session) {
  if (std::exchange(open_, true)) return false;
  for (const bool old : {false, true}) {
    const auto open_file = [&](const std::filesystem::path& file, const std::function<void()>& begin) {
      if (file.empty() || is_regular_file(file) != old) return;
      flags_.headless ? begin() : static_cast<void>(try_to(begin));
    };
    if (!waveform_) open_file(flags_.vcd, [&] { waveform_.emplace(flags_.vcd).sample(simulation.world()); });
    if (!trace_) open_file(flags_.trace, [&] { trace_.emplace(flags_.trace).follow(simulation.world()); });
    if (recording_ || !session) continue;
    open_file(flags_.record, [&] {
      session->record(flags_.record);
      recording_ = true;
    });
  }
  return true;
}

void Outputs::follow(Simulation& simulation, Session& session) {
  if (recording_) recording_ = try_to([&] { session.record(flags_.record); });
  if (trace_) trace_->follow(simulation.world());
}

void Outputs::add_frame(const Simulation& simulation) {
  if (!flags_.fingerprints.empty()) {
    const std::uint64_t both = Digest{}.add(simulation.checksum(), simulation.fingerprint()).value();
    fingerprints_ +=
        "frame " + std::to_string(simulation.world().frame()) + ' ' + std::to_string(both) + '\n';
  }
  if (waveform_ && !try_to([&] { waveform_->sample(simulation.world()); })) waveform_.reset();
}

void Outputs::finish(const Simulation& simulation, Session* session) {
  if (!flags_.fingerprints.empty())
    detail::replace_file(flags_.fingerprints, fingerprints_ + parts_of_frame(simulation));
  if (session) try_to([&] { session->finish(); });
  if (waveform_) try_to([&] { waveform_->flush(); });
  if (trace_) try_to([&] { trace_->finish(); });
}

bool Outputs::try_to(const std::function<void()>& write) {
  try {
    write();
    return true;
  } catch (const Error& error) {
    lost_ = true;
    reports_.tell({SaveCode::recording_stopped, error.what()});
    return false;
  }
}

}  // namespace takt::host

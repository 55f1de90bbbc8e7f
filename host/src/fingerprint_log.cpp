#include "fingerprint_log.hpp"

#include "takt/detail/files.hpp"
#include "takt/digest.hpp"

namespace takt::host {

void FingerprintLog::add(const Simulation& simulation) {
  const std::uint64_t both = Digest{}.add(simulation.checksum(), simulation.fingerprint()).value();
  lines_ += "frame " + std::to_string(simulation.world().frame()) + ' ' + std::to_string(both) + '\n';
}

void FingerprintLog::write(const Simulation& simulation, const std::filesystem::path& file) const {
  std::string text = lines_;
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
  detail::replace_file(file, text);
}

}  // namespace takt::host

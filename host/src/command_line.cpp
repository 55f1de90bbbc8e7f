#include "command_line.hpp"

#include <CLI/CLI.hpp>
#include <charconv>
#include <iostream>
#include <limits>
#include <random>
#include <string>
#include <vector>

namespace takt::host {
namespace {

// CLI11 would read 010 as eight, and wrap -1 or a number that is too large.
CLI::Validator whole_number(std::uint64_t least, std::uint64_t most) {
  const auto check = [=](std::string& text) -> std::string {
    std::uint64_t number = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
    if (error != std::errc{} || end != text.data() + text.size() || number < least || number > most)
      return "'" + text + "' is not a whole number from " + std::to_string(least) + " to " +
             std::to_string(most);
    text = std::to_string(number);
    return {};
  };
  return {check, ""};
}

// Launchers add arguments of their own. CLI11's way to allow extras would still read `-height` as `-h`.
std::vector<const char*> known_arguments(const CLI::App& app, int argc, const char* const* argv) {
  std::vector<const char*> known{argc > 0 ? argv[0] : ""};
  for (int i = 1; i < argc; ++i) {
    const std::string argument = argv[i];
    const std::string name = argument.substr(0, argument.find('='));
    const CLI::Option* option = name.starts_with("--") ? app.get_option_no_throw(name) : nullptr;
    if (!option) {
      // Not its value, which may be a launcher's password.
      if (name.starts_with('-')) std::cerr << "The argument " << name << " is ignored.\n";
      continue;
    }
    known.push_back(argv[i]);
    if (option->get_items_expected_min() > 0 && name == argument && i + 1 < argc) known.push_back(argv[++i]);
  }
  return known;
}

std::uint64_t fresh_seed() {
  std::random_device device;
  return std::uniform_int_distribution<std::uint64_t>{}(device);
}

}  // namespace

std::variant<Flags, int> parse_flags(const Game& game, const Options& options, int argc,
                                     const char* const* argv) {
  Flags flags;
  flags.rewind_key = !options.shipping || options.keep_rewind;

  CLI::App app{game.name + (flags.rewind_key ? ". Hold Backspace to run time backwards." : "")};
  const auto number = [&](const char* name, auto& value, const char* help, std::uint64_t least,
                          std::uint64_t most) {
    return app.add_option(name, value, help)->transform(whole_number(least, most))->type_name("N");
  };
  const auto file = [&](const char* name, std::filesystem::path& path, const char* help) {
    const auto named = [](const std::string& text) { return text.empty() ? "the file's name is empty" : ""; };
    return app
        .add_option_function<std::string>(
            name, [&path](const std::string& text) { path = text; }, help)
        ->check(named)
        ->type_name("FILE");
  };

  app.add_flag("--headless", flags.headless, "Run at full speed, with no window or sound");
  number("--frames", flags.frames, "Stop after N frames", 0, std::numeric_limits<std::int64_t>::max());
  auto* seed = number("--seed", flags.seed,
                      options.shipping ? "Seed the random streams (default: a fresh one, or 0 if headless)"
                                       : "Seed the random streams (default: 0)",
                      0, std::numeric_limits<std::uint64_t>::max());
  number("--threads", flags.threads, "Threads for parallel work (default: one for each core)", 1, 256);
  auto* script =
      file("--script", flags.script, "Play typed input: FRAME press|release|tap ACTION on each line");
  file("--record", flags.record, "Write a replay");
  file("--replay", flags.replay, "Play a replay")->excludes(script)->excludes(seed);
  app.add_flag("--check", flags.check, "Roll back and re-run every frame, and report the first difference");
  file("--screenshot", flags.screenshot, "Save the last frame as a PNG");
  file("--vcd", flags.vcd, "Write the watched values as a waveform");
  file("--trace", flags.trace, "Write a timeline of tasks for Perfetto");
  file("--bindings", flags.bindings, "Take the controls from a TOML file");
  file("--scenes", flags.scenes, "Take the list of scenes from a TOML file");
  app.add_flag("--watch", flags.watch, "Load a scene library again when it is rebuilt");
  app.add_flag("--timing", flags.timing, "At the end, report the time per frame of logic and of drawing");

  std::vector<const char*> arguments{argv, argv + argc};
  if (options.shipping) {
    for (const char* name :
         {"--threads", "--check", "--vcd", "--trace", "--bindings", "--scenes", "--watch", "--timing"})
      app.remove_option(app.get_option(name));
    arguments = known_arguments(app, argc, argv);
  }

  try {
    app.parse(static_cast<int>(arguments.size()), arguments.data());
  } catch (const CLI::ParseError& error) {
    return app.exit(error) == 0 ? 0 : 2;
  }
  if (options.shipping && !flags.headless && seed->empty()) flags.seed = fresh_seed();
  return flags;
}

}  // namespace takt::host

#include "app/command_line.hpp"

// It runs once, and to optimise it would hold up an author's first build.
#if defined(__clang__) && !defined(TAKT_SHIPPING)
#pragma clang optimize off
#include <CLI/CLI.hpp>
#pragma clang optimize on
#else
#include <CLI/CLI.hpp>
#endif
#include <array>
#include <charconv>
#include <iomanip>
#include <iostream>
#include <limits>
#include <random>
#include <sstream>
#include <vector>

#include "platform/utf8_path.hpp"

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

CLI::Option* add_number(CLI::App& app, const char* name, auto& value, const char* help, std::uint64_t least,
                        std::uint64_t most) {
  return app.add_option(name, value, help)->transform(whole_number(least, most))->type_name("N");
}

CLI::Option* add_text(CLI::App& app, const char* name, auto& value, const char* kind, const char* help) {
  const auto given = [](const std::string& text) { return text.empty() ? "it is empty" : ""; };
  const auto store = [&value](const std::string& text) { value = text; };
  return app.add_option_function<std::string>(name, store, help)->check(given)->type_name(kind);
}

CLI::Option* add_file(CLI::App& app, const char* name, std::filesystem::path& path, const char* help) {
  const auto named = [](const std::string& text) { return text.empty() ? "the file's name is empty" : ""; };
  const auto store = [&path](const std::string& text) { path = utf8_path(text); };
  return app.add_option_function<std::string>(name, store, help)->check(named)->type_name("FILE");
}

void add_save_flags(CLI::App& app, Flags& flags) {
  add_file(app, "--save", flags.save, "Write a save when the run ends");
  add_file(app, "--load", flags.load, "Go on from a save")->excludes("--replay", "--seed");
  app.add_flag("--ignore-checksums", flags.ignore_checksums, "Play a replay in spite of its checksums")
      ->needs("--replay");
}

void add_explorer_flags(CLI::App& app, Flags& flags) {
  const auto seconds = [](const std::string& text) -> std::string {  // CLI::Range lets "nan" pass
    double number = 0;
    if (CLI::detail::lexical_cast(text, number) && number >= 0.001 && number <= 1e7) return {};
    return "'" + text + "' is not a number of seconds from 0.001 to 10000000";
  };
  app.add_option("--explore", flags.explore, "Search for faults for at most that long")
      ->check(seconds)
      ->type_name("SECONDS");
  add_text(app, "--goal", flags.goal, "WATCH", "Stop exploring once this watch is true")->needs("--explore");
  add_file(app, "--record-script", flags.record_script, "Write what exploring found as typed input")
      ->needs("--explore");
  add_file(app, "--pool", flags.pool, "Share what exploring finds through these replays")
      ->type_name("FOLDER")
      ->needs("--explore");
  add_file(app, "--report", flags.report, "Write a page with a picture of each place explored")
      ->type_name("FOLDER")
      ->needs("--explore");
}

void add_network_flags(CLI::App& app, Flags& flags) {
  add_text(app, "--relay", flags.relay, "URL", "The relay through which to invite");
  app.add_flag("--invite", flags.invite, "Start a game at the relay, and print the link that joins")
      ->excludes("--replay", "--explore");
  add_text(app, "--listen", flags.listen, "ADDRESS:PORT",
           "Wait for other players there, and play in the first seat")
      ->excludes("--replay", "--explore", "--invite");
  add_text(app, "--join", flags.join, "LINK|ADDRESS:PORT",
           "Play in a free seat of that game. With -, read it from standard input")
      ->excludes("--replay", "--explore", "--listen", "--invite");
  add_text(
      app, "--code", flags.code, "TEXT",
      "The secret for an address (default: a listener makes one up). With -, read it from standard input")
      ->excludes("--invite");
  add_text(app, "--name", flags.name, "TEXT", "This player's name in the lobby");
  add_number(app, "--players", flags.players, "How many seats the game has (default: 2)", 2,
             Input::seat_count)
      ->excludes("--join");
  app.add_flag("--spectate", flags.spectate, "Join to watch, without a seat")->needs("--join");
  app.get_option("--fingerprints")->excludes("--listen", "--join", "--invite", "--explore");
  add_number(app, "--input-delay", flags.input_delay,
             "Frames of input delay (default: follows the round trip)", 0, 15);
}

// Other users of the machine can see a program's arguments, but not its input.
void read_secrets(Flags& flags) {
  for (auto [name, secret] : {std::pair{"--join", &flags.join}, std::pair{"--code", &flags.code}}) {
    if (*secret != "-") continue;
    std::array<char, 1025> line{};
    if (!(std::cin >> std::ws).getline(line.data(), line.size()))
      throw CLI::ValidationError{name, "standard input gives no line of up to 1024 bytes"};
    *secret = line.data();
  }
}

// CLI11 cannot say that a flag needs one of two others.
void check_network_flags(const CLI::App& app, const Flags& flags) {
  const auto is_link = [](const std::string& text) { return text.find_first_of("/#") != std::string::npos; };
  if (is_link(flags.listen))
    throw CLI::ValidationError{"--listen",
                               "this is a link. To play by it, use --join. To make one, use --invite"};
  if (flags.join.starts_with("0.0.0.0:") || flags.join.starts_with("[::]:") || flags.join.ends_with(":0"))
    throw CLI::ValidationError{
        "--join", "this is an address to wait on, so use --listen. Or give the listener's address"};
  if (!flags.join.empty() && !is_link(flags.join) && flags.code.empty())
    throw CLI::ValidationError{"--join",
                               "an address needs the listener's --code. To be the listener, use --listen"};
  if (flags.networked() && !flags.load.empty())
    throw CLI::ValidationError{
        "--load", "a network game that a flag begins cannot load a save. A scene can invite from one"};
  if (flags.networked() && (flags.check || flags.watch))
    throw CLI::ExcludesError{flags.check ? "--check" : "--watch", "--invite, --listen and --join"};
  if (flags.networked()) return;
  if (!flags.code.empty()) throw CLI::RequiresError{"--code", "--listen or --join"};
  for (const char* name : {"--input-delay", "--players"})
    if (app.count(name) > 0) throw CLI::RequiresError{name, "--invite, --listen or --join"};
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
      if (name.starts_with('-')) detail::log_warning("The argument " + name + " is ignored.");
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

std::string result_line(std::int64_t frame, std::uint64_t checksum) {
  std::ostringstream line;
  line << "frame " << frame << " checksum " << std::hex << std::setfill('0') << std::setw(16) << checksum
       << '\n';
  return line.str();
}

std::variant<Flags, int> parse_flags(const Game& game, const Options& options, int argc,
                                     const char* const* argv) {
  Flags flags;
  flags.rewind_key = !options.shipping || options.keep_rewind;

  CLI::App app{game.name + (flags.rewind_key ? ". Hold Backspace to run time backwards." : "")};
  app.add_flag("--headless", flags.headless, "Run at full speed, with no window or sound");
  add_number(app, "--frames", flags.frames, "Stop after N frames", 0,
             std::numeric_limits<std::int64_t>::max());
  auto* seed =
      add_number(app, "--seed", flags.seed,
                 options.shipping ? "Seed the random streams (default: a fresh one, or 0 if headless)"
                                  : "Seed the random streams (default: 0)",
                 0, std::numeric_limits<std::uint64_t>::max());
  add_number(app, "--threads", flags.threads, "Threads for parallel work (default: one for each core)", 1,
             256);
  add_file(app, "--script", flags.script, "Play typed input: FRAME press|release|tap ACTION on each line");
  add_file(app, "--record", flags.record, "Write a replay");
  add_file(app, "--replay", flags.replay, "Play a replay")->excludes("--script", "--seed");
  app.add_flag("--check", flags.check, "Roll back and re-run every frame, and report the first difference");
  add_file(app, "--screenshot", flags.screenshot, "Save the last frame as a PNG");
  add_file(app, "--fingerprints", flags.fingerprints,
           "Write each frame's fingerprint, to compare two builds");
  add_file(app, "--vcd", flags.vcd, "Write the watched values as a waveform");
  add_file(app, "--trace", flags.trace, "Write a timeline of tasks for Perfetto");
  add_file(app, "--bindings", flags.bindings, "Take the controls from a TOML file");
  add_file(app, "--scenes", flags.scenes, "Take the list of scenes from a TOML file");
  app.add_flag("--watch", flags.watch, "Load a scene library again when it is rebuilt");
  app.add_flag("--timing", flags.timing, "At the end, report the time per frame of logic and of drawing");
  add_save_flags(app, flags);
  add_explorer_flags(app, flags);
  add_network_flags(app, flags);

  std::vector<const char*> arguments{argv, argv + argc};
  if (options.shipping) {
    for (const char* name :
         {"--threads", "--check", "--vcd", "--trace", "--bindings", "--scenes", "--watch", "--timing",
          "--ignore-checksums", "--goal", "--record-script", "--pool", "--report", "--explore"})
      app.remove_option(app.get_option(name));
    arguments = known_arguments(app, argc, argv);
  }

  try {
    app.parse(static_cast<int>(arguments.size()), arguments.data());
    read_secrets(flags);
    check_network_flags(app, flags);
  } catch (const CLI::ParseError& error) {
    return app.exit(error) == 0 ? 0 : 2;
  }
  flags.for_player = options.shipping && !flags.headless;
  if (flags.for_player && seed->empty()) flags.seed = fresh_seed();
  return flags;
}

}  // namespace takt::host

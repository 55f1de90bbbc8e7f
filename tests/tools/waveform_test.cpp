#include "takt/waveform.hpp"

#include <algorithm>
#include <cstdlib>
#include <map>
#include <sstream>

#include "support/errors.hpp"
#include "support/scratch_file.hpp"
#include "takt/takt.hpp"

namespace waveform_test {

// The changes of each variable, as in "1@0 x@7".
using Changes = std::map<std::string, std::string>;

std::string plain(const std::string& value) {
  if (value.find('x') != std::string::npos || value.find("nan") != std::string::npos) return "x";
  if (value[0] == 'b')
    return std::to_string(static_cast<std::int64_t>(std::stoull(value.substr(1), nullptr, 2)));
  return value.substr(value[0] == 'r' ? 1 : 0);
}

Changes parse(const std::string& vcd) {
  std::istringstream in{vcd};
  const auto next = [&] {
    std::string word;
    in >> word;
    return word;
  };
  std::vector<std::string> scopes{""};
  std::map<std::string, std::string> names;
  for (std::string word; in && (word = next()) != "$enddefinitions";) {
    if (word == "$scope") scopes.push_back(scopes.back() + (next(), next()) + '/');
    if (word == "$upscope") scopes.pop_back();
    if (word != "$var") continue;
    const std::string code = (next(), next(), next());
    names[code] = scopes.back() + next();
  }

  Changes changes;
  for (std::string word, time; in >> word;) {
    if (word[0] == '#') time = word.substr(1);
    if (word[0] == '#' || word[0] == '$') continue;
    const bool wide = word[0] == 'b' || word[0] == 'r';
    const std::string value = plain(wide ? word : word.substr(0, 1));
    std::string& list = changes[names.at(wide ? next() : word.substr(1))];
    if (!list.empty() || value != "x")
      list.append(list.empty() ? "" : " ").append(value).append("@").append(time);
  }
  return changes;
}

struct Waveform : testing::Test {
  void run(int frames) {
    for (; frames > 0; --frames) {
      world.step();
      waveform.sample(world);
    }
  }

  // Through GTKWave's converters, which must read the same values as `parse` does.
  Changes round_trip() {
    waveform.flush();
    const ScratchFile fst;
    const ScratchFile back;
    const std::string command = "vcd2fst " + file.path.string() + ' ' + fst.path.string() + " && fst2vcd " +
                                fst.path.string() + " > " + back.path.string();
    EXPECT_EQ(std::system(command.c_str()), 0);
    Changes changes = parse(bytes_of_file(back.path));
    EXPECT_EQ(changes, parse(bytes_of_file(file.path)));
    return changes;
  }

  ScratchFile file;
  takt::Waveform waveform{file.path};
  takt::World world;
};

takt::Task<> watch_for(int frames, std::string_view name, int value) {
  takt::watch(name, value);
  co_await takt::wait_frames(frames);
}

TEST_F(Waveform, EveryKindOfValueSurvivesARoundTrip) {
  enum class Mood : std::uint8_t { calm, cross = 7 };
  auto& opened = world.make<takt::Pulse>();
  auto& [lit, count, mood, x] = world.make<std::tuple<bool, int, Mood, double>>();
  world.watch("room.door.opened", opened);
  world.watch("room.lit", lit);
  world.watch("count", count);
  world.watch("hero.mood", mood);
  world.watch("hero.x", x);
  world.spawn(
      [](takt::Pulse& pulse) -> takt::Task<> {
        co_await takt::wait_frames(2);
        pulse.emit();
      },
      opened);
  run(4);
  lit = true, count = -3, mood = Mood::cross, x = 2.5;
  run(2);
  EXPECT_EQ(round_trip(), (Changes{{"room/door/opened", "0@1 1@3 0@4"},
                                   {"room/lit", "0@1 1@5"},
                                   {"count", "0@1 -3@5"},
                                   {"hero/mood", "0@1 7@5"},
                                   {"hero/x", "0@1 2.5@5"}}));
}

TEST_F(Waveform, AWatchMayComeInMidRunEndAndComeBack) {
  world.watch("tens", [] { return 5; });
  run(130);
  std::vector<std::string> names(300);
  for (int i = 0; std::string & name : names)
    world.spawn(watch_for, 3, name = "late." + std::to_string(i++), 9);
  run(10);
  world.spawn(watch_for, 1, "late.0", 4);
  run(3);
  const Changes changes = round_trip();
  EXPECT_EQ(changes.size(), 301U);
  EXPECT_EQ(changes.at("tens"), "5@1");
  EXPECT_EQ(changes.at("late/_0"), "9@131 x@134 4@141 x@142");
}

TEST_F(Waveform, OddNamesBecomeLegalIdentifiersAndNamesakesStayApart) {
  for (int value = 0; const char* name : {"a b", "a b", "$end", "50% \"café\"", "##", "x[3]", "a..\nb",
                                          "enemy.0.x", "hit-points"})
    world.spawn(watch_for, 9, name, int{++value});
  run(2);
  EXPECT_EQ(round_trip(), (Changes{{"a_b", "1@1"},
                                   {"a_b_2", "2@1"},
                                   {"\\$end", "3@1"},
                                   {"\\_50%_\"caf_c3_a9\"", "4@1"},
                                   {"\\##", "5@1"},
                                   {"\\x[3]", "6@1"},
                                   {"a/_/_b", "7@1"},
                                   {"enemy/_0/x", "8@1"},
                                   {"\\hit-points", "9@1"}}));
}

TEST_F(Waveform, ItsTimeRunsOnAfterARewind) {
  world.watch("frame", [&] { return world.frame(); });
  run(1);
  const takt::Snapshot first = world.snapshot();
  run(2);
  world.restore(first);
  run(1);
  EXPECT_EQ(round_trip(), (Changes{{"frame", "1@1 2@2 3@3 2@4"}, {"takt/rewound", "2@4"}}));
}

TEST_F(Waveform, TooManyNamesAreRefused) {
  for (std::size_t i = 0; i <= takt::Waveform::name_limit; ++i) world.watch("same", [] { return 0; });
  EXPECT_ERROR(run(1), "at most 10000 names");
}

}  // namespace waveform_test

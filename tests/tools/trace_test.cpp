#include "takt/trace.hpp"

#include <nlohmann/json.hpp>

#include "support/errors.hpp"
#include "support/scratch_file.hpp"
#include "takt/stage.hpp"
#include "takt/takt.hpp"

namespace trace_test {

struct Nothing {
  void apply(int& /*state*/) const {}
};

TEST(Trace, NestsFramesTurnsAndSystemsAndKeepsOddNames) {
  const ScratchFile file;
  takt::World world;
  auto& stage = world.make<takt::Stage<int>>("stage", world.make<int>());
  stage.add("system", [](const int&, takt::Tick&, takt::ActionBuffer<Nothing>&) {});
  world.spawn({.name = "50% \"café\" $x ## \\\n\xff"}, [&]() -> takt::Task<> {
    stage.run();
    co_return;
  });
  takt::Trace trace{file.path};
  trace.follow(world);
  world.step();
  trace.finish();
  world.step();

  std::string nesting;
  double time = 0;
  const auto json = nlohmann::json::parse(bytes_of_file(file.path));
  for (const auto& event : json["traceEvents"]) {
    if (event["ph"] == "M") continue;
    nesting += event["ph"] == "B" ? event["name"].get<std::string>() + "(" : ")";
    EXPECT_LE(time, event["ts"].get<double>());
    time = event["ts"];
  }
  EXPECT_THAT(nesting, testing::StartsWith("frame(50% \"café\" $x ## \\\n\xef\xbf\xbd(stage(system()"));
  EXPECT_EQ(std::ranges::count(nesting, '('), std::ranges::count(nesting, ')'));
  EXPECT_ERROR(trace.follow(world), "finished");
}

TEST(Trace, TheFileIsWholeAfterEachFrame) {
  const ScratchFile file;
  takt::World world;
  takt::Trace trace{file.path};
  trace.follow(world);
  for (std::size_t frames = 0; frames < 3; ++frames, world.step())
    EXPECT_EQ(nlohmann::json::parse(bytes_of_file(file.path))["traceEvents"].size(), 1 + (2 * frames));
}

}  // namespace trace_test

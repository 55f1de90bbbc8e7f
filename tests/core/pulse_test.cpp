#include <optional>

#include "core/fixture.hpp"

namespace core::pulse_test {

struct Pulses : Fixture {
  Task<> emit_after(int count) {
    co_await takt::wait_frames(count);
    pulse.emit();
  }

  Task<> poll(const char* name) {
    for (;; co_await takt::next_frame())
      if (pulse) note(name);
  }

  takt::Pulse& pulse = world.make<takt::Pulse>();
  takt::Pulse& other = world.make<takt::Pulse>();
};

TEST_F(Pulses, EveryReaderTestsItTrueExactlyOnce) {
  world.spawn({.phase = Phase::input}, &Pulses::poll, this, "input");
  world.spawn(&Pulses::poll, this, "before");
  world.spawn(&Pulses::emit_after, this, 0);
  world.spawn(&Pulses::poll, this, "after");
  world.spawn({.phase = Phase::physics}, &Pulses::poll, this, "physics");
  for (int i = 0; i < 4; ++i) {
    run(1);
    if (pulse) note("loop");
  }
  EXPECT_LOG("physics@1 loop@1 input@2 before@2 after@2");
}

TEST_F(Pulses, EveryWaiterIsWokenExactlyOnce) {
  world.spawn({.phase = Phase::input}, &Fixture::listen, this, pulse, "input");
  world.spawn(&Pulses::emit_after, this, 1);
  world.spawn(&Fixture::listen, this, pulse, "logic");
  world.spawn({.phase = Phase::late}, &Fixture::listen, this, pulse, "late");
  run(5);
  EXPECT_LOG("late@2 input@3 logic@3");
}

TEST_F(Pulses, TheWholeNextFrameSeesWhatIsWrittenBetweenSteps) {
  world.spawn({.phase = Phase::input}, &Pulses::poll, this, "input");
  world.spawn({.phase = Phase::late}, &Pulses::poll, this, "late");
  pulse.emit();
  for (int i = 0; i < 3; ++i, run(1))
    if (pulse) note("loop");
  EXPECT_LOG("input@1 late@1 loop@1");
}

TEST_F(Pulses, SeveralEmitsMakeOnePulse) {
  world.spawn(&Pulses::emit_after, this, 0);
  world.spawn(&Pulses::emit_after, this, 0);
  world.spawn(&Fixture::listen, this, pulse, "met");
  run(4);
  EXPECT_LOG("met@2");
}

TEST_F(Pulses, ALoopMeetsAPulseInEachOfSeveralFrames) {
  world.spawn(&Fixture::listen, this, pulse, "met");
  for (int i = 0; i < 3; ++i, run(1)) pulse.emit();
  run(2);
  EXPECT_LOG("met@1 met@2 met@3");
}

TEST_F(Pulses, TwoInOneFrameAreBothMet) {
  world.spawn([&]() -> Task<> {
    for (;;) {
      const auto first = co_await takt::any(pulse, other);
      note(first.index() == 0 ? "pulse" : "other");
    }
  });
  other.emit();
  pulse.emit();
  run(2);
  EXPECT_LOG("pulse@1 other@1");
}

TEST_F(Pulses, AChildSharesItsParentsRecord) {
  world.spawn([&]() -> Task<> {
    co_await pulse;
    co_await listen(pulse, "child");
  });
  for (int i = 0; i < 2; ++i, run(1)) pulse.emit();
  EXPECT_LOG("child@2");
}

TEST_F(Pulses, EachBranchStartsWithItsParentsRecordNotItsSiblings) {
  world.spawn([&]() -> Task<> {
    co_await other;
    co_await takt::all(listen(pulse, "a"), listen(pulse, "b"), listen(other, "again"));
  });
  pulse.emit();
  other.emit();
  run(2);
  EXPECT_LOG("a@1 b@1");
}

TEST_F(Pulses, EvenALosingBranchHandsItsRecordBack) {
  world.spawn([&]() -> Task<> {
    co_await takt::any(listen(pulse, "loser"), other);
    co_await takt::all(listen(pulse, "pulse"), listen(other, "other"));
  });
  pulse.emit();
  other.emit();
  run(2);
  EXPECT_LOG("loser@1");
}

TEST_F(Pulses, TestingAPulseDoesNotUseItUp) {
  world.spawn([&]() -> Task<> {
    if (pulse) note("tested");
    co_await takt::until(pulse);
    if (pulse) note("met");
  });
  pulse.emit();
  run(1);
  EXPECT_LOG("tested@1 met@1");
}

TEST_F(Pulses, AJumpInTheVeryFrameOfLandingIsNotLost) {
  world.spawn([&]() -> Task<> {
    for (;;) {
      co_await pulse;
      note("jump");
      co_await after(3, "land");
    }
  });
  pulse.emit();
  run(3);
  pulse.emit();
  run(1);
  EXPECT_LOG("jump@1 land@4 jump@4");
}

TEST_F(Pulses, FireInTheVeryFrameThatTheLastBulletEndsIsNotLost) {
  world.spawn([&]() -> Task<> {
    for (;;) {
      co_await pulse;
      note("fire");
      co_await takt::all(after(1, "hit"), after(2, "miss"));
    }
  });
  pulse.emit();
  run(2);
  pulse.emit();
  run(1);
  EXPECT_LOG("fire@1 hit@2 miss@3 fire@3");
}

TEST_F(Pulses, AWaitOnADestroyedSignalNeverEndsAndIsSafeToCancel) {
  struct Signals {
    takt::Pulse pulse;
    takt::Signal<bool> flag;
    takt::Events<int> events;
    takt::Queue<int> queue;
  };
  std::optional<takt::Scope> home{std::in_place, world};
  auto& doomed = home->make<Signals>();
  const auto waiter = world.spawn([&]() -> Task<> {
    const auto cleanup = guard("cancelled");
    co_await takt::any(doomed.pulse, takt::until(doomed.flag), doomed.events, doomed.queue.pop());
    note("woken");
  });
  run(1);
  doomed.pulse.emit();
  doomed.flag.set(true);
  doomed.events.emit(1);
  doomed.queue.push(1);
  home.reset();
  world.scope().set_speed(2);  // has every wait look again
  run(2);
  waiter.cancel();
  EXPECT_LOG("cancelled@3");
}

TEST_F(Pulses, AnEarlierBranchMayDestroyWhatALaterOneWaitsFor) {
  std::optional<takt::Pulse> doomed{std::in_place, world};
  const auto destroy = [&]() -> Task<> {
    co_await *doomed;
    doomed.reset();
    co_await after(1, "survived");
  };
  world.spawn([&]() -> Task<> { co_await takt::any(destroy(), *doomed); });
  doomed->emit();
  run(2);
  EXPECT_LOG("survived@2");
}

}  // namespace core::pulse_test

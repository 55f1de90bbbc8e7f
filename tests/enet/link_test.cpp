#include <gmock/gmock.h>

#include <algorithm>
#include <list>
#include <set>
#include <thread>

#include "bad_line.hpp"
#include "enet/door.hpp"
#include "takt/error.hpp"
#include "takt/net/enet.hpp"

namespace enet_link_test {
using namespace std::chrono_literals;
using namespace takt::net;
using namespace takt::test;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

std::string local(std::uint16_t port) { return "127.0.0.1:" + std::to_string(port); }

/// A link, and all that it has reported.
struct Side {
  void pump() {
    while (const std::optional<LinkEvent> event = link.receive()) {
      if (event->kind == LinkEvent::Kind::connected) peers.push_back(event->peer);
      if (event->kind == LinkEvent::Kind::disconnected) causes.push_back(event->cause);
      if (event->kind == LinkEvent::Kind::packet)
        packets.emplace_back(reinterpret_cast<const char*>(event->bytes.data()), event->bytes.size());
    }
  }
  void say(std::string_view text) { link.send(peers.at(0), std::as_bytes(std::span{text})); }

  EnetLink link;
  std::vector<Peer> peers{};
  std::vector<std::string> packets{}, causes{};
};

struct EnetLinks : testing::Test {
  explicit EnetLinks(std::chrono::milliseconds limit = 60s)
      : timeout{limit}, listener{EnetLink::listen({"127.0.0.1:0", "Open-Sesame", limit})} {}

  Side& join(std::uint16_t port, const std::string& code = "Open-Sesame") {
    return joiners.emplace_back(Side{EnetLink::join({local(port), code, timeout})});
  }

  Side& seat(std::uint16_t port) {
    Side& joiner = join(port);
    until([&] { return !joiner.peers.empty(); });
    return joiner;
  }

  void pump() {
    for (Side& joiner : joiners) joiner.pump();
    line.pump();
    listener.pump();
  }

  void until(const std::function<bool()>& done) {
    for (const auto end = BadLine::Clock::now() + 60s; !done(); std::this_thread::sleep_for(1ms)) {
      if (BadLine::Clock::now() > end) throw std::runtime_error{"It did not happen."};
      pump();
    }
  }

  // When this has arrived, so has all that was sent before it.
  void say_last(Side& from, Side& to) {
    until([&] {
      from.say("last");
      return !to.packets.empty() && to.packets.back() == "last";
    });
    std::erase(to.packets, "last");
  }

  std::chrono::milliseconds timeout;
  Side listener;
  BadLine line{listener.link.port()};
  std::list<Side> joiners;
};

struct ImpatientEnetLinks : EnetLinks {
  ImpatientEnetLinks() : EnetLinks{2s} {}
};

TEST_F(EnetLinks, CarryPacketsWholeAndAtMostOnceOverABadLine) {
  line.to_listener = line.to_joiner = {.loss = 0.2, .doubling = 0.3, .delay = 5ms, .jitter = 20ms};
  Side& joiner = seat(line.port());
  std::set<std::string> sent;
  until([&] {
    const std::string& packet =
        *sent.insert(std::to_string(sent.size()) + std::string(sent.size() % 999, 'x')).first;
    joiner.say(packet);
    listener.say(packet);
    return joiner.packets.size() > 200 && listener.packets.size() > 200;
  });
  for (Side* side : {&joiner, &listener}) {
    std::ranges::sort(side->packets);
    EXPECT_TRUE(std::ranges::includes(sent, side->packets));
    EXPECT_THAT(side->causes, IsEmpty());
  }
}

TEST_F(EnetLinks, CarryAnEmptyPacketAndTheLargestButNoLarger) {
  Side& joiner = seat(line.port());
  const std::string largest(max_packet_size, 'x');
  joiner.say("");
  joiner.say(largest);
  EXPECT_THROW(joiner.say(largest + 'x'), takt::Error);
  say_last(joiner, listener);
  EXPECT_THAT(listener.packets, ElementsAre("", largest));
}

TEST_F(EnetLinks, TakeTheCodeHoweverItIsTyped) {
  Side& joiner = join(line.port(), " open sesame\r\n");
  until([&] { return !joiner.peers.empty() || !joiner.causes.empty(); });
  EXPECT_THAT(joiner.causes, IsEmpty());
}

TEST_F(EnetLinks, RefuseAWrongCodeWhileTheListenerPlaysOn) {
  Side& player = seat(listener.link.port());
  Side& guesser = join(line.port(), "Open-Barley");
  until([&] { return !guesser.causes.empty(); });
  say_last(player, listener);
  EXPECT_THAT(guesser.causes, ElementsAre(HasSubstr("The code is wrong")));
  EXPECT_THAT(guesser.peers, IsEmpty());
  EXPECT_EQ(listener.peers.size(), 1U);
  EXPECT_THAT(listener.causes, IsEmpty());
}

TEST_F(EnetLinks, ShowNeitherCodeNorPacketsOnTheWire) {
  std::string wire;
  line.to_listener.tap = line.to_joiner.tap = [&](Datagram& seen) { wire.append(seen.begin(), seen.end()); };
  Side& joiner = seat(line.port());
  joiner.say("jump now");
  say_last(joiner, listener);
  EXPECT_THAT(listener.packets, ElementsAre("jump now"));
  EXPECT_EQ(wire.find("jump now"), std::string::npos);
  EXPECT_EQ(wire.find("esame"), std::string::npos);
}

TEST_F(EnetLinks, DropPacketsThatAreChangedOrPlayedAgain) {
  Side& joiner = seat(line.port());
  const std::string packet(200, 'x');
  Datagram recorded;
  line.to_listener.tap = [&](Datagram& seen) {
    if (seen.size() > packet.size()) recorded = seen;
  };
  joiner.say(packet);
  say_last(joiner, listener);

  line.inject(recorded);
  recorded.back() ^= 1;
  line.inject(recorded);
  say_last(joiner, listener);
  EXPECT_THAT(listener.packets, ElementsAre(packet));
}

TEST_F(EnetLinks, IgnoreACopyWithAChangedBitAnywhereAlsoInTheHandshake) {
  line.to_listener.spoils_copies = line.to_joiner.spoils_copies = true;
  Side& joiner = join(line.port());
  until([&] { return !joiner.peers.empty() || !joiner.causes.empty(); });
  ASSERT_THAT(joiner.causes, IsEmpty());
  joiner.say("input");
  say_last(listener, joiner);
  say_last(joiner, listener);
  EXPECT_THAT(listener.packets, ElementsAre("input"));
  EXPECT_EQ(listener.peers.size(), 1U);
  EXPECT_THAT(listener.causes, IsEmpty());
}

TEST_F(EnetLinks, FollowAPeerToANewPortButNotARecordingOfIt) {
  Side& joiner = seat(line.port());
  Datagram recorded;
  line.to_listener.tap = [&](Datagram& seen) { recorded = seen; };
  line.change_port();
  say_last(joiner, listener);
  caller_of(listener.link.port())->send({}, recorded);
  say_last(listener, joiner);
  EXPECT_EQ(listener.peers.size(), 1U);
}

TEST_F(EnetLinks, ReachAListenerOnIpv6ByEitherVersion) {
  for (const auto& [bound, dialled] :
       {std::pair{"[::ffff:127.0.0.2]", "127.0.0.2"}, std::pair{"[::1]", "[::1]"}}) {
    try {
      listener.link = EnetLink::listen({std::string{bound} + ":0", "code"});
    } catch (const takt::Error&) {
      GTEST_SKIP() << "This machine has no IPv6.";
    }
    Side& joiner = joiners.emplace_back(
        Side{EnetLink::join({dialled + (':' + std::to_string(listener.link.port())), "code"})});
    until([&] { return !joiner.peers.empty(); });
  }
  EXPECT_EQ(listener.peers.size(), 2U);
}

TEST_F(EnetLinks, TakeAnAnswerFromAnotherAddressThanTheyDialled) {
  const auto dialled = takt::detail::enet::listen_at({"127.0.0.2", 0});
  const auto answering = takt::detail::enet::listen_at({"127.0.0.1", 0});
  const auto onward = caller_of(listener.link.port());
  Side& joiner = joiners.emplace_back(
      Side{EnetLink::join({"127.0.0.2:" + std::to_string(dialled->port()), "Open-Sesame"})});
  Datagram caller;
  until([&] {
    dialled->poll({},
                  {[&](const Datagram& from, auto datagram) { caller = from, onward->send({}, datagram); }});
    onward->poll({}, {[&](const Datagram& /*from*/, auto datagram) { answering->send(caller, datagram); }});
    return !joiner.peers.empty();
  });
  EXPECT_THAT(joiner.causes, IsEmpty());
}

TEST_F(EnetLinks, PlayOnThroughNoiseOfAnySize) {
  Datagram connect;
  line.to_listener.tap = [&](Datagram& seen) {
    if (connect.empty()) connect = seen;
  };
  Side& joiner = seat(line.port());
  const auto stranger = caller_of(listener.link.port());
  std::mt19937 random{7};
  for (std::size_t round = 1; round <= 100; ++round) {
    for (const std::size_t size : {0U, 1U, 5U, 60U, 1400U, 5000U, 60'000U}) {
      Datagram noise(size, static_cast<unsigned char>(random()));
      for (std::size_t i = 0; i < std::min<std::size_t>(size, 60); ++i)
        noise[i] = static_cast<unsigned char>(random());
      stranger->send({}, noise);
      Datagram nearly_right = connect;
      nearly_right[random() % connect.size()] = static_cast<unsigned char>(random());
      stranger->send({}, nearly_right);
    }
    joiner.say("input");
    until([&] { return listener.packets.size() == round; });
  }
  EXPECT_EQ(listener.peers.size(), 1U);
  EXPECT_THAT(listener.causes, IsEmpty());
}

TEST_F(EnetLinks, LetAJoinerInThoughStrangersHoldEveryPlace) {
  const auto crowd = caller_of(listener.link.port());
  for (std::size_t i = 0; i <= takt::detail::enet::Door::most_strangers; ++i) {
    crowd->send({},
                takt::detail::enet::JoinerHandshake{takt::detail::enet::SharedSecret{"guess"}}.question());
    pump();
  }
  seat(line.port());
  EXPECT_EQ(listener.peers.size(), 1U);
}

TEST_F(EnetLinks, Add51BytesToAPacketAndSendNoneOfTheirOwn) {
  Side& joiner = seat(line.port());
  const auto play = [&](std::size_t frames) {
    for (std::size_t frame = 0; frame < frames; ++frame) {
      joiner.packets.clear();
      joiner.say("twenty-seven bytes of input");
      listener.say("twenty-seven bytes of input");
      until([&] { return !joiner.packets.empty(); });
    }
  };
  play(10);
  line.to_listener = line.to_joiner = {};
  play(60);
  for (const BadLine::Way& way : {line.to_listener, line.to_joiner}) {
    EXPECT_EQ(way.datagrams, 60U);
    EXPECT_EQ(way.bytes, 60U * (27 + 51));
  }
}

TEST_F(EnetLinks, DeliverTheLastPacketBeforeTheGoodbyeAndNeverUseANumberTwice) {
  Side& joiner = seat(listener.link.port());
  listener.say("the table is full");
  listener.link.disconnect(listener.peers[0]);
  listener.say("too late");
  until([&] { return !joiner.causes.empty(); });
  EXPECT_THAT(joiner.packets, ElementsAre("the table is full"));
  EXPECT_THAT(listener.causes, IsEmpty());

  seat(listener.link.port());
  EXPECT_NE(listener.peers.at(1), listener.peers[0]);
  joiners.clear();
  until([&] { return !listener.causes.empty(); });
  EXPECT_THAT(listener.causes, ElementsAre(HasSubstr("closed the connection")));
}

TEST_F(ImpatientEnetLinks, KeepAQuietPeerButTellBothWhenOneWayIsDead) {
  const auto later = BadLine::Clock::now() + timeout + 700ms;
  timeout = 20s;  // half of it is for getting in
  Side& joiner = seat(line.port());
  until([&] { return BadLine::Clock::now() > later; });
  EXPECT_THAT(listener.causes, IsEmpty());

  line.to_listener.loss = 1;
  until([&] { return !joiner.causes.empty(); });
  EXPECT_THAT(listener.causes, ElementsAre("Nothing has come from the other side for 2 seconds."));
}

TEST_F(EnetLinks, ListenOnTheGivenAddressAlone) {
  // The system refuses this if the first has taken the port on every address.
  EXPECT_NO_THROW((void)EnetLink::listen({"127.0.0.2:" + std::to_string(listener.link.port()), "code"}));
  EXPECT_THAT(
      [&] { (void)EnetLink::listen({local(listener.link.port()), "code"}); },
      testing::ThrowsMessage<takt::Error>(HasSubstr("Cannot listen on " + local(listener.link.port()))));
}

TEST_F(EnetLinks, GiveUpJoiningWhenNothingAnswers) {
  line.to_joiner.loss = 1;
  timeout = 100ms;
  Side& joiner = join(line.port());
  until([&] { return !joiner.causes.empty(); });
  EXPECT_THAT(joiner.causes, ElementsAre(HasSubstr("No answer came from " + local(line.port()))));
}

TEST_F(ImpatientEnetLinks, DoNotCountTheTimeThatAGameTakesToLoad) {
  Side& joiner = join(line.port());
  std::this_thread::sleep_for(timeout / 2 + 100ms);
  joiner.pump();
  EXPECT_THAT(joiner.causes, IsEmpty());
}

TEST(EnetOptions, AreRefusedWithTheCause) {
  const auto refused = [](const EnetOptions& options, const char* cause) {
    EXPECT_THAT([&] { (void)EnetLink::join(options); },
                testing::ThrowsMessage<takt::Error>(HasSubstr(cause)));
  };
  for (const char* address : {"", "7777", ":7777", "127.0.0.1"})
    refused({address, "code"}, "a machine and a port");
  for (const char* address : {"127.0.0.1:", "127.0.0.1:65536", "127.0.0.1:-1", "127.0.0.1:77x"})
    refused({address, "code"}, "a port up to 65535");
  refused({"::1:7777", "code"}, "brackets");
  refused({"0.0.0.0:7777", "code"}, "an address to listen on");
  refused({"http://127.0.0.1:7777/#join=12ab"}, "not a whole invitation");
  refused({"127.0.0.1:0", "code"}, "and its port");
  refused({"127.0.0.1:7777", "code", 0s}, "more than zero");
  EXPECT_THAT([] { (void)EnetLink::listen({"127.0.0.1:0", " - "}); },
              testing::ThrowsMessage<takt::Error>(HasSubstr("The code is empty")));
}

}  // namespace enet_link_test

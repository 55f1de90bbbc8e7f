#include <gmock/gmock.h>

#include <set>

#include "enet/handshake.hpp"
#include "enet/invitation.hpp"
#include "takt/net/enet.hpp"

namespace enet_secrets_test {
using namespace takt::detail::enet;

TEST(EnetCode, IsSixteenDigitsThatAllVary) {
  std::array<std::set<char>, 19> seen;
  for (int i = 0; i < 500; ++i) {
    const std::string code = takt::net::make_code();
    ASSERT_EQ(code.size(), seen.size());
    for (std::size_t at = 0; at < code.size(); ++at) seen[at].insert(code[at]);
  }
  for (std::size_t at = 0; at < seen.size(); ++at)
    EXPECT_EQ(std::string(seen[at].begin(), seen[at].end()), at % 5 == 4 ? "-" : "0123456789");
}

struct EnetCipher : testing::Test {
  static SessionKeys keys(unsigned char receiving, unsigned char sending) {
    EXPECT_GE(sodium_init(), 0);
    return {{{receiving}}, {{sending}}};
  }

  Cipher sender{keys(1, 2)}, receiver{keys(2, 1)};
  const Bytes message{1, 2, 3};
};

TEST_F(EnetCipher, RefusesAnyChangedBitAnyCutAndAnotherKind) {
  const Bytes sealed = sender.seal(1, message);
  for (std::size_t bit = 0; bit < sealed.size() * 8; ++bit) {
    Bytes changed = sealed;
    changed[bit / 8] ^= static_cast<unsigned char>(1 << bit % 8);
    EXPECT_FALSE(receiver.open(1, changed)) << bit;
    EXPECT_FALSE(receiver.open(1, ByteView{sealed}.first(bit / 8)));
  }
  EXPECT_FALSE(receiver.open(3, sealed));
  EXPECT_FALSE(sender.open(1, sealed)) << "sent back to its sender";
  EXPECT_EQ(receiver.open(1, sealed), message);
}

TEST_F(EnetCipher, OpensEachMessageOnceInAnyOrderWithinTheWindow) {
  std::vector<Bytes> sealed;
  for (std::size_t i = 0; i <= Cipher::window; ++i) sealed.push_back(sender.seal(1, message));
  for (std::size_t i = Cipher::window; i > 0; --i) EXPECT_EQ(receiver.open(1, sealed[i]), message);
  for (const Bytes& again : sealed) EXPECT_FALSE(receiver.open(1, again));
}

TEST_F(EnetCipher, KeepsCountWhenTheNumbersOnTheWireComeRound) {
  const Bytes first = sender.seal(1, message);
  for (int number = 2; number < 70'000; ++number) {
    const Bytes sealed = sender.seal(1, message);
    if (number % 256 != 1) continue;
    ASSERT_NE(sealed, first);
    if (number == 65'537) {
      ASSERT_FALSE(receiver.open(1, first));
    }
    ASSERT_EQ(receiver.open(1, sealed), message) << number;
  }
}

struct EnetHandshake : testing::Test {
  // Gives the listener's answer to it.
  Bytes hand(ListenerHandshake& to, const Bytes& message) {
    const Bytes answer = to.answer(message);
    return to.has_proof() ? to.judge(secret.key(to.salt()).get()) : answer;
  }
  Bytes ask() { return hand(listener, joiner.question()); }

  const SharedSecret secret{random_bytes<LinkSecret>()};
  JoinerHandshake joiner{secret};
  ListenerHandshake listener{joiner.joiner()};
};

TEST_F(EnetHandshake, ARecordedOneDoesNotGetInAgain) {
  const Bytes hello = joiner.question();
  ASSERT_TRUE(joiner.hear(ask()));
  joiner.hear(ask());
  ASSERT_TRUE(listener.keys() && joiner.keys());

  ListenerHandshake later{joiner.joiner()};
  EXPECT_EQ(hand(later, hello).size(), hello.size());
  EXPECT_TRUE(hand(later, joiner.question()).empty()) << "one who has not heard the challenge costs no key";
  EXPECT_FALSE(later.keys());
}

TEST_F(EnetHandshake, NeitherSideChoosesTheSalt) {
  const Bytes challenge = ask();
  JoinerHandshake second{secret};
  joiner.hear(challenge);
  ASSERT_TRUE(
      second.hear(Greeting{Word::challenge, second.joiner(), Greeting::read(challenge)->body}.bytes()));
  EXPECT_EQ(joiner.salt(), listener.salt());
  EXPECT_NE(joiner.salt(), second.salt());
  EXPECT_NE(listener.salt(), ListenerHandshake{joiner.joiner()}.salt());
}

TEST_F(EnetHandshake, TheJoinersOwnProofIsNoWelcome) {
  const Bytes challenge = ask();
  joiner.hear(challenge);
  Greeting echo = *Greeting::read(joiner.question());
  echo.word = Word::welcome;
  joiner.hear(echo.bytes(Greeting::read(challenge)->body));
  EXPECT_FALSE(joiner.keys());
  EXPECT_EQ(joiner.refusal(), takt::NetCode::wrong_code);
}

TEST_F(EnetHandshake, AConnectionHasOneGuess) {
  const Bytes challenge = ask();
  joiner.hear(challenge);
  const Bytes refusal =
      hand(listener, Greeting{Word::proof, joiner.joiner()}.bytes(Greeting::read(challenge)->body));
  EXPECT_EQ(ask(), refusal);
  EXPECT_FALSE(listener.keys());
}

TEST_F(EnetHandshake, AnotherVersionIsToldSo) {
  Greeting challenge =
      *Greeting::read(hand(listener, Greeting{Word::hello, joiner.joiner(), {}, link_version + 1}.bytes()));
  ASSERT_EQ(challenge.version, link_version);
  ++challenge.version;
  joiner.hear(challenge.bytes());
  EXPECT_EQ(joiner.refusal(), takt::NetCode::other_version);
}

TEST(Invitations, KeepTheirSecretAfterTheHashAndAreReadHoweverTheyArePasted) {
  const Invitation made{*RelayUrl::read("https://Play.example.org/"), "", {0xab, 1}, {{0xcd, 2}}};
  const std::string link = made.text();
  EXPECT_EQ(link, "https://play.example.org/#join=ab01000000000000cd020000000000000000000000000000");
  std::string capitals = link;
  for (char& letter : capitals) letter = static_cast<char>(std::toupper(letter));
  for (const std::string& pasted : {link, "\xef\xbb\xbf  " + link + "\r\n", capitals}) {
    const Invitation read = Invitation::read(pasted).value();
    EXPECT_TRUE(read.room == made.room && read.secret == made.secret);
    EXPECT_EQ(read.relay.place.text(), "play.example.org:443");
  }
  for (std::size_t size = 0; size < link.size(); ++size)
    EXPECT_FALSE(takt::net::is_invitation(link.substr(0, size)));
  for (const std::string& other :
       {link + "0", "javascript:" + link, "https://a\x1b/" + link, std::string(2000, '/') + link})
    EXPECT_FALSE(takt::net::is_invitation(other));
}

TEST(Invitations, NameTheRelayIfThePageIsElsewhere) {
  const std::string link =
      Invitation{*RelayUrl::read("http://[::1]:8000"), "https://example.org/Tower/#old"}.text();
  EXPECT_THAT(link, testing::MatchesRegex("https://example.org/Tower/#join=0{48}&relay=http://.::1.:8000"));
  EXPECT_EQ(Invitation::read(link)->relay.place.machine, "::1");
  EXPECT_EQ(Invitation::read(link)->text(), link);
}

TEST(Identities, DifferFromPlayerToPlayerAndFromGameToGame) {
  EXPECT_EQ(SharedSecret{"Code"}.hash_with("me"), SharedSecret{"code"}.hash_with("me"));
  EXPECT_NE(SharedSecret{"code"}.hash_with("me"), SharedSecret{"code"}.hash_with("you"));
  EXPECT_NE(SharedSecret{LinkSecret{{1}}}.hash_with("me"), SharedSecret{LinkSecret{{2}}}.hash_with("me"));
}

}  // namespace enet_secrets_test

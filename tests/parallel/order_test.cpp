#include <array>
#include <random>
#include <utility>
#include <vector>

#include "parallel/journal.hpp"
#include "support/errors.hpp"

namespace order_test {

using namespace parallel_support;

struct SystemOrder : testing::Test, Desk {
  takt::System& a = stage.add("a", writes<'a'>);
  takt::System& b = stage.add("b", writes<'b'>);
  takt::System& c = stage.add("c", writes<'c'>);
  takt::System& d = stage.add("d", writes<'d'>);

  std::string run() {
    journal.text.clear();
    stage.run();
    return journal.read();
  }
};

TEST_F(SystemOrder, IsThatOfAddingUnlessDeclared) {
  EXPECT_EQ(run(), "abcd");
  a.after(c);
  EXPECT_EQ(run(), "bcad");
  d.before(b).before(c);
  EXPECT_EQ(run(), "dbca");
  stage.add("e", writes<'e'>);
  EXPECT_EQ(run(), "dbcae");
}

TEST_F(SystemOrder, ACycleIsNamedAndChangesNothing) {
  d.before(c);
  c.before(a).before(b);
  EXPECT_ERROR(d.after(a), "stage 'rules' would have a cycle: 'a' before 'd' before 'c' before 'a'.");
  EXPECT_ERROR(b.before(b), "cycle: 'b' before 'b'.");
  EXPECT_EQ(run(), "dcab");
}

TEST_F(SystemOrder, SystemsOfTwoStagesCannotBeOrdered) {
  takt::System& stranger = world.make<Journal>().stage.add("stranger", writes<'s'>);
  EXPECT_ERROR(a.before(stranger), "'a' and 'stranger' are of different stages");
}

TEST(SystemOrderProperty, EveryAcceptedDeclarationHolds) {
  std::minstd_rand dice{5};
  for (int round = 0; round < 50; ++round) {
    takt::World world;
    auto& journal = world.make<Journal>();
    const std::array systems{&journal.stage.add("0", writes<0>), &journal.stage.add("1", writes<1>),
                             &journal.stage.add("2", writes<2>), &journal.stage.add("3", writes<3>),
                             &journal.stage.add("4", writes<4>)};
    std::vector<std::pair<char, char>> accepted;
    for (int i = 0; i < 7; ++i) {
      const std::size_t first = dice() % 5;
      const std::size_t second = dice() % 5;
      try {
        systems[first]->before(*systems[second]);
        accepted.emplace_back(static_cast<char>(first), static_cast<char>(second));
      } catch (const takt::Error& error) {
        EXPECT_THAT(error.what(), testing::HasSubstr("cycle"));
      }
    }
    journal.stage.run();
    ASSERT_EQ(journal.text.size(), 5);
    for (const auto& [first, second] : accepted)
      EXPECT_LT(journal.text.find(first), journal.text.find(second));
  }
}

}  // namespace order_test

#include <gtest/gtest.h>

#include <random>
#include <sstream>

#include "support/errors.hpp"
#include "support/scratch_file.hpp"
#include "takt/replay.hpp"

namespace replay_file_test {

using namespace std::string_literals;

const char* const version_1 = TAKT_SOURCE_DIR "/tests/replay/version_1.replay";

takt::Replay parse(const std::string& bytes) {
  std::istringstream stream{bytes};
  return takt::Replay::read(stream, "test.replay");
}

// What version_1.replay holds. That file is never made anew: it stands for those that players have.
takt::Replay sample() {
  takt::Replay replay{.header = {"sample", 0x0123456789abcdef, 30, takt::Rules::version_1}};
  takt::Input input;
  for (int frame = 1; frame <= 70; ++frame) {
    input.seats[0].hold(takt::Action::up, frame >= 10 && frame < 40);
    input.seats[3].bounced = frame == 12 ? 0x80000000 : 0;
    input.seats[1].axes[5] = static_cast<std::int16_t>(frame > 60 ? -32768 + (frame - 61) : 32767);
    input.seats[0].mouse = frame == 50 ? takt::MouseInput{1, 2, 3, 4, 5, -6} : takt::MouseInput{};
    std::vector<takt::Delivery> deliveries;
    if (frame == 20) deliveries = {{1, false, {std::byte{0xff}, std::byte{0}}}, {300, true, {}}};
    replay.inputs.push(input, deliveries);
  }
  replay.checksums = {{30, 1}, {60, 0xfedcba9876543210}, {70, 3}};
  return replay;
}

// The format once more, from its description, for files that the writer would never make.
std::string little_endian(std::uint32_t value) {
  std::string bytes;
  for (int i = 0; i < 4; ++i, value >>= 8U) bytes += static_cast<char>(value);
  return bytes;
}

std::string with_crc(const std::string& bytes) {
  std::uint32_t crc = ~0U;
  for (const char byte : bytes) {
    crc ^= static_cast<unsigned char>(byte);
    for (int bit = 0; bit < 8; ++bit) crc = (crc >> 1U) ^ ((crc & 1U) * 0xedb88320);
  }
  return bytes + little_endian(~crc);
}

std::string chunk(char kind, const std::string& payload) {
  return with_crc(kind + little_endian(static_cast<std::uint32_t>(payload.size()))) + with_crc(payload);
}

std::string start() { return "TAKTPLAY\1\0\0\0"s + chunk('H', std::string(8, '\0') + "\x3cpong"); }

TEST(ReplayFile, AVersion1FileStillReads) { EXPECT_EQ(takt::Replay::load(version_1), sample()); }

// What version_2.replay holds. It was put together from the format's page, and not by Takt.
takt::Replay second_sample() {
  takt::Replay replay{.header = {"sample", 300, 30, takt::Rules::version_2}};
  takt::Input input;
  input.seats[0].held = 1;
  input.seats[0].text = {'\xc3', '\xa9'};
  input.seats[1].absent = 1;
  input.seats[2].rebinding = {takt::Rebinding::Outcome::bound, 2, 513, 16};
  input.seats[3].settings[18] = -500;
  input.seats[3].mouse.wheel_x = 7;
  replay.inputs.push(input);
  replay.inputs.repeat(2);
  return replay;
}

TEST(ReplayFile, AVersion2FileStillReadsAndTheWriterMakesTheSameChunks) {
  const char* const version_2 = TAKT_SOURCE_DIR "/tests/replay/version_2.replay";
  EXPECT_EQ(takt::Replay::load(version_2), second_sample());
  const ScratchFile file;
  second_sample().save(file.path);
  EXPECT_EQ(bytes_of_file(file.path), bytes_of_file(version_2).replace(8, 1, "\3"));
}

TEST(ReplayFile, AGameThatUsesNoNewFieldHasNoLargerFile) {
  const ScratchFile file;
  takt::Replay replay = sample();
  replay.header.seed = 0xffffffffffff;
  replay.save(file.path);
  EXPECT_LE(std::filesystem::file_size(file.path), std::filesystem::file_size(version_1));
}

TEST(ReplayFile, LaterAdditionsAreSkippedOrNamed) {
  const std::string magic = "TAKTPLAY\2\0\0\0"s;
  const std::string head = magic + chunk('H', "\0\x3c\2pong"s);
  const std::string listing = "\x03\x80\x80\x80\x80\x80\x08";
  EXPECT_EQ(parse(head + chunk('k', "1.1") + chunk('F', "\x0a") + chunk('E', "")).inputs.last_frame(), 5);
  EXPECT_ERROR(parse(head + chunk('T', "")), "the kind T, which this program does not know");
  EXPECT_ERROR(parse(head + chunk('F', listing + "\xce\x01\x02\0"s)), "input field 206, which");
  EXPECT_ERROR(parse(magic + chunk('H', "\0\x3c\11pong"s)), "the rules 9, which");
  EXPECT_ERROR(parse(head + chunk('F', listing + "\x27\x02\x26\x02\0"s)), "out of order");
  EXPECT_ERROR(parse(head + chunk('F', listing + "\x26\x01\0"s)), "out of range");
  EXPECT_ERROR(parse(head + chunk('H', "")), "no kind");
  EXPECT_ERROR(parse(start() + chunk('v', "")), "no kind");
}

TEST(ReplayFile, OneThatTurnsToZerosAnywherePlaysAsFarAsItIsWhole) {
  const std::string bytes = bytes_of_file(version_1);
  const std::string zeros(bytes.size(), '\0');
  for (std::size_t size = 12 + chunk('H', "12345678rsample").size(); size < bytes.size() - 4; ++size) {
    const takt::Replay part = parse(bytes.substr(0, size) + zeros);
    EXPECT_TRUE(part.cut_off);
    EXPECT_EQ(part.inputs, parse(bytes.substr(0, bytes.find_first_not_of('\0', size))).inputs);
    EXPECT_ERROR(parse(bytes.substr(0, size) + zeros + "!"), "corrupt");
  }
  EXPECT_EQ(parse(bytes + zeros), sample());
}

TEST(ReplayFile, AnyInputsSurviveWritingAndReading) {
  std::mt19937 random{3};
  takt::Replay replay = sample();
  for (int frame = 0; frame < 500; ++frame) {
    takt::Input input = replay.inputs.input(replay.inputs.last_frame());
    for (auto changes = random() % 4; changes > 0; --changes)
      reinterpret_cast<unsigned char*>(&input)[random() % sizeof input] =
          static_cast<unsigned char>(random());
    replay.inputs.push(input);
  }
  const ScratchFile file;
  replay.save(file.path);
  EXPECT_EQ(takt::Replay::load(file.path), replay);
}

TEST(ReplayFile, CutOffAnywhereItGivesTheWholePartAndSaysSo) {
  const std::string bytes = bytes_of_file(version_1);
  const std::size_t header_end = 12 + chunk('H', "12345678rsample").size();
  std::int64_t frames = 0;
  for (std::size_t size = 1; size < bytes.size(); ++size) {
    if (size < header_end) {
      EXPECT_ERROR(parse(bytes.substr(0, size)), "cut off within its header");
      continue;
    }
    const takt::Replay part = parse(bytes.substr(0, size));
    EXPECT_TRUE(part.cut_off);
    EXPECT_GE(part.inputs.last_frame(), std::exchange(frames, part.inputs.last_frame()));
    auto expected = sample().inputs;
    expected.truncate(frames);
    EXPECT_EQ(part.inputs, expected);
  }
  EXPECT_EQ(frames, 70);
}

TEST(ReplayFile, AFlippedBitAnywhereIsRefusedAndNeverTakenForACut) {
  const std::string bytes = bytes_of_file(version_1);
  for (std::size_t at = 12; at < bytes.size(); ++at) {
    std::string damaged = bytes;
    damaged[at] = static_cast<char>(damaged[at] ^ (1 << (at % 8)));
    EXPECT_ERROR(parse(damaged), "test.replay: the replay is corrupt at byte");
  }
}

TEST(ReplayFile, ForeignNewerAndAbsurdFilesAreRefusedWithTheCause) {
  EXPECT_ERROR(parse(""), "empty");
  EXPECT_ERROR(parse("\x89PNG\r\n\x1a\n...."), "not a Takt replay");
  EXPECT_ERROR(parse("TAKTPLAY\4\0\0\0"s), "format version 4");
  EXPECT_ERROR(parse(start() + with_crc("F\xff\xff\xff\xff")), "claims a chunk of 4294967295 bytes");
  EXPECT_ERROR(parse(start() + chunk('F', "\xfe\xff\xff\xff\xff\xff\x01")), "limit of 100000000 frames");
  EXPECT_ERROR(static_cast<void>(takt::Replay::load(TAKT_SOURCE_DIR "/no.replay")), "no.replay: cannot read");
  EXPECT_ERROR(static_cast<void>(takt::Replay::load(TAKT_SOURCE_DIR)), "cannot read");
}

TEST(ReplayFile, WellSealedNonsenseIsRefused) {
  EXPECT_EQ(parse(start() + chunk('F', "\x0b\x01\x02") + chunk('E', "")).inputs.input(5).seats[0].held, 1);
  EXPECT_ERROR(parse(start() + chunk('F', "\x03\x01\x01")), "out of range");
  EXPECT_ERROR(parse(start() + chunk('F', "\x03\x80\x80\x80\x80\x80\x08")), "unknown field");
  EXPECT_ERROR(parse(start() + chunk('F', std::string(11, '\xff'))), "more than 64 bits");
  EXPECT_ERROR(parse(start() + chunk('F', "")), "shorter than its contents");
  EXPECT_ERROR(parse(start() + chunk('R', "\x01")), "goes forward");
  EXPECT_ERROR(parse(start() + chunk('C', "\x01........")), "missing or repeated");
  EXPECT_ERROR(parse(start() + chunk('D', "\1\1") + chunk('E', "")), "has no frame");
  EXPECT_ERROR(parse(start() + chunk('X', "")), "no kind");
  EXPECT_ERROR(parse(start() + chunk('E', "") + "!"), "follows the end");
}

TEST(ReplayFile, AtAnyMomentItLacksAtMostTheLastSecond) {
  const ScratchFile file;
  takt::ReplayWriter writer{file.path, {"pong"}};
  for (int frame = 1; frame <= 200; ++frame) {
    writer.add({});
    ASSERT_GT(takt::Replay::load(file.path).inputs.last_frame(), frame - 60);
  }
}

TEST(ReplayFile, AMinuteOfBusyKeysTakesUnderASixtiethOfAMegabyte) {
  const ScratchFile file;
  takt::ReplayWriter writer{file.path, {"pong"}};
  takt::Input input;
  for (int frame = 1; frame <= 3600; ++frame) {
    input.seats[0].hold(takt::Action::up, frame % 12 < 6);
    input.seats[1].hold(takt::Action::down, frame % 10 < 5);
    writer.add(input);
    if (frame % 60 == 0) writer.add_checksum(1);
  }
  writer.finish();
  EXPECT_LT(std::filesystem::file_size(file.path), 1'000'000 / 60);
}

TEST(ReplayFile, AFileThatCannotBeWrittenIsReported) {
  EXPECT_ERROR(sample().save(TAKT_SOURCE_DIR "/no/such/folder"), "folder: cannot write the replay");
#ifdef __linux__
  EXPECT_ERROR(sample().save("/dev/full"), "No space left on device");
#endif
}

}  // namespace replay_file_test

#include <zlib.h>
#include <zstd.h>

#include <random>

#include "kit/folder.hpp"

extern "C" {
#include <b64/cencode.h>
}

namespace kit_maps_test {

using namespace kit_tests;
using namespace takt::kit;
using takt::Rect;
using takt::Vec2;
using testing::ElementsAre;
using testing::HasSubstr;

std::string base64(const std::string& bytes) {
  std::string text((2 * bytes.size()) + 8, '\0');
  base64_encodestate state;
  base64_init_encodestate(&state);
  int size = base64_encode_block(bytes.data(), static_cast<int>(bytes.size()), text.data(), &state);
  size += base64_encode_blockend(text.data() + size, &state);
  text.resize(static_cast<std::size_t>(size));
  std::erase(text, '\n');
  return text;
}

std::string packed(std::string bytes, const std::string& how) {
  std::string out(bytes.size() + 100, '\0');
  if (how.empty()) return bytes;
  if (how == "zstd")
    return out.substr(0, ZSTD_compress(out.data(), out.size(), bytes.data(), bytes.size(), 1));
  z_stream stream{};
  deflateInit2(&stream, 1, Z_DEFLATED, how == "gzip" ? 31 : 15, 8, Z_DEFAULT_STRATEGY);
  stream.next_in = reinterpret_cast<Bytef*>(bytes.data());
  stream.avail_in = static_cast<uInt>(bytes.size());
  stream.next_out = reinterpret_cast<Bytef*>(out.data());
  stream.avail_out = static_cast<uInt>(out.size());
  deflate(&stream, Z_FINISH);
  deflateEnd(&stream);
  return out.substr(0, stream.total_out);
}

std::string tmx(const std::string& inside, const std::string& more = "") {
  return "<map orientation='orthogonal' width='2' height='2' tilewidth='16' tileheight='16' " + more + R"(>
    <tileset firstgid='1' tilewidth='16' tileheight='16'><image source='a.png' width='64' height='64'/>
      <tile id='1' type='wall'><properties><property name='Solid' type='bool' value='true'/><property name='cost' type='int' value='3'/></properties></tile>
      <tile id='2'><animation><frame tileid='2' duration='100'/><frame tileid='3' duration='50'/></animation></tile></tileset>
    )" + inside +
         "</map>";
}

std::string layer(const std::string& data, const std::string& more = "") {
  return "<layer name='ground' width='2' height='2' " + more + '>' + data + "</layer>";
}

std::string csv(const std::string& numbers) { return "<data encoding='csv'>" + numbers + "</data>"; }

struct TiledMaps : Folder {
  TileMap read(const std::string& text) {
    write("map", text);
    return files.map("map");
  }
  std::string refused(const std::string& text) { return refusal(&Files::map, text); }
};

TEST_F(TiledMaps, HaveTheSameCellsInEveryEncoding) {
  const std::string bytes{"\1\0\0\0\0\0\0\0\2\0\0\x80\x10\0\0\0", 16};
  const auto json = [](const std::string& fields) {
    return R"({"orientation": "orthogonal", "width": 2, "height": 2, "tilewidth": 16, "tileheight": 16, "tilesets": [{"firstgid": 1,
      "image": "a.png", "imagewidth": 64, "imageheight": 64, "tilewidth": 16, "tileheight": 16}],
      "layers": [{"type": "tilelayer", "width": 2, "height": 2, )" +
           fields + "}]}";
  };
  std::vector texts{
      "\xef\xbb\xbf" + tmx(layer(csv("\r\n1, 0,\r\n\r\n2147483650,\t16\r\n"))),
      json(R"("data": [1, 0, 2147483650, 16])"),
      tmx(layer("<data><tile gid='1'/><tile/><tile gid='2147483650'/><tile gid='16'/></data>"))};
  for (const std::string how : {"", "zlib", "gzip", "zstd"}) {
    const std::string data = base64(packed(bytes, how));
    texts.push_back(tmx(layer(
        std::string{"<data encoding='BASE64' compression='"}.append(how).append("'>\n ").append(data).append(
            "\n</data>"))));
    texts.push_back(json(std::string{R"("encoding": "base64", "compression": ")"}
                             .append(how)
                             .append(R"(", "data": ")")
                             .append(data)
                             .append("\"")));
  }
  for (const std::string& text : texts)
    EXPECT_THAT(read(text).layers.at(0).cells, ElementsAre(Gid{1}, Gid::none, Gid{0x80000002}, Gid{16}))
        << text;
  EXPECT_EQ(game.images.size(), 1U);
}

TEST_F(TiledMaps, GiveAGridFromTheirTilesAndLayers) {
  const TileMap map =
      read(tmx(layer(csv("1,2,0,0")) +
               "<group><properties><property name='platform' type='bool' value='1'/></properties>" +
               layer(csv("0,1,1,0")) + "</group>"));
  const Grid grid = map.grid();
  EXPECT_THAT((std::array{grid.at({0, 0}), grid.at({1, 0}), grid.at({0, 1}), grid.at({-1, 9})}),
              ElementsAre(Ground::open, Ground::solid, Ground::platform, Ground::open));
}

TEST_F(TiledMaps, GiveObjectsWhatTheirTemplatesAndTilesHave) {
  write("sets/b.tsj",
        R"({"image": "b.png", "imagewidth": 32, "imageheight": 32, "tilewidth": 32, "tileheight": 32,
    "tiles": [{"id": 0, "class": "crate", "properties": [{"name": "weight", "type": "float", "value": 1.5}]}]})");
  write(
      "sets/crate.tx",
      R"(<template><tileset firstgid='7' source='b.tsj'/><object name='box' gid='7' width='8' height='8'><properties>
    <property name='loot' type='class'><properties><property name='coins' type='int' value='1'/><property name='note'>two
lines</property></properties></property></properties></object></template>)");
  const TileMap map =
      read(tmx(R"(<tileset firstgid='20' source='sets\b.tsj'/><group offsetx='100'><objectgroup name='things'>
    <object id='4' template='sets/crate.tx' x='1' y='20'><properties><property name='loot' type='class'><properties>
      <property name='coins' type='int' value='9'/></properties></property></properties></object>
    <object name='fence' class='path' x='1' y='1'><polyline points='0,0 4.5,-2'/></object></objectgroup></group>)"));
  const MapObject& box = map.object("box");
  EXPECT_EQ(box.gid, Gid{20});
  EXPECT_EQ(box.area, (Rect{101, 12, 8, 8}));
  EXPECT_THAT(map.objects_of("crate"), ElementsAre(&box));
  EXPECT_EQ(box.properties.number("loot.coins") + box.properties.number("weight"), 10.5);
  EXPECT_EQ(box.properties.text("loot.note"), "two\nlines");
  EXPECT_THAT([&] { static_cast<void>(box.properties.flag("weight")); },
              testing::ThrowsMessage<takt::Error>(HasSubstr("type bool")));
  EXPECT_THAT(map.objects_of("path").at(0)->points, ElementsAre(Vec2{101, 1}, Vec2{105.5, -1}));
  EXPECT_THAT([&] { static_cast<void>(map.object("Box")); },
              testing::ThrowsMessage<takt::Error>(HasSubstr("It has 'box', 'fence'")));
}

TEST_F(TiledMaps, KeepChunksThatLieFarApartInLittleMemory) {
  const TileMap map =
      read(tmx(layer("<data encoding='csv'><chunk x='-17' y='-1' width='2' height='1'>1,2</chunk>"
                     "<chunk x='900000' y='900000' width='1' height='1'>3</chunk></data>"),
               "infinite='1'"));
  const Layer& ground = map.layer("ground");
  EXPECT_THAT((std::array{ground.at({-17, -1}), ground.at({-16, -1}), ground.at({0, 0}),
                          ground.at({900000, 900000})}),
              ElementsAre(Gid{1}, Gid{2}, Gid::none, Gid{3}));
  EXPECT_EQ(ground.chunks.size(), 3U);
  EXPECT_EQ(map.area.x, -17 * 16);
}

TEST_F(TiledMaps, DrawOnlyWhatIsSeenWithParallaxAndAnimation) {
  const TileMap map =
      read(tmx(layer(csv("3,1,1,1"), "parallaxx='0.5' offsety='1'") + "<objectgroup name='figures'/>"));
  for (const auto& [frame, column] : {std::pair{5, 0.5F}, std::pair{6, 0.75F}, std::pair{9, 0.5F}}) {
    Sketch sketch;
    sketch.set_moment({frame});
    map.draw_over("figures", sketch, {4, 2, 8, 8});
    map.draw_under("figures", sketch, {4, 2, 8, 8});
    ASSERT_EQ(sketch.quads.size(), 1U);
    EXPECT_EQ(sketch.quads[0][0].position, (Vec2{4, 1}));
    EXPECT_EQ(sketch.quads[0][0].uv, (Vec2{column, 0}));
  }
}

TEST_F(TiledMaps, AreRefusedWithTheFileThePlaceAndTheCause) {
  const std::string bomb = "<data encoding='base64' compression='zlib'>" +
                           base64(packed(std::string(1 << 24, '\0'), "zlib")) + "</data>";
  std::string groups;
  for (int depth = 0; depth < 30; ++depth) groups.insert(0, "<group>").append("</group>");
  for (
      const auto& [text, words] : std::vector<std::pair<std::string, std::string>>{
          {"<map orientation='isometric'/>", "bad:1: The map is 'isometric'"},
          {"<map>\n<layer></map>", "bad:2: This is not whole XML"},
          {"{\n\n\"a\" 1}", "bad:3: This is neither XML nor whole JSON"},
          {std::string(100'000, '['), "nested more than 64 deep"},
          {R"({"orientation": "orthogonal", "tilewidth": 1, "tileheight": 1, "layers": [{"type": "tilelayer", "width": "\u001b"}]})",
           "bad, at '/layers/0': 'width' should be a number, and is '?'"},
          {tmx(layer(csv("1,1,1"))), "bad:5: The data is damaged, or does not hold the 4 tiles"},
          {tmx(layer(csv("1,1,1,17"))), "The tile 17 is in none"},
          {tmx(layer(bomb)), "does not hold the 4 tiles"},
          {tmx("<layer width='100000' height='100000'/>"), "more than 128 MiB"},
          {tmx("<tileset firstgid='200000000'><tile id='0'/></tileset>"), "more than 128 MiB"},
          {tmx(groups), "Groups are nested more than"},
          {tmx("<tileset firstgid='30' source='gone.tsx'/>"), "gone.tsx: There is no such file"},
      })
    EXPECT_THAT(refused(text), HasSubstr(words));
}

TEST_F(TiledMaps, ThatAreDamagedAtRandomAreReadAndDrawnOrRefused) {
  const std::string whole =
      tmx(layer(csv("1,2,3,4")) +
          "<objectgroup><object gid='3' x='1' width='4'><polygon points='0,0 1,1'/></object></objectgroup>");
  std::mt19937 random{3};
  int drawn = 0;
  for (int round = 0; round < 300; ++round) {
    std::string text = whole;
    text[random() % text.size()] = "0123456789-.,'x "[random() % 16];
    if (refused(text) != "It was read.") continue;
    Sketch sketch;
    read(text).draw(sketch, {0, 0, 99, 99});
    ++drawn;
  }
  EXPECT_GT(drawn, 30);
}

struct Atlas {
  takt::Constant<TileMap> map;
};

TEST_F(TiledMaps, AreConstantDataWhoseDigestIgnoresTheEndsOfLines) {
  const auto constants = [&](const std::string& cells) {
    write("map", tmx(layer(csv(cells))));
    takt::Game atlas{.name = "atlas"};
    struct Idle : takt::Scene<Atlas> {};
    atlas.scenes.add<Idle>("idle");
    add_content(atlas, scratch.path, &Atlas::map, [](Files& own) { return own.map("map"); });
    const takt::Simulation simulation{atlas};
    EXPECT_EQ(simulation.shared<Atlas>().map->layers.size(), 1U);
    return simulation.world().constants();
  };
  EXPECT_EQ(constants("1,1,\n1,1"), constants("1,1,\r\n1,1"));
  EXPECT_NE(constants("1,1,\n1,1"), constants("1,1,\n1,2"));
}

}  // namespace kit_maps_test

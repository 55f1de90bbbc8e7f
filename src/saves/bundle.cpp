#include "saves/bundle.hpp"

#include "base/exceptions.hpp"
#include "base/packing.hpp"
#include "saves/envelope.hpp"
#include "takt/detail/base/text.hpp"

namespace takt::detail {
namespace {

template <class Codec, class Entry>
void entry_fields(Codec& codec, Entry& entry) {
  auto& claim = entry.claim;
  codec(entry.slot, claim.writer, claim.origin, claim.displaces, claim.displaces_any, claim.aside_only,
        entry.save);
}

}  // namespace

std::string Bundle::encode() const {
  Packer pack;
  pack(game, bests.packed());
  for (const Entry& entry : entries) entry_fields(pack, entry);
  return bundle_envelope.sealed(as_text(pack.bytes));
}

Trouble Bundle::decode(std::string_view bytes) {
  Trouble trouble = bundle_envelope.check(bytes);
  if (trouble) return trouble;
  attempt(
      [&] {
        Unpacker unpack{Envelope::body_of(bytes),
                        "the bundle of saves is damaged: its contents are malformed."};
        if (const auto of = unpack.next<std::string>(); of != game) {
          trouble = {SaveCode::other_game, "the saves are of the game " + in_quotes(of) + "."};
          return;
        }
        bests = Bests{unpack.next<std::vector<std::byte>>()};
        while (!unpack.rest().empty()) {
          Entry& entry = entries.emplace_back();
          entry_fields(unpack, entry);
          unpack.require(entry.slot >= Entry::aside && entry.slot < SaveSlot::count &&
                         entries.size() <= SaveSlot::count + SaveProtocol::aside_limit);
        }
      },
      [&] { trouble = {SaveCode::damaged, message_of(std::current_exception())}; });
  return trouble;
}

}  // namespace takt::detail

#include "takt/waveform.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <map>
#include <string>
#include <utility>
#include <variant>
#include <vector>

#include "base/exceptions.hpp"
#include "debug/vcd_file.hpp"
#include "takt/detail/base/text.hpp"
#include "takt/inspect.hpp"
#include "takt/world.hpp"

namespace takt {
namespace {

// In the order of `Reading::Value`.
constexpr std::array<std::string_view, 4> vcd_types{"wire 1", "integer 64", "reg 64", "real 64"};
constexpr std::array<std::string_view, 4> vcd_unknowns{"x", "bx ", "bx ", "rnan "};

using detail::digits_of;

std::string vcd_value(bool value) { return value ? "1" : "0"; }
std::string vcd_value(std::uint64_t value) { return 'b' + digits_of(value, 2) + ' '; }
std::string vcd_value(std::int64_t value) { return vcd_value(std::bit_cast<std::uint64_t>(value)); }
std::string vcd_value(double value) { return 'r' + digits_of(value) + ' '; }

// A Verilog identifier: letters, digits and `_` with no digit first, or any printable ASCII after a
// backslash.
std::string vcd_identifier(std::string_view name) {
  const auto is_digit = [](char c) { return c >= '0' && c <= '9'; };
  const auto is_plain = [&](char c) {
    return is_digit(c) || c == '_' || (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z');
  };
  std::string word = name.empty() || is_digit(name.front()) ? "_" : "";
  for (const char c : name) {
    const auto byte = static_cast<unsigned char>(c);
    if (byte > 0x7f) {
      word += '_' + digits_of(byte, 16);
    } else {
      word += byte <= ' ' || byte == 0x7f ? '_' : c;
    }
  }
  return std::ranges::all_of(word, is_plain) ? word : '\\' + word;
}

// Scopes, then the variable.
using VcdPath = std::vector<std::string>;

VcdPath vcd_path(std::string_view name) {
  VcdPath path;
  for (std::size_t dot = 0; dot != std::string_view::npos; name.remove_prefix(dot + 1)) {
    dot = name.find('.');
    path.push_back(vcd_identifier(name.substr(0, dot)));
  }
  return path;
}

}  // namespace

class Waveform::Writer {
 public:
  explicit Writer(const std::filesystem::path& path) : file(path) { flush(); }

  void sample(const World& world) {
    const std::int64_t time = std::max(time_ + 1, world.frame() + rewound_);
    rewound_ = time - world.frame();
    time_ = time;
    stamped_ = false;

    // The views are fetched anew, since this may be another world at the address of the last.
    const std::vector<WatchView> watches = WorldView{world}.watches();
    const auto same = [](WatchView watch, const Bound& bound) {
      return watch.name() == bound.name && watch.value().index() == bound.variable->type;
    };
    if (!std::ranges::equal(watches, bound_, same) || (rewound_ > 0 && !rewound_variable_)) rebind(watches);

    for (std::size_t i = 0; i < watches.size(); ++i)
      put(*bound_[i].variable, std::visit([](auto value) { return vcd_value(value); }, watches[i].value()));
    if (rewound_variable_) put(*rewound_variable_, vcd_value(rewound_));
    if (time_ % 60 == 0) flush();
  }

  void flush() {
    if (!std::exchange(declared_, true)) file.set_head(head());
    if (time_ >= 0) stamp();
    file.append(body_);
    body_.clear();
  }

  detail::VcdFile file;

 private:
  struct Variable {
    std::string code;
    std::size_t type = 0;
    std::string value{};
    bool bound = false;
  };

  struct Bound {
    std::string name;
    Variable* variable;
  };

  // A watch that ends and comes back carries on its old variable.
  void rebind(const std::vector<WatchView>& watches) {
    bound_.clear();
    for (auto& entry : variables_) entry.second.bound = false;
    std::map<std::pair<VcdPath, std::size_t>, int> copies;
    const auto claim = [&](std::string_view name, std::size_t type) {
      VcdPath path = vcd_path(name);
      return &free_variable(path, type, copies[{path, type}]);
    };
    for (const WatchView watch : watches)
      bound_.push_back({std::string{watch.name()}, claim(watch.name(), watch.value().index())});
    if (rewound_ > 0) rewound_variable_ = claim("takt.rewound", 1);
    for (auto& [path, variable] : variables_)
      if (!variable.bound) put(variable, std::string{vcd_unknowns[variable.type]});
  }

  // Namesakes become name_2, name_3 and so on.
  Variable& free_variable(VcdPath path, std::size_t type, int& copy) {
    for (const std::string name = path.back();;) {
      if (++copy > 1) path.back() = name + '_' + std::to_string(copy);
      if (!variables_.contains(path)) declare(path, type);
      Variable& variable = variables_.at(path);
      if (variable.type == type && !std::exchange(variable.bound, true)) return variable;
    }
  }

  void declare(const VcdPath& path, std::size_t type) {
    if (variables_.size() == name_limit) {
      detail::fail("A waveform holds at most " + std::to_string(name_limit) +
                   " names. Watch a digest of many things, not each under a name of its own.");
    }
    variables_.emplace(path, Variable{'v' + digits_of(variables_.size(), 36), type});
    declared_ = false;
  }

  void put(Variable& variable, std::string value) {
    if (variable.value == value) return;
    stamp();
    body_ += value + variable.code + '\n';
    variable.value = std::move(value);
  }

  void stamp() {
    if (!std::exchange(stamped_, true)) body_ += '#' + std::to_string(time_) + '\n';
  }

  [[nodiscard]] std::string head() const {
    std::string text =
        "$version Takt $end\n$comment One unit of time is one frame. $end\n$timescale 1 s $end\n";
    VcdPath open;
    const auto enter = [&](const VcdPath& scopes) {
      const auto shared = std::ranges::mismatch(open, scopes).in1 - open.begin();
      for (; std::ssize(open) > shared; open.pop_back()) text += "$upscope $end\n";
      while (open.size() < scopes.size())
        text += "$scope module " + open.emplace_back(scopes[open.size()]) + " $end\n";
    };
    for (const auto& [path, variable] : variables_) {
      enter({path.begin(), path.end() - 1});
      text += "$var " + std::string{vcd_types[variable.type]} + ' ' + variable.code + ' ' + path.back() +
              " $end\n";
    }
    enter({});
    return text + "$enddefinitions $end\n";
  }

  std::map<VcdPath, Variable> variables_;
  std::vector<Bound> bound_;
  Variable* rewound_variable_ = nullptr;
  std::int64_t time_ = -1;
  std::int64_t rewound_ = 0;
  bool declared_ = false;
  bool stamped_ = false;
  std::string body_;
};

Waveform::Waveform(const std::filesystem::path& file) : writer_(std::make_unique<Writer>(file)) {}

Waveform::~Waveform() {
  if (!writer_->file.broken()) detail::attempt([&] { flush(); }, detail::log_current_exception);
}

void Waveform::sample(const World& world) { writer_->sample(world); }

void Waveform::flush() { writer_->flush(); }

}  // namespace takt

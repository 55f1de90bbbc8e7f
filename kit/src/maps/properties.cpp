#include "takt/kit/properties.hpp"

#include "takt/error.hpp"

namespace takt::kit {
namespace {

template <class T>
T property(const Properties& properties, std::string_view name, T usual, const char* type) {
  const auto found = properties.values.find(name);
  if (found == properties.values.end()) return usual;
  if (const T* value = std::get_if<T>(&found->second)) return *value;
  throw Error{"The property '" + std::string{name} + "' is of another type. In Tiled, give it the type " +
              type + "."};
}

}  // namespace

bool Properties::flag(std::string_view name, bool usual) const {
  return property(*this, name, usual, "bool");
}
double Properties::number(std::string_view name, double usual) const {
  return property(*this, name, usual, "int or float");
}
std::string Properties::text(std::string_view name, std::string_view usual) const {
  return property(*this, name, std::string{usual}, "string");
}
Color Properties::color(std::string_view name, Color usual) const {
  return property(*this, name, usual, "color");
}

}  // namespace takt::kit

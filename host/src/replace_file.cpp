#include "replace_file.hpp"

#include <cerrno>
#include <cstdio>
#include <random>
#include <string>
#include <system_error>

#include "takt/error.hpp"

#ifdef _WIN32
#include <io.h>
#else
#include <unistd.h>
#endif

namespace takt::host {
namespace {

#ifdef _WIN32
std::FILE* create_file(const std::filesystem::path& file) { return _wfopen(file.c_str(), L"wb"); }
bool sync_file(std::FILE* stream) { return _commit(_fileno(stream)) == 0; }
#else
std::FILE* create_file(const std::filesystem::path& file) { return std::fopen(file.c_str(), "wb"); }
bool sync_file(std::FILE* stream) { return fsync(fileno(stream)) == 0; }
#endif

std::error_code write_synced(const std::filesystem::path& file, std::string_view bytes) {
  std::FILE* stream = create_file(file);
  if (!stream) return {errno, std::generic_category()};
  const bool written = std::fwrite(bytes.data(), 1, bytes.size(), stream) == bytes.size() &&
                       std::fflush(stream) == 0 && sync_file(stream);
  int cause = written ? 0 : errno;
  if (std::fclose(stream) != 0 && written) cause = errno;
  return {cause, std::generic_category()};
}

}  // namespace

void replace_file(const std::filesystem::path& file, std::string_view bytes) {
  std::error_code error;
  const std::filesystem::path target = weakly_canonical(file, error);  // a link stays a link
  if (!error) {
    std::filesystem::path draft = target;
    draft += "." + std::to_string(std::random_device{}()) + ".new";  // the game may be running twice
    error = write_synced(draft, bytes);
    if (!error) rename(draft, target, error);
    std::error_code ignored;
    if (error) remove(draft, ignored);
  }
  if (error) throw Error{file.string() + ": cannot be written: " + error.message() + "."};
}

}  // namespace takt::host

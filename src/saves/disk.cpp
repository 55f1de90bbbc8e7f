#include "saves/disk.hpp"

#include <cerrno>
#include <cstdio>
#include <random>
#include <string>
#include <thread>

#include "takt/detail/saves/files.hpp"
#include "takt/error.hpp"

#ifdef _WIN32
#ifndef NOMINMAX
#define NOMINMAX
#endif
#include <io.h>
#include <windows.h>
#else
#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>
#endif

namespace takt::detail {
namespace {

std::error_code last_error() { return {errno != 0 ? errno : EIO, std::generic_category()}; }

#ifdef _WIN32
std::FILE* create_file(const std::filesystem::path& file) { return _wfopen(file.c_str(), L"wb"); }
bool sync_file(std::FILE* stream) { return _commit(_fileno(stream)) == 0; }
#else
std::FILE* create_file(const std::filesystem::path& file) { return std::fopen(file.c_str(), "wb"); }
bool sync_file(std::FILE* stream) { return fsync(fileno(stream)) == 0; }
#endif

}  // namespace

Draft::Draft(const std::filesystem::path& target, std::string_view bytes, std::error_code& error)
    : path_(target) {
  path_ += "." + std::to_string(std::random_device{}());  // the game may be running twice
  path_ += extension;
  std::FILE* stream = create_file(path_);
  const bool written = stream && std::fwrite(bytes.data(), 1, bytes.size(), stream) == bytes.size() &&
                       std::fflush(stream) == 0 && sync_file(stream);
  error = written ? std::error_code{} : last_error();
  if (stream && std::fclose(stream) != 0 && written) error = last_error();
}

Draft::~Draft() {
  std::error_code ignored;
  remove(path_, ignored);
}

#ifdef _WIN32

// A virus scanner or an indexer may have either file open for a moment.
std::error_code move_file(const std::filesystem::path& from, const std::filesystem::path& to) {
  for (DWORD pause = 1;; pause *= 2) {
    if (MoveFileExW(from.c_str(), to.c_str(), MOVEFILE_REPLACE_EXISTING | MOVEFILE_WRITE_THROUGH)) return {};
    const DWORD cause = GetLastError();
    if (pause > 512 || (cause != ERROR_ACCESS_DENIED && cause != ERROR_SHARING_VIOLATION))
      return {static_cast<int>(cause), std::system_category()};
    Sleep(pause);
  }
}

std::error_code sync_folder(const std::filesystem::path& /*folder*/) { return {}; }

bool is_over_quota(std::error_code error) noexcept {
  return error ==
         std::error_code{1295, std::system_category()};  // ERROR_DISK_QUOTA_EXCEEDED, which MinGW lacks
}

void FolderLock::try_to_take(const std::filesystem::path& folder) {
  handle_ = reinterpret_cast<std::intptr_t>(CreateFileW((folder / "lock").c_str(), GENERIC_WRITE, 0, nullptr,
                                                        OPEN_ALWAYS, FILE_ATTRIBUTE_NORMAL, nullptr));
  busy_ = handle_ == -1 && GetLastError() == ERROR_SHARING_VIOLATION;
}

FolderLock::~FolderLock() {
  if (handle_ != -1) CloseHandle(reinterpret_cast<HANDLE>(handle_));
}

#else

bool is_over_quota(std::error_code error) noexcept { return error.value() == EDQUOT; }

std::error_code move_file(const std::filesystem::path& from, const std::filesystem::path& to) {
  std::error_code error;
  rename(from, to, error);
  return error;
}

std::error_code sync_folder(const std::filesystem::path& folder) {
  const int handle = open(folder.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC);
  if (handle < 0) return last_error();
  const bool synced = fsync(handle) == 0 || errno == EINVAL;  // which says that this file system cannot
  const std::error_code error = synced ? std::error_code{} : last_error();
  close(handle);
  return error;
}

// A lock on the folder itself needs no room on the disk, and leaves no file.
void FolderLock::try_to_take(const std::filesystem::path& folder) {
  if (handle_ == -1) handle_ = open(folder.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC);
  busy_ = handle_ != -1 && flock(static_cast<int>(handle_), LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK;
}

FolderLock::~FolderLock() {
  if (handle_ != -1) close(static_cast<int>(handle_));
}

#endif

FolderLock::FolderLock(const std::filesystem::path& folder, std::chrono::milliseconds patience) {
  const auto limit = std::chrono::steady_clock::now() + patience;
  for (try_to_take(folder); busy_ && std::chrono::steady_clock::now() < limit; try_to_take(folder))
    std::this_thread::sleep_for(std::chrono::microseconds{200});
}

std::error_code try_replace_file(const std::filesystem::path& file, std::string_view bytes) {
  std::error_code error;
  std::filesystem::path target = absolute(file, error);
  if (!error) target = weakly_canonical(target, error);
  if (!error) {
    const Draft draft{target, bytes, error};
    if (!error) error = move_file(draft.path(), target);
  }
  return error ? error : sync_folder(target.parent_path());
}

void replace_file(const std::filesystem::path& file, std::string_view bytes) {
  if (const std::error_code error = try_replace_file(file, bytes))
    fail(file.string() + ": cannot be written: " + error.message() + ".");
}

std::filesystem::path unused_name(const std::filesystem::path& file, std::string_view label) {
  for (int copy = 1;; ++copy) {
    std::filesystem::path name = file;
    name += "." + std::string{label} + "-" + std::to_string(copy);
    if (std::error_code ignored; !exists(name, ignored)) return name;
  }
}

}  // namespace takt::detail

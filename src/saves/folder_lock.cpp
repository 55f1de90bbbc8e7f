#include <cerrno>
#include <thread>

#include "takt/detail/files.hpp"

#ifdef _WIN32
#ifndef NOMINMAX
#define NOMINMAX
#endif
#include <windows.h>
#else
#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>
#endif

namespace takt::detail {

FolderLock::FolderLock(const std::filesystem::path& folder, std::chrono::milliseconds patience) {
  const auto limit = std::chrono::steady_clock::now() + patience;
  for (try_to_take(folder); busy_ && std::chrono::steady_clock::now() < limit; try_to_take(folder))
    std::this_thread::sleep_for(std::chrono::microseconds{200});
}

#ifdef _WIN32

void FolderLock::try_to_take(const std::filesystem::path& folder) {
  handle_ = reinterpret_cast<std::intptr_t>(CreateFileW((folder / "lock").c_str(), GENERIC_WRITE, 0, nullptr,
                                                        OPEN_ALWAYS, FILE_ATTRIBUTE_NORMAL, nullptr));
  busy_ = handle_ == -1 && GetLastError() == ERROR_SHARING_VIOLATION;
}

FolderLock::~FolderLock() {
  if (handle_ != -1) CloseHandle(reinterpret_cast<HANDLE>(handle_));
}

#else

// A lock on the folder itself needs no room on the disk, and leaves no file.
void FolderLock::try_to_take(const std::filesystem::path& folder) {
  if (handle_ == -1) handle_ = open(folder.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC);
  busy_ = handle_ != -1 && flock(static_cast<int>(handle_), LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK;
}

FolderLock::~FolderLock() {
  if (handle_ != -1) close(static_cast<int>(handle_));
}

#endif

}  // namespace takt::detail

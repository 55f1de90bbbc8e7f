// For ../check. Like a virus scanner, `scanner FILE` keeps a file open, which stops others from replacing it.
// It lets go 200 ms after a draft has appeared beside the file, and fails if none does in two minutes.
#include <windows.h>

#include <cstdio>
#include <string>

int wmain(int argc, wchar_t** argv) {
  if (argc != 2) return 2;
  const HANDLE file = CreateFileW(argv[1], GENERIC_READ, FILE_SHARE_READ, nullptr, OPEN_EXISTING, 0, nullptr);
  if (file == INVALID_HANDLE_VALUE) return 2;
  std::puts("open");
  std::fflush(stdout);

  const std::wstring drafts = argv[1] + std::wstring{L".*.new"};
  for (const ULONGLONG end = GetTickCount64() + 120'000; GetTickCount64() < end; Sleep(10)) {
    if (WIN32_FIND_DATAW draft; FindFirstFileW(drafts.c_str(), &draft) == INVALID_HANDLE_VALUE) continue;
    Sleep(200);
    return 0;
  }
  return 1;
}

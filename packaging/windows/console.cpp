// A program with no console window of its own starts with nowhere to print, unless its output is redirected.
// This gives it the console that it was started from, if there is one.
#include <fcntl.h>
#include <io.h>
#include <windows.h>

#include <cstdio>

namespace {

bool is_redirected(DWORD stream) {
  const DWORD type = GetFileType(GetStdHandle(stream));
  return type == FILE_TYPE_DISK || type == FILE_TYPE_PIPE;
}

// Access is denied to a program that has its console already, as under Wine.
bool attach() { return AttachConsole(ATTACH_PARENT_PROCESS) || GetLastError() == ERROR_ACCESS_DENIED; }

// Lines end as on the other targets, so that a script can compare their output.
void direct(std::FILE* stream, bool redirected, bool has_console) {
  if (redirected) {
    _setmode(_fileno(stream), _O_BINARY);
  } else if (std::freopen(has_console ? "CONOUT$" : "NUL", "w", stream)) {
    std::setvbuf(stream, nullptr, _IONBF, 0);
  }
}

[[gnu::constructor]] void use_the_parents_console() {
  const bool output_redirected = is_redirected(STD_OUTPUT_HANDLE);
  const bool errors_redirected = is_redirected(STD_ERROR_HANDLE);
  const bool has_console = !(output_redirected && errors_redirected) && attach();
  direct(stdout, output_redirected, has_console);
  direct(stderr, errors_redirected, has_console);
}

}  // namespace

// Functions of glibc that this C library lacks. Weak, since a program may define either name.
#include "host.h"
#include <string.h>
#include <strings.h>

// Runs no command. Windows console commands fail on Linux too. Any other `command` is noted, so
// that a failure of this run is not judged.
__attribute__((weak)) int system(const char *command) {
  static const char *const console_commands[] = {"pause", "cls", "color", "title", "mode", "chcp"};
  enum { NOT_FOUND = 127 << 8 };
  if (!command) return 1;
  size_t length = strcspn(command, " >");
  for (size_t index = 0; index < sizeof console_commands / sizeof *console_commands; index++) {
    const char *name = console_commands[index];
    if (length == strlen(name) && !strncasecmp(command, name, length)) return NOT_FOUND;
  }
  host_note("command", command);
  return NOT_FOUND;
}

__attribute__((weak)) char *gets(char *line) {
  char *end = line;
  int byte;
  while ((byte = getchar()) != EOF && byte != '\n') *end++ = byte;
  if (byte == EOF && end == line) return 0;
  *end = 0;
  return line;
}

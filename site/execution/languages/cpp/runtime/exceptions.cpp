// Reports each throw to the host at once: after an uncaught exception has unwound the stack, its
// source line is lost.
#include "host.h"
#include <typeinfo>

extern "C" {
__attribute__((weak)) void __asan_handle_no_return();  // Null in a build without sanitizers.
[[noreturn]] void __real___cxa_throw(void *, std::type_info *, void *(*)(void *));
[[noreturn]] void __wrap___cxa_throw(void *error, std::type_info *type, void *(*destroy)(void *)) {
  host_note("throw", type->name());
  if (__asan_handle_no_return) __asan_handle_no_return();
  __real___cxa_throw(error, type, destroy);
}
}

// Wrappers like those of checked-calls.c, for the methods of std::istream that libc++ ships
// compiled.
#include <cstring>
#include <istream>

#pragma clang diagnostic ignored "-Wreturn-type-c-linkage"

extern "C" void __judge_check_range(const void *start, size_t size);

#define METHOD(prefix, suffix) prefix##_ZNSt3__213basic_istreamIcNS_11char_traitsIcEEE##suffix
#define WRAP(suffix, ...) \
  extern "C" std::istream &METHOD(__real_, suffix)(std::istream &, __VA_ARGS__); \
  extern "C" std::istream &METHOD(__wrap_, suffix)(std::istream &stream, __VA_ARGS__)

// `code` is the mangled name of the type that operator>> reads.
#define WRAP_EXTRACTION(code) \
  WRAP(rsER##code, void *target) { \
    if (stream.good()) __judge_check_range(target, 1); \
    return METHOD(__real_, rsER##code)(stream, target); \
  }
WRAP_EXTRACTION(b) WRAP_EXTRACTION(s) WRAP_EXTRACTION(t) WRAP_EXTRACTION(i) WRAP_EXTRACTION(j)
WRAP_EXTRACTION(l) WRAP_EXTRACTION(m) WRAP_EXTRACTION(x) WRAP_EXTRACTION(y) WRAP_EXTRACTION(f)
WRAP_EXTRACTION(d) WRAP_EXTRACTION(e)

#define WRAP_LINE_READ(suffix) \
  WRAP(suffix##c, char *line, std::streamsize size, char delimiter) { \
    METHOD(__real_, suffix##c)(stream, line, size, delimiter); \
    if (size > 0) __judge_check_range(line, strlen(line) + 1); \
    return stream; \
  } \
  WRAP(suffix, char *line, std::streamsize size) { \
    return METHOD(__wrap_, suffix##c)(stream, line, size, '\n'); \
  }
WRAP_LINE_READ(7getlineEPcl)
WRAP_LINE_READ(3getEPcl)

WRAP(4readEPcl, char *to, std::streamsize size) {
  METHOD(__real_, 4readEPcl)(stream, to, size);
  __judge_check_range(to, stream.gcount());
  return stream;
}

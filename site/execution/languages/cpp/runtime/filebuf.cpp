// libc++'s filebuf passes its first write straight to the FILE, which exit() flushes. libstdc++
// buffers that write, so exit() loses all the output of a local ofstream. Setting up the put area
// as the file opens gives the same result.
#include <fstream>

#define FILEBUF_OPEN(prefix) prefix##_ZNSt3__213basic_filebufIcNS_11char_traitsIcEEE4openEPKcj
#define OFSTREAM_OPEN(prefix) prefix##_ZNSt3__214basic_ofstreamIcNS_11char_traitsIcEEE4openEPKcj
#define OFSTREAM_OPEN_STRING(prefix) \
  prefix##_ZNSt3__214basic_ofstreamIcNS_11char_traitsIcEEE4openERKNS_12basic_stringIcS2_NS_9allocatorIcEEEEj

struct PutArea : std::filebuf {
  static void allocate(std::filebuf *buffer) { (buffer->*&PutArea::overflow)(EOF); }
};

extern "C" {
std::filebuf *FILEBUF_OPEN(__real_)(std::filebuf *buffer, const char *path, unsigned mode);
std::filebuf *FILEBUF_OPEN(__wrap_)(std::filebuf *buffer, const char *path, unsigned mode) {
  std::filebuf *opened = FILEBUF_OPEN(__real_)(buffer, path, mode);
  if (opened && !(mode & std::ios::in)) PutArea::allocate(buffer);
  return opened;
}

void OFSTREAM_OPEN(__real_)(std::ofstream *stream, const char *path, unsigned mode);
void OFSTREAM_OPEN(__wrap_)(std::ofstream *stream, const char *path, unsigned mode) {
  OFSTREAM_OPEN(__real_)(stream, path, mode);
  PutArea::allocate(stream->rdbuf());
}

void OFSTREAM_OPEN_STRING(__wrap_)(std::ofstream *stream, const std::string &path, unsigned mode) {
  OFSTREAM_OPEN(__wrap_)(stream, path.c_str(), mode);
}
}

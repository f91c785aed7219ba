// The libstdc++ extensions that contest code uses. Every C++ program includes this implicitly.
#pragma once
#include <algorithm>
#include <string>

_LIBCPP_BEGIN_NAMESPACE_STD
template <class T> constexpr T __gcd(T a, T b) { return b == 0 ? a : std::__gcd<T>(b, a % b); }

template <class T> constexpr T __lg(T n) {
  return sizeof(T) <= 4 ? 31 - __builtin_clz(n) : 63 - __builtin_clzll(n);
}

// For basic_string<int> and the like.
template <class T> struct char_traits {
  using char_type = T;
  using int_type = T;
  using off_type = streamoff;
  using pos_type = streampos;
  using state_type = mbstate_t;
  static void assign(T &to, const T &from) { to = from; }
  static bool eq(const T &a, const T &b) { return a == b; }
  static bool lt(const T &a, const T &b) { return a < b; }
  static T *assign(T *to, size_t size, T value) { return std::fill_n(to, size, value), to; }
  static T *copy(T *to, const T *from, size_t size) { return move(to, from, size); }
  static T *move(T *to, const T *from, size_t size) {
    return (T *)__builtin_memmove((void *)to, from, size * sizeof(T));
  }
  static int compare(const T *a, const T *b, size_t size) {
    auto [left, right] = std::mismatch(a, a + size, b);
    return left == a + size ? 0 : *left < *right ? -1 : 1;
  }
  static size_t length(const T *text) {
    size_t size = 0;
    while (!(text[size] == T())) size++;
    return size;
  }
  static const T *find(const T *text, size_t size, const T &value) {
    const T *found = std::find(text, text + size, value);
    return found == text + size ? nullptr : found;
  }
};
_LIBCPP_END_NAMESPACE_STD

constexpr __int128 abs(__int128 n) { return n < 0 ? -n : n; }
namespace std { using ::abs; }

// Many contest templates name this type without using it. An actual use fails to compile, and
// diagnostics.py reports it as unsupported.
namespace __gnu_cxx { template <class...> struct rope; }

#define M_PIl 3.141592653589793238462643383279502884L
#define M_El 2.718281828459045235360287471352662498L

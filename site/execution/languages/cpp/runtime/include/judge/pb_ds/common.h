// The declarations that pb_ds's containers share.
//
// judge/pb_ds/ implements the interface of g++'s policy-based data structures for libc++. It is part
// of the precompiled header, so it costs a program nothing until used, and no user macro affects it.
// tests/integration/cpp/test_pb_ds.py compares its behaviour with g++'s.
#pragma once
#include <cstdint>
#include <functional>
#include <iterator>
#include <memory>
#include <stdexcept>
#include <type_traits>
#include <utility>

namespace __gnu_pbds {
// The mapped type of a set.
struct null_type {};

struct container_error : std::logic_error {
  container_error() : std::logic_error("__gnu_pbds::container_error") {}
};
struct insert_error : container_error {};
struct join_error : container_error {};
struct resize_error : container_error {};

// Contest templates may name these without using them. A use fails to compile, and diagnostics.py
// reports it as unsupported.
struct pairing_heap_tag;
struct binary_heap_tag;
struct binomial_heap_tag;
struct rc_binomial_heap_tag;
struct thin_heap_tag;
struct pat_trie_tag;
template <class...> struct trie_prefix_search_node_update;
template <class...> struct trie_order_statistics_node_update;
template <class = void, auto...> struct trie_string_access_traits;
template <class, class, class = void, class = void,
          template <class...> class = trie_prefix_search_node_update, class = void>
class trie;
template <class...> class list_update;
template <bool = false, class = void> class cc_hash_max_collision_check_resize_trigger;

namespace detail {
// The member types of a set, if `Mapped` is null_type, or else of a map.
template <class Key, class Mapped> struct container_types {
  static constexpr bool __is_set = std::is_same_v<Mapped, null_type>;
  using key_type = Key;
  using mapped_type = Mapped;
  using value_type = std::conditional_t<__is_set, Key, std::pair<const Key, Mapped>>;
  using reference = std::conditional_t<__is_set, const value_type &, value_type &>;
  using const_reference = const value_type &;
  using key_const_reference = const Key &;
  using size_type = std::size_t;
  using __wide_size_type = unsigned long long;
  using difference_type = std::ptrdiff_t;

protected:
  static const Key &get_key(const value_type &value) {
    if constexpr (__is_set) return value;
    else return value.first;
  }

  static value_type create_value(const Key &key) {
    if constexpr (__is_set) return key;
    else return value_type(key, Mapped());
  }

  static Mapped &get_mapped(reference value) {
    if constexpr (__is_set) {
      static null_type null_value;
      return null_value;
    } else return value.second;
  }
};
}
}

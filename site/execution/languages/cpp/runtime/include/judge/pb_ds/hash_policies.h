// The policies of pb_ds's hash tables. They give g++'s capacities and positions, so that a table's
// iteration order is the same as on a judge. The exception is hash_prime_size_policy.
#pragma once
#include <judge/pb_ds/common.h>
#include <judge/sizes.h>
#include <string>

namespace __gnu_pbds {
template <class = std::size_t> struct direct_mask_range_hashing {
  static std::size_t reduce_hash(uint64_t hash, std::size_t capacity) { return hash & (capacity - 1); }
};
template <class = std::size_t> struct direct_mod_range_hashing {
  static std::size_t reduce_hash(uint64_t hash, std::size_t capacity) { return hash % capacity; }
};

template <class = std::size_t> struct linear_probe_fn {
  static uint64_t get_probe_offset(uint64_t attempt) { return attempt; }
};
template <class = std::size_t> struct quadratic_probe_fn {
  static uint64_t get_probe_offset(uint64_t attempt) { return attempt * attempt; }
};

// The capacities are `initial_capacity` times each power of `factor`.
template <class = std::size_t> struct hash_exponential_size_policy {
  static constexpr bool has_gcc_capacities = true;
  std::size_t initial_capacity, factor;

  hash_exponential_size_policy(std::size_t initial_capacity = 8, std::size_t factor = 2)
      : initial_capacity(initial_capacity), factor(factor) {}
  uint64_t get_next_capacity(uint64_t capacity) const { return capacity * factor; }
};

// The capacities are primes, each about twice the previous one. g++ has a table of other primes.
struct hash_prime_size_policy {
  static constexpr bool has_gcc_capacities = false;
  std::size_t initial_capacity;

  hash_prime_size_policy(std::size_t min_capacity = 8) : initial_capacity(find_prime_above(min_capacity)) {}
  uint64_t get_next_capacity(uint64_t capacity) const { return find_prime_above(2 * capacity); }

private:
  static uint64_t find_prime_above(uint64_t number) {
    for (number++;; number++) {
      uint64_t divisor = 2;
      while (divisor * divisor <= number && number % divisor) divisor++;
      if (divisor * divisor > number) return number;
    }
  }
};

template <bool = false, class = std::size_t> struct hash_load_check_resize_trigger {
  float min_load, max_load;

  hash_load_check_resize_trigger(float min_load = 0.125, float max_load = 0.5)
      : min_load(min_load), max_load(max_load) {}
};

template <class SizePolicy = hash_exponential_size_policy<>,
          class Trigger = hash_load_check_resize_trigger<>, bool = false, class = std::size_t>
struct hash_standard_resize_policy {
  SizePolicy size_policy;
  Trigger trigger;

  hash_standard_resize_policy() {}
  hash_standard_resize_policy(const SizePolicy &size_policy) : size_policy(size_policy) {}
  hash_standard_resize_policy(const SizePolicy &size_policy, const Trigger &trigger)
      : size_policy(size_policy), trigger(trigger) {}

  // Returns the least capacity that is at least `min_capacity`.
  uint64_t round_capacity_up(uint64_t min_capacity) const {
    uint64_t capacity = size_policy.initial_capacity;
    while (capacity < min_capacity) capacity = size_policy.get_next_capacity(capacity);
    return capacity;
  }

  // Returns the greatest capacity below `limit`, or else the initial one.
  uint64_t find_capacity_below(uint64_t limit) const {
    uint64_t capacity = size_policy.initial_capacity;
    for (uint64_t next; (next = size_policy.get_next_capacity(capacity)) < limit;) capacity = next;
    return capacity;
  }
};

namespace detail {
// <ext/pb_ds/assoc_container.hpp> defines this, since it adds the name `tr1` to namespace std.
template <class Key> struct default_hash_fn;
template <class Key> struct default_eq_fn { using type = std::equal_to<Key>; };
struct default_comb_hash_fn { using type = direct_mask_range_hashing<>; };
enum { default_store_hash = false };

template <class RangeHash> constexpr bool is_mask = false;
template <class Size> constexpr bool is_mask<direct_mask_range_hashing<Size>> = true;

template <class RangeHash> struct default_probe_fn {
  using type = std::conditional_t<is_mask<RangeHash>, linear_probe_fn<>, quadratic_probe_fn<>>;
};
template <class RangeHash> struct default_resize_policy {
  using type = hash_standard_resize_policy<
      std::conditional_t<is_mask<RangeHash>, hash_exponential_size_policy<>, hash_prime_size_policy>>;
};

inline uint64_t compute_fnv1a(const void *bytes, std::size_t size) {
  uint64_t state = 0xcbf29ce484222325;
  for (std::size_t index = 0; index < size; index++)
    state = (state ^ static_cast<const signed char *>(bytes)[index]) * 0x100000001b3;
  return state;
}

// The values of g++'s std::tr1::hash. As there, hashing any other type is a link error.
template <class Key, class = void> struct tr1_hash {
  uint64_t operator()(const Key &key) const;
};
template <class Key> struct tr1_hash<Key, std::enable_if_t<std::is_integral_v<Key> || std::is_pointer_v<Key>>> {
  uint64_t operator()(Key key) const { return (uint64_t)key; }
};
template <class Key> struct tr1_hash<Key, std::enable_if_t<std::is_floating_point_v<Key>>> {
  uint64_t operator()(Key key) const { return key == 0 ? 0 : compute_fnv1a(&key, sizeof key); }
};
template <> struct tr1_hash<std::string> {
  uint64_t operator()(const std::string &key) const { return compute_fnv1a(key.data(), key.size()); }
};

template <class Hash, class Key> uint64_t compute_hash(Hash &hash, const Key &key) { return hash(key); }
// libc++'s std::hash has other values than g++'s.
template <class Type, class Key> uint64_t compute_hash(std::hash<Type> &, const Key &key) {
  return std::__wide_hash<Type>()(key);
}
}
}

// pb_ds's `gp_hash_table` and `cc_hash_table`. They resize after the same operations as g++'s do, so
// their iteration order is the same.
#pragma once
#include <judge/pb_ds/hash_policies.h>
#include <judge/pb_ds/hash_storage.h>

// Reports that the run iterates over a table whose order is not g++'s; see system.c.
extern "C" void __judge_note_hash_order() noexcept;

namespace __gnu_pbds {
namespace detail {
// `Element` is const in a const iterator.
template <class Element, class Storage> struct hash_iterator {
  using iterator_category = std::forward_iterator_tag;
  using difference_type = std::ptrdiff_t;
  using value_type = std::remove_const_t<Element>;
  using pointer = Element *;
  using reference = Element &;

  const Storage *storage = nullptr;
  std::size_t bucket_index = 0;
  typename Storage::position position = nullptr;

  hash_iterator() = default;
  hash_iterator(const Storage *storage, std::size_t bucket_index, typename Storage::position position)
      : storage(storage), bucket_index(bucket_index), position(position) {}
  template <class Other, class = std::enable_if_t<std::is_convertible_v<Other *, Element *>>>
  hash_iterator(const hash_iterator<Other, Storage> &other)
      : hash_iterator(other.storage, other.bucket_index, other.position) {}

  reference operator*() const {
    _LIBCPP_ASSERT_VALID_ELEMENT_ACCESS(position, "non-dereferenceable iterator");
    return position->value;
  }
  pointer operator->() const { return std::addressof(**this); }
  hash_iterator &operator++() {
    position = Storage::get_next_in_bucket(position);
    return skip_empty_buckets();
  }
  hash_iterator operator++(int) {
    hash_iterator previous = *this;
    return ++*this, previous;
  }
  template <class Other> bool operator==(const hash_iterator<Other, Storage> &other) const { return position == other.position; }
  template <class Other> bool operator!=(const hash_iterator<Other, Storage> &other) const { return position != other.position; }

  hash_iterator &skip_empty_buckets() {
    while (!position && ++bucket_index < storage->capacity) position = storage->get_bucket_front(bucket_index);
    return *this;
  }
};

template <class Key, class Mapped, class Hash, class Equal, class ResizePolicy, class Storage>
class hash_table : public container_types<Key, Mapped> {
  using types = container_types<Key, Mapped>;
  using element = std::remove_reference_t<typename types::reference>;

public:
  using typename types::value_type;
  using hash_fn = Hash;
  using eq_fn = Equal;
  using resize_policy = ResizePolicy;
  using iterator = hash_iterator<element, Storage>;
  using const_iterator = hash_iterator<const element, Storage>;
  using point_iterator = iterator;
  using point_const_iterator = const_iterator;

  hash_table(const Hash &hash, const Equal &equal, const ResizePolicy &policy)
      : hash(hash), equal(equal), policy(policy), storage(policy.round_capacity_up(2)) {
    update_thresholds();
    is_resize_due = shrink_threshold > 0;
  }
  // As in g++, there is no move constructor, so a table that is moved from keeps its elements.
  hash_table(const hash_table &other) : hash_table(other.hash, other.equal, other.policy) {
    if constexpr (Storage::copies_layout) {
      storage.copy_layout(other.storage);
      element_count = other.element_count;
      grow_threshold = other.grow_threshold;
      shrink_threshold = other.shrink_threshold;
      is_resize_due = other.is_resize_due;
    } else copy_from_range(other.find_first(), iterator());
  }
  hash_table &operator=(const hash_table &other) {
    hash_table copy(other);
    swap(copy);
    return *this;
  }

  std::size_t size() const { return element_count; }
  std::size_t max_size() const { return PTRDIFF_MAX / sizeof(value_type); }
  bool empty() const { return !element_count; }
  Hash &get_hash_fn() const { return hash; }
  Equal &get_eq_fn() const { return equal; }

  iterator begin() {
    if constexpr (!decltype(policy.size_policy)::has_gcc_capacities) __judge_note_hash_order();
    return find_first();
  }
  iterator end() { return {}; }
  const_iterator begin() const { return const_cast<hash_table *>(this)->begin(); }
  const_iterator end() const { return {}; }
  iterator find_end() { return {}; }
  const_iterator find_end() const { return {}; }

  iterator find(const Key &key) { return find_hashed(key, compute_hash(hash, key)); }
  const_iterator find(const Key &key) const { return find_hashed(key, compute_hash(hash, key)); }

  std::pair<iterator, bool> insert(const value_type &value) {
    uint64_t key_hash = compute_hash(hash, types::get_key(value));
    iterator found = find_hashed(types::get_key(value), key_hash);
    if (found.position) return {found, false};
    return {insert_new(value, key_hash), true};
  }
  template <class Iterator> void copy_from_range(Iterator first, Iterator last) {
    for (; first != last; ++first) insert(*first);
  }
  Mapped &operator[](const Key &key) {
    uint64_t key_hash = compute_hash(hash, key);
    iterator found = find_hashed(key, key_hash);
    return types::get_mapped(*(found.position ? found : insert_new(types::create_value(key), key_hash)));
  }

  bool erase(const Key &key) {
    iterator found = find(key);
    if (!found.position) return false;
    erase_at(found);
    resize_if_due();
    return true;
  }
  template <class Predicate> unsigned long long erase_if(Predicate predicate) {
    std::size_t old_count = element_count;
    for (iterator next = find_first(); next.position;)
      if (iterator current = next++; predicate(*current)) erase_at(current);
    resize_if_due();
    return old_count - element_count;
  }
  // As in g++, the capacity falls by only one step.
  void clear() {
    erase_if([](const value_type &) { return true; });
    is_resize_due = shrink_threshold > 0;
  }

  void swap(hash_table &other) {
    if constexpr (std::is_swappable_v<Hash>) std::swap(hash, other.hash);
    if constexpr (std::is_swappable_v<Equal>) std::swap(equal, other.equal);
    std::swap(policy, other.policy);
    std::swap(storage, other.storage);
    std::swap(element_count, other.element_count);
    std::swap(grow_threshold, other.grow_threshold);
    std::swap(shrink_threshold, other.shrink_threshold);
    std::swap(is_resize_due, other.is_resize_due);
  }

  unsigned long long get_actual_size() const { return storage.capacity; }
  void resize(unsigned long long min_capacity) { rehash_elements(policy.round_capacity_up(min_capacity)); }
  std::pair<float, float> get_loads() const { return {policy.trigger.min_load, policy.trigger.max_load}; }
  void set_loads(std::pair<float, float> loads) {
    policy.trigger = {loads.first, loads.second};
    resize(uint64_t(element_count / ((loads.first + loads.second) / 2)) + 1);
  }

private:
  mutable Hash hash;
  mutable Equal equal;
  ResizePolicy policy;
  Storage storage;
  std::size_t element_count = 0, grow_threshold, shrink_threshold;
  // Set when `element_count` reaches a threshold. A table grows only before its next insertion.
  bool is_resize_due;

  iterator find_first() const { return iterator(&storage, 0, storage.get_bucket_front(0)).skip_empty_buckets(); }

  iterator create_iterator(uint64_t key_hash, typename Storage::position position) const {
    return position ? iterator(&storage, storage.get_bucket_index(key_hash, position), position) : iterator();
  }

  iterator find_hashed(const Key &key, uint64_t key_hash) const {
    auto is_match = [&](const value_type &value) { return equal(types::get_key(value), key); };
    return create_iterator(key_hash, storage.find_element(key_hash, is_match));
  }

  // `value` is a copy, since the argument may refer to an element that resizing moves.
  iterator insert_new(value_type value, uint64_t key_hash) {
    resize_if_due();
    auto position = storage.insert_element(key_hash, std::move(value));
    is_resize_due = ++element_count >= grow_threshold;
    return create_iterator(key_hash, position);
  }

  void erase_at(iterator found) {
    storage.erase_element(found.bucket_index, found.position);
    is_resize_due = --element_count <= shrink_threshold;
  }

  void resize_if_due() {
    if (!is_resize_due) return;
    rehash_elements(element_count >= grow_threshold ? policy.round_capacity_up(storage.capacity + 1)
                                                    : policy.find_capacity_below(storage.capacity));
  }

  void rehash_elements(uint64_t capacity) {
    if (capacity == storage.capacity) return;
    if (capacity > max_size()) throw std::bad_alloc();
    Storage resized(capacity);
    storage.move_elements(resized, [&](const value_type &value) { return compute_hash(hash, types::get_key(value)); });
    storage = std::move(resized);
    update_thresholds();
    is_resize_due = false;
  }

  void update_thresholds() {
    grow_threshold = policy.trigger.max_load * storage.capacity - 1;
    shrink_threshold = policy.trigger.min_load * storage.capacity;
  }
};
}

template <class Key, class Mapped, class Hash = typename detail::default_hash_fn<Key>::type,
          class Equal = std::equal_to<Key>, class RangeHash = direct_mask_range_hashing<>,
          class Probe = typename detail::default_probe_fn<RangeHash>::type,
          class ResizePolicy = typename detail::default_resize_policy<RangeHash>::type,
          bool stores_hash = false, class Allocator = std::allocator<char>>
struct gp_hash_table
    : detail::hash_table<Key, Mapped, Hash, Equal, ResizePolicy,
                         detail::probing_storage<typename detail::container_types<Key, Mapped>::value_type, RangeHash, Probe>> {
  gp_hash_table() : gp_hash_table(Hash()) {}
  gp_hash_table(const Hash &hash, const Equal &equal = Equal(), const RangeHash & = {}, const Probe & = {},
                const ResizePolicy &policy = {})
      : gp_hash_table::hash_table(hash, equal, policy) {}
  template <class Iterator, class... Policies, class = decltype(*std::declval<Iterator>())>
  gp_hash_table(Iterator first, Iterator last, const Policies &...policies) : gp_hash_table(policies...) {
    this->copy_from_range(first, last);
  }
};

template <class Key, class Mapped, class Hash = typename detail::default_hash_fn<Key>::type,
          class Equal = std::equal_to<Key>, class RangeHash = direct_mask_range_hashing<>,
          class ResizePolicy = typename detail::default_resize_policy<RangeHash>::type,
          bool stores_hash = false, class Allocator = std::allocator<char>>
struct cc_hash_table
    : detail::hash_table<Key, Mapped, Hash, Equal, ResizePolicy,
                         detail::chaining_storage<typename detail::container_types<Key, Mapped>::value_type, RangeHash>> {
  cc_hash_table() : cc_hash_table(Hash()) {}
  cc_hash_table(const Hash &hash, const Equal &equal = Equal(), const RangeHash & = {}, const ResizePolicy &policy = {})
      : cc_hash_table::hash_table(hash, equal, policy) {}
  template <class Iterator, class... Policies, class = decltype(*std::declval<Iterator>())>
  cc_hash_table(Iterator first, Iterator last, const Policies &...policies) : cc_hash_table(policies...) {
    this->copy_from_range(first, last);
  }
};
}

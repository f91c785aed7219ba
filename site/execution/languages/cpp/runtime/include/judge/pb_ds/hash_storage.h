// The two layouts of a hash table's elements. hash_table.h decides when to resize them.
//
// Both have the same interface. A `hash` argument is the key's full hash, `is_match` tests an element
// for the key, and a `position` is a null pointer for "no element".
#pragma once
#include <judge/pb_ds/common.h>

namespace __gnu_pbds::detail {
// Open addressing. An erased element leaves a tombstone, which an insertion may reuse.
template <class Value, class RangeHash, class Probe> class probing_storage {
  enum slot_state : char { EMPTY, OCCUPIED, TOMBSTONE };
  struct slot {
    union { Value value; };
    slot_state state = EMPTY;
    slot() {}
    ~slot() { if (state == OCCUPIED) value.~Value(); }
  };
  std::unique_ptr<slot[]> slots;

  slot *get_probed_slot(uint64_t hash, std::size_t attempt) const {
    std::size_t home = RangeHash::reduce_hash(hash, capacity);
    return &slots[RangeHash::reduce_hash(home + Probe::get_probe_offset(attempt), capacity)];
  }

public:
  // Whether a copy has the same layout. Otherwise the copy inserts each element into a new table.
  static constexpr bool copies_layout = true;
  using position = slot *;
  std::size_t capacity;

  explicit probing_storage(std::size_t capacity) : slots(new slot[capacity]), capacity(capacity) {}

  void copy_layout(const probing_storage &source) {
    *this = probing_storage(source.capacity);
    for (std::size_t index = 0; index < capacity; index++) {
      if (source.slots[index].state == OCCUPIED) ::new ((void *)std::addressof(slots[index].value)) Value(source.slots[index].value);
      slots[index].state = source.slots[index].state;
    }
  }

  template <class Predicate> position find_element(uint64_t hash, Predicate is_match) const {
    for (std::size_t attempt = 0; attempt < capacity; attempt++) {
      slot *current = get_probed_slot(hash, attempt);
      if (current->state == EMPTY) break;
      if (current->state == OCCUPIED && is_match(current->value)) return current;
    }
    return nullptr;
  }

  // The table must not contain the key of `value`.
  position insert_element(uint64_t hash, Value &&value) {
    for (std::size_t attempt = 0; attempt < capacity; attempt++) {
      slot *current = get_probed_slot(hash, attempt);
      if (current->state == OCCUPIED) continue;
      ::new ((void *)std::addressof(current->value)) Value(std::move(value));
      current->state = OCCUPIED;
      return current;
    }
    throw insert_error();
  }

  void erase_element(std::size_t, position element) {
    element->value.~Value();
    element->state = TOMBSTONE;
  }

  position get_bucket_front(std::size_t index) const { return slots[index].state == OCCUPIED ? &slots[index] : nullptr; }
  static position get_next_in_bucket(position) { return nullptr; }
  std::size_t get_bucket_index(uint64_t, position element) const { return element - slots.get(); }

  template <class Hasher> void move_elements(probing_storage &target, Hasher hash_value) {
    for (std::size_t index = 0; index < capacity; index++)
      if (slot *element = get_bucket_front(index))
        target.insert_element(hash_value(element->value), std::move(element->value));
  }
};

// Separate chaining. A new element goes to the front of its bucket, and never changes its address.
template <class Value, class RangeHash> class chaining_storage {
  struct node {
    Value value;
    node *next;
  };
  std::unique_ptr<node *[]> buckets;

  node *link_node(uint64_t hash, node *element) {
    element->next = std::exchange(buckets[RangeHash::reduce_hash(hash, capacity)], element);
    return element;
  }

public:
  static constexpr bool copies_layout = false;
  using position = node *;
  std::size_t capacity;

  explicit chaining_storage(std::size_t capacity) : buckets(new node *[capacity]()), capacity(capacity) {}
  chaining_storage(chaining_storage &&) = default;
  chaining_storage &operator=(chaining_storage &&other) {
    std::swap(buckets, other.buckets);
    std::swap(capacity, other.capacity);
    return *this;
  }
  ~chaining_storage() {
    for (std::size_t index = 0; buckets && index < capacity; index++)
      while (buckets[index]) erase_element(index, buckets[index]);
  }

  template <class Predicate> position find_element(uint64_t hash, Predicate is_match) const {
    node *element = buckets[RangeHash::reduce_hash(hash, capacity)];
    while (element && !is_match(element->value)) element = element->next;
    return element;
  }

  position insert_element(uint64_t hash, Value &&value) { return link_node(hash, new node{std::move(value), nullptr}); }

  void erase_element(std::size_t bucket_index, position element) {
    node **link = &buckets[bucket_index];
    while (*link != element) link = &(*link)->next;
    *link = element->next;
    delete element;
  }

  position get_bucket_front(std::size_t index) const { return buckets[index]; }
  static position get_next_in_bucket(position element) { return element->next; }
  std::size_t get_bucket_index(uint64_t hash, position) const { return RangeHash::reduce_hash(hash, capacity); }

  template <class Hasher> void move_elements(chaining_storage &target, Hasher hash_value) {
    for (std::size_t index = 0; index < capacity; index++)
      while (node *element = buckets[index]) {
        buckets[index] = element->next;
        target.link_node(hash_value(element->value), element);
      }
  }
};
}

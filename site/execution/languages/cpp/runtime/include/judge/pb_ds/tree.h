// pb_ds's `tree`. Every tag is implemented by a treap.
//
// Programs pass `less_equal` to get a multiset, although it is not a strict order. Each operation
// therefore passes its arguments to the comparator in the order that gives g++'s result.
#pragma once
#include <judge/pb_ds/common.h>
#include <judge/pb_ds/treap.h>

namespace __gnu_pbds {
struct rb_tree_tag {};
struct splay_tree_tag {};
struct ov_tree_tag {};
template <class, class, class, class> struct null_node_update {};
template <class, class, class, class> struct tree_order_statistics_node_update {};

namespace detail {
template <template <class, class, class, class> class> constexpr bool is_standard_update = false;
template <> inline constexpr bool is_standard_update<null_node_update> = true;
template <> inline constexpr bool is_standard_update<tree_order_statistics_node_update> = true;

// The sentinel is a tree_node too, with zero bytes for `value`. That is what `*end()` usually reads
// under g++.
template <class Value> struct tree_node : treap_node {
  union {
    char bytes[sizeof(Value)];
    Value value;
  };
  tree_node() : bytes() {}
  explicit tree_node(const Value &value) : value(value) {}
  ~tree_node() {}
};

// `Element` is const in a const iterator. A reverse iterator has LEFT for `direction`, and converts
// to an iterator at the same element.
template <class Element, bool direction> struct tree_iterator {
  using iterator_category = std::bidirectional_iterator_tag;
  using difference_type = std::ptrdiff_t;
  using value_type = std::remove_const_t<Element>;
  using pointer = Element *;
  using reference = Element &;

  treap_node *node = nullptr;

  tree_iterator() = default;
  explicit tree_iterator(treap_node *node) : node(node) {}
  template <class Other, bool other_direction,
            class = std::enable_if_t<std::is_convertible_v<Other *, Element *>>>
  tree_iterator(const tree_iterator<Other, other_direction> &other) : node(other.node) {}

  reference operator*() const {
    _LIBCPP_ASSERT_VALID_ELEMENT_ACCESS(!node->is_sentinel(), "non-dereferenceable iterator");
    return static_cast<tree_node<value_type> *>(node)->value;
  }
  pointer operator->() const { return std::addressof(**this); }
  tree_iterator &operator++() { return node = node->find_neighbour(direction), *this; }
  tree_iterator &operator--() { return node = node->find_neighbour(!direction), *this; }
  tree_iterator operator++(int) { return tree_iterator(std::exchange(node, node->find_neighbour(direction))); }
  tree_iterator operator--(int) { return tree_iterator(std::exchange(node, node->find_neighbour(!direction))); }
  template <class Other, bool other_direction>
  bool operator==(const tree_iterator<Other, other_direction> &other) const { return node == other.node; }
  template <class Other, bool other_direction>
  bool operator!=(const tree_iterator<Other, other_direction> &other) const { return node != other.node; }
};
}

template <class Key, class Mapped, class Compare = std::less<Key>, class Tag = rb_tree_tag,
          template <class, class, class, class> class NodeUpdate = null_node_update,
          class Allocator = std::allocator<char>>
class tree : public detail::container_types<Key, Mapped> {
  static_assert(detail::is_standard_update<NodeUpdate>, "__gnu_pbds::tree with a custom node update");
  using types = detail::container_types<Key, Mapped>;
  using link = detail::treap_node *;
  using element = std::remove_reference_t<typename types::reference>;
  static constexpr bool LEFT = detail::LEFT, RIGHT = detail::RIGHT;
  static constexpr bool is_ordered_vector = std::is_same_v<Tag, ov_tree_tag>;

public:
  using typename types::value_type;
  using cmp_fn = Compare;
  using container_category = Tag;
  using iterator = detail::tree_iterator<element, RIGHT>;
  using const_iterator = detail::tree_iterator<const element, RIGHT>;
  using reverse_iterator = detail::tree_iterator<element, LEFT>;
  using const_reverse_iterator = detail::tree_iterator<const element, LEFT>;
  using point_iterator = iterator;
  using point_const_iterator = const_iterator;

  tree() : compare() {}
  tree(const Compare &compare) : compare(compare) {}
  template <class Iterator> tree(Iterator first, Iterator last) : tree() { copy_from_range(first, last); }
  template <class Iterator> tree(Iterator first, Iterator last, const Compare &compare) : tree(compare) {
    copy_from_range(first, last);
  }
  // As in g++, there is no move constructor, so a tree that is moved from keeps its elements.
  tree(const tree &other) : tree(other.compare) { set_root(copy_subtree(other.get_root())); }
  tree &operator=(const tree &other) {
    tree copy(other);
    swap(copy);
    return *this;
  }
  ~tree() {
    clear();
    delete static_cast<node_type *>(sentinel);
  }

  std::size_t size() const { return detail::treap_node::get_size(get_root()); }
  std::size_t max_size() const { return PTRDIFF_MAX / sizeof(node_type); }
  bool empty() const { return !get_root(); }
  Compare &get_cmp_fn() const { return compare; }

  iterator begin() { return iterator(sentinel->find_outermost(LEFT)); }
  iterator end() { return iterator(sentinel); }
  reverse_iterator rbegin() { return --end(); }
  reverse_iterator rend() { return end(); }
  const_iterator begin() const { return as_mutable().begin(); }
  const_iterator end() const { return as_mutable().end(); }
  const_reverse_iterator rbegin() const { return as_mutable().rbegin(); }
  const_reverse_iterator rend() const { return as_mutable().rend(); }

  iterator lower_bound(const Key &key) {
    return find_first([&](const Key &other) { return !compare(other, key); });
  }
  iterator upper_bound(const Key &key) {
    if constexpr (is_ordered_vector) {
      iterator bound = lower_bound(key);
      return is_match(bound, key) ? ++bound : bound;
    } else return find_first([&](const Key &other) { return compare(key, other); });
  }
  iterator find(const Key &key) {
    iterator bound = lower_bound(key);
    return is_match(bound, key) ? bound : end();
  }
  iterator find_by_order(unsigned long long index) {
    for (link node = get_root(); node;) {
      unsigned left_size = node->get_size(node->children[LEFT]);
      if (index == left_size) return iterator(node);
      bool side = index > left_size;
      if (side == RIGHT) index -= left_size + 1;
      node = node->children[side];
    }
    return end();
  }
  const_iterator lower_bound(const Key &key) const { return as_mutable().lower_bound(key); }
  const_iterator upper_bound(const Key &key) const { return as_mutable().upper_bound(key); }
  const_iterator find(const Key &key) const { return as_mutable().find(key); }
  const_iterator find_by_order(unsigned long long index) const { return as_mutable().find_by_order(index); }

  // The result has 64 bits, as a judge's size_t does, since programs subtract and multiply these.
  unsigned long long order_of_key(const Key &key) const {
    unsigned smaller_count = 0;
    for (link node = get_root(); node;) {
      bool is_smaller = !compare(key, get_node_key(node)) && compare(get_node_key(node), key);
      if (is_smaller) smaller_count += node->get_size(node->children[LEFT]) + 1;
      node = node->children[is_smaller];
    }
    return smaller_count;
  }

  std::pair<iterator, bool> insert(const value_type &value) {
    const Key &key = types::get_key(value);
    link parent = sentinel, bound = sentinel;
    bool side = LEFT;
    while (link node = parent->children[side]) {
      parent = node;
      side = compare(get_node_key(node), key);
      if (side == LEFT) bound = node;
    }
    if (is_match(iterator(bound), key)) return {iterator(bound), false};
    link node = new node_type(value);
    node->attach_leaf(parent, side);
    return {iterator(node), true};
  }
  template <class Iterator> void copy_from_range(Iterator first, Iterator last) {
    for (; first != last; ++first) insert(*first);
  }
  Mapped &operator[](const Key &key) { return types::get_mapped(*insert(types::create_value(key)).first); }

  bool erase(const Key &key) {
    iterator position = find(key);
    if (position == end()) return false;
    erase(position);
    return true;
  }
  // As in g++, erasing end() has no effect.
  iterator erase(iterator position) { return erase_and_advance(position); }
  reverse_iterator erase(reverse_iterator position) { return erase_and_advance(position); }
  template <class Predicate> unsigned long long erase_if(Predicate predicate) {
    std::size_t old_size = size();
    for (iterator position = begin(); position != end();)
      position = predicate(*position) ? erase(position) : std::next(position);
    return old_size - size();
  }
  void clear() {
    delete_subtree(get_root());
    set_root(nullptr);
  }

  void swap(tree &other) {
    std::swap(sentinel, other.sentinel);
    if constexpr (!std::is_empty_v<Compare>) std::swap(compare, other.compare);
  }

  // Replaces the elements of `other` with those that are greater than `key`.
  void split(const Key &key, tree &other) {
    if constexpr (is_ordered_vector) {
      // g++'s ov_tree_tag does not clear `other` if all the elements are on one side of `key`.
      if (!empty() && compare(key, get_node_key(begin().node))) return std::swap(sentinel, other.sentinel);
      if (!empty() && !compare(key, get_node_key(rbegin().node))) return;
    }
    other.clear();
    iterator bound = upper_bound(key);
    if (bound != end()) other.set_root(bound.node->detach_suffix());
  }

  // Takes all the elements of `other`. Throws join_error if the two ranges of keys overlap.
  void join(tree &other) {
    link left = get_root(), right = other.get_root();
    if (left && right) {
      if (precedes_subtree(right, left)) std::swap(left, right);
      else if (!precedes_subtree(left, right)) throw join_error();
    }
    other.set_root(nullptr);
    set_root(detail::treap_node::merge_subtrees(left, right));
  }

private:
  using node_type = detail::tree_node<value_type>;

  mutable Compare compare;
  link sentinel = new node_type;

  tree &as_mutable() const { return const_cast<tree &>(*this); }
  link get_root() const { return sentinel->children[LEFT]; }
  void set_root(link root) { sentinel->set_child(LEFT, root); }
  static const Key &get_node_key(link node) { return types::get_key(static_cast<node_type *>(node)->value); }

  // `bound` is lower_bound(key).
  bool is_match(iterator bound, const Key &key) const {
    return bound.node != sentinel && !compare(key, get_node_key(bound.node));
  }

  bool precedes_subtree(link left, link right) const {
    return compare(get_node_key(left->find_outermost(RIGHT)), get_node_key(right->find_outermost(LEFT)));
  }

  // `predicate` must be false for a prefix of the keys, and true for the rest.
  template <class Predicate> iterator find_first(Predicate predicate) {
    link first = sentinel;
    for (link node = get_root(); node;) {
      bool is_satisfied = predicate(get_node_key(node));
      if (is_satisfied) first = node;
      node = node->children[!is_satisfied];
    }
    return iterator(first);
  }

  template <class Iterator> Iterator erase_and_advance(Iterator position) {
    if (position.node == sentinel) return position;
    link node = position++.node;
    node->detach_node();
    delete_node(node);
    return position;
  }

  static link copy_subtree(link source) {
    if (!source) return nullptr;
    link copy = new node_type(static_cast<node_type *>(source)->value);
    copy->priority = source->priority;
    for (bool side : {LEFT, RIGHT}) copy->set_child(side, copy_subtree(source->children[side]));
    return copy->update_size();
  }

  static void delete_node(link node) {
    std::destroy_at(std::addressof(static_cast<node_type *>(node)->value));
    delete static_cast<node_type *>(node);
  }

  static void delete_subtree(link node) {
    if (!node) return;
    for (link child : node->children) delete_subtree(child);
    delete_node(node);
  }
};
}

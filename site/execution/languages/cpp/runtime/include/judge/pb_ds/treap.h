// A treap with parent pointers and subtree sizes, independent of the element type.
//
// Its nodes are in a sequence that the caller chooses, and form a max-heap by random priority, so
// each operation takes O(log n) expected time. The root is the left child of a sentinel, which is
// the position after the last node.
#pragma once

namespace __gnu_pbds::detail {
enum side : bool { LEFT, RIGHT };

struct treap_node {
  treap_node *children[2] = {}, *parent = nullptr;
  unsigned size = 1, priority = 0;

  static unsigned get_size(const treap_node *node) { return node ? node->size : 0; }

  bool is_sentinel() const { return !parent; }
  bool get_side() const { return parent->children[RIGHT] == this; }

  void set_child(bool side, treap_node *child) {
    children[side] = child;
    if (child) child->parent = this;
  }

  treap_node *update_size() {
    size = 1 + get_size(children[LEFT]) + get_size(children[RIGHT]);
    return this;
  }

  treap_node *find_outermost(bool side) {
    treap_node *node = this;
    while (node->children[side]) node = node->children[side];
    return node;
  }

  // The sequence is cyclic, as in g++: the sentinel also precedes the first node.
  treap_node *find_neighbour(bool side) {
    if (children[side]) return children[side]->find_outermost(!side);
    if (is_sentinel()) return find_outermost(LEFT);
    treap_node *node = this;
    while (!node->is_sentinel() && node->get_side() == side) node = node->parent;
    return node->is_sentinel() ? node : node->parent;
  }

  // Inserts this new node as the child on `side` of `leaf_parent`, which has none there.
  void attach_leaf(treap_node *leaf_parent, bool side) {
    static unsigned long long random_state;
    random_state = random_state * 6364136223846793005 + 1442695040888963407;
    priority = random_state >> 32;
    leaf_parent->set_child(side, this);
    for (treap_node *node = parent; !node->is_sentinel(); node = node->parent) node->size++;
    while (!parent->is_sentinel() && parent->priority < priority) rotate_up();
  }

  void detach_node() {
    parent->set_child(get_side(), merge_subtrees(children[LEFT], children[RIGHT]));
    for (treap_node *node = parent; !node->is_sentinel(); node = node->parent) node->size--;
  }

  // Detaches this node and all that follow it, and returns the root of their treap.
  treap_node *detach_suffix() {
    treap_node *parts[2] = {children[LEFT], this}, *node = this;
    children[LEFT] = nullptr;
    update_size();
    treap_node *ancestor = parent;
    for (bool side = node->get_side(); !ancestor->is_sentinel();) {
      node = ancestor;
      bool next_side = node->get_side();
      ancestor = node->parent;
      // An ancestor that is reached from its left child belongs to the suffix.
      node->set_child(side, parts[!side]);
      parts[!side] = node->update_size();
      side = next_side;
    }
    ancestor->set_child(LEFT, parts[LEFT]);
    return parts[RIGHT];
  }

  // Returns the root of a treap with the nodes of `left` followed by those of `right`.
  static treap_node *merge_subtrees(treap_node *left, treap_node *right) {
    if (!left || !right) return left ? left : right;
    if (left->priority > right->priority) {
      left->set_child(RIGHT, merge_subtrees(left->children[RIGHT], right));
      return left->update_size();
    }
    right->set_child(LEFT, merge_subtrees(left, right->children[LEFT]));
    return right->update_size();
  }

private:
  void rotate_up() {
    treap_node *old_parent = parent;
    bool side = get_side();
    old_parent->parent->set_child(old_parent->get_side(), this);
    old_parent->set_child(side, children[!side]);
    set_child(!side, old_parent->update_size());
    update_size();
  }
};
}

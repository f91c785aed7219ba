// Applies random operations to pb_ds containers, and prints every result. Usage: main CASE SEED.
#include <bits/extc++.h>
#include <ext/pb_ds/detail/standard_policies.hpp>
using namespace std;
using namespace __gnu_pbds;

unsigned long long random_state;

int draw_below(int limit) {
  random_state = random_state * 2862933555777941757 + 3037000493;
  return (random_state >> 33) % limit;
}

void print_value(long long value) { printf("%lld ", value); }
void print_value(const string &value) { printf("%s ", value.c_str()); }
template <class Key> void print_value(const pair<const Key, int> &value) {
  print_value(value.first);
  print_value(value.second);
}

template <class Container, class Iterator> void print_position(const Container &container, Iterator position) {
  if (position == container.end()) printf("end ");
  else print_value(*position);
}

template <class Container> void print_elements(const Container &container) {
  print_value(container.size() - 1);
  for (const auto &value : container) print_value(value);
}

template <class Key> Key draw_key(int range) {
  int number = draw_below(range) - range / 3;
  if constexpr (is_same_v<Key, string>) return to_string(number) + "\xe9";
  else if constexpr (sizeof(Key) == 8) return number * 3000000019LL;
  else return number;
}

// The operations that trees and hash tables share. `operation` is below 100.
template <class Container, class Key> void apply_common(Container &first, Container &second, Key key, int operation) {
  constexpr bool is_set = is_same_v<typename Container::mapped_type, null_type>;
  if (operation < 45) {
    if constexpr (is_set) {
      auto [position, is_new] = first.insert(key);
      print_value(*position), print_value(is_new);
    } else if (operation % 2) print_value(first[key] += operation);
    else print_value(first.insert({key, operation}).second);
  } else if (operation < 75) print_value(first.erase(key));
  else if (operation < 90) print_position(first, first.find(key));
  else if (operation < 95) print_elements(first);
  else if (operation == 95) first.swap(second);
  else if (operation == 96) second = first;
  else if (operation == 97) swap(first, second);
  else if (draw_below(4)) print_value(first.empty());
  else if (operation == 98) first.clear();
  else print_value(first.erase_if([&](const auto &value) {
    if constexpr (is_set) return value < key;
    else return value.second % 4 > 0;
  }));
}

template <class Tree> void exercise_tree() {
  constexpr bool is_vector = is_same_v<typename Tree::container_category, ov_tree_tag>;
  Tree first, second;
  for (int step = 0, range = 4 << draw_below(8); step < 2000; step++, puts("")) {
    auto key = draw_key<typename Tree::key_type>(range);
    int operation = draw_below(140);
    if (operation < 100) apply_common(first, second, key, operation);
    else if (operation < 110) print_position(first, first.lower_bound(key)), print_position(first, first.upper_bound(key));
    else if (operation < 120) print_value(first.order_of_key(key) - 1);
    else if (operation < 128) print_position(first, first.find_by_order(draw_below(first.size() + 3) - 1));
    else if (operation < 134) {
      auto position = first.upper_bound(key);
      if (!is_vector || position != first.end()) position = first.erase(position);
      print_position(first, position);
    } else if (operation < 136) first.split(key, second), print_elements(second);
    else if (operation < 139) {
      try {
        operation % 2 ? first.join(second) : second.join(first);
      } catch (const join_error &) { printf("join_error"); }
    } else if constexpr (!is_vector) {
      for (auto position = first.rbegin(); position != first.rend(); position++) print_value(*position);
      if (!first.empty()) print_position(first, prev(first.begin())), print_value(*--first.end());
    }
  }
}

template <class Table> void exercise_table(Table first) {
  Table second = first;
  for (int step = 0, range = 4 << draw_below(9); step < 3000; step++, puts("")) {
    auto key = draw_key<typename Table::key_type>(range);
    // Alternates between growing and shrinking the table.
    apply_common(first, second, key, step / 500 % 2 && draw_below(2) ? 50 : draw_below(100));
  }
}

struct MixingHash {
  size_t operator()(uint64_t key) const { return __builtin_bswap64(key * 0x9e3779b97f4a7c15); }
};

template <class Key, class Mapped, class Compare, class Tag = rb_tree_tag>
using OrderedTree = tree<Key, Mapped, Compare, Tag, tree_order_statistics_node_update>;

void exercise_resizable_table() {
  using Policy = hash_standard_resize_policy<hash_exponential_size_policy<>, hash_load_check_resize_trigger<true>, true>;
  gp_hash_table<long long, null_type, hash<long long>, equal_to<long long>, direct_mask_range_hashing<>, linear_probe_fn<>, Policy> table;
  table.set_loads({0.1f, 0.8f});
  table.resize(draw_below(200) + 20);
  print_value(table.get_actual_size());
  exercise_table(table);
}

int main(int, char **argv) {
  random_state = atoi(argv[2]);
  switch (atoi(argv[1])) {
  case 0: exercise_tree<OrderedTree<int, null_type, less<int>>>(); break;
  case 1: exercise_tree<OrderedTree<int, null_type, less_equal<int>>>(); break;
  case 2: exercise_tree<OrderedTree<string, int, greater<string>, splay_tree_tag>>(); break;
  case 3: exercise_tree<OrderedTree<int, null_type, greater_equal<int>, ov_tree_tag>>(); break;
  case 4: exercise_table(gp_hash_table<long long, int, MixingHash>({}, {}, {}, {}, {1 << 5})); break;
  case 5: exercise_table(gp_hash_table<string, null_type>()); break;
  case 6: exercise_table(cc_hash_table<int, int>()); break;
  case 7: exercise_resizable_table(); break;
  }
}

/* Prepended to a C or C++ generator. __init__.py describes the control file and the record. */
#ifndef PUZZLEPAD_CHOICES
#define PUZZLEPAD_CHOICES
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

typedef unsigned long long puzzlepad_word;

/* An engine's state hashes its seed and preceding calls. A hash table caches each state's choice. */
struct puzzlepad_entry { puzzlepad_word state, value; unsigned next; };
static struct {
  FILE *control_file;
  int is_initialized, is_enabled;
  puzzlepad_word seed, unforced_counter, record_count, max_choices, max_tracked, rand_state;
  struct puzzlepad_entry *entries; /* Indexed from 1. */
  unsigned count, capacity, *buckets;
} puzzlepad;

static inline puzzlepad_word puzzlepad_mix_bits(puzzlepad_word x) { /* SplitMix64. */
  x += 0x9e3779b97f4a7c15ULL;
  x = (x ^ x >> 30) * 0xbf58476d1ce4e5b9ULL;
  x = (x ^ x >> 27) * 0x94d049bb133111ebULL;
  return x ^ x >> 31;
}

static inline void puzzlepad_print_record(void) {
  if (!puzzlepad.record_count) return;
  printf("\1");
  for (unsigned i = 1; i <= puzzlepad.count && i <= puzzlepad.record_count; i++)
    printf(" %llu", puzzlepad.entries[i].value);
  printf("\2");
  fflush(stdout);
  puzzlepad.record_count = 0;
}

/* Prints the record before a generator closes a redirected stdout, as atexit would be too late. */
static inline int puzzlepad_fclose(FILE *file) {
  if (file == stdout) puzzlepad_print_record();
  return fclose(file);
}

static inline int puzzlepad_is_enabled(void) {
  if (!puzzlepad.is_initialized &&
      (puzzlepad.control_file = fopen("puzzlepad-choices", "r"))) {
    puzzlepad.is_enabled =
        4 == fscanf(puzzlepad.control_file, "%llu %llu %llu %llu", &puzzlepad.seed,
                    &puzzlepad.record_count, &puzzlepad.max_choices, &puzzlepad.max_tracked);
    puzzlepad.unforced_counter = puzzlepad_mix_bits(puzzlepad.seed);
    if (puzzlepad.record_count) atexit(puzzlepad_print_record);
  }
  puzzlepad.is_initialized = 1;
  return puzzlepad.is_enabled;
}

static inline void puzzlepad_link_entry(unsigned i) {
  unsigned *bucket = &puzzlepad.buckets[puzzlepad.entries[i].state % puzzlepad.capacity];
  puzzlepad.entries[i].next = *bucket;
  *bucket = i;
}

static inline void puzzlepad_grow_table(void) {
  puzzlepad.capacity = 2 * puzzlepad.capacity + 256;
  puzzlepad.entries = (struct puzzlepad_entry *)realloc(
      puzzlepad.entries, puzzlepad.capacity * sizeof *puzzlepad.entries);
  free(puzzlepad.buckets);
  puzzlepad.buckets = (unsigned *)calloc(puzzlepad.capacity, sizeof(unsigned));
  for (unsigned i = 1; i <= puzzlepad.count; i++) puzzlepad_link_entry(i);
}

/* Advances `state` and returns a choice below `bound`. A `bound` of 0 means 2^64. */
static inline puzzlepad_word puzzlepad_make_choice(puzzlepad_word *state, puzzlepad_word bound) {
  puzzlepad_word value, unforced = ~0ULL;
  *state = puzzlepad_mix_bits(puzzlepad_mix_bits(*state) + bound);
  if (puzzlepad.count + 1 >= puzzlepad.capacity) puzzlepad_grow_table();
  for (unsigned i = puzzlepad.buckets[*state % puzzlepad.capacity]; i;
       i = puzzlepad.entries[i].next)
    if (puzzlepad.entries[i].state == *state) return puzzlepad.entries[i].value;
  if (puzzlepad_is_enabled() && puzzlepad.count == puzzlepad.max_tracked) {
    value = puzzlepad_mix_bits(*state ^ puzzlepad.seed);
    return bound ? value % bound : value;
  }
  if (!puzzlepad.is_enabled || feof(puzzlepad.control_file) ||
      fscanf(puzzlepad.control_file, "%llu", &value) != 1)
    value = unforced;
  if (puzzlepad.max_choices && puzzlepad.count == puzzlepad.max_choices) _Exit(1);
  if (value == unforced) {
    value = puzzlepad_mix_bits(puzzlepad.unforced_counter++);
    if (bound) value %= bound;
  } else if (bound && value >= bound) value = bound - 1;
  puzzlepad.entries[++puzzlepad.count].state = *state;
  puzzlepad.entries[puzzlepad.count].value = value;
  puzzlepad_link_entry(puzzlepad.count);
  return value;
}

static inline int puzzlepad_rand(void) {
  return (int)puzzlepad_make_choice(&puzzlepad.rand_state, RAND_MAX + 1ULL);
}

/* random_shuffle still calls libc's rand(), so seed that relative to the control file's seed. */
static inline void puzzlepad_srand(unsigned seed) {
  static unsigned first_seed, has_first_seed;
  if (!has_first_seed) first_seed = seed, has_first_seed = 1;
  puzzlepad_is_enabled();
  srand((unsigned)puzzlepad.seed + (seed - first_seed));
  puzzlepad.rand_state = seed;
}

#ifdef __cplusplus
#include <algorithm>

/* A shim for a standard engine, with the same range. */
template <class Result, Result min_value, Result max_value> struct puzzlepad_engine {
  typedef Result result_type;
  puzzlepad_word state;
  explicit puzzlepad_engine(puzzlepad_word seed = 5489) : state(seed) {}
  void seed(puzzlepad_word value = 5489) { state = value; }
  void discard(puzzlepad_word count) { while (count--) (*this)(); }
  static constexpr Result min() { return min_value; }
  static constexpr Result max() { return max_value; }
  Result operator()() {
    return min_value + puzzlepad_make_choice(&state, max_value - min_value + 1ULL);
  }

  /* std::shuffle scales the engine's output, so all small choices would give the same order. */
  template <class Iterator>
  friend void shuffle(Iterator first, Iterator last, puzzlepad_engine &engine) {
    for (long long i = 1; i < last - first; i++)
      if (long long distance = puzzlepad_make_choice(&engine.state, i + 1))
        std::iter_swap(first + i, first + (i - distance));
  }
};
typedef puzzlepad_engine<uint_fast32_t, 0, 0xffffffff> puzzlepad_mt19937;
typedef puzzlepad_engine<uint_fast64_t, 0, ~0ULL> puzzlepad_mt19937_64;
typedef puzzlepad_engine<uint_fast32_t, 1, 0x7ffffffe> puzzlepad_minstd;

/* Replaces uniform_int_distribution, so that a smaller choice always gives a smaller value. */
template <class T = int> struct puzzlepad_uniform {
  T low, high;
  puzzlepad_uniform(T low, T high) : low(low), high(high) {}
  template <class Engine> T operator()(Engine &engine) const {
    puzzlepad_word first = low;
    return (T)(first + puzzlepad_make_choice(&engine.state, (puzzlepad_word)high - first + 1));
  }
};

/* Returns a real in [0, 1) from one choice. The standard distributions may combine two. */
template <class Engine> double puzzlepad_make_fraction(Engine &engine) {
  return puzzlepad_make_choice(&engine.state, 1ULL << 53) / 9007199254740992.0;
}

template <class T = double> struct puzzlepad_uniform_real {
  T low, high;
  explicit puzzlepad_uniform_real(T low = 0, T high = 1) : low(low), high(high) {}
  template <class Engine> T operator()(Engine &engine) const {
    T value = low + (high - low) * puzzlepad_make_fraction(engine);
    return value < high ? value : low; /* Rounding may reach `high`. */
  }
};

/* The Box-Muller transform, which has no rejection and keeps no second value.
   Including <cmath> would conflict with a generator's own global `y1`. */
template <class T = double> struct puzzlepad_normal {
  T mean, deviation;
  explicit puzzlepad_normal(T mean = 0, T deviation = 1) : mean(mean), deviation(deviation) {}
  template <class Engine> T operator()(Engine &engine) const {
    double angle = 6.283185307179586 * puzzlepad_make_fraction(engine);
    double radius = __builtin_sqrt(-2 * __builtin_log(1 - puzzlepad_make_fraction(engine)));
    return mean + deviation * radius * __builtin_cos(angle);
  }
};
#endif
#endif

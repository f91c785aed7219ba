// The functions that a program imports from the page. instance.ts implements them.
#pragma once
#include <stdio.h>

#define FROM_HOST(name) __attribute__((import_module("puzzlepad"), import_name(#name)))

#ifdef __cplusplus
extern "C" {
#endif
// Reports undefined behaviour in the standard sanitizers' format, which faults.py parses.
FROM_HOST(fault) void host_fault(const char *report);
// Records an event that may explain the run's outcome. run_messages.py lists each `kind`.
FROM_HOST(note) void host_note(const char *kind, const char *detail);
// Calls the user's function at `function_index` on a new stack; see stack-switching.ts.
FROM_HOST(switch_stack) void host_switch_stack(int function_index);
FROM_HOST(poll_termination) void host_poll_termination(void);

// Only the first fault is reported. The program continues, so that its output can be judged too.
extern int __judge_has_fault;
__attribute__((format(printf, 1, 2))) void __judge_fault(const char *format, ...);
#ifdef __cplusplus
}
#endif

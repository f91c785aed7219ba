"""Numbers the sets depth first."""

import sys

from _epic_win import Solution

VERDICT = "wrong"


class WrongSolution(Solution):
    def enumerate_sets(self):
        sets, stack = {}, [self.get_initial_set()]
        while stack:
            members = stack.pop()
            if members not in sets:
                sets[members] = None
                stack.extend(filter(None, reversed(self.list_successors(members))))
        return list(sets)


def solve(text):
    return WrongSolution(text).format_output()


if __name__ == "__main__":
    sys.stdout.write(solve(sys.stdin.read()))

"""The checker that the English benchmark measures with."""

import pytest

from tests.benchmarks.labelled_grammar import Checker, InvalidInputError

LIST = ["<T_i>-><T_i-1> <s> a_i", "<T_1>->a_1"]
ARRAY = ["<S>->[n] <n> <T_n>", *LIST]
CASES = ["<S>->[t] <n> <C_t>", "<C_i>-><C_i-1> <n> [n] <n> <T_n>", "<C_1>->[n] <n> <T_n>", *LIST]
WORDS = ["<S>->[n] <n> <T_n>", "<T_i>-><T_i-1> <n> [ab]{1,2}", "<T_1>->[ab]{1,2}"]


@pytest.mark.parametrize(
    ("productions", "constraint", "valid_input", "invalid_input"),
    [
        (["<S>->[01]{N} <n> [01]{N}"], "2<=N<=3", "01\n11", "01\n111"),
        (["<S>->[01]{N}"], "2<=N<=3", "01", "0"),
        (["<S>->[a-z]{1,9}"], "The length of the string does not exceed 2", "ab", "abc"),
        (["<S>->a <s> b"], "gcd(a,b)=1", "2 3", "2 4"),
        (["<S>->a_1 <s> a_2"], "1<=a_i<=5", "1 5", "1 6"),
        (["<S>->l <s> r"], "1<=l<=r<=9,r-l+1<=2", "1 2", "1 3"),
        (["<S>->a <s> [n] <n> <T_n>", *LIST], "2<=a_i<=5", "1 1\n2", "2 1\n1"),
        (["<S>->[n] <s> <T_n> <n> k", *LIST], "0<=n<=5", "0\n7", "1\n7"),
        (ARRAY, "a_1!=0", "2\n1 0", "2\n0 1"),
        (ARRAY, "2<=sum(a_i)<=3", "2\n1 2", "2\n2 2"),
        (CASES, "a_1 + a_2 + ... + a_n = 3", "2\n2\n1 2\n1\n3", "2\n2\n1 1\n1\n3"),
        (CASES, "sum of n over all test cases does not exceed 2", "1\n2\n1 1", "2\n2\n1 1\n1\n1"),
        (WORDS, "S_i!=S_j", "2\na\nab", "2\na\na"),
    ],
)
def test_checker_enforces_notation(
    productions: list[str], constraint: str, valid_input: str, invalid_input: str
) -> None:
    checker = Checker(productions, [constraint])
    checker.check_input(valid_input)
    with pytest.raises(InvalidInputError):
        checker.check_input(invalid_input)

"""Only the AtCoder Library's large functions are declared inline."""

from puzzlepad.languages.clang.linkage import inline_atcoder_functions

DEFINITION = "std::vector<int> z_algorithm(const std::string& text) {}\n"


def test_library_definition_is_inlined_on_its_own_line():
    template = "namespace atcoder {{\n{}}}\nstd::vector<int> suffix_array(5);\n"
    actual = inline_atcoder_functions(template.format(DEFINITION))
    assert actual == template.format(f"__inline__ {DEFINITION}")


def test_source_without_the_library_is_unchanged():
    assert inline_atcoder_functions(DEFINITION) == DEFINITION

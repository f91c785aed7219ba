import pytest

from puzzlepad import InputError
from puzzlepad.core.output_tokens import (
    MAX_OUTPUT_BYTES,
    check_output_size,
    describe_invalid_characters,
    read_output_tokens,
)


@pytest.mark.parametrize(
    ("output", "max_count", "tokens"),
    [
        ("", 3, []),
        ("\r\n no\t\f4 \r\n\n", 3, ["no", "4"]),
        ("a b c d", 2, ["a", "b"]),
        ("no\u00a04", 3, ["no\u00a04"]),
        ("no\x1c4\u20285", 3, ["no\x1c4\u20285"]),
        ("\ufeffyes", 3, ["\ufeffyes"]),
        ("a\ud800", 3, ["a?"]),
    ],
)
def test_only_ascii_white_space_separates_tokens(output, max_count, tokens):
    assert read_output_tokens(output, max_count) == tokens


def test_the_limit_on_an_output_counts_bytes():
    check_output_size("x" * MAX_OUTPUT_BYTES)
    for output in ("x" * (MAX_OUTPUT_BYTES + 1), "가" * (MAX_OUTPUT_BYTES // 3 + 1)):
        with pytest.raises(InputError, match="16 MB"):
            check_output_size(output)


@pytest.mark.parametrize(
    ("token", "causes"),
    [
        ("yes", []),
        ("maybe", []),
        ("YES", ["letter_case"]),
        ("ｙｅｓ", ["look_alike"]),
        ("\ufeffyes", ["invisible"]),
        ("yes\u00a0", ["invisible"]),
        ("\x1byes", ["invisible"]),
        ("'yes'", ["punctuation"]),
        ("“yes”\u200b", ["invisible", "punctuation"]),
        ("yes\ufffd", ["not_utf8"]),
        ("yes".encode("utf-16").decode(errors="replace"), ["not_text"]),
    ],
)
def test_invalid_characters_are_described(token, causes):
    found = describe_invalid_characters(token, "yesno")
    assert [message.key for message in found] == [f"judging.{cause}" for cause in causes]

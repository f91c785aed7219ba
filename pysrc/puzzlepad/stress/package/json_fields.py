"""Reads typed fields from a JSON object, with errors that name the line or the field."""

import json
import sys
from collections.abc import Collection

from puzzlepad.core.errors import InputError
from puzzlepad.core.messages import Message


class JsonObject:
    """A getter treats null as an absent field. `prefix` locates a nested object in errors."""

    def __init__(self, value: object, prefix: str = "") -> None:
        if not isinstance(value, dict):
            if prefix:
                raise _create_type_error(prefix.removesuffix("."), "object")
            raise InputError(Message("package.json.not_object"))
        self._values: dict[str, object] = value
        self._prefix = prefix

    def list_keys(self) -> list[str]:
        return list(self._values)

    def get_string(self, key: str, *, is_required: bool = False) -> str:
        value = self._values.get(key)
        if not isinstance(value, str) and (is_required or value is not None):
            raise _create_type_error(self._prefix + key, "string")
        # JSON can encode a lone surrogate, and UTF-8 cannot.
        return (value or "").encode(errors="replace").decode()

    def get_choice(self, key: str, choices: Collection[str]) -> str | None:
        value = self._values.get(key)
        if value is None or (isinstance(value, str) and value in choices):
            return value
        field = self._prefix + key
        raise InputError(Message("package.json.choice", field=field, choices=", ".join(choices)))

    def get_boolean(self, key: str, *, default: bool = False) -> bool:
        value = self._values.get(key)
        if not isinstance(value, bool | None):
            raise _create_type_error(self._prefix + key, "boolean")
        return default if value is None else value

    def get_number(self, key: str, *, allows_zero: bool) -> float | None:
        """Returns a finite number that is not negative."""
        if (value := self._values.get(key)) is None:
            return None
        if isinstance(value, int | float) and not isinstance(value, bool):
            is_in_range = 0 <= value <= sys.float_info.max and (allows_zero or value > 0)
            if is_in_range:
                return float(value)
        raise _create_type_error(self._prefix + key, "non_negative" if allows_zero else "positive")

    def get_object(self, key: str) -> "JsonObject":
        value = self._values.get(key)
        return JsonObject({} if value is None else value, f"{self._prefix}{key}.")

    def get_objects(self, key: str) -> list["JsonObject"]:
        """Returns the items of a required array."""
        if not isinstance(items := self._values.get(key), list):
            raise _create_type_error(self._prefix + key, "array")
        return [JsonObject(item, f"{self._prefix}{key}[{i}].") for i, item in enumerate(items)]


def parse_json_object(text: str) -> JsonObject:
    try:
        return JsonObject(json.loads(text))
    except json.JSONDecodeError as error:
        raise InputError(Message("package.json.syntax", column=error.colno), error.lineno) from None
    except InputError:
        raise
    except (RecursionError, ValueError):  # Too deeply nested, or an integer with too many digits.
        raise InputError(Message("package.json.not_object")) from None


def _create_type_error(field: str, expected_type: str) -> InputError:
    return InputError(Message(f"package.json.type.{expected_type}", field=field))

"""The input spec: a short text that describes a problem's valid inputs. See docs/input-spec.md."""

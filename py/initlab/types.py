"""Plain data whose fields have no declared type."""

from typing import Any

Json = dict[str, Any]

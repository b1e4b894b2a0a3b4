"""Results as strict JSON."""

from __future__ import annotations

import json
from collections.abc import Mapping
from typing import Any

_NON_FINITE = {"Infinity": "inf", "-Infinity": "-inf", "NaN": "nan"}


def json_line(fields: Mapping[str, Any]) -> str:
    """JSON has no infinity and no NaN, so these become strings, as in claim files."""
    try:
        return json.dumps(fields, allow_nan=False, default=float)
    except ValueError:
        return json.dumps(json.loads(json.dumps(fields, default=float), parse_constant=_NON_FINITE.get))

"""Recognises the colour codes of CircleMUD's forks, so that they can be removed.

Many begin with an ordinary character, such as `&`. Those count as codes only in a world that also
uses the same family's code for "back to normal", so that another world keeps its `R&D`.
"""

import re

# An address such as ann@example.org holds no colour code.
_ALWAYS = (
    r"@(@)|@(?![a-z0-9-]{2,63}\.[a-z]{2})(?:\[[^\]\n]{1,40}\]|[A-Za-z0-9_=+()-])",
    r"\\c[0-9]{2}",
    r"\$c[0-9]{4}",
    r"\x1b\[[0-9;]{0,20}[A-Za-z]",
    "[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ufeff\ufffe\uffff]",
)
_FAMILIES = {
    "\tn": r"\t(?:\[[^\]\n]{1,40}\]|[nrRgGyYbBmMcCwWdDoOpPaAjJlLuU0-3_+=()-])",
    "&00": r"&[0-9]{2}",
    "&0": r"&[0-9A-Za-z_]",
    "&n": r"&[+-]?[0-9A-Za-z]",
    "&N": r"&[+-]?[0-9A-Za-z]",
    "{x": r"\{[0-9A-Za-z]",
    "{n": r"\{[0-9A-Za-z]",
    "^n": r"\^[0-9A-Za-z]",
    "`n": r"`[0-9A-Za-z]",
    "/c0": r"/c[0-9A-Za-z]",
}
"""The pattern of each family's codes, by its reset code. Longer codes come first."""

_NORMALS = {normal: re.compile(re.escape(normal) + "(?![0-9a-z])") for normal in _FAMILIES}


def families_in(content: str) -> set[str]:
    return {normal for normal, pattern in _NORMALS.items() if pattern.search(content)}


def colour_codes(families: set[str]) -> re.Pattern[str]:
    """Return a pattern for every code of these families. Group 1 is an escaped character."""
    used = (codes for normal, codes in _FAMILIES.items() if normal in families)
    return re.compile("|".join((*_ALWAYS, *used)))

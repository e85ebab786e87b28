"""Generates the field reference's parts between `<!-- generated: NAME -->` and `<!-- end -->`."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from typing import get_origin

from content.checks import DEFINITION_CHECKS, SOURCE_CHECKS, WORLD_CHECKS
from content.checks.checker import register_checks
from content.loading.base_files import ShippedBase, default_base
from content.schema.base import Base
from content.schema.sections import BASE_SECTIONS, singular
from content.schema.world_heading import WorldHeading
from content.schema.zone import Zone
from content.tools.reference.fields import Field, fields_of, kind_of, record_in

_GENERATED = re.compile(r"(<!-- generated: ([\w ]+) -->\n).*?(<!-- end -->)", re.DOTALL)
_ROOTS = {WorldHeading: "world.yaml", Zone: "A zone", Base: "The base"}


def regenerate_page(page: str) -> str:
    """Return the page with each generated part brought up to date."""
    parts = {"warnings": _warnings, "fields": _fields, "ids": _ids}
    return _GENERATED.sub(lambda found: f"{found[1]}\n{parts[found[2]]()}\n\n{found[3]}", page)


def _one_line(text: str | None) -> str:
    return " ".join((text or "").split())


def _warnings() -> str:
    register_checks()
    checks = [*WORLD_CHECKS, *(check for _, check in (*DEFINITION_CHECKS, *SOURCE_CHECKS))]
    checks.sort(key=lambda check: (check.__module__, check.__code__.co_firstlineno))
    return "\n".join(f"- {_one_line(check.__doc__)}" for check in checks)


def _ids() -> str:
    core, fantasy = default_base("core"), default_base("fantasy")
    rows = ["| Section | In both bases | Only in `core` | Only in `fantasy` |", "|---|---|---|---|"]
    for section in BASE_SECTIONS:
        in_core, in_fantasy = core.tree.get(section, {}), fantasy.tree.get(section, {})
        cells = (
            _id_list(fantasy, section, [one for one in in_fantasy if one in in_core]),
            _id_list(core, section, [one for one in in_core if one not in in_fantasy]),
            _id_list(fantasy, section, [one for one in in_fantasy if one not in in_core]),
        )
        rows.append(_table_row((f"`{section}`", *cells)))
    return "\n".join(rows)


def _id_list(base: ShippedBase, section: str, ids: list[str]) -> str:
    marked = (f"`{one}` (new)" if (section, one) in base.additions else f"`{one}`" for one in ids)
    return ", ".join(marked) or "none"


def _table_row(cells: Iterable[str]) -> str:
    return "|" + "".join(f" {cell} |" if cell else " |" for cell in cells)


def _fields() -> str:
    titles = _titles()
    return "\n\n".join(_table(model, titles) for model in titles)


def _titles() -> dict[type, str]:
    """Return the title of each model that gets its own table: sections, and models used twice."""
    titles: dict[type, str] = {}
    for root, title in _ROOTS.items():
        titles[root] = title
        for field in fields_of(root):
            if model := record_in(field.hint):
                is_one = model is field.hint or get_origin(field.hint) is None
                name = f"The `{field.name}`" if is_one else _a(singular(field.name))
                titles.setdefault(model, name)
    uses: Counter[type] = Counter()
    holders: list[type] = list(_ROOTS)
    for holder in holders:
        for model in filter(None, (record_in(field.hint) for field in fields_of(holder))):
            uses[model] += 1
            if uses[model] == 1:
                holders.append(model)
    for model in (model for model, count in uses.items() if count > 1):
        titles.setdefault(
            model, _a(re.sub(r"\B([A-Z])", r" \1", model.__name__.removesuffix("Def")).lower())
        )
    return titles


def _a(noun: str) -> str:
    noun = "loot line" if noun == "loot" else noun
    return f"{'An' if noun[0] in 'aeiou' else 'A'} {noun}"


def _table(model: type, titles: dict[type, str]) -> str:
    lines = [f"## {titles[model]}", ""]
    if model.__doc__:
        lines += [_one_line(model.__doc__), ""]
    lines += ["| Field | Value | Default | Meaning |", "|---|---|---|---|"]
    for field in _rows(model, titles):
        inner = record_in(field.hint)
        kind = kind_of(field.hint, _link(titles[inner]) if inner in titles else "the fields below")
        kind = re.sub(r"^(list of \[[\w ]+)", r"\1s", kind)
        cells = (f"`{field.name}`", kind, field.default, _one_line(field.meaning))
        lines.append(_table_row(cells))
    return "\n".join(lines)


def _rows(model: type, titles: dict[type, str], prefix: str = "") -> Iterator[Field]:
    """Yield a model's fields, each followed by those of any inner model that has no table."""
    for field in fields_of(model):
        yield field._replace(name=prefix + field.name)
        if (inner := record_in(field.hint)) and inner not in titles:
            yield from _rows(inner, titles, f"{prefix}{field.name}.")


def _link(title: str) -> str:
    anchor = re.sub(r"[^\w -]", "", title.lower()).replace(" ", "-")
    return f"[{title.partition(' ')[2].strip('`')}](#{anchor})"

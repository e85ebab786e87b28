"""Writes YAML as a builder would: prose in blocks, small things on one line, nothing empty.

PyYAML does all quoting, so any text comes back as it went in.
"""

import textwrap

import yaml

Fields = dict[str, object]


class Inline(dict[str, object]):
    """A mapping written on one line."""


class InlineList(list[str]):
    """A list written on one line."""


class Kept(dict[str, object]):
    """A mapping that means something even when it is empty."""


class _Dumper(yaml.CSafeDumper):
    def ignore_aliases(self, data: object) -> bool:
        return True


def _text(dumper: _Dumper, text: str) -> yaml.Node:
    return dumper.represent_scalar("tag:yaml.org,2002:str", text, "|" if "\n" in text else None)


def _mapping(dumper: _Dumper, fields: Fields) -> yaml.Node:
    stated = [(key, value) for key, value in fields.items() if value or isinstance(value, Kept)]
    return dumper.represent_mapping("tag:yaml.org,2002:map", stated, isinstance(fields, Inline))


def _sequence(dumper: _Dumper, values: InlineList) -> yaml.Node:
    return dumper.represent_sequence("tag:yaml.org,2002:seq", values, flow_style=True)


_Dumper.add_representer(str, _text)
_Dumper.add_representer(InlineList, _sequence)
_Dumper.add_representer(dict, _mapping)
_Dumper.add_multi_representer(dict, _mapping)


def written(value: Fields | list[Inline]) -> str:
    return yaml.dump(value, Dumper=_Dumper, allow_unicode=True, width=1_000_000)


def zone_file(heading: Fields, sections: dict[str, dict[str, Fields]], spawns: list[Inline]) -> str:
    bodies = {
        title: "\n".join(written({key: fields}) for key, fields in records.items())
        for title, records in sections.items()
    }
    bodies["spawns"] = written(spawns) if spawns else ""
    parts = (f"{title}:\n{textwrap.indent(body, '  ')}" for title, body in bodies.items() if body)
    return "\n".join([written(heading), *parts])

from dataclasses import fields

from world.model.entities import Character, CharacterSnapshot
from world.places.character_snapshot import NOT_CAPTURED


def test_every_field_of_a_character_is_captured_or_left_out_on_purpose():
    captured = [field.name for field in fields(CharacterSnapshot)]
    left_out = " ".join(NOT_CAPTURED.values()).split()
    assert sorted(captured + left_out) == sorted(field.name for field in fields(Character))

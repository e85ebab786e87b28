"""The field types that hold an id. The loader checks that each such id exists."""

from typing import Annotated

from content.schema.values import Id, PartName, Reference, RefersTo, Word

RoomId = Annotated[Reference, RefersTo("rooms")]
CreatureId = Annotated[Reference, RefersTo("creatures")]
MoveId = Annotated[Reference, RefersTo("moves")]
ItemId = Annotated[Reference, RefersTo("items")]
QuestId = Annotated[Reference, RefersTo("quests")]
FlagId = Annotated[Reference, RefersTo("flags")]

BehaviorId = Annotated[Id, RefersTo("behaviors")]
BodyId = Annotated[Id, RefersTo("bodies")]
BuildId = Annotated[Id, RefersTo("builds")]
CallingId = Annotated[Id, RefersTo("callings")]
DamageTypeId = Annotated[Id, RefersTo("damage_types")]
EffectId = Annotated[Id, RefersTo("effects")]
MaterialId = Annotated[Id, RefersTo("materials")]
MeterId = Annotated[Id, RefersTo("meters")]
PerkId = Annotated[Id, RefersTo("perks")]
SkillId = Annotated[Id, RefersTo("skills")]
SlotId = Annotated[Id, RefersTo("slots")]
SpellId = Annotated[Id, RefersTo("spells")]
StyleId = Annotated[Id, RefersTo("styles")]

# These name no section, so `content.loading.references` has a rule for each.
SchoolId = Annotated[Id, RefersTo("schools")]
StyleSkillId = Annotated[Id, RefersTo("style_skills")]
Topic = Annotated[Word, RefersTo("topics")]
AimWord = Annotated[Word, RefersTo("aims")]
WeakSpot = Annotated[PartName, RefersTo("weak_spots")]

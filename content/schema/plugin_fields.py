"""Lets plugins add fields to rooms, creatures, items and steps.

A plugin's field is validated with its definition, and then kept as plain data among the model's
extra values. So no definition holds an object of a plugin's class, and one can be sent to another
process or to a later version of the plugin.
"""

from functools import cache
from typing import Any, ClassVar, Self

from pydantic import ConfigDict, ValidationInfo, create_model, model_validator

from content.registry import Extended, Registry, active_registry
from content.schema.values import Model


class ExtensibleModel(Model):
    """The base class of the models to which plugins can add fields."""

    model_config = ConfigDict(extra="allow")
    extended_as: ClassVar[Extended]

    @property
    def plugin_fields(self) -> dict[str, Any]:
        return self.__pydantic_extra__ or {}

    @model_validator(mode="after")
    def _check_plugin_fields(self, info: ValidationInfo) -> Self:
        if written := self.__pydantic_extra__:
            model = _model_of_plugin_fields(active_registry(), self.extended_as)
            checked = model.model_validate(written, context=info.context)
            written.update(checked.model_dump(mode="json", by_alias=True, include=set(written)))
        return self


@cache
def _model_of_plugin_fields(registry: Registry, extended: Extended) -> type[Model]:
    fields: dict[str, Any] = {
        name: (hint, None) for name, hint in registry.types_in(extended).items()
    }
    return create_model("PluginFields", __base__=Model, **fields)


def plugin_field_types(model: type) -> dict[str, Any]:
    """Return the type of each field that the active plugins add to a model."""
    if issubclass(model, ExtensibleModel):
        return active_registry().types_in(model.extended_as)
    return {}

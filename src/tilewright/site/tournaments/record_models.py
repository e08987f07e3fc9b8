"""Makes API models from the `tournament` package's dataclasses, so fields are declared once."""

import dataclasses
from typing import Annotated, Any, TypeVar, get_type_hints

from pydantic import ConfigDict, Field, create_model

from tilewright.site.core.schemas import Label, RequestModel, View

V = TypeVar("V", bound=View)
Count = Annotated[int, Field(ge=0, le=999_999_999)]
# The limits that a request puts on each type of field. Any other type is taken as it is.
_LIMITED: dict[object, object] = {
    str: Label,
    int: Count,
    int | None: Count | None,
    tuple[int, ...]: Annotated[list[Count], Field(max_length=500)],
}


class DeferredRequest(RequestModel):
    """A request model whose schema is built at first use, which keeps the import quick."""

    model_config = ConfigDict(defer_build=True)


def request_fields(record: type, *omitted: str) -> type[RequestModel]:
    """Return a base class for a request, with an optional field for each field of a dataclass."""
    types = get_type_hints(record)
    fields: dict[str, Any] = {}
    for field in dataclasses.fields(record):
        if field.name not in omitted:
            kind, has_default = types[field.name], field.default is not dataclasses.MISSING
            default = field.default if has_default else Field(default_factory=lambda: None)
            fields[field.name] = _LIMITED.get(kind, kind), default
    return create_model(f"{record.__name__}Request", __base__=DeferredRequest, **fields)


def view_fields(record: type, *omitted: str) -> type[View]:
    """Return a base class for a response, with the fields of a dataclass."""
    types = get_type_hints(record)
    fields: dict[str, Any] = {name: (types[name], ...) for name in types if name not in omitted}
    return create_model(f"{record.__name__}Fields", __base__=View, **fields)


def build_view(view: type[V], source: object, /, **values: object) -> V:
    """Build a response from `values`, taking its other required fields from `source` by name."""
    missing = (name for name, field in view.model_fields.items() if field.is_required())
    copied = {name: getattr(source, name) for name in missing if name not in values}
    return view.model_validate(copied | values, from_attributes=True)

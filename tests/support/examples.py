"""The smallest valid request of any operation, found from its input model alone."""

from functools import cache
from itertools import combinations, product
from types import NoneType, UnionType
from typing import Annotated, Literal, Union, get_args, get_origin

from pydantic import BaseModel, TypeAdapter, ValidationError

NO_ID = "00000000-0000-4000-8000-000000000000"
_SCALARS = (
    1,
    True,
    "UTC",
    "0 9 1 1 *",
    "2099-01-02T09:00:00Z",
    "2099-01-02",
    "09:00",
    "10:00",
    NO_ID,
    "a long password",
)
_MOST_OPTIONAL = 3


class Examples:
    """`word` is used for any text that will have it, and `url` for any address."""

    def __init__(self, word, url):
        self._scalars = (word, f"{word}.txt", url, *_SCALARS)
        self._open = set()
        self._field = cache(self._field)

    def of(self, model, **given):
        """Has the `given` fields, the required ones, and as few others as the model's own rules allow."""
        fields = model.model_fields
        given = {name: value for name, value in given.items() if name in fields}
        required = [name for name in fields if fields[name].is_required() and name not in given]
        optional = [name for name in fields if not fields[name].is_required() and name not in given]
        for count in range(_MOST_OPTIONAL + 1):
            for extra in combinations(optional, count):
                names = (*required, *extra)
                for values in product(*(self._field(model, name) for name in names)):
                    request = {fields[name].alias or name: value for name, value in zip(names, values, strict=True)}
                    if _is_valid(model.model_validate, request | given):
                        return request | given
        raise LookupError(f"No valid {model.__name__} was found. Give its odd field `examples`.")

    def _field(self, model, name):
        """Two values at most, since some must differ from another field's."""
        field = model.model_fields[name]
        kind = Annotated[field.annotation, *field.metadata] if field.metadata else field.annotation
        validate, found = TypeAdapter(kind).validate_python, []
        for value in (*(field.examples or ()), *self._values(field.annotation)):
            if len(found) < 2 and _is_valid(validate, value):
                found.append(value)
        return found

    def _values(self, kind):
        origin, parts = get_origin(kind), get_args(kind)
        if hasattr(kind, "__value__"):
            return self._values(kind.__value__)
        if origin is Annotated:
            return self._values(parts[0])
        if origin is Literal:
            return list(parts)
        if origin in (Union, UnionType):
            return [value for part in parts if part is not NoneType for value in self._values(part)]
        if origin is dict:
            return [{}, *({key: value} for key, value in product(*map(self._values, parts)))]
        if origin in (list, set, frozenset, tuple):
            return [[value] * count for count in (1, 2, 0) for value in self._values(parts[0])]
        if isinstance(kind, type) and issubclass(kind, BaseModel):
            return self._nested(kind)
        return list(self._scalars)

    def _nested(self, model):
        if model in self._open:
            return []
        self._open.add(model)
        try:
            return [self.of(model)]
        finally:
            self._open.remove(model)


def _is_valid(validate, value):
    try:
        validate(value)
    except ValidationError:
        return False
    return True

"""The smallest valid request of any operation, found from its input model alone."""

from functools import cache
from itertools import combinations, islice, product
from types import NoneType, UnionType
from typing import Annotated, Literal, Union, get_args, get_origin

from pydantic import BaseModel, ValidationError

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
_TRIES = ((0, False), (1, False), (2, False), (0, True), (1, True), (3, False))
"""How many optional fields to add, and whether the models within may have one more than they need themselves."""


class Examples:
    """`word` is used for any text that will have it, and `url` for any address."""

    def __init__(self, word, url):
        self._scalars = (word, f"{word}.txt", url, *_SCALARS)
        self._open = set()
        self._field, self._smallest = cache(self._field), cache(self._smallest)

    def of(self, model, **given):
        """Has those of the `given` fields that the model has, and as few others as its rules allow."""
        given = {name: value for name, value in given.items() if name in model.model_fields}
        required = [name for name, field in model.model_fields.items() if field.is_required() and name not in given]
        optional = [name for name in model.model_fields if name not in required and name not in given]
        for count, is_rich in _TRIES:
            for extra in combinations(optional, count):
                names = (*required, *extra)
                for values in product(*(self._field(model, name, is_rich) for name in names)):
                    if not _errors(model, request := dict(zip(names, values, strict=True)) | given):
                        return request
        raise LookupError(f"No valid {model.__name__} was found. Give its odd field `examples`.")

    def _field(self, model, name, is_rich):
        """Two values, since some must differ from another field's."""
        field = model.model_fields[name]
        values = (*(field.examples or ()), *self._values(field.annotation, is_rich))
        fitting = (value for value in values if (name,) not in _errors(model, {name: value}))
        return list(islice(fitting, 30 if is_rich else 2))

    def _values(self, kind, is_rich):
        origin, parts = get_origin(kind), get_args(kind)
        if origin is Literal:
            return list(parts)
        if origin in (Union, UnionType):
            return [value for part in parts if part is not NoneType for value in self._values(part, is_rich)]
        if origin is Annotated:
            return self._values(parts[0], is_rich)
        if origin is dict:
            keys, values = (self._values(part, False) for part in parts)
            return [*({key: value} for key in keys for value in values), {}]
        if origin in (list, set, frozenset, tuple):
            return [[value] * count for count in (1, 2, 0) for value in self._values(parts[0], is_rich)]
        if not (isinstance(kind, type) and issubclass(kind, BaseModel)):
            return list(self._scalars)
        if kind in self._open:
            return []
        smallest = self._smallest(kind)
        more = [name for name in kind.model_fields if is_rich and name not in smallest]
        return [smallest, *(smallest | {name: value} for name in more for value in self._field(kind, name, False)[:1])]

    def _smallest(self, model):
        self._open.add(model)
        try:
            return self.of(model)
        finally:
            self._open.remove(model)


def _errors(model, request):
    """The field of each, in a tuple that is empty for a rule of the whole."""
    try:
        model.model_validate(request)
    except ValidationError as error:
        return [each["loc"][:1] for each in error.errors(include_url=False)]
    return []

"""What the editors in the browser ask, whatever the kind of content."""

from collections.abc import Callable, Mapping
from typing import Any

from msgspec import Struct, convert

from wartable.core.parcels import Parcel
from wartable.formats import pictures
from wartable.workshop.kind import Data
from wartable.workshop.kinds import KINDS, kind_of, uses
from wartable.workshop.words import plainly, say


class _Versions(Struct):
    old: Data
    new: Data


def described_kinds() -> list[dict[str, Any]]:
    return [
        {
            "id": kind.id,
            "title": say(f"kind.{kind.id}"),
            "summary": say(f"kind.{kind.id}.summary"),
            "icon": kind.icon,
            "csv": bool(kind.roster_of),
        }
        for kind in KINDS.values()
    ]


def tools(kind_id: str) -> Mapping[str, Callable[[Data], object]]:
    kind = kind_of(kind_id)

    def updated(asked: Data) -> Data | None:
        versions = convert(asked, _Versions)
        return kind.updated(versions.old, versions.new)

    return {"starter": lambda _: kind.starter(), "updated": updated, **kind.tools}


def verdict(parcel: Parcel) -> dict[str, Any]:
    """A draft may well have a fault, so that is an answer and no error."""
    kind = kind_of(parcel.kind)
    try:
        counts, notes = kind.check(parcel)
        found = [use._asdict() for use in uses(parcel)]
    except ValueError as error:
        fault = plainly(error).removeprefix(f"{parcel.name}: ")
        return {"fault": fault, "counts": {}, "notes": [], "uses": []}
    return {"fault": None, "counts": counts, "notes": notes, "uses": found}


def fitted(name: str, data: bytes, longest: int) -> dict[str, Any]:
    """The picture as a parcel holds it, and the size that it came in."""
    image = pictures.opened(data, name)
    return {"picture": pictures.picture(image, longest), "size": image.size}

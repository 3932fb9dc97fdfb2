"""What a map's maker should know of its borders."""

from collections.abc import Sequence

from wartable.territory.maps.sheet import listed
from wartable.territory.reach import circuits, steps_from
from wartable.territory.world import Pair, links

ENDING = (
    "A game on this map also ends once at most one player holds anything that a rival can reach; "
    "the most territories then win."
)


def cautions(names: Sequence[str], borders: Sequence[Pair], one_way: Sequence[Pair]) -> list[str]:
    count, against = len(names), [(target, source) for source, target in one_way]
    onward, back = links(count, borders, one_way), links(count, borders, against)
    main, *others = circuits(onward, back)
    if not others:
        return []
    joined = set(steps_from(main, links(count, (*borders, *one_way))))
    entered, left = set(steps_from(main, onward)), set(steps_from(main, back))
    findings = {
        "The map falls into parts, so nobody may be able to conquer it: no border joins the rest to {}.": (
            set(range(count)) - joined
        ),
        "One-way borders can make it unwinnable by conquest: from the rest, nobody can ever attack {}.": (
            joined - entered
        ),
        "One-way borders give no way back to the rest from {}.": entered - left,
    }
    notes = [
        text.format(listed([names[territory] for territory in sorted(found)], 20))
        for text, found in findings.items()
        if found
    ]
    return [*notes, ENDING]

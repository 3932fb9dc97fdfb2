"""What a map's maker should know of its borders."""

from collections.abc import Sequence

from wartable.territory.maps.sheet import listed, say
from wartable.territory.reach import circuits, steps_from
from wartable.territory.world import Pair, links


def cautions(names: Sequence[str], borders: Sequence[Pair], one_way: Sequence[Pair]) -> list[str]:
    count, against = len(names), [(target, source) for source, target in one_way]
    onward, back = links(count, borders, one_way), links(count, borders, against)
    main, *others = circuits(onward, back)
    if not others:
        return []
    joined = set(steps_from(main, links(count, (*borders, *one_way))))
    entered, left = set(steps_from(main, onward)), set(steps_from(main, back))
    findings = {
        "caution.parts": set(range(count)) - joined,
        "caution.no-way-in": joined - entered,
        "caution.no-way-out": entered - left,
    }
    notes = [
        say(key, names=listed([names[territory] for territory in sorted(found)], 20))
        for key, found in findings.items()
        if found
    ]
    return [*notes, say("caution.ending")]

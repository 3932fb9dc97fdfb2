"""Maps of any size and shape, written in both formats."""

from io import BytesIO
from math import ceil, sqrt
from random import Random

from PIL import Image, ImageDraw

from wartable.core.parcels import Parcel
from wartable.formats.sources import Source
from wartable.workshop.kinds import read

STEP = 40


def lattice(count, seed=0):
    """The places of so many territories, and where each one's borders lead."""
    random, width = Random(seed), ceil(sqrt(1.5 * count))
    places = [
        (STEP * (n % width + 1) + random.randint(-9, 9), STEP * (n // width + 1) + random.randint(-9, 9))
        for n in range(count)
    ]
    links = [[] for _ in places]
    for n in range(count):
        onward = [n + width] * (n % width == 0 or random.random() < 0.6)
        if (n + 1) % width:
            onward += [n + 1, *[n + width + 1] * (random.random() < 0.35)]
        for other in onward:
            if other < count:
                links[n].append(other)
                links[other].append(n)
    return places, links


def continents(places):
    """Blocks of about nine territories."""
    blocks = [((x - STEP // 2) // (3 * STEP), (y - STEP // 2) // (3 * STEP)) for x, y in places]
    numbers = {block: number % 200 for number, block in enumerate(dict.fromkeys(blocks))}
    return [numbers[block] for block in blocks]


def domination(places, links):
    homes = continents(places)
    lines = ["; a test", "name Lattice", "[files]", "pic Art.png", "map mask.png", "", "[continents]"]
    lines += [f"Realm_{home} 3 red" for home in range(max(homes) + 1)]
    lines += ["[countries]", *(f"{n + 1} Land_{n} {homes[n] + 1} {x} {y}" for n, (x, y) in enumerate(places))]
    lines += ["[borders]", *(" ".join(str(at + 1) for at in (n, *near)) for n, near in enumerate(links))]
    return "\n".join(lines)


def conquest(places, links):
    homes = continents(places)
    lines = ["[Map]", "author=A tester", "image=Art.bmp", "", "[Continents]"]
    lines += [*(f"Realm {home}=3" for home in range(max(homes) + 1)), "[Territories]"]
    for n, (x, y) in enumerate(places):
        lines.append(",".join([f"Land {n},{x},{y},Realm {homes[n]}", *(f"Land {at}" for at in links[n])]))
    return "\n".join(lines)


def painting(places, colour, file_format="PNG"):
    """A square of 20 pixels a side round each place, on white."""
    image = Image.new("RGB", [max(side) + STEP for side in zip(*places, strict=True)], "white")
    for n, (x, y) in enumerate(places):
        ImageDraw.Draw(image).rectangle((x - 10, y - 10, x + 9, y + 9), colour(n))
    image.save(file := BytesIO(), file_format)
    return file.getvalue()


def imported(text, beside=None):
    data = text if isinstance(text, bytes) else text.encode()
    return read(Source("test.map", data, (beside or {}).get))


def option(data, kind="territory-map"):
    """As the option `map` takes it."""
    return {"name": "test", "text": Parcel(kind=kind, name="Test", data=data).text()}


def sheet(names, borders="", one_way=""):
    """One continent, whose territories are letters and whose borders are pairs of them."""
    pairs = [[[*map(names.index, pair)] for pair in text.split()] for text in (borders, one_way)]
    return {
        "size": [1200, 800],
        "continents": [{"name": "All", "bonus": 0}],
        "territories": [
            {"name": name, "at": [150 + 300 * (n % 4), 150 + 200 * (n // 4)]} for n, name in enumerate(names)
        ],
        "borders": pairs[0],
        "one_way": pairs[1],
    }


def box(count=6):
    """Quadrants of two territories, whose coasts face on all sides."""
    quadrant = {
        "bonus": 2,
        "territories": [{"name": "West", "at": [250, 400], "value": 7}, {"name": "East", "at": [550, 400]}],
        "borders": [],
        "one_way": [[0, 1]],
        "sides": [["~"] * 3 + [sector] * 2 + ["~"] * 3 for sector in ("c0", "L1", "c1", "L0")],
    }
    return {"quadrants": [{**quadrant, "name": f"Tile {number}"} for number in range(count)]}


def mutated(text, random):
    pieces = ["", " ", ",", "=", "\n", "0", "-1", "1", "2", "99999999999", "1e9", "é", "\0", "[borders]", "_"]
    for _ in range(random.randint(1, 4)):
        at = random.randrange(len(text))
        start = random.randrange(len(text))
        new = random.choice([*pieces, text[start : start + 30]])
        text = text[:at] + new + text[at + random.choice((0, 1, 1, 3, 25)) :]
    return text

"""Time and memory of reading a roster, up to its limits and past them."""

import time
import tracemalloc

from wartable.formats.sources import Source
from wartable.workshop.kinds import kind_of, read

HEADINGS = b"name,general,species,kind,rarity,move,attack,defense,points,powers\n"


def cards(count: int) -> bytes:
    return HEADINGS + b"".join(b"Card %d,Ullar,Elf,hero,unique,5,3,3,60,flying\n" % n for n in range(count))


def outcome(data: bytes) -> str:
    try:
        parcel = read(Source("roster.csv", data)).parcel
        return f"{kind_of(parcel.kind).check(parcel).counts['cards']} cards"
    except ValueError as error:
        return str(error)


if __name__ == "__main__":
    outcome(cards(1))
    files = {f"{count} rows": cards(count) for count in (250, 500, 1000, 80_000)}
    files |= {f"{count} blank rows": cards(1) + b",,,,,,,,,\n" * count for count in (100_000, 400_000)}
    files["an open quotation mark"] = cards(1) + b'"' + b"a," * 2_000_000
    for name, data in files.items():
        began = time.process_time()
        said = outcome(data)
        seconds = time.process_time() - began
        tracemalloc.start()
        outcome(data)
        print(f"{name}: {seconds:.2f} s, {tracemalloc.get_traced_memory()[1] / 2**20:.1f} MB, {said}")
        tracemalloc.stop()

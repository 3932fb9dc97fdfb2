"""The plain search for a chain of free hexes, against which quicker ones are checked."""


def free_chain(start, end, is_free):
    """The hexes between the two on some shortest chain whose hexes are all free, if there is one."""
    chains = {start: []}
    for left in range(start.distance(end) - 1, 0, -1):
        chains = {
            near: [*chain, near]
            for at, chain in chains.items()
            for near in at.neighbours()
            if near.distance(end) == left and is_free(near)
        }
    return next(iter(chains.values()), None)

"""Users' own maps, units and scenarios: their kinds, their checks, and the library that keeps them."""

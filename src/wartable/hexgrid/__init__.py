"""A kit for battles on hexes with height: coordinates, levels, paths, sight, symbol dice and maps."""

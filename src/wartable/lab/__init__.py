"""Odds and experiments. Private: their public face is the command line, as docs/lab.md describes it."""

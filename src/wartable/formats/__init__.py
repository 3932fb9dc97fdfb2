"""Readers of other programs' files. Each gives a parcel, and says what it left out."""

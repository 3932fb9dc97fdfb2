"""Maps that users bring or draw: their data (`sheet`), and the boards that are made from it (`board`)."""

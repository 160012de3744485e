"""Maps, counters, tables and scenarios, as data."""

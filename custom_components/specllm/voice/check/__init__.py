"""Check: turns a Plan's names into entities, then lets it through, asks or refuses."""

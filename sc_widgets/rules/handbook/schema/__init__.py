"""The keys of the Handbook's challenge files."""

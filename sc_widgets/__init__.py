"""Skill challenges for tabletop role-playing games: learn them, design them, play them."""

import lazy_loader

# The public names are listed in __init__.pyi. Each is imported on first use, so that a script
# pays for no widget or chart library.
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)

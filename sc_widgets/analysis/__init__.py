"""True odds, from the same rules that run play. See docs/odds.md."""

import lazy_loader

# The names are listed in __init__.pyi. A dashboard needs only `live`, and loads no solver.
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)

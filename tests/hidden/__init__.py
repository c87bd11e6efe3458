"""Change everything in a game that players should not be able to see.

Each rule set has a module here whose `change(data, s)` alters the secret slots of `s`, and returns
the challenge's `data` with its secrets altered.
"""

from importlib import import_module

from sc_widgets.core.play import Play

MODULES = {"general": "handbook", "chase": "handbook", "influence": "handbook"}


def with_other_secrets(rules, state):
    kind = rules.challenge.rules
    module = import_module(f"{__name__}.{MODULES.get(kind, kind.replace('-', '_'))}")
    s = Play(rules, state)
    data = module.change(rules.challenge.to_data(), s) | {"notes": "Other notes."}
    return rules.revised(rules.challenge.parse(data)), s.state()

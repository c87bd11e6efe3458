"""A challenge as something to edit: its keys as forms, driven by the rule sets' own schemas."""

"""The design lab's widgets. Give several of them one `Workbench` and they work together."""

#: The setting that holds the plan for the evening, as JSON.
EVENING = "evening"

"""Reusable ipywidgets. They draw a view and send actions; the rules live elsewhere."""

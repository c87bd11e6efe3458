"""Stat blocks as they are copied from a web page or a PDF."""

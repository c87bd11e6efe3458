"""Designing a challenge: review, tune and explore it. See docs/designing.md."""

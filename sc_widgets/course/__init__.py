"""The course: its notebooks, and the scripted play and questions that they are made of."""

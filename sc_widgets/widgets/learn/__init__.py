"""The course's widgets and pages. The dashboard starts without loading them."""

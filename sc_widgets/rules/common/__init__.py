"""What the four systems outside the Handbook have in common."""

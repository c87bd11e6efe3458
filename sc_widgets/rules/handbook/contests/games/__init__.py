"""What is particular to each game and each type of contest."""

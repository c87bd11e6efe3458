"""What every rule set shares: dice, characters, states, actions, views and the game log."""

name: The Harbour Council
rules: tally
level: 5
goal: Talk the council into closing the port before the plague ship docks.

difficulty: hard
dc: 15
skills:
  Persuasion: {dc: 14, max_successes: 3}
  Medicine: {dc: 12, max_successes: 2}
  History: {dc: 15, max_successes: 2}
  Investigation: 16
  Intimidation: {roll: disadvantage}
support_skills: {Insight: 12, Perception: 14}
no_repeats: true
in_turn: true
foes: [The guild's advocate]
xp: 1100
benefit: The chain goes up across the harbour mouth within the hour.
penalty: Trade wins the vote, and the ship ties up at dawn.

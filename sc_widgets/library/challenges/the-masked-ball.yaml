name: The Masked Ball
rules: breakthroughs
level: 5
goal: One of two hundred masked guests carries a stolen treaty. Lift it before the unmasking at midnight.

breakthroughs: 6
setbacks: 3
skills: [Bluff, Diplomacy, Insight, Perception, Thievery]
order: popcorn
expected_bonuses: {specialist: 13, decent: 9, incompetent: 2}
handed_bonus: 3
must_exceed: true
xp: 400
benefit: The treaty changes pockets in the last dance, and the spy leaves with a supper menu.
penalty: The spy takes fright, and the party is shown the door.

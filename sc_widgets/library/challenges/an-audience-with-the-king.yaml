name: An Audience with the King
rules: general
cr: 7
goal: Nobody sees the king without getting past his majordomo. Talk the man round.

frequency: 1 round
primary_skills:
  Bluff: average
  Diplomacy: average
  Intimidate: challenging
  Knowledge (history): average
  Knowledge (nobility): easy
  Profession (barrister): challenging
secondary_skills: difficult
discovery_skills: [Knowledge (nobility), Knowledge (local)]
completion: {successes: 5}
demerits: 3
benefit:
  - The doors open at once, and the king is friendly.
  - The doors open at once, and the king is indifferent.
  - "They may wait on the bench. Hours until the audience: [[2d6]]. The king is indifferent."
penalty:
  - "They are put on the list. Days until the audience: [[1d3]]. The king is indifferent."
  - "They are put low on the list. Days until the audience: [[1d6]]. The king is indifferent."
  - "They are put last on the list. Days until the audience: [[2d4]]. The king is unfriendly."
  - There will be no audience, and the king has heard enough to be unfriendly.

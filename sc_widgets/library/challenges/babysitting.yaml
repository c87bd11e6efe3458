name: Babysitting
rules: general
cr: 1
goal: Two rich nobles are off to a gala. Keep their three children in one piece until morning, and they will owe the party a favor.

frequency: 1 hour
primary_skills:
  Acrobatics: average
  Diplomacy: challenging
  Intimidate: average
  Perception: difficult
  Perform (any): easy
  Profession (cook or midwife): average
  Sense Motive: difficult
  Sleight of Hand: average
secondary_skills: difficult
discovery_skills: [Knowledge (local), Knowledge (nobility)]
completion: {successes: 2}
demerits: 3
qualities:
  - limited completion: {participants: 3, assistants: 2}
benefit:
  - Three angels, fast asleep. The favor is granted, and the nobles' Relationship Score rises by 1.
  - One vase did not survive. The favor will cost [[2d6 x 10]] gp.
  - The nursery needs repainting. The favor will cost [[2d12 x 10]] gp.
penalty:
  - Nobody was hurt, which is the best that can be said. The favor will cost [[2d12 x 10]] gp.
  - The nobles thank the party coldly, and refuse the favor.
  - The favor is refused, and the nobles' Relationship Score falls by 1.
  - The party is shown the door. No favor, and the nobles' Relationship Score falls by 2.

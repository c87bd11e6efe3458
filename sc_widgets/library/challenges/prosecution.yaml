name: Prosecution
rules: general
cr: 11
goal: An old enemy is in the dock, conducting her own defence. The party speaks for the crown.

frequency: 10 minutes
primary_skills:
  Bluff: {difficulty: difficult, opposed: 18, note: against her Sense Motive}
  Diplomacy: &her-bluff {difficulty: challenging, opposed: 15, note: against her Bluff}
  Profession (barrister): {difficulty: average, opposed: 13, note: against her own}
  Knowledge (history): *her-bluff
  Knowledge (local): *her-bluff
  Sense Motive: *her-bluff
languages: [Common (spoken only)]
discovery_skills: [Knowledge (local), Knowledge (nobility)]
completion: {successes: 7}
demerits: 4
backlash:
  margin: 10
  text: That argument was the best thing to happen to the defence all day.
  effects: [{demerits: 1}]
qualities:
  - specific skills
  - variable difficulty
  - limited completion: {participants: 1, assistants: 0}
benefit:
  - Guilty, with the heaviest sentence that the law allows, such as life.
  - Guilty, with a sentence one step lighter, such as 25 years.
  - Guilty, with a sentence two steps lighter, such as 10 years.
  - Guilty, with a sentence three steps lighter, such as a single year.
penalty:
  - The case was too thin. She walks out with a token sentence.
  - She walks out with a token sentence, and the town's attitude to the party drops one step.
  - She walks out with a token sentence, and the town's attitude to the party drops two steps.
  - She walks out with a token sentence, and the town's attitude to the party drops three steps.
  - "The town decides that the party did it, and means to jail or banish them. Years that this lasts, unless they clear their names: [[1d12]]."

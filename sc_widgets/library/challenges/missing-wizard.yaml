name: Missing Wizard
rules: general
cr: 2
goal: The town's sage has vanished. Somewhere in the clutter of his study is the reason why.

frequency: 8 hours
time_pressure: 7 days
primary_skills:
  Knowledge (local): easy
  Knowledge (nature): easy
  Perception: challenging
  Sense Motive: challenging
secondary_skills: difficult
languages: [Common (read only)]
completion: {progress: 6}
qualities:
  - limited completion: {participants: 1}
benefit: His own notes show where he went, and the party can set out after him.
penalty: A week is too long in a bandit camp. The sage is dead, or past helping anyone.
thresholds:
  - at: 1
    text: A tide table is marked. When the water is lowest, a cave mouth opens under the docks, where pirates are said to have kept their plunder.
  - at: 3
    text: A page of the birth register names the priest, sworn to chastity, as father of the girl who sells flowers in the square. It could cost him his pulpit.
  - at: 6
    text: The bandit chief in the woods says that he is the next barony's rightful lord, and is gathering men to retake it. The sage went to him with papers that might prove it.

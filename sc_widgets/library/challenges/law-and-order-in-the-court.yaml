name: Law and Order in the Court
rules: verbal-duel
cr: 9
goal: Convince the court that Roy is a thief and a killer, before he talks his way out of the dock.

frequency: 10 minutes
time_pressure: 6 cycles
audience:
  size: medium
  description: Townsfolk fill the gallery, most of them human.
  biases: {emotional appeal: positive, logic: positive}
logic_skills: [Knowledge (history), Knowledge (local), Profession (barrister)]
opposition:
  - name: Roy
    cr: 9
    level: 10
    ancestry: mephian
    appearance: >-
      Roy "Redstrip" Rosewood has a skunk's stripe, a lace ruff and a jewel on every finger.
      The trial seems to entertain him.
    background: >-
      A raid took his parents, and alchemy took him abroad. He came back to a city gone stale and
      set about shaking up its rulers by crime, until the party caught him.
    goals: Walk free and get back to work on the council. He does not rate the party as lawyers.
    skills:
      Bluff: 10
      Diplomacy: 10
      Knowledge (history): 10
      Knowledge (nobility): 10
      Sense Motive: 10
    successes: 11
    tactics:
      polite befuddlement: Bluff
      rhetoric: Diplomacy
      credibility challenge: Knowledge (history)
      presence: Knowledge (nobility)
      baiting: Sense Motive
benefit: Guilty. Roy goes to prison, the streets are safe, and the governor pays the party 4,000 gp.
penalty: Not guilty. The city bolts its doors at dusk, and Roy has a grudge to settle with the party.

name: Cracking the Spellbook
rules: general
cr: 6
goal: A vanished wizard's spellbook is surely warded. His library should say how, to anyone patient enough.

frequency: 8 hours
primary_skills:
  Knowledge (arcana): easy
  Knowledge (planes): easy
  Knowledge (religion): easy
  Spellcraft: average
languages: [Common (read only)]
skill_bonus: {Knowledge (arcana): 4, Knowledge (planes): 4, Knowledge (religion): 4}
completion: {progress: 18}
qualities:
  - specific skills
  - limited completion: {participants: 1}
benefit: The book opens safely, and a lifetime of spells and experiments is there to read.
penalty: The wards remain a mystery. The party can have them lifted, or open the book and find out.
thresholds:
  - at: 5
    text: The ward is a symbol that he invented himself, and he meant it to hurt.
  - at: 10
    text: Fire wards scorched the book and gutted half the library. He turned to something quieter, a way to see that a thief never read again.
  - at: 15
    text: The glyph works like symbol of sleep (DC 20, caster level 10), and those it fells are cursed to lose their letters for good. Anyone who can disarm magical traps can now work on it.
    effects:
      - unlock: {Disable Device: average}
        if: {feature: [trapfinding, disarm magical traps]}
  - at: 18
    text: He tired of disarming it every morning. The glyph ignores any hand that wears his signet ring.

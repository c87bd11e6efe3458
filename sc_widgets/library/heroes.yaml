# The library's heroes. parties.py works out their figures for a game and a level.
- name: Ash
  ancestry: human
  abilities: {str: 16, dex: 14, con: 14, int: 10, wis: 14, cha: 8}
  languages: [Common]
  hit_die: 10
  good_saves: [fortitude, reflex]
  pathfinder:
    expert: [Climb, Survival, Swim, Knowledge (geography), Profession (sailor)]
    trained: [Acrobatics, Perception, Ride, Intimidate, Knowledge (nature), Profession (soldier)]
  4e: [Athletics, Endurance, Nature, Perception]
  5e: [Athletics, Survival, Nature, Perception]
- name: Briar
  ancestry: halfling
  abilities: {str: 10, dex: 18, con: 12, int: 14, wis: 12, cha: 12}
  languages: [Common, Halfling]
  hit_die: 8
  good_saves: [reflex]
  pathfinder:
    expert: [Acrobatics, Disable Device, Perception, Stealth, Knowledge (local)]
    trained: [Bluff, Climb, Sleight of Hand, Knowledge (engineering), Profession (cook), Disguise, Survival]
    features: [trapfinding, uncanny dodge]
  4e: [Acrobatics, Stealth, Thievery, Streetwise, Bluff]
  5e: [Acrobatics, Stealth, Sleight of Hand, Investigation]
- name: Cole
  ancestry: elf
  abilities: {str: 8, dex: 14, con: 12, int: 18, wis: 12, cha: 10}
  languages: [Common, Elven, Draconic]
  hit_die: 6
  good_saves: [will]
  pathfinder:
    expert: [Knowledge (arcana), Knowledge (history), Knowledge (planes), Spellcraft, Knowledge (engineering)]
    trained: [Linguistics, Appraise, Knowledge (nature), Knowledge (nobility), Acrobatics, Craft (carpentry)]
  4e: [Arcana, History, Religion, Dungeoneering]
  5e: [Arcana, History, Investigation, Religion]
- name: Dara
  ancestry: half-elf
  abilities: {str: 10, dex: 12, con: 12, int: 12, wis: 14, cha: 18}
  languages: [Common, Elven]
  hit_die: 8
  good_saves: [reflex, will]
  pathfinder:
    expert: [Diplomacy, Bluff, Sense Motive, Perform (oratory), Knowledge (nobility), Profession (cook)]
    trained: [Intimidate, Use Magic Device, Knowledge (religion), Profession (barrister), Acrobatics, Swim, Survival]
  4e: [Diplomacy, Bluff, Insight, Intimidate]
  5e: [Persuasion, Deception, Insight, Performance]
- name: Edda
  ancestry: dwarf
  abilities: {str: 14, dex: 8, con: 16, int: 10, wis: 18, cha: 12}
  languages: [Common, Dwarven]
  hit_die: 8
  4e: [Heal, Insight, Religion, Endurance]

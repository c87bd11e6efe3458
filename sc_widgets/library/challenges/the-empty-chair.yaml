name: The Empty Chair
rules: verbal-duel
cr: 5
goal: The harbor guild needs a new master. Be the last of three candidates still on your feet.

frequency: 1 minute
audience:
  size: large
  description: Dockers and shipwrights, some way into the free ale.
  biases: {wit: positive, flattery: negative}
logic_skills: [Knowledge (engineering), Knowledge (local), Profession (sailor)]
qualities: [momentum, multidirectional, critical fumble]
backlash:
  text: The hall jeers, and it is hard to find the thread again.
  save: will
  penalty: 1
opposition:
  - name: Captain Hesk
    level: 4
    abilities: {dex: 12, int: 10, wis: 14, cha: 18}
    appearance: A voice made for gales, in a coat made for a smaller woman.
    goals: Take the chair, and move the best berths to her own ships.
    skills:
      Intimidate: {bonus: 11, ranks: 4, class_skill: true}
      Bluff: {bonus: 11, ranks: 4, class_skill: true}
      Profession (sailor): {bonus: 12, ranks: 4, class_skill: true}
    tactics: {psychological manipulation: Intimidate, mockery: Bluff, logic: Profession (sailor)}
  - name: Pell
    level: 4
    abilities: {dex: 14, int: 14, wis: 10, cha: 18}
    appearance: The guild's clerk, who knows everyone's nickname and everyone's debts.
    goals: Stop doing the master's work for a clerk's pay.
    features: [versatile performance (comedy)]
    skills:
      Perform (comedy): {bonus: 11, ranks: 4, class_skill: true}
      Diplomacy: {bonus: 11, ranks: 4, class_skill: true}
      Sense Motive: {bonus: 7, ranks: 4, class_skill: true}
    tactics:
      wit: Perform (comedy)
      red herring: Perform (comedy)
      emotional appeal: Sense Motive
      rhetoric: Diplomacy
benefit: The party's candidate takes the chair, with a key to every warehouse on the quay.
penalty: The new master remembers every word, and the party's cargo is always unloaded last.

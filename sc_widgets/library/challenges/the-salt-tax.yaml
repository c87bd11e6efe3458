name: The Salt Tax
rules: verbal-duel
cr: 6
goal: Two of the party plead before the duchess against a tax that would ruin the fishing towns.

frequency: 1 minute
audience:
  size: 40
  description: Courtiers, most of whom have never bought their own salt.
  courtly: true
  biases: {allegory: positive}
logic_skills: [Appraise, Knowledge (geography), Knowledge (local), Profession (sailor)]
social_standing: [opposition]
qualities:
  - team: 2
  - specific tactics: [mockery]
  - limited completion: {assistants: 1}
opposition:
  - name: Treasurer Oswin
    team: The Treasury
    level: 5
    abilities: {int: 16, wis: 12, cha: 14}
    appearance: A stooped man with a ledger under each arm.
    goals: Fill the hole in the accounts before anyone asks who dug it.
    skills:
      Appraise: {bonus: 14, ranks: 5, class_skill: true}
      Diplomacy: {bonus: 10, ranks: 5, class_skill: true}
      Bluff: {bonus: 10, ranks: 5, class_skill: true}
    tactics: {logic: Appraise, rhetoric: Diplomacy, spurious argument: Bluff}
  - name: Lady Verrin
    team: The Treasury
    level: 5
    abilities: {int: 12, wis: 12, cha: 16}
    appearance: Grey silk, a closed fan, and nine generations of certainty.
    goals: Win the right to collect the tax for her nephew.
    skills:
      Knowledge (nobility): {bonus: 9, ranks: 5, class_skill: true}
      Intimidate: {bonus: 11, ranks: 5, class_skill: true}
      Sense Motive: {bonus: 9, ranks: 5, class_skill: true}
    tactics: {credibility challenge: Knowledge (nobility), presence: Intimidate, baiting: Sense Motive}
benefit: The duchess tears up the decree, and no harbor on the coast will take the party's money.
penalty: The tax stands. By spring half the boats are smuggling, and the rest are for sale.

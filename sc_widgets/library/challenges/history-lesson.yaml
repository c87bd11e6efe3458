name: "History Lesson: War College"
rules: general
cr: 12
goal: Hobgoblins march on the war college in a week. Its archives hold the story of how it fell last time.

frequency: 8 hours
time_pressure: 7 days
primary_skills: {Knowledge (engineering): average, Knowledge (history): average, Profession (soldier): average}
languages: [Common (read only)]
skill_bonus:
  Knowledge (engineering): {bonus: 4, untrained: true}
  Knowledge (history): 4
  Profession (soldier): {bonus: 4, untrained: true}
completion: {progress: 32}
qualities:
  - specific skills
  - limited completion: {participants: 1}
benefit: Every weak point is found and shored up. The college has +4 Defense in the assault.
penalty:
  - The defenders learn too little to act on. The college's Defense is unchanged.
  - if: {completion: 0-19}
    text: The week is wasted, and so is the garrison's trust. The college has -2 Defense in the assault.
thresholds:
  - at: 5
    text: Master Vazal of the Hammer and Anvil thinks that the Lord of Battles marks his favourites with red hair, and sells them fine weapons cheap.
  - at: 10
    text: The duke who died at the Battle of a Hundred Blades carried the shield Bladesplitter. It was not found, and probably hung in the enemy chief's tent.
  - at: 20
    text: The builders' plans turn up, with every strong and weak wall marked. The other northern forts follow the same design.
  - at: 30
    text: Scouts have seen Bladesplitter on the arm of the warlord mustering in the hills. Some say she inherited it, and some that she won it in a fight.
  - at: 32
    text: A hidden postern in the south-east wall opens straight into the barracks. That is how the college fell before, and the enemy has not forgotten.

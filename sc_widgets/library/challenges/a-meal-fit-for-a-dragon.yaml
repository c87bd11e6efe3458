name: A Meal Fit for a Dragon
rules: general
cr: 5
goal: The dragon will help those who feed him well, and has been known to eat those who do not. Cook.

frequency: 10 minutes
primary_skills: {Perception: difficult, Profession (cook): average}
secondary_skills: very difficult
discovery_skills: [Knowledge (arcana), Knowledge (nature)]
completion: {successes: 4}
demerits: 3
qualities:
  - limited completion: {participants: 1}
benefit:
  - He licks the cauldron clean. The dragon is helpful.
  - He asks for seconds. The dragon is friendly.
  - It will do. The dragon is indifferent, and will help for 500 gp a head.
penalty:
  - He has had worse. The dragon is indifferent, and will help for 750 gp a head.
  - He pushes it round the plate. The dragon is unfriendly, and will help for 1,000 gp a head.
  - He spits it out. The dragon is unfriendly, and no price will buy his help.
  - He takes it as an insult. The dragon is hostile.

name: Cooking Competition
rules: contest
cr: 7
goal: Choose, prepare, cook and serve a better meal than the Gilded Goose does, at the harvest fair.

game: cooking
team_size: 2
judges: [The mayor, Widow Pell, Brother Anselm]
opposition_plays: teamwork
opposition:
  - name: Chef Marrow
    team: The Gilded Goose
    level: 7
    skills: {Profession (cook): 11, Perception: 6, Diplomacy: 10}
  - name: Pim
    team: The Gilded Goose
    level: 5
    skills: {Profession (cook): 8, Perception: 8, Knowledge (local): 9}
benefit: The winners cook for the baron's feast, and have the keys to his kitchens.

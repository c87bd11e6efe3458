name: Trivia
rules: contest
cr: 5
goal: It is quiz night at the Owl and Inkpot. Get more of 25 questions right than the regulars do.

game: trivia
opposition_plays: teamwork
opposition:
  - name: Proctor Quill
    team: The regulars
    level: 5
    skills: {Knowledge (history): 13, Knowledge (religion): 12, Knowledge (arcana): 11, Knowledge (nobility): 11}
  - name: Nan Furrow
    team: The regulars
    level: 5
    skills: {Knowledge (nature): 13, Knowledge (local): 14, Profession (farmer): 12}
  - name: Mason Jory
    team: The regulars
    level: 5
    skills: {Knowledge (engineering): 13, Knowledge (geography): 11, Knowledge (dungeoneering): 9}
benefit: The winners drink free for a month, and the proctor remembers their names.

name: Scaled Trivia
rules: contest
cr: 5
goal: The college sets out a board of 25 questions, the harder the dearer. Outscore its own students.

game: trivia
scaled: true
topics:
  - Knowledge (arcana)
  - Knowledge (history)
  - Knowledge (local)
  - Knowledge (nature)
  - Knowledge (religion)
opposition_plays: teamwork
benefit: The college lends the party one book from its locked shelves.

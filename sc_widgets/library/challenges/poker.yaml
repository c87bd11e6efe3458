name: Poker
rules: contest
cr: 6
goal: Two seats are free in the back room of a riverboat. Hold the biggest stack after three hands.

game: poker
teams: 4
party_teams: 2
buy_in: 20
ante: 2
token: 1 gp
hands: 3
opposition_plays: teamwork
opposition:
  - {name: Madame Vey, level: 6, skills: {Bluff: 15, Sense Motive: 11}}
  - {name: Captain Rusk, level: 6, skills: {Profession (gambler): 12, Sense Motive: 8}}
benefit: Rusk cannot cover his debts, and offers passage downriver instead.

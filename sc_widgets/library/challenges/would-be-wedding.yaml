name: Would-Be Wedding
rules: influence
cr: 9
goal: Two realms feast a betrothal that is not yet agreed. Before the couple give their answer, win over the guests who can sway it.

setting: >-
  Kyr'shin beat Gea of the jungle elves in a duel, which by her people's custom is a proposal. Now
  both courts are gathered under the canopy, and at the end of the night the pair must say whether
  they will marry, and on what terms.
frequency: 20 minutes
phases: [Arrivals, The gift-giving, The feast, The dancing, The last toast]
qualities: [individual completion]
objectives_needed: 4
benefit: The couple give their answer with open eyes, the two realms part as friends, and the party has allies in both.
penalty: The night ends in a bad bargain and old grudges, and whoever wished the groom harm is still at large.

objectives:
  - text: Find out who means to kill the groom tonight.
    npc: Captain Ilvane
    sway: major
    benefit: The captain opens her watch book, and the cupbearer is quietly led away.
    penalty: The assassin gets a clear try at the groom.
  - text: Get the river trade written into the treaty.
    npc: Envoy Marrec
    sway: moderate
    benefit: Marrec initials the clause, and the party's goods pass the river toll free.
    penalty: The river stays closed, and the envoy's masters blame the party.
  - text: Learn what the elves' marriage customs would bind the groom to.
    npc: Nolliss
    benefit: >-
      Nolliss sets out every vow and its loophole. That is +10 on Diplomacy to negotiate the terms,
      and +5 for good on Knowledge checks about the ancient evil that she saw in the jungle.
    penalty:
      - Nolliss is perfectly civil, and explains nothing.
      - if: {condition: in Nolliss's bad books}
        text: Nolliss smiles thinly, and answers at length.
        effects:
          - check: {Sense Motive: opposed +15}
            pass: [{say: One of the things that she says is plainly a lie.}]
            fail:
              - note: has swallowed a lie, and takes -5 on their next research into her subjects. If that fails, there is a 50% chance of turning up something false.
  - text: Have the match blessed, or its refusal forgiven.
    npc: Old Tamsu
    sway: major
    benefit: Whatever the couple answer, the spirits are said to approve, and no clan takes offence.
    penalty: The omens are read as bad, and half the clans go home angry.
  - {text: Turn the envoy against the treaty., npc: Envoy Marrec, sway: moderate, side: opposition}
  - {text: Keep the captain looking the wrong way., npc: Captain Ilvane, sway: moderate, side: opposition}

opposition:
  - name: Lord Veshtan
    level: 9
    ancestry: human
    skills: {Diplomacy: 17, Bluff: 17, Appraise: 17, Knowledge (nobility): 17, Sense Motive: 15}
  - name: Lady Oriel
    level: 8
    ancestry: half-elf
    skills: {Bluff: 17, Intimidate: 15, Perception: 17, Perform (dance): 17, Sense Motive: 15}

targets:
  - name: Nolliss
    vitals: CN venerable elf, expert 9
    appearance: Silver-haired, wiry and tattooed to the fingertips, with grey eyes that miss nothing.
    manner: Unhurried and dry. She calls anyone under two hundred "child".
    recognize: [Knowledge (local)]
    background: >-
      One of the two chiefs of the jungle elves, and close to seven hundred years old. Custom obliges
      her to attend. She thinks the match unfair to a groom who will not live long enough to gain by it.
    goals: To let the young make their own mistakes, since only the groom stands to lose.
    skills: {Bluff: 15, Diplomacy: 15, Knowledge (history): 18, Knowledge (local): 18, Sense Motive: 15}
    saves: {Fortitude: -1, Reflex: 0, Will: 12}
    discovery: {Sense Motive: easy}
    primary_skills:
      Diplomacy: average
      Knowledge (arcana): {difficulty: average, note: she likes a serious student of magic.}
      Knowledge (history): {difficulty: easy, note: the older the tale the better.}
      Knowledge (nobility): {difficulty: easy, note: she notices who gives a chief her due.}
    secondary_skills: difficult
    biases:
      - text: She cannot take seriously any people who live under two centuries.
        modifier: -2
        if: {feature: [human, half-elf, half-orc, halfling, orc, goblin, hobgoblin, kitsune, kobold, catfolk, ratfolk, tengu]}
    strengths: [Threats. She has survived far worse.]
    weaknesses: [Deference to her rank or her learning.]
    offended: [{condition: in Nolliss's bad books}]
    completion: {successes: 4}
    benefit: She vouches for her own camp, and mentions some furtive men seen near the human envoys' tents.
    penalty: She has nothing more to say to them.
    favors:
      - {text: Bring her news of the wider world that bears on her interests., sway: 1, dc: 20, dc_step: 5, repeatable: true}
    reactions:
      The insulting gift: She laughs for the first time in a decade.
  - name: Captain Ilvane
    vitals: LN adult elf, ranger 9
    appearance: In dress armour, with her back to a tree and a full cup that she never lifts.
    manner: Short sentences. She looks past whoever is speaking, at the exits.
    recognize: [Knowledge (local), Knowledge (nobility)]
    background: Commander of the bride's guard. She lost a charge to poison once, and was nearly exiled for it.
    goals: To get everyone through the night alive.
    hidden_agenda: A seal has gone missing from her own tent, and she has told nobody.
    skills: {Perception: 19, Sense Motive: 14, Survival: 16}
    saves: {Fortitude: 8, Reflex: 10, Will: 5}
    discovery: {Sense Motive: easy, Perception: average}
    primary_skills:
      Perception: {difficulty: easy, note: point out a gap in her cordon.}
      Survival: {difficulty: easy, note: talk of tracks and trails.}
      Profession (soldier): easy
      Bluff: challenging
    biases:
      - {text: She trusts anyone who has served in a guard or an army., modifier: 2}
    strengths: [Flattery. It makes her check her purse.]
    weaknesses: [Plain speaking., An offer to stand a watch.]
    completion: {successes: 3}
    favors:
      - {text: Search the kitchens for her without alarming the guests., completion: 2, encounters: 1}
    reactions:
      The lanterns go out: She has the bride under a table before the first scream.
  - name: Envoy Marrec
    vitals: N middle-aged human, aristocrat 8
    appearance: Round, damp and overdressed for the jungle, with ink on one cuff.
    manner: Agrees warmly with everything, and commits to nothing.
    recognize: [Knowledge (nobility)]
    background: He speaks for the river towns, and carries their seal.
    goals: To go home with a treaty that nobody can blame him for.
    hidden_agenda: He owes Lord Veshtan four thousand in gold.
    skills: {Appraise: 14, Bluff: 13, Diplomacy: 16, Sense Motive: 12}
    saves: {Fortitude: 2, Reflex: 2, Will: 7}
    discovery: {Sense Motive: easy, Knowledge (local): easy}
    primary_skills:
      Appraise: {difficulty: easy, note: show him the figures.}
      Knowledge (local): easy
      Diplomacy: average
      Bluff: average
    biases:
      - {text: He is at ease with other humans., modifier: 2, if: {feature: human}}
    strengths: [Appeals to honour or to history.]
    weaknesses: [Any promise that the blame will fall elsewhere.]
    completion: {progress: 27}
    sway: {Lord Veshtan: minor}
    favors:
      - {text: Buy up or cancel his debt., sway: 1}
  - name: Old Tamsu
    vitals: NG old gnome, druid 9
    appearance: Small, mossy, and usually asleep somewhere unexpected.
    manner: Answers the question before last. Very fond of beetles.
    recognize: [Knowledge (nature), Knowledge (religion)]
    background: Keeper of the shrine, who will read the omens at the last toast.
    goals: To be told the truth by somebody tonight, just once.
    skills: {Knowledge (nature): 17, Sense Motive: 20}
    saves: {Fortitude: 7, Reflex: 3, Will: 12}
    discovery: {Sense Motive: average, Knowledge (nature): easy}
    primary_skills:
      Knowledge (nature): easy
      Knowledge (religion): easy
      Perform (any): {difficulty: average, note: he loves a story or a song.}
      Diplomacy: challenging
    strengths: ["Lies, however kind."]
    weaknesses: [Admitting a fault., Asking about the beetles.]
    completion: {successes: 4}
    locate: true
  - name: Prince Sael
    vitals: CG young elf, bard 7
    appearance: The bride's brother, in feathers, at the centre of the loudest group.
    manner: Bored within a sentence unless there is a wager in it.
    recognize: [Knowledge (nobility)]
    background: Second in line, and happy about it. Everyone confides in him, because nobody thinks that he listens.
    goals: To see his sister happy, and to be amused.
    skills: {Bluff: 15, Perform (dance): 17, Sense Motive: 9}
    saves: {Fortitude: 2, Reflex: 8, Will: 5}
    discovery: {Sense Motive: easy}
    primary_skills: {Acrobatics: easy, Perform (any): easy, Sleight of Hand: average, Bluff: average}
    biases:
      - {text: He will hear no good of anyone who has slighted his sister., modifier: -4}
    strengths: [Talk of duty.]
    weaknesses: [A dare.]
    completion: {successes: 3}
    benefit: He adopts the party as his new favourites, and every door in the elven court is open to them.

events:
  - name: The insulting gift
    phase: 2
    text: The river towns' present is unveiled, and it is a set of axes. The envoy would be grateful for any friend.
    effects: [{bonus: 2, npc: Envoy Marrec}]
  - name: A taster falls ill
    phase: 3
    after: 1
    text: One of the kitchen tasters is carried out, grey in the face. The captain is ready to listen.
    effects:
      - {bonus: 2, npc: Captain Ilvane}
      - {reveal: skills, npc: Captain Ilvane, who: party}
  - name: The prince leads the dance
    phase: 4
    text: Drums drown all serious talk. Prince Sael is first on the floor, and Old Tamsu has wandered off again.
    effects:
      - {bonus: 2, npc: Prince Sael}
      - {bonus: -2, npc: Nolliss}
      - {separate: Old Tamsu}
  - name: A word from the prince
    phase: 5
    if: {sway: {Prince Sael: minor}}
    text: Sael goes from table to table, telling everyone whom he has decided to like.
    effects: [{bonus: 2, if: {sway: {Prince Sael: minor}}}]
  - name: The lanterns go out
    phase: 5
    after: 1
    lasts: 1
    text: Every lantern dies at once. It is only a minute, but nobody's mind is on the conversation.
    effects: [{bonus: -2}]

name: Over the White Pass
rules: composite
level: 6
goal: Bring the winter's medicine over the mountains before the snow closes the road.

rounds: 3
round_length: a day
skills: [Athletics, Endurance, Nature, Perception, Dungeoneering, Heal, History, Acrobatics]
reward: surge
map_maker: {skills: [Nature, Dungeoneering, History], most_rounds: 2}
role: {name: Scout, skill: Perception, dc: 19, success: 2, failure: -1}
required_check: {skill: Endurance, dc: 12, failure: -1, surges: 1}
round_results:
  disaster: {text: A snow bridge gives way and takes the tents with it., surges: -1}
  miracle: {text: A goatherd points out the old drovers' road., skills: {Nature: 2, History: 2}}
results:
  disaster: The party turns back, frostbitten, and the valley waits for spring.
  disadvantage: Half of the medicine arrives, and late.
  advantage: The medicine arrives whole and in time.
  miracle: The party finds a way that stays open all winter. The valley names it after them.

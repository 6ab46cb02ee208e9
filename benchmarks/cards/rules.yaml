title: Cards, loops and choices
values:
  chaos: {2: 1, 1: 2, 0: 3, -1: 3, -2: 3, -3: 2, -4: 1, -8: 1}
scales:
  suit: [clubs, diamonds, hearts, spades]
records:
  card:
    fields:
      rank: 2..14
      suit: suit
      worth: {is: "min(rank, 10) if rank < 14 else 1"}
  face:
    fields:
      stars: {type: 0..2, default: 0}
      thorns: {type: 0..1, default: 0}
      copies: {type: 1..6, default: 1}
  fighter:
    fields: {hp: 0..99, armour: 1..20}
catalogues:
  cards: {record: card, every: [rank, suit]}
  omen:
    record: face
    items:
      blank: {copies: 2}
      star: {stars: 1, copies: 2}
      mixed: {stars: 1, thorns: 1}
      twin: {stars: 2}
rules:
  yahtzee:
    aim: result == 5
    steps:
      - dice = 5d6
      - repeat: 2
        do:
          - {choose: kept, from: subsets(dice)}
          - dice = pool(kept, (5 - count(kept))d6)
      - result = 5 if matches(dice) == 5 else 0
  suit:
    steps:
      - result = matches(draw(cards, 7).suit)
  run:
    steps:
      - result = straight(draw(cards, 7).rank)
  sets:
    steps:
      - hand = draw(cards, 5)
      - result = 10 * matches(hand.rank) + matches(hand.rank, 2)
  bag:
    steps:
      - result = sum(draw(chaos, 5))
  symbols:
    steps:
      - dice = 12d(omen)
      - result = [sum(dice.stars), sum(dice.thorns)]
  dealer:
    steps:
      - pile = deck(cards)
      - result = 0
      - do: [result += draw(pile).worth]
        until: result >= 17
  craps:
    steps:
      - point = sum(2d6)
      - last = point
      - if: point not in [2, 3, 7, 11, 12]
        then:
          - do: [last = sum(2d6)]
            until: last == point or last == 7
      - result = last == point and point not in [2, 3, 12]
  ruin:
    steps:
      - result = 20
      - do: [result += 1 if d20 > 11 else -1]
        until: result in [0, 40]
  push:
    aim: result
    steps:
      - result = 0
      - do:
          - die = d6
          - result = 0 if die == 1 else result + die
          - {choose: again, from: [false, true]}
        until: die == 1 or result >= 100 or not again
  strike:
    inputs: {at: fighter}
    steps:
      - if: d20 >= at.armour
        then: ["at.hp = max(0, at.hp - d8)"]
  duel:
    inputs: {first: fighter, second: fighter}
    steps:
      - do:
          - strike(at=second)
          - if: second.hp > 0
            then: [strike(at=first)]
        until: first.hp == 0 or second.hp == 0
      - result = first.hp > 0

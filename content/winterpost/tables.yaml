tables:
  letter:
    title: A letter
    text: A {draw(person)} sends {post} to a {draw(person)} at {address}. {snag}
  stranger:
    title: A stranger
    text: A {person} who is {plight}, and can offer {offer}.
  bad_ground:
    title: Bad ground
    text: "{obstacle}, and {twist}."

  person:
    chance: false
    rows: [beekeeper, bell-founder, deserter, eel-wife, innkeeper, midwife, retired bandit, schoolmaster, surveyor, undertaker]
  post:
    chance: false
    rows:
      - a proposal of marriage
      - an apology, much crossed out
      - a bottle of fever drops
      - the next move in a game of chess
      - a key with no note
      - "{2d6 × 10} pence in small coin"
  address:
    chance: false
    rows: [the slate quarry, Saint Orrin's, the drowned mill, the observatory, the customs shed, the last house in Overfell]
  snag:
    chance: false
    rows:
      - The sender comes after you, wanting it back.
      - It has been opened, and you will be blamed.
      - Its reader has moved, and the neighbours won't say where.
      - It must be read aloud, before witnesses.
      - One of you knows the handwriting.
      - "Something has its scent: {forest}."

  plight:
    chance: false
    rows:
      - walking the wrong way with great confidence
      - wearing a carrier's coat with the badge cut off
      - dragging a piano on a sledge
      - waiting for someone who said they'd be right back
      - snow-blind and hiding it
      - expecting the very letter that you carry
  offer:
    chance: false
    rows:
      - a dry barn, as good as a hut
      - a short cut, worth a league
      - "{d6 + 1} pence for your trouble"
      - news of someone you left behind
      - any one tool from the gear list
      - what the next creature wants

  obstacle:
    chance: false
    rows:
      - a rope bridge has lost its planks
      - the path is a ledge as wide as a boot
      - the tarn's ice is singing
      - a slide has buried the waymarks
      - the ford is running with slush
      - a cornice hangs over the only gully
  twist:
    chance: false
    rows:
      - the light is going
      - the mailbag's strap picks this moment to break
      - someone is calling for help from halfway
      - the wind is too loud to talk in
      - last year's carriers left a rope that looks sound
      - something on the far side is watching

  questions:
    title: Questions at the fire
    chance: false
    rows:
      - What did you think of, when the rope went tight?
      - Who do you never write to?
      - What did you make of me when we met?
      - Which letter did you open?
      - What are you saving your pence for?
      - What do I do that frightens you?
      - Who held you, before me?
      - What would make you let go?
      - Where would you be if you hadn't signed on?
      - What should I tell them, if you don't come down?

  valley: {title: Tracks in the valley, from: beasts, where: country == "valley" and not unique, chance: false}
  forest: {title: Tracks in the forest, from: beasts, where: country == "forest" and not unique, chance: false}
  tops: {title: Tracks on the tops, from: beasts, where: country == "tops" and not unique, chance: false}

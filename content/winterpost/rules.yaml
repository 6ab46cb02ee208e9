# Winter Post, a whole game. Its creatures, gear and tricks are in the spreadsheets beside this file.
format: 1
title: Winter Post
include: [tables.yaml]

layout:
  subtitle: A game of letters, bad weather and the person on your rope
  style: print.css
  cover: cover.svg
  back_cover: art/back.svg
  dedication: For whoever is on the other end.
  copyright: |
    *Winter Post* was written and drawn for Rulewright by a language model. Its places and people are invented.

    Every chance in this book was worked out exactly from the rules as they are printed here.
  blurb: |
    ## Nothing crosses the Widow’s Stair in winter but the mail.

    You carry it: on foot, roped together, past wolves, lost glaciers and one very proud goose. Sooner or later you
    will slip. Then it matters who is on the other end of the rope, and what you said to them last night.

    Inside are four playbooks, a mountain full of creatures who all want something, and a first adventure about a
    letter that is forty years late.

    *For a GM and two to four players. A run takes an evening.*
  decks:
    road: {catalogue: road, title: The road deck}

values:
  the_roll: 2d6
  grades: {awkward: 7, steep: 9, sheer: 11}
  gear_bonus: 1
  # A total that is short of the grade by no more than this is a scrape.
  margin: 2
  scrape_chill: 1
  fall_harm: d6
  nerve_lost: {sure: 2, scrape: 1, fall: 0}
  knots_to_grow: 3
  camp_rest: d4
  whiteout_at: 3
  usual_run: {leagues: 15, days: 3}
  base_warmth: 6
  base_pack: 4
  starting_pence: 6
  best_knack: 3
  wage: {late: 3, on_time: 6}
  stamps_earned: {late: 1, on_time: 2}
  # By stripe.
  stamps_needed: [0, 2, 6, 10, 16]
  knack_points: [4, 4, 5, 5, 6]
  tricks_known: [1, 2, 2, 3, 4]

scales:
  knack: [heft, footing, wits, heart]
  rope: [d4, d6, d8, d10]
  playbook: [anchor, goat, clerk, kettle]
  country: [valley, forest, tops]
  kind: [tool, clothing, provisions, charm]
  shelter: [camp, hut]
  timing: [late, on_time]

records:
  bond:
    layout: {sheet: false}
    risks:
      - rule: hold
        with: {holder: holder, mate: target, total: 4, grade: 9}
        when: outcome != "held"
        label: The rope fails to hold a fall
    fields:
      name: {type: text, label: Tied to, layout: {width: 1}}
      because: {type: text, layout: {width: 1, lines: 2}}
      die:
        type: rope
        default: d4
        label: Rope die
        layout: {width: 1}
        told:
          up: The rope die for {name} grows from {before} to {after}.
          down: The rope die for {name} shrinks from {before} to {after}.
      knots:
        type: 0..3
        default: 0
        layout: {width: 1/2}
        told:
          up: Tie a knot for {name}, making {after}.
          down: The knots for {name} are undone.
      strained:
        type: flag
        layout: {width: 1/2}
        told:
          up: The bond with {name} is strained.
          down: The bond with {name} is strained no longer.

  trick:
    layout: {sheet: false}
    fields:
      name: text
      playbook: {type: playbook, layout: {as: hidden}}
      text: {type: markdown, label: What it does}

  item:
    layout: {sheet: false}
    fields:
      name: text
      kind: kind
      price: {type: 1..20, label: Pence}
      use: markdown

  creature:
    layout: {sheet: false}
    fields:
      name: text
      country: country
      knack: {type: knack, label: Meet with}
      grade: &grade 6..12
      nerve: 0..10
      harm: dice
      wants: text
      habits: markdown
      unique: {type: flag, layout: {as: hidden}}

  card:
    label: The road
    layout: {sheet: false, card: 45x60mm, reminder: "Walk a league. Press on, or stop for the night?"}
    fields:
      name: text
      sight: {type: markdown, layout: {label: ""}}
      text: {type: markdown, label: What happens}
      snow: {type: 0..1, layout: {as: hidden}}
      copies: {type: 1..4, layout: {as: hidden}}

  carrier:
    layout:
      sheet: false
      starting: true
      reminder: >-
        **Roll `calc: the_roll` + knack,** +`calc: gear_bonus` for gear. Meet the grade and you are **sure**. Up to `calc: margin`
        short is a **scrape**: mark `calc: scrape_chill` Chill. Less is a **fall**: mark the harm, less your Coat, unless
        a mate **holds** you by adding their rope die.
    fields:
      name: {type: text, layout: {width: 1/2}}
      look: {type: text, layout: {width: 1/2}}
      heft: {type: 0..3, default: 1, layout: {column: 2/5, section: Knacks, width: 1/2}}
      footing: {type: 0..3, default: 1, layout: {width: 1/2}}
      wits: {type: 0..3, default: 1, layout: {width: 1/2}}
      heart: {type: 0..3, default: 1, layout: {width: 1/2}}
      warmth: {is: base_warmth + stripes, layout: {section: The cold, width: 1/2}}
      coat: {type: 0..2, default: 1, layout: {width: 1/2}}
      chill:
        type: 0..11
        default: 0
        layout: {as: track, width: 1, note: "Warmth is `calc: base_warmth` + stripes. Reach it and you are down."}
      stripes: {is: "count(stamps_needed, 0..stamps)", layout: {section: Service, width: 1/2}}
      pence:
        type: 0..
        default: 0
        layout: {width: 1/2}
        told: '{name} had {before} pence, and now has {after}.'
      stamps: {type: 0..16, default: 0, layout: {as: track, width: 1}}
      tricks: {list: trick, layout: {column: 3/5, catalogue: tricks}}
      pack: {list: item, layout: {show: [name], lines: 7, note: "It holds `calc: base_pack` things, plus your Heft."}}
      bonds: {list: bond, layout: {column: 1, across: 3, lines: 3}}
      points: {is: heft + footing + wits + heart, layout: {as: hidden}}
    require:
      - require: points == knack_points[stripes]
        message: This carrier's knacks should add up to {knack_points[stripes]}.
      - require: count(tricks) == tricks_known[stripes]
        message: This carrier's tricks should number {tricks_known[stripes]}.
      - require: count(pack) <= base_pack + heft
        message: This carrier's pack holds only {base_pack + heft} things.

  anchor:
    extends: carrier
    label: The Anchor
    fields:
      heft: {default: 2}
      wits: {default: 0}
      tricks: {default: [tricks.dig_in], layout: {where: playbook == "anchor"}}
  goat:
    extends: carrier
    label: The Goat
    fields:
      footing: {default: 2}
      heart: {default: 0}
      tricks: {default: [tricks.first_across], layout: {where: playbook == "goat"}}
  clerk:
    extends: carrier
    label: The Clerk
    fields:
      wits: {default: 2}
      heft: {default: 0}
      tricks: {default: [tricks.almanac], layout: {where: playbook == "clerk"}}
  kettle:
    extends: carrier
    label: The Kettle
    fields:
      heart: {default: 2}
      footing: {default: 0}
      tricks: {default: [tricks.brew_up], layout: {where: playbook == "kettle"}}

catalogues:
  beasts: {title: Creatures, record: creature, from: creatures.csv}
  gear: {record: item, from: gear.csv}
  tricks: {record: trick, from: tricks.csv}
  road: {title: The road deck, record: card, from: road.csv}

rules:
  attempt:
    title: The roll
    inputs: {carrier: carrier, knack: knack, grade: *grade, geared: flag}
    steps:
      - bonus = [carrier.heft, carrier.footing, carrier.wits, carrier.heart][rank(knack)]
      - total = roll(the_roll) + bonus + (gear_bonus if geared else 0)
      - say: With {knack} {bonus}{" and the right gear" if geared else ""}, that makes {total} against {grade}.
    outcomes:
      sure:
        when: total >= grade
        because: That meets the grade.
      scrape:
        when: total >= grade - margin
        because: That is {grade - total} short, and up to {margin} short is a scrape.
      fall:
        because: That is {grade - total} short, and more than {margin} short is a fall.

  suffer:
    title: Marking Chill
    inputs: {carrier: carrier, chill: number}
    steps:
      - carrier.chill = clamp(carrier.chill + max(0, chill), 0, carrier.warmth)

  brave:
    title: Brave it
    text: "When you do something that the mountain could punish, roll `calc: the_roll` and add a knack."
    inputs:
      carrier: carrier
      knack: knack
      grade: {type: *grade, default: 9}
      geared: {type: flag, label: The right gear}
    steps:
      - result = attempt(carrier=carrier, knack=knack, grade=grade, geared=geared).outcome
    outcomes:
      sure:
        when: result == "sure"
        text: You do it, and it costs you nothing.
      scrape:
        when: result == "scrape"
        text: "You do it, barely. Mark `calc: scrape_chill` Chill."
        then: ["suffer(carrier=carrier, chill=scrape_chill)"]
      fall:
        text: "You fail, and things get worse. Mark `calc: fall_harm` Chill, less your Coat."
        then: ["suffer(carrier=carrier, chill=roll(fall_harm) - carrier.coat)"]

  hold:
    title: Hold
    text: When a mate's roll is a fall, and your bond with them is not strained, strain it and add your rope die to their total.
    inputs:
      holder: carrier
      bond: bond
      mate: carrier
      total: {type: 2..9, label: The mate's total}
      grade: {type: *grade, default: 9}
      letting_go: flag
    steps:
      - require: total < grade - margin
        message: Only a fall can be held.
      - require: not bond.strained
        message: This bond is strained. Splice it first.
      - bond.strained = true
      - lift = total + roll(bond.die)
      - say: The rope lifts {total} to {lift}, against a grade of {grade}.
    outcomes:
      held:
        when: lift >= grade - margin
        because: That is near enough for a scrape.
        text: The rope takes the weight. Their fall becomes a scrape, however high the total.
        then: ["suffer(carrier=mate, chill=scrape_chill)"]
      dragged:
        when: not letting_go
        because: That is still a fall, and {holder.name} keeps hold.
        text: It isn't enough, and you hang on. You both take the fall, from one roll of the harm. Tie a knot.
        then:
          - harm = roll(fall_harm)
          - suffer(carrier=mate, chill=harm - mate.coat)
          - suffer(carrier=holder, chill=harm - holder.coat)
          - tie_knot(bond=bond)
      let_go:
        because: That is still a fall, and {holder.name} lets go.
        text: It isn't enough, and you let go. They fall alone. Your rope die shrinks a size, and its knots are lost.
        then:
          - suffer(carrier=mate, chill=roll(fall_harm) - mate.coat)
          - bond.die = shift(bond.die, -1)
          - bond.knots = 0

  tie_knot:
    title: Tying a knot
    inputs: {bond: bond}
    steps:
      - if: bond.knots + 1 < knots_to_grow
        then: [bond.knots += 1]
        else:
          - bond.knots = 0
          - bond.die = shift(bond.die, 1)

  splice:
    title: Splice
    text: When you sit at the night's fire with a strained bond, that mate asks you a question.
    inputs:
      bond: bond
      truthful: {type: flag, default: true}
    steps:
      - require: bond.strained
        message: Only a strained bond can be spliced.
      - bond.strained = false
    outcomes:
      answered:
        when: truthful
        because: false
        text: You tell them the truth. Clear the strain, and tie a knot.
        then: [tie_knot(bond=bond)]
      dodged:
        because: false
        text: You joke, lie or poke the fire. Clear the strain, and that is all.

  exchange:
    title: Face it
    text: >-
      When you stand between a creature and the mail, roll `calc: the_roll` and add the knack that it is met with,
      against its grade.
    inputs:
      carrier: carrier
      foe: creature
      geared: {type: flag, label: The right gear}
    steps:
      - result = attempt(carrier=carrier, knack=foe.knack, grade=foe.grade, geared=geared).outcome
      - foe.nerve = max(0, foe.nerve - nerve_lost[result])
    outcomes:
      sure:
        when: result == "sure"
        text: "It loses `calc: nerve_lost.sure` Nerve."
      scrape:
        when: result == "scrape"
        text: "It loses `calc: nerve_lost.scrape` Nerve, and you mark `calc: scrape_chill` Chill."
        then: ["suffer(carrier=carrier, chill=scrape_chill)"]
      fall:
        text: Mark its harm as Chill, less your Coat.
        then: ["suffer(carrier=carrier, chill=roll(foe.harm) - carrier.coat)"]

  fight:
    title: Alone, to the finish
    inputs:
      carrier: carrier
      foe: creature
    steps:
      - do: ["exchange(carrier=carrier, foe=foe, geared=false)"]
        until: foe.nerve == 0 or carrier.chill == carrier.warmth
    outcomes:
      gives_way:
        when: foe.nerve == 0
        label: It gives way
        because: It has no Nerve left.
      down:
        label: You are down
        because: Chill has reached {carrier.name}’s Warmth, and the foe still has {foe.nerve} Nerve.

  march:
    title: A day's march
    text: Shuffle the road deck. Turn a card, walk a league, and play out what the card says. Then decide together whether to press on.
    aim: leagues
    steps:
      - pile = deck(road)
      - leagues = 0
      - snow = 0
      - do:
          - snow += draw(pile).snow
          - leagues += 1
          - onward = false
          - if: snow < whiteout_at
            then:
              - {choose: onward, from: [false, true], text: "Press on?"}
        until: not onward
      - say: That is {leagues} leagues, with {snow} Snow showing.
    outcomes:
      halt:
        when: snow < whiteout_at
        because: It takes {whiteout_at} to lose the road.
        text: You stop for the night, and keep every league.
      whiteout:
        because: false
        text: "With `calc: whiteout_at` Snow showing, you wander in circles until dark. Keep half of the day's leagues, rounded down."
        then: [leagues = floor(leagues / 2)]

  rest:
    title: A night's rest
    inputs: {carrier: carrier, shelter: shelter}
    steps:
      - carrier.chill = 0 if shelter == "hut" else max(0, carrier.chill - roll(camp_rest))

  buy:
    title: Buying gear
    inputs: {carrier: carrier, item: item}
    steps:
      - require: carrier.pence >= item.price
        message: That costs {item.price} pence.
      - require: count(carrier.pack) < base_pack + carrier.heft
        message: The pack is full.
      - require: item.name not in carrier.pack
        message: Stores issues one of each thing to a carrier.
      - carrier.pence -= item.price
      - carrier.pack[item.name] = item

  deliver:
    title: Deliver
    text: When the letter is in the right hands, every carrier on the rope is paid and has their book stamped.
    inputs: {carrier: carrier, timing: timing}
    steps:
      - before = carrier.stripes
      - carrier.pence += wage[timing]
      - carrier.stamps = min(max(stamps_needed), carrier.stamps + stamps_earned[timing])
      - say: That earns {wage[timing]} pence.
    outcomes:
      promoted:
        when: carrier.stripes > before
        because: With {carrier.stamps} stamps, a new stripe is due.
        text: Sew on a stripe, and take what comes with it.
      paid:
        because: No new stripe is due.
        text: There is another bag waiting.

glossary:
  Bond: What you feel for one mate. It has a rope die and knots, and may be strained.
  Chill: Cold, hurt and fright together. When it reaches your Warmth, you are down.
  Coat: What you take off the harm of each fall.
  Grade: The total that a roll must meet to be sure.
  Knack: Heft, Footing, Wits or Heart. You add one to each roll.
  Knot: A step toward a larger rope die, tied when you hang on or tell the truth.
  League: The distance that one card of the road deck takes you.
  Nerve: How much a creature will put up with. With none left, it gives way.
  Mate: Another carrier on your rope.
  Rope die:
    text: The die that you add to a mate's total when you hold them.
    see: rope.md#holding
  Scrape: A roll just short of its grade. You succeed, and mark Chill.
  Splice: To clear a bond's strain, by facing a question at the fire.
  Stripe: A carrier's rank, earned with stamps.
  Warmth: The most Chill that you can bear.
  Whiteout: The end of a day on which you drew too much Snow.

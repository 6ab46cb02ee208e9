# Relationships with facets and favor. Unofficial: see credits.md.
format: 1
title: Favor

layout:
  style: print.css
  cover: cover.svg
  subtitle: Friends, enemies and what they could lend

values:
  favor_slots: 3
  favor_step: 1
  state_step: 1
  skill_dice: 1
  project_sections: 3
  starting: {friends: 1, enemies: 1, factions: 0}
  upkeep_from: admiring
  compensation_from: unfriendly

  # Rulings and options: see rulings.md. The source gives no die size or result bands.
  stand_in: {die: 6, triumph_dice: 2, success: 6, costly: 4, failure: 2, fewest_dice: 1}
  state_dice: {hateful: -1, unfriendly: -1, indifferent: 0, good: 1, admiring: 1, loving: 1}
  advantage_dice: 1
  wealth_loss: 1
  refill_after_fall: false

scales:
  state: [hateful, unfriendly, indifferent, good, admiring, loving]
  kind: [person, faction]
  facet: [skill, interest]
  result: [triumph, success, costly, failure, catastrophe]
  entry: [rolled, triumph, success, costly, failure, catastrophe]
  payment: [no_wealth, pouches, assets, wealth_state]
  project: [atonement, payment, gift, celebration]
  measure: [favor, state]

records:
  relationship:
    description: How a person or a faction feels about you, and what they could lend.
    risks:
      - {rule: persuade, with: {hero: holder}, label: The state falls if you persuade them to lend their skill}
      - {rule: neglect, when: outcome == "slips", label: Slips if you neglect them}
      - {rule: settle_debt, with: {repaid: false}, label: The state falls if a debt goes unpaid}
    layout:
      copies: 3
      reminder: &favor_reminder |
        **Favor.** Gain it with all `calc: favor_slots` slots full, and the state rises and the slots empty. Lose it
        with none, and the state falls.

        **Influence.** *Triumph:* the facet is lent and the state rises. *Success:* lent, and you gain favor. *Costly:*
        lent, and you owe a favor. *Failure:* you lose favor. *Catastrophe:* the state falls.

        **Amends.** One try each adventure. A success marks a section, and `calc: project_sections` sections raise
        the state.
    fields:
      name: {type: text, layout: {width: 5/12}}
      kind: {type: kind, default: person, layout: {width: 1/4}}
      role: {type: text, layout: {width: 1/3}}
      skill: {type: text, label: Skill facet, layout: {width: 1/2}}
      interest: {type: text, label: Interest facet, layout: {width: 1/2}}
      state: {type: state, default: indifferent, layout: {width: 5/6}}
      favor:
        type: 0..3
        default: 0
        layout: {width: 1/6}
        told:
          up: Favor with {name} rises from {before} to {after}.
          down: Favor with {name} falls from {before} to {after}.
      borrowed:
        list: facet
        label: Facets borrowed
        layout: {width: 1/4}
        told:
          up: The {by} facet is now on loan from {name}.
          down: false
      debts:
        type: 0..
        default: 0
        label: Favors owed
        layout: {width: 1/6}
        told:
          up: The favors owed to {name} go up to {after}.
          down: The favors owed to {name} go down to {after}.
      project:
        type: 0..3
        default: 0
        label: Project
        layout: {width: 1/5}
        told:
          up: The project for {name} now stands at {after}.
          down: false
      mended:
        type: flag
        label: Mending tried
        layout: {width: 1/5}
        told:
          up: false
          down: Mending can be tried with {name} again.
      insulted:
        type: flag
        layout: {width: 1/6}
        told:
          up: The insult to {name} stands until it is answered.
          down: The insult to {name} is answered.

  character:
    layout: {reminder: *favor_reminder}
    fields:
      name: {type: text, layout: {width: 1}}
      charm: {type: 0..5, default: 0, layout: {width: 1/5}}
      wits: {type: 0..5, default: 0, layout: {width: 1/5}}
      vigor: {type: 0..5, default: 0, layout: {width: 1/5}}
      influence: {type: flag, label: Influence skill, layout: {width: 1/5}}
      trade: {type: flag, label: Trade skill, layout: {width: 1/5}}
      pouches: {type: 0.., default: 0, layout: {width: 1/5}}
      assets: {type: 0.., default: 0, layout: {width: 1/5}}
      wealth: {type: 0..5, default: 0, label: Wealth state, layout: {width: 3/5}}
      relationships:
        list: relationship
        told:
          up: Write {by} on {name}’s sheet.
    require:
      - require: starting_ties(relationships=relationships).outcome == "ready"

rules:
  starting_ties:
    title: Starting relationships
    inputs:
      relationships: {list: relationship}
    steps:
      - friends = 0
      - enemies = 0
      - factions = 0
      - for: other
        in: relationships
        do:
          - friends += 1 if other.state == "good" else 0
          - enemies += 1 if other.state == "unfriendly" else 0
          - factions += 1 if other.kind == "faction" else 0
      - require: friends == starting.friends
        message: A character starts with {starting.friends} friend, whose state is good.
      - require: enemies == starting.enemies
        message: A character starts with {starting.enemies} enemy, whose state is unfriendly.
      - require: factions == starting.factions
        message: A character starts with {starting.factions} relationships with factions.
      - require: count(relationships) == friends + enemies
        message: A character starts with friends and enemies only. Others are met in play.
      - say: That is {friends} friend, {enemies} enemy and nobody else.
    outcomes:
      ready: {label: Ready to play}

  gain_favor:
    title: Gaining favor
    text: Fill a slot. If they were all full, raise the state a step and empty them.
    inputs:
      other: {type: relationship, label: Relationship}
    outcomes:
      filled:
        when: other.favor + favor_step <= favor_slots
        label: A slot fills
        because: There is an empty slot to fill.
        then:
          - other.favor += favor_step
      rises:
        when: other.state != "loving"
        label: The state rises
        because: All {favor_slots} slots are full already.
        then:
          - other.state = shift(other.state, state_step)
          - other.favor = 0
      at_best:
        label: Nothing left to gain
        because: Every slot is full, and the state is {other.state} already.

  lose_favor:
    title: Losing favor
    text: Empty a slot. If they were all empty, lower the state a step.
    inputs:
      other: {type: relationship, label: Relationship}
    outcomes:
      emptied:
        when: other.favor >= favor_step
        label: A slot empties
        because: There is favor to lose.
        then:
          - other.favor -= favor_step
      falls:
        when: other.state != "hateful"
        label: The state falls
        because: Every slot is empty already.
        then:
          - other.state = shift(other.state, -state_step)
          - other.favor = favor_slots if refill_after_fall else 0
      at_worst:
        label: Nothing left to lose
        because: Every slot is empty, and the state is {other.state} already.

  stand_in_roll:
    title: Stand-in roll
    text: This reference's own roll, used because the source gives no die size or result bands.
    inputs:
      size: {type: 1..12, label: Dice}
    steps:
      - dice = (size)d(stand_in.die)
    outcomes:
      triumph: {when: "count(dice, stand_in.success..) >= stand_in.triumph_dice"}
      success: {when: highest(dice) >= stand_in.success}
      costly: {when: highest(dice) >= stand_in.costly, label: Costly success}
      failure: {when: highest(dice) >= stand_in.failure}
      catastrophe:

  attempt:
    title: Building the pool
    inputs:
      dice: {type: -4..11, label: Dice before the state}
      state: state
      entered: {type: entry, default: rolled, label: Result}
    steps:
      - size = max(stand_in.fewest_dice, dice + state_dice[state])
      - say: With the state at {state}, the pool is {size} {"die" if size == 1 else "dice"}.
      - if: entered == "rolled"
        then:
          - result = stand_in_roll(size=size).outcome
        else:
          - say: The table rolls it by the game's own rules.
          - result = entered

  influence:
    title: Influence attempt
    text: Name the facet that you want to borrow, build a pool and roll.
    inputs:
      other: {type: relationship, label: Relationship}
      facet: {type: facet, default: skill, label: Facet wanted}
      dice: &own_dice {type: 0..10, label: "Trait, skill and facet dice"}
      disadvantages: {type: 0..4, default: 0}
      paid: {type: flag, label: Wealth stands in}
      entered: {type: entry, default: rolled, label: Result}
    steps:
      - require: facet not in other.borrowed
        message: That facet is already borrowed. Use it before asking again.
      - if: disadvantages > 0
        then:
          - say: Disadvantages take away {disadvantages * advantage_dice}.
      - result = attempt(dice=dice - disadvantages * advantage_dice, state=other.state, entered=entered).result
      - if: result in ["triumph", "success", "costly"]
        then:
          - other.borrowed += facet
    outcomes:
      triumph:
        when: result == "triumph"
        text: They lend the facet and think better of you for asking.
        then:
          - other.state = shift(other.state, state_step)
      success:
        when: result == "success"
        text: They lend the facet, and you gain favor.
        then:
          - gain_favor(other=other)
      costly:
        when: result == "costly"
        label: Costly success
        text: They lend the facet, and expect a favor in return.
        then:
          - other.debts += 0 if paid else 1
      failure:
        when: result == "failure"
        text: They refuse, and think a little less of you for asking.
        then:
          - if: not paid
            then:
              - lose_favor(other=other)
      catastrophe:
        text: They refuse, and real harm is done.
        then:
          - if: not paid
            then:
              - other.state = shift(other.state, -state_step)

  persuade:
    title: Persuasion
    text: Win them over, with Charm and the influence skill.
    inputs: &request
      hero: {type: character, label: Character}
      other: {type: relationship, label: Relationship}
      facet: {type: facet, default: skill, label: Facet wanted}
      helpful: {type: 0..4, default: 0, label: Helpful facets}
      opposing: {type: 0..3, default: 0, label: Enemies' facets}
      endangers: {type: flag, label: Endangers the relationship}
      entered: {type: entry, default: rolled, label: Result}
    steps:
      - dice = hero.charm + (skill_dice if hero.influence else 0) + helpful
      - say: Charm, skill and helpful facets come to {dice}.
      - asked = influence(other=other, facet=facet, dice=dice, disadvantages=opposing + (1 if endangers else 0), entered=entered)

  negotiate:
    title: Negotiation
    text: Strike a bargain, with Wits and either influence or trade. Wealth may stand in, and then it takes the losses.
    inputs:
      <<: *request
      payment: {type: payment, default: no_wealth, label: Wealth at stake}
    steps:
      - paid = payment != "no_wealth"
      - stake = hero.pouches if payment == "pouches" else hero.assets if payment == "assets" else hero.wealth
      - require: not paid or stake >= wealth_loss
        message: There is nothing of that kind left to put at stake.
      - dice = (hero.wealth if paid else hero.wits) + (skill_dice if hero.influence or hero.trade else 0) + helpful
      - say: '{"Wealth" if paid else "Wits"}, skill and helpful facets come to {dice}.'
      - asked = influence(other=other, facet=facet, dice=dice, disadvantages=opposing + (1 if endangers else 0), paid=paid, entered=entered)
      - if: paid and asked.outcome not in ["triumph", "success"]
        then:
          - say: The cost falls on wealth, and the relationship is spared.
          - hero.pouches -= wealth_loss if payment == "pouches" else 0
          - hero.assets -= wealth_loss if payment == "assets" else 0
          - hero.wealth -= wealth_loss if payment == "wealth_state" else 0

  threaten:
    title: Threat
    text: Frighten them into it, with Vigor or influence. They may hold it against you even when it works.
    inputs:
      <<: *request
      resented: {type: flag, label: They resent it}
    steps:
      - dice = hero.vigor + (skill_dice if hero.influence else 0) + helpful
      - say: Vigor, skill and helpful facets come to {dice}.
      - asked = influence(other=other, facet=facet, dice=dice, disadvantages=opposing + (1 if endangers else 0), entered=entered)
      - if: resented and facet in other.borrowed
        then:
          - say: It works, but the GM rules that they resent it.
          - other.state = shift(other.state, -state_step)
      - if: asked.outcome == "catastrophe"
        then:
          - say: This may turn violent.

  meet:
    title: A new acquaintance
    text: Write down someone new. They start indifferent, with no favor.
    inputs:
      hero: {type: character, label: Character}
      id: {type: text, label: Short name}
      other: {type: relationship, label: Relationship}
    steps:
      - require: id not in hero.relationships
        message: There is a relationship called {id} already.
      - require: other.state == "indifferent" and other.favor == 0
        message: A new acquaintance starts indifferent, with no favor.
      - say: '{hero.name} meets {other.name}.'
      - hero.relationships[id] = other

  approach:
    title: Negotiating with a stranger
    text: A negotiation can be the start of a relationship.
    inputs:
      hero: {type: character, label: Character}
      id: {type: text, label: Short name}
      other: {type: relationship, label: Relationship}
      facet: {type: facet, default: skill, label: Facet wanted}
      entered: {type: entry, default: rolled, label: Result}
    steps:
      - meet(hero=hero, id=id, other=other)
      - asked = negotiate(hero=hero, other=hero.relationships[id], facet=facet, entered=entered).asked

  use_facet:
    title: Using a borrowed facet
    text: A borrowed facet helps once, and then goes back.
    inputs:
      other: {type: relationship, label: Relationship}
      facet: {type: facet, default: skill}
    steps:
      - require: facet in other.borrowed
        message: That facet isn't borrowed. Each loan is good for one use.
      - say: The loan from {other.name}, “{other.skill if facet == "skill" else other.interest}”, is used up.
      - other.borrowed -= facet

  settle_debt:
    title: A favor called in
    text: They ask for what you owe. Pay it, or lose favor.
    inputs:
      other: {type: relationship, label: Relationship}
      repaid: {type: flag, default: true, told: false}
    steps:
      - require: other.debts > 0
        message: No return favor is owed here.
      - other.debts -= 1
    outcomes:
      repaid:
        when: repaid
        because: The favor is done when they ask.
        text: You are even.
      unpaid:
        because: The favor is not done when they ask.
        text: They remember that you didn't come.
        then:
          - lose_favor(other=other)

  neglect:
    title: Upkeep
    text: The best relationships need tending. A merely good one survives the odd refusal to help.
    inputs:
      other: {type: relationship, label: Relationship}
    outcomes:
      slips:
        when: other.state >= upkeep_from
        because: The state is {other.state}, and {upkeep_from} or better needs tending.
        text: They expected more of you.
        then:
          - lose_favor(other=other)
      endures:
        because: The state is {other.state}, and only {upkeep_from} or better needs tending.
        text: This once, nothing changes.

  deed:
    title: An indirect deed
    text: Word gets round. With no roll, the GM may move favor or the state.
    inputs:
      other: {type: relationship, label: Relationship}
      moves: {type: measure, default: favor}
      welcome: {type: flag, default: true, label: They welcome it}
    steps:
      - say: '{"Good" if welcome else "Bad"} news reaches {other.name}.'
      - if: moves == "state"
        then:
          - other.state = shift(other.state, state_step if welcome else -state_step)
        else:
          - if: welcome
            then:
              - gain_favor(other=other)
            else:
              - lose_favor(other=other)

  story_hook:
    title: A story hook resolved
    text: When a story about them comes to its end, the GM may move the state a step.
    inputs:
      other: {type: relationship, label: Relationship}
      welcome: {type: flag, default: true, label: It ended well for them}
    steps:
      - deed(other=other, moves="state", welcome=welcome)

  insult:
    title: An insult
    text: An insult has to be played out, and from an enemy it has to be paid for too.
    inputs:
      other: {type: relationship, label: Relationship}
    steps:
      - other.insulted = true
    outcomes:
      compensation:
        when: other.state <= compensation_from
        label: A scene and compensation
        because: The state is {other.state}, and {compensation_from} or worse calls for more than a scene.
        text: Words won't be enough.
      scene:
        label: A scene
        because: The state is {other.state}, and only {compensation_from} or worse calls for more than a scene.
        text: Go and face them.

  answer_insult:
    title: Answering for an insult
    text: Play the scene, and bring compensation if the state calls for it.
    inputs:
      other: {type: relationship, label: Relationship}
      compensated: flag
    steps:
      - require: other.insulted
        message: There is no insult to answer for.
      - require: compensated or other.state > compensation_from
        message: At {compensation_from} or worse, an insult needs compensation as well as a scene.
      - say: The scene is played{" and compensation is made" if compensated else ""}.
      - other.insulted = false

  mend:
    title: Amends and celebrations
    text: Work on a project to raise the state. Each success marks a section, and the last one completes it.
    inputs:
      other: {type: relationship, label: Relationship}
      project: {type: project, default: atonement}
      dice: *own_dice
      entered: {type: entry, default: rolled, label: Result}
    steps:
      - require: not other.mended
        message: Mending can be tried once per adventure, and this relationship has had its try.
      - other.mended = true
      - if: project == "gift"
        then:
          - say: A gift gives an advantage.
      - result = attempt(dice=dice + (advantage_dice if project == "gift" else 0), state=other.state, entered=entered).result
      - marked = result in ["triumph", "success", "costly"]
    outcomes:
      complete:
        when: marked and other.project + 1 >= project_sections
        label: Project complete
        because: Any success counts, and this is the last of the {project_sections} that the project needs.
        text: The last section is marked, and the state rises.
        then:
          - other.project = 0
          - other.state = shift(other.state, state_step)
      progress:
        when: marked
        because: Any success counts, but the project needs {project_sections}.
        text: Mark a section.
        then:
          - other.project += 1
      no_progress:
        because: Only a success counts toward the project.
        text: Try again next adventure.

  new_adventure:
    title: A new adventure
    text: Every relationship may be mended once more.
    inputs:
      hero: {type: character, label: Character}
    steps:
      - for: other
        in: hero.relationships
        do:
          - other.mended = false

  ask_repeatedly:
    title: Asking again and again
    text: Several influence attempts in a row, for the odds. Each facet is used as soon as it is lent.
    inputs:
      other: {type: relationship, label: Relationship}
      dice: *own_dice
      times: 1..4
    steps:
      - repeat: times
        do:
          - other.borrowed = []
          - influence(other=other, dice=dice)

glossary:
  Amends: A project to repair a relationship by atoning, paying up or giving gifts.
  Costly success:
    text: A result that gets you the facet and leaves you owing a favor in return.
    see: influence.md#the-results
  Facet:
    text: Something a person or faction is good at or cares about. It can be borrowed for one use.
    see: influence.md#borrowed-facets
  Favor slot:
    text: One of the circles that record small kindnesses and slights between steps of the state.
    see: relationships.md#favor-and-state
  Project: Amends or a celebration, finished one section at a time.
  Stand-in roll: The dice that this reference uses for its odds. They are not the game's own rule.
  State:
    text: How someone feels about you, from hateful up to loving.
    except: wealth state
  Upkeep: The attention that an admiring or loving relationship needs in order to stay that way.

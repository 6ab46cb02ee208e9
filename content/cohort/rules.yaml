# The Relationship Spotlight, from Relics of the Moon. Unofficial: see credits.md.
format: 1
title: Relationship Spotlight

layout:
  style: print.css
  cover: cover.svg
  subtitle: One relationship at a time, and what it can do
  decks:
    stunts:
      rules: [growing_together, pop_culture, long_haul, nice_try, got_your_back]

values:
  pair_size: 2
  activation_cost: 1
  activation_rank: 3
  pop_culture_dice: 2
  nice_try_dice: 2
  nice_try_cost: 1
  long_haul_cost: 1
  doom_per_stress: 1
  tension: {ranks_per_doom: 1, stress_per_doom: 1}

  # From other pages of the game's site, which vary by playtest version.
  die_size: 6
  score: {-2: -2, -1: -2, 0: -1, 1: -1, 2: 0, 3: 0, 4: 0, 5: 1, 6: 1, 7: 2, 8: 2, 9: 3}
  disaster_at: -1
  growth_pool: 10
  growth_spend: {fewest: 2, most: 5}

scales:
  stunt: [none, growing_together, pop_culture, long_haul, nice_try, got_your_back]
  effect: [helpful, hindering]
  source: [challenge, tension]
  growth_stage: [none, failed, rerolled]

records:
  relationship:
    layout: {sheet: false}
    fields:
      name: text
      nature: text

  member:
    label: Cohort member
    fields:
      name: {type: text, layout: {width: 1/2}}
      culture: {type: text, layout: {width: 1/2}}
      expertise: {list: text, layout: {width: 1}}
      growth: {type: 0..10, default: 0, label: Growth dice, layout: {section: Growth and Stress, width: 3/4}}
      stress: {type: 0.., default: 0, layout: {width: 1/4}}
      growth_test:
        type: growth_stage
        default: none
        label: Last Growth test
        layout: {width: 3/4}
        told: false
      spent: {type: 0..5, default: 0, label: Dice in that test, layout: {width: 1/4}, told: false}
      relationships: {list: relationship, layout: {lines: 12}}

  cohort:
    label: Spotlight tracker
    description: What the whole table shares, and which pair is in the spotlight.
    layout:
      reminder: |
        **Activate.** Spend `calc: activation_cost` Destiny to make the relationship a Rank `calc: activation_rank`
        modifier, helpful or hindering, for one turn.

        **Stunt.** The pair may choose one for the session, and either of them can use it.

        **Tension.** Each point of Doom buys `calc: tension.ranks_per_doom` hindering rank, or
        `calc: tension.stress_per_doom` Stress on the Cohort that can't be prevented.
    fields:
      name: {type: text, layout: {width: 1}}
      players: {type: 2.., default: 4, label: Player characters, layout: {section: The table, width: 1/4}}
      destiny:
        type: 0..
        default: 0
        layout: {width: 1/4}
        told:
          down: That leaves {after} Destiny.
      doom:
        type: 0..
        default: 0
        layout: {width: 1/4}
        told:
          up: Doom rises from {before} to {after}.
          down: That leaves {after} Doom.
      stress:
        type: 0..
        default: 0
        label: Cohort Stress
        layout: {width: 1/4}
        told:
          up: The Cohort’s Stress rises from {before} to {after}.
      pair:
        list: text
        label: In the spotlight
        layout: {section: This session, lines: 2, width: 3/4}
        told:
          up: false
          down: '{by} leave the spotlight.'
      kept:
        type: flag
        label: Kept for the Scenario
        layout: {width: 1/4}
        told:
          up: It is kept for the Scenario.
          down: false
      stunt:
        type: stunt
        default: none
        layout: {width: 1}
        told:
          up: The pair chooses {after}.
          down: '{before} lapses.'
      helpful:
        type: 0..
        default: 0
        label: Helpful ranks
        layout: {section: This turn, width: 1/4}
        told:
          up: false
          down: The helpful ranks lapse.
      hindering:
        type: 0..
        default: 0
        label: Hindering ranks
        layout: {width: 1/4}
        told:
          up: The hindering ranks rise from {before} to {after}.
          down: The hindering ranks lapse.
      activated: {type: flag, label: Activated this turn, layout: {width: 1/2}, told: false}
      assisted:
        type: text
        label: Pop Culture assists
        layout: {section: This Challenge, width: 1}
        told:
          up: false
          down: The help from Pop Culture ends.
      next_leader: {type: text, label: Nice Try leader, layout: {width: 1/2}, told: false}
      fell_short: {type: text, label: Fell short last turn, layout: {width: 1/2}, told: false}
    require:
      - require: count(pair) in [0, pair_size]
        message: The spotlight falls on {pair_size} Cohort members, or on nobody yet.

rules:
  pool_roll:
    title: Rolling a pool
    text: Roll the pool, add the modifier to each die, and total what the dice score.
    inputs:
      dice: 1..12
      modifier: {type: -3..3, default: 0, label: Modifier on each die}
    steps:
      - successes = 0
      - repeat: dice
        do:
          - successes += score[d(die_size) + modifier]
      - say: Together the dice score {successes}.
    outcomes:
      successes:
        when: successes > 0
        label: Successes
        because: Anything above zero counts.
        text: The turn makes headway.
      nothing:
        when: successes > disaster_at
        label: No successes
        because: That is no success, but it is above {disaster_at}.
        text: The turn gets nowhere.
      disaster:
        because: false
        text: "The total is `calc: disaster_at` or less, and things get worse."

  spotlight:
    title: Choosing the spotlight
    text: Each session, the group puts one relationship between two Cohort members in the spotlight.
    inputs:
      cohort: cohort
      first: member
      second: member
      keep: {type: flag, label: Keep it for the Scenario}
    steps:
      - require: count(cohort.pair) == 0
        message: One relationship is in the spotlight at a time, and this session has its pair.
      - require: first.name != second.name
        message: A relationship takes two different members.
      - say: The spotlight falls on {first.name} and {second.name}.
      - cohort.pair = [first.name, second.name]
      - cohort.kept = keep

  activate:
    title: Activating the relationship
    text: Spend Destiny to make the relationship a modifier for one turn, helpful or hindering.
    inputs:
      cohort: cohort
      effect: {type: effect, default: helpful}
    steps:
      - require: count(cohort.pair) == pair_size
        message: No relationship is in the spotlight.
      - require: not cohort.activated
        message: The relationship is already active this turn.
      - require: cohort.destiny >= activation_cost
        message: Activating the relationship costs {activation_cost} Destiny, and there is not enough left.
      - say: For this turn the relationship is a {effect} modifier of Rank {activation_rank}.
      - cohort.destiny -= activation_cost
      - cohort.activated = true
      - cohort.helpful += activation_rank if effect == "helpful" else 0
      - cohort.hindering += activation_rank if effect == "hindering" else 0

  turn:
    title: Leading a turn
    text: The leader rolls their pool with any dice from a stunt. The turn's ranks then lapse.
    inputs:
      cohort: cohort
      leader: member
      dice: {type: 1..8, label: Dice before stunts}
      modifier: {type: -3..3, default: 0, label: Modifier on each die}
    steps:
      - require: cohort.next_leader in ["", leader.name]
        message: '{cohort.next_leader} paid for Nice Try, and leads this round.'
      - extra = (pop_culture_dice if cohort.assisted != "" and cohort.assisted == leader.name else 0) + (nice_try_dice if cohort.next_leader != "" else 0)
      - if: extra != 0
        then:
          - say: The stunt adds {extra} dice to the {dice} that {leader.name} brings.
      - roll = pool_roll(dice=dice + extra, modifier=modifier)
      - cohort.fell_short = leader.name if roll.successes < cohort.players else ""
      - cohort.next_leader = ""
      - clear_ranks(cohort=cohort)

  clear_ranks:
    title: Ranks lapse
    inputs:
      cohort: cohort
    steps:
      - cohort.activated = false
      - cohort.helpful = 0
      - cohort.hindering = 0

  choose_stunt:
    title: Choosing a stunt
    text: The pair may choose one stunt for the session. Either of them can use it.
    inputs:
      cohort: cohort
      stunt: stunt
    steps:
      - require: count(cohort.pair) == pair_size
        message: No relationship is in the spotlight.
      - require: cohort.stunt == "none"
        message: The pair has one stunt per session, and has chosen {cohort.stunt}.
      - require: stunt != "none"
        message: Name the stunt that the pair has chosen.
      - cohort.stunt = stunt

  check_stunt:
    title: Who may use a stunt
    inputs:
      cohort: cohort
      member: member
      partner: member
      stunt: stunt
    steps:
      - require: cohort.stunt == stunt
        message: The pair's stunt for this session is {cohort.stunt}, not {stunt}.
      - require: member.name != partner.name and member.name in cohort.pair and partner.name in cohort.pair
        message: A stunt is between the two members in the spotlight.

  growth_test:
    title: Growth test
    text: Spend dice from your Growth pool. The test is resolved by the game's own rules, and its result is entered here.
    inputs:
      member: member
      dice: {type: 1..10, label: Dice spent}
      passed: {type: flag, told: false}
    steps:
      - require: dice in growth_spend.fewest..growth_spend.most
        message: A Growth test spends {growth_spend.fewest} to {growth_spend.most} dice.
      - require: member.growth >= dice
        message: The Growth pool holds only {member.growth}.
      - say: '{member.name} spends {dice} Growth dice.'
      - member.growth -= dice
      - member.spent = 0 if passed else dice
      - member.growth_test = "none" if passed else "failed"
    outcomes: &growth
      passed:
        when: passed
        because: The table rolls the test, and it passes.
      failed:
        because: The table rolls the test, and it fails.

  growing_together:
    title: Growing Together
    text: >-
      Give your partner dice from your own Growth pool, for their Growth test. Their pool can't go above
      `calc: growth_pool`, and they still spend at most `calc: growth_spend.most` dice on the roll.
    inputs:
      cohort: cohort
      member: member
      partner: member
      dice: {type: 1..10, label: Dice given}
    steps:
      - check_stunt(cohort=cohort, member=member, partner=partner, stunt="growing_together")
      - require: member.growth >= dice
        message: The giver's Growth pool holds only {member.growth}.
      - require: partner.growth + dice <= growth_pool
        message: A Growth pool holds {growth_pool} dice, so there is room for only {growth_pool - partner.growth} more.
      - say: '{member.name} gives {partner.name} {dice} Growth {"die" if dice == 1 else "dice"}.'
      - member.growth -= dice
      - partner.growth += dice

  pop_culture:
    title: Pop Culture
    text: >-
      When your partner leads a Challenge about the culture that you share, assist them with
      +`calc: pop_culture_dice`d`calc: die_size`. It lasts for the whole Challenge, and your Expertise doesn't matter.
    inputs:
      cohort: cohort
      member: member
      partner: member
      culture: {type: text, label: The Challenge is about}
    steps:
      - check_stunt(cohort=cohort, member=member, partner=partner, stunt="pop_culture")
      - require: member.culture == culture and partner.culture == culture
        message: Pop Culture needs a Challenge about a culture that both partners share.
      - say: '{member.name} adds {pop_culture_dice} dice to each turn that {partner.name} leads in this Challenge.'
      - cohort.assisted = partner.name

  long_haul:
    title: For the Long Haul
    text: >-
      When your partner fails a Growth test, spend `calc: long_haul_cost` die from your own Growth pool. They roll the
      test again, with the same dice as before.
    inputs:
      cohort: cohort
      member: member
      partner: member
      passed: {type: flag, label: The second roll passes, told: false}
    steps:
      - check_stunt(cohort=cohort, member=member, partner=partner, stunt="long_haul")
      - require: partner.growth_test != "rerolled"
        message: A Growth test gets one second roll.
      - require: partner.growth_test == "failed"
        message: The partner has no failed Growth test to roll again.
      - require: member.growth >= long_haul_cost
        message: The second roll costs {long_haul_cost} from your Growth pool, and there is not enough left.
      - say: '{member.name} pays, and {partner.name} rolls the same {partner.spent} dice again.'
      - member.growth -= long_haul_cost
      - partner.growth_test = "rerolled"
    outcomes: *growth

  nice_try:
    title: Nice Try
    text: >-
      When your partner leads a turn that scores fewer successes than there are player characters, spend
      `calc: nice_try_cost` Destiny to lead the next round with +`calc: nice_try_dice`d`calc: die_size`. You still need
      the Expertise.
    inputs:
      cohort: cohort
      member: member
      partner: member
      expertise: {type: text, label: Expertise needed}
    steps:
      - check_stunt(cohort=cohort, member=member, partner=partner, stunt="nice_try")
      - require: cohort.fell_short == partner.name
        message: Nice Try follows a turn that the partner led for fewer than {cohort.players} successes.
      - require: expertise in member.expertise
        message: Leading still takes the Expertise, and {member.name} lacks {expertise}.
      - require: cohort.destiny >= nice_try_cost
        message: Nice Try costs {nice_try_cost} Destiny, and there is not enough left.
      - say: '{member.name} steps in to lead the next round, with {nice_try_dice} more dice.'
      - cohort.destiny -= nice_try_cost
      - cohort.fell_short = ""
      - cohort.next_leader = member.name

  got_your_back:
    title: Got Your Back
    text: >-
      When your partner would take Stress in a Challenge that you both face, they take none. Add
      `calc: doom_per_stress` Doom for each point instead.
    inputs:
      cohort: cohort
      member: member
      partner: member
      stress: 1..
      source: {type: source, default: challenge, label: Source of the Stress}
      together: {type: flag, default: true, label: Both face the Challenge}
    steps:
      - check_stunt(cohort=cohort, member=member, partner=partner, stunt="got_your_back")
      - require: source != "tension"
        message: Stress from Tension can't be prevented or diverted.
      - require: together
        message: Got Your Back works only in a Challenge that both partners face.
      - say: '{member.name} keeps {stress} Stress off {partner.name}.'
      - cohort.doom += stress * doom_per_stress

  tension:
    title: Tension
    text: Doom can be spent to sour the relationship, as hindering ranks or as Stress on the Cohort that can't be prevented.
    inputs:
      cohort: cohort
      on_ranks: {type: 0.., default: 0, label: Doom spent on ranks}
      on_stress: {type: 0.., default: 0, label: Doom spent on Stress}
    steps:
      - require: count(cohort.pair) == pair_size
        message: No relationship is in the spotlight.
      - require: on_ranks + on_stress in 1..cohort.doom
        message: Tension has to spend some Doom, and no more than the {cohort.doom} that there is.
      - say: '{on_ranks + on_stress} Doom is spent on Tension.'
      - cohort.doom -= on_ranks + on_stress
      - cohort.hindering += on_ranks * tension.ranks_per_doom
      - cohort.stress += on_stress * tension.stress_per_doom

  end_challenge:
    title: End of a Challenge
    text: Whatever a stunt was adding to this Challenge ends with it.
    inputs:
      cohort: cohort
    steps:
      - cohort.assisted = ""
      - cohort.next_leader = ""
      - cohort.fell_short = ""
      - clear_ranks(cohort=cohort)

  end_session:
    title: End of a session
    text: The stunt lapses. So does the spotlight, unless it is being kept for a Scenario that goes on.
    inputs:
      cohort: cohort
      scenario_over: {type: flag, label: The Scenario is over}
    steps:
      - end_challenge(cohort=cohort)
      - cohort.stunt = "none"
    outcomes:
      stays:
        when: cohort.kept and not scenario_over
        label: The spotlight stays
        because: The spotlight was kept for the Scenario, and the Scenario goes on.
        text: The same pair has it next session, and chooses a stunt afresh.
      moves:
        label: The spotlight is free
        because: '{"The Scenario is over" if cohort.kept else "The spotlight was for this session only"}.'
        text: The group chooses again next session.
        then:
          - cohort.pair = []
          - cohort.kept = false

glossary:
  Cohort: The player characters, as a group.
  Destiny: Points that activate the spotlight relationship and pay for Nice Try.
  Disaster: "A roll whose dice score `calc: disaster_at` or less in all."
  Doom: Points that are spent against the Cohort. Got Your Back adds them and Tension spends them.
  Growth pool: The dice that a member saves up to spend on Growth tests.
  Rank: The size of a modifier. This reference counts ranks, but doesn't know what one does.
  Stunt: A special move that the spotlight pair chooses for the session.
  Tension: Doom spent to turn the spotlight relationship against the Cohort.

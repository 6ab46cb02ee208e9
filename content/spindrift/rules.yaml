# Bonds, from Spindrift by John Warren Walker III. Unofficial: see credits.md.
format: 1
title: Spindrift

layout:
  style: print.css
  cover: cover.svg
  subtitle: Bonds, their tests and their seasons

values:
  test_die: 20
  extra_die: 4
  # Above zero is that many ✓, below zero that many ×.
  marks: {critical_success: 2, success: 1, failure: -1, critical_failure: -2}
  # How the pages and sheets write that many marks.
  tick_signs: [✓, ✓✓, ✓✓✓, ✓✓✓✓]
  cross_signs: [×, ××, ×××, ××××]
  rating_step: 1
  lowest_rating: 1
  highest_rating: 20
  # The first mark left at season's end buys the roll; only the rest add to it.
  marks_for_roll: 1

scales:
  result: [critical_success, success, failure, critical_failure]

records:
  bond:
    description: A commitment to someone or something. It runs one way.
    layout:
      copies: 4
      show: [subject, kind, rating, description, ticks, crosses, changed]
      reminder: &bond_reminder |
        **Test.** Roll a d`calc: test_die` against the rating. Equal, mark `calc: tick_signs[marks.critical_success]`.
        Under, `calc: tick_signs[marks.success]`. Over, `calc: cross_signs[-marks.failure]`. A top face on any die,
        `calc: cross_signs[-marks.critical_failure]` and a crisis.

        **Double critical.** On both bond and action, the rating moves by `calc: rating_step` at once, in place of
        marks. A success must fulfil the bond. Tick the box: a bond changes once a season.

        **Season's end.** Opposite marks cancel. If any are left, roll d`calc: test_die` + marks left −
        `calc: marks_for_roll`. With ✓, beat the rating to raise it. With ×, beat `calc: test_die` − rating to lower
        it. Then clear the track and the box.
    risks:
      - {rule: end_season, label: Falls if the season ends now}
      - {rule: forecast, with: {tests: 1}, label: Falls this season if it is tested once more}
    fields:
      subject: {type: text, layout: {width: 5/12}}
      kind:
        type: text
        description: "Affection, loyalty, obligation, rivalry, devotion or your own word."
        layout: {width: 5/12}
      description: {type: text, layout: {width: 1, lines: 2}}
      rating:
        type: 1..20
        description: "Its weight, not its warmth."
        layout: {width: 1/6}
        told:
          up: The bond with {name} rises from {before} to {after}.
          down: The bond with {name} falls from {before} to {after}.
      ticks:
        type: 0..
        default: 0
        label: ✓ marks
        layout: {mark: ✓, label: Marks, lines: 18, width: 3/4}
        told:
          up: Mark {by} ✓ for {name}.
          down: Wipe the ✓ for {name}.
      crosses:
        type: 0..
        default: 0
        label: × marks
        layout: {mark: ×}
        told:
          up: Mark {by} × for {name}.
          down: Wipe the × for {name}.
      changed:
        type: flag
        label: Changed this season
        layout: {width: 1/4}
        told:
          up: That is its one change for the season.
          down: The bond with {name} is free to change again.

  character:
    layout: {reminder: *bond_reminder}
    fields:
      name: {type: text, layout: {width: 1/2}}
      player: {type: text, layout: {width: 1/4}}
      house: {type: text, layout: {width: 1/4}}
      bonds: {list: bond}
      notes: {type: text, layout: {lines: 4}}

  house:
    description: A House's bonds are the commitments of the House, not of each member.
    layout: {reminder: *bond_reminder}
    fields:
      name: text
      seat: text
      bonds: {list: bond}
      notes: {type: text, layout: {lines: 4}}

  faction:
    description: A Faction's bonds are the commitments of the Faction, not of each member.
    layout: {reminder: *bond_reminder}
    fields:
      name: text
      cause: text
      bonds: {list: bond}
      notes: {type: text, layout: {lines: 4}}

rules:
  test:
    title: Test
    text: Roll against a rating. Low is good, an exact match is best, and a top face is worst.
    inputs:
      rating: 1..20
      with_extra_die: {type: flag, label: Extra die}
    steps:
      - die = d(test_die)
      - top_face = die == test_die
      - if: with_extra_die
        then:
          - extra = d(extra_die)
          - top_face = top_face or extra == extra_die
    outcomes:
      critical_success:
        when: die == rating and not top_face
        because: The {die} matches the rating of {rating}.
        text: The die equals the rating.
      success:
        when: die < rating and not top_face
        because: The {die} is under the rating of {rating}.
        text: The die is under the rating.
      failure:
        when: not top_face
        because: The {die} is over the rating of {rating}.
        text: The die is over the rating.
      critical_failure:
        because: '{"The die" if die == test_die else "The extra die"} shows its top face, which overrules everything else.'
        text: A die shows its top face.

  mark:
    title: Marking the track
    inputs:
      bond: bond
      amount: number
    steps:
      - bond.ticks += max(0, amount)
      - bond.crosses += max(0, -amount)

  bond_test:
    title: Bond test
    text: When a commitment is in doubt, its holder's player rolls against the bond's rating and marks the track.
    inputs:
      bond: bond
      with_extra_die: {type: flag, label: Extra die}
    steps:
      - held = test(rating=bond.rating, with_extra_die=with_extra_die)
      - mark(bond=bond, amount=marks[held.outcome])
    outcomes:
      critical_success:
        when: held.outcome == "critical_success"
        text: The bond takes hold completely. Show a commitment beyond what anyone asked.
      success:
        when: held.outcome == "success"
        text: The bond holds. Whatever you decide must honour it.
      failure:
        when: held.outcome == "failure"
        text: You may set the bond aside this time. Its rating stays.
      critical_failure:
        text: The bond is in crisis. The feeling is shaken, not reversed.

  appeal:
    title: Appeal
    text: Someone calls on a bond that another holds toward them. The holder's player rolls.
    inputs:
      bond: {type: bond, label: The bond appealed to}
      costly: {type: flag, default: true, label: The request is costly}
    steps:
      - require: costly
        message: An appeal that costs nothing puts no commitment in doubt, so there is no test and no mark.
      - tested = bond_test(bond=bond)
    outcomes:
      obliged:
        when: tested.outcome in ["critical_success", "success"]
        because: The bond holds.
        text: The holder must honour the bond, and chooses how. That need not be what was asked.
      free:
        label: Free to refuse
        because: The bond does not hold.
        text: The holder may turn the appeal down.

  settle:
    title: Settling the bond
    inputs:
      bond: bond
      held: {type: result, label: Bond result}
      action: {type: result, label: Action result}
      fulfils: {type: flag, default: true, label: The deed fulfils the bond}
    steps:
      - step = 0
      - if: held == action and held == "critical_success" and fulfils
        then:
          - step = rating_step
      - if: held == action and held == "critical_failure"
        then:
          - step = -rating_step
      - moves = step != 0 and bond.rating + step in lowest_rating..highest_rating
      - if: not moves
        then:
          - mark(bond=bond, amount=marks[held])
        else:
          - if: bond.changed
            then:
              - say: The bond has already changed this season, so this double critical is story only.
            else:
              - say: A double critical moves the rating at once, in place of marks.
              - bond.rating += step
              - bond.changed = true

  paired_test:
    title: Bond and action
    text: Test the bond, then roll the action, and read the two results together on the chart.
    inputs:
      bond: bond
      skill: &action_rating {type: 1..20, label: Action rating}
      fulfils: {type: flag, default: true, label: The deed fulfils the bond}
    steps:
      - say: First the bond.
      - held = test(rating=bond.rating)
      - say: Then the action.
      - action = test(rating=skill)
      - settle(bond=bond, held=held.outcome, action=action.outcome, fulfils=fulfils)

  paired_result:
    title: Bond and a known result
    text: Test the bond beside an action that was resolved by some other rule.
    inputs:
      bond: bond
      action: {type: result, label: Action result}
      fulfils: {type: flag, default: true, label: The deed fulfils the bond}
    steps:
      - held = test(rating=bond.rating)
      - settle(bond=bond, held=held.outcome, action=action, fulfils=fulfils)

  end_season:
    title: Season's end
    text: Opposite marks cancel. Any that are left earn one roll to move the rating, and the track is cleared.
    inputs:
      bond: bond
    steps:
      - net = 0 if bond.changed else bond.ticks - bond.crosses
      - strengthens = net > 0
      - target = bond.rating if strengthens else test_die - bond.rating
      - bonus = abs(net) - marks_for_roll
      - if: net == 0
        then:
          - beaten = false
          - say: '{"The bond has had its change for this season" if bond.changed else "No mark is left uncancelled"}, so there is no roll.'
        else:
          - say: With {abs(net)} {"✓" if strengthens else "×"} left, the roll adds {bonus} and must beat {target}.
          - total = d(test_die) + bonus
          - beaten = total > target
          - say: A total of {total} {"beats" if beaten else "does not beat"} {target}.
      - bond.ticks = 0
      - bond.crosses = 0
      - bond.changed = false
    outcomes:
      rises:
        when: beaten and strengthens and bond.rating + rating_step <= highest_rating
        because: With ✓, that raises the rating.
        text: The bond weighs more than it did.
        then:
          - bond.rating += rating_step
      falls:
        when: beaten and not strengthens and bond.rating - rating_step >= lowest_rating
        because: With ×, that lowers the rating.
        text: The bond has loosened its hold.
        then:
          - bond.rating -= rating_step
      holds:
        because: '{"The rating can go no further." if beaten else ""}'
        text: The rating stays where it was.

  close_season:
    title: Season's end for every bond
    text: End the season for each bond that a character, House or Faction holds, in the order on its sheet.
    inputs:
      bonds: {list: bond}
    steps:
      - for: bond
        in: bonds
        do:
          - say: The bond with {bond.subject} is rated {bond.rating}.
          - end_season(bond=bond)

  forecast:
    title: Forecast
    text: Whole seasons of bond tests, each followed by the season's end.
    inputs:
      bond: bond
      tests: {type: 1..10, label: Tests each season}
      seasons: {type: 1..40, default: 1}
    steps:
      - start = bond.rating
      - repeat: seasons
        do:
          - repeat: tests
            do:
              - bond_test(bond=bond)
          - end_season(bond=bond)
    outcomes:
      falls:
        when: bond.rating < start
        because: false
        text: The bond ends up lighter than it began.
      holds:
        when: bond.rating == start
        because: false
        text: The bond ends up where it began.
      rises:
        because: false
        text: The bond ends up heavier than it began.

  paired_forecast:
    title: Forecast with actions
    text: One season in which every bond test comes with an action.
    inputs:
      bond: bond
      skill: *action_rating
      tests: {type: 1..10, label: Tests in the season}
    steps:
      - repeat: tests
        do:
          - paired_test(bond=bond, skill=skill)
      - end_season(bond=bond)

glossary:
  Appeal: A request that draws on a bond held by the one who is asked. Their player rolls.
  Crisis: What a critical failure does to a bond. It shakes the relationship without turning the feeling into its opposite.
  Double critical: A critical success on both the bond and the action, or a critical failure on both.
  Holder: The character, House or Faction on whose sheet a bond is written.
  Mark:
    text: A ✓ or × left on a bond's track by a test. Marks are counted at season's end.
    see: seasons.md#counting-the-track
  Potency: What success will achieve, agreed before the roll in the light of the bond.
  Rating: How much a bond weighs on its holder's decisions. It says nothing about how warm the bond is.
  Top face: The highest number on a die. On any die rolled for a test, it is a critical failure.
  Track: The single line on which a bond collects both kinds of mark.

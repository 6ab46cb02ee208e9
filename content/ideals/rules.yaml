# Ideals and Regard, from When Sky and Sea Were Not Named. Unofficial: see credits.md.
format: 1
title: Ideals and Regard

layout:
  style: print.css
  cover: cover.svg
  subtitle: What a hero stands for, and who stands with them

values:
  ideal_count: {fewest: 1, most: 2}
  spirit_cost: 1
  die_size: {d6: 6, d8: 8, d10: 10, d12: 12, d20: 20}
  penalty: {friendly: 0, wary: 2, hostile: 2}
  shared_penalty: {friendly: 0, wary: 0}
  regard_step: 1

  # An option: see rulings.md.
  must_exceed: false

scales:
  ideal: [fellowship, freedom, glory, honor, justice, order, power, truth]
  regard: [hostile, wary, friendly]
  award: [d6, d8, d10, d12, d20]
  plan: [none, d6, d8, d10, d12, d20]
  stage: [settled, missed, invoked]

records:
  person:
    risks: [{rule: caught_lying, label: Regard falls if they catch you lying}]
    description: Someone the hero has met, and what they think of the hero.
    layout: {sheet: false}
    fields:
      name: {type: text, layout: {width: 1/2}}
      ideals: {list: ideal}
      regard:
        type: regard
        default: wary
        layout: {width: 1/2}
        told: '{name} was {before}, and is now {after}.'

  # What an invocation needs to know about the roll before it.
  roll:
    label: Last roll
    layout: {sheet: false}
    fields:
      stage: {type: stage, default: settled}
      die: {type: 0.., default: 0, label: Action die}
      target: {type: 0.., default: 0}
      wary: {type: flag, label: Persuading the wary}
      shares: {list: ideal, label: Listener's ideals}

  hero:
    layout:
      show: [name, spirit, ideals, people]
      reminder: |
        **Invoke an ideal** once an action, after you see the roll, for `calc: spirit_cost` spirit. The Guide awards a
        die, and the higher of it and your action die counts.

        **Persuading** the wary is −`calc: penalty.wary`, unless you invoke an ideal that you share. The hostile
        listen only if you do, and then at −`calc: penalty.hostile`.
    fields:
      name: {type: text, layout: {width: 5/6}}
      ideals: {list: ideal}
      spirit:
        type: 0..
        default: 0
        layout: {width: 1/6}
        told:
          down: '{name} has spent {by} spirit, and has {after} left.'
      people: {list: person, label: Regard, layout: {as: panels, show: [name, regard, ideals]}}
      last: {type: roll, label: Last roll, layout: {as: hidden}}
    require:
      - require: count(ideals) in ideal_count.fewest..ideal_count.most
        message: A hero holds {ideal_count.fewest} or {ideal_count.most} ideals.

rules:
  compare:
    title: Against the target
    inputs:
      kept: {type: 0.., label: Kept die}
      less: {type: 0.., default: 0, label: Penalty}
      target: 0..
    steps:
      - total = kept - less
      - made = total > target if must_exceed else total >= target
      - if: less > 0
        then:
          - say: The {kept}, less {less}, is {total}, which {"makes" if made else "misses"} the target of {target}.
        else:
          - say: The {total} {"makes" if made else "misses"} the target of {target}.

  act:
    title: Action
    text: Roll the action die against a target. After a miss, you may invoke an ideal.
    inputs:
      hero: hero
      die: &action_die {type: 2..20, label: Action die}
      target: &target 1..20
    steps:
      - action_die = d(die)
      - made = compare(kept=action_die, target=target).made
      - hero.last = roll() if made else roll(stage="missed", die=action_die, target=target)
    outcomes: &result
      success:
        when: made
        text: The hero does it.
      miss:
        text: The hero falls short.

  pay:
    title: Paying for an ideal
    inputs:
      hero: hero
      ideal: ideal
    steps:
      - require: ideal in hero.ideals
        message: A hero can only invoke an ideal that they hold, and {ideal} is not one.
      - require: hero.spirit >= spirit_cost
        message: Invoking an ideal costs {spirit_cost} spirit, and there is not enough left.
      - say: '{hero.name} invokes {ideal}.'
      - hero.spirit -= spirit_cost

  invoke:
    title: Invoking an ideal
    text: Say how an ideal drives you, and spend spirit. The Guide awards a die, and the higher of it and your action die counts.
    inputs:
      hero: hero
      ideal: ideal
      award: {type: award, default: d8, label: Ideal die}
    steps:
      - require: hero.last.stage != "invoked"
        message: An ideal can be invoked once per action.
      - require: hero.last.stage == "missed"
        message: An ideal is invoked after an action roll that missed, and there is none to answer.
      - pay(hero=hero, ideal=ideal)
      - ideal_die = d(die_size[award])
      - kept = max(hero.last.die, ideal_die)
      - say: The higher of the action die's {hero.last.die} and the ideal die's {ideal_die} counts.
      - regard = "wary" if hero.last.wary else "friendly"
      - shared = ideal in hero.last.shares
      - if: shared and hero.last.wary
        then:
          - say: The listener holds {ideal} too, which lifts the penalty.
      - made = compare(kept=kept, less=shared_penalty[regard] if shared else penalty[regard], target=hero.last.target).made
      - hero.last = roll(stage="invoked")
    outcomes: *result

  persuade:
    title: Persuasion
    text: An action to win someone over. The wary are harder to move than the friendly.
    inputs:
      hero: hero
      person: person
      die: *action_die
      target: *target
    steps:
      - require: person.regard != "hostile"
        message: The hostile can't be persuaded unless an ideal that they share is invoked first.
      - say: '{person.name} is {person.regard}.'
      - action_die = d(die)
      - made = compare(kept=action_die, less=penalty[person.regard], target=target).made
      - hero.last = roll() if made else roll(stage="missed", die=action_die, target=target, wary=person.regard == "wary", shares=person.ideals)
    outcomes: &persuaded
      success:
        when: made
        text: They come round.
      miss:
        text: They are not convinced.

  persuade_hostile:
    title: Persuading the hostile
    text: Invoke an ideal that you share, and pay for it, before any die is rolled. Even then there is a penalty.
    inputs:
      hero: hero
      person: person
      ideal: ideal
      award: {type: award, default: d8, label: Ideal die}
      die: *action_die
      target: *target
    steps:
      - require: person.regard == "hostile"
        message: This person isn't hostile, so roll first and invoke only after a miss.
      - require: ideal in person.ideals
        message: The hostile listen only to an ideal that they share, and {ideal} is not one.
      - pay(hero=hero, ideal=ideal)
      - action_die = d(die)
      - ideal_die = d(die_size[award])
      - say: The higher die counts.
      - made = compare(kept=max(action_die, ideal_die), less=penalty.hostile, target=target).made
      - hero.last = roll(stage="invoked")
    outcomes: *persuaded

  caught_lying:
    title: A failed deception
    text: The Guide lowers the regard of someone who sees through a lie.
    inputs:
      person: person
    steps:
      - say: '{person.name} sees through it.'
      - person.regard = shift(person.regard, -regard_step)

  help:
    title: Help that fits
    text: The Guide raises the regard of someone who is helped in a way that fits their ideals.
    inputs:
      person: person
      ideal: {type: ideal, label: The ideal served}
    steps:
      - require: ideal in person.ideals
        message: Help raises regard when it fits the person's ideals, and {ideal} is not one of them.
      - say: '{person.name} cares about {ideal}, and takes note.'
      - person.regard = shift(person.regard, regard_step)

  # These two play a whole action for the odds, with a hero who can afford one invocation.
  action:
    title: A whole action
    text: Roll, and invoke an ideal if the roll misses.
    inputs:
      die: *action_die
      target: *target
      award: {type: plan, default: none, label: Ideal die}
    steps:
      - someone = hero(name="The hero", ideals=["honor"], spirit=spirit_cost)
      - made = act(hero=someone, die=die, target=target).made
      - invoked = not made and award != "none"
      - if: invoked
        then:
          - made = invoke(hero=someone, ideal="honor", award=award).made
    outcomes: *result

  persuasion:
    title: A whole persuasion
    text: Try to persuade someone, and invoke an ideal when the rules call for it.
    inputs:
      regard: regard
      die: *action_die
      target: *target
      award: {type: plan, default: none, label: Ideal die}
      shared: {type: flag, label: The ideal is shared}
    steps:
      - someone = hero(name="The hero", ideals=["honor"], spirit=spirit_cost)
      - listener = person(name="The listener", regard=regard, ideals=["honor"] if shared else [])
      - possible = regard != "hostile" or (shared and award != "none")
      - made = false
      - if: regard != "hostile"
        then:
          - made = persuade(hero=someone, person=listener, die=die, target=target).made
          - if: not made and award != "none"
            then:
              - made = invoke(hero=someone, ideal="honor", award=award).made
        else:
          - if: possible
            then:
              - made = persuade_hostile(hero=someone, person=listener, ideal="honor", award=award, die=die, target=target).made
            else:
              - say: The listener is hostile, and no shared ideal is invoked.
      - spent = spirit_cost - someone.spirit
    outcomes:
      success:
        when: made
        text: They come round.
      miss:
        when: possible
        text: They are not convinced.
      impossible:
        because: false
        text: They won't listen, and there is no roll.

glossary:
  Action die: The die that a hero rolls for an action, before any ideal is invoked.
  Guide: The player who runs the game, awards ideal dice and moves regard.
  Ideal die: The die that the Guide awards when an ideal is invoked. The higher of it and the action die counts.
  Regard: What someone thinks of a hero. It is friendly, wary or hostile.
  Shared ideal: An ideal that both the hero and the listener hold.
  Spirit:
    text: What a hero spends to invoke an ideal.
    see: ideals.md#invoking-an-ideal

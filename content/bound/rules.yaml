# Contracts, the action roll and Desperate Deals, from Bound. Unofficial: see credits.md.
format: 1
title: Bound

layout:
  style: print.css
  cover: cover.svg
  subtitle: Contracts, Reckonings and Desperate Deals
  decks:
    reckonings: {table: reckonings, title: Reckonings (our own table)}

values:
  pool_size: {grant: 3, mundane: 2, binding: 1, grey: 2}
  die_size: 6
  penalty: {normal: 0, hard: 1, dire: 2}
  lowest_result: 1
  needs: {critical: 6, success: 5, partial: 2}
  safe_pool: 2
  spiral_deals: 3
  grant_count: {fewest: 3, most: 4}
  binding_count: {fewest: 1, most: 2}
  skill_count: 3
  # The row of the reckonings table that is Narrowing.
  narrowing_face: 1

  # Options: see rulings.md.
  pools_cannot_fail: true
  spiral: true

scales:
  stance: [grant, mundane, binding, grey]
  difficulty: [normal, hard, dire]
  consequence: [rolled, narrowing, another]
  aim: [restore_grey, new_grant]

records:
  contract:
    description: What a patron gives, what it asks, and what it left vague.
    layout:
      card: 3x5in
      show: [patron, domain, personality, hunger, grants, bindings, grey, prices, narrowed, reckonings, grand]
    risks:
      - {rule: reckoning, when: outcome == "narrowing", field: reckonings, label: The Reckoning that is due narrows the Grey}
      - {rule: act, with: {stance: grey}, when: roll.reckoning, label: Acting in the Grey brings a Reckoning}
    fields:
      patron: {type: text, layout: {width: 1/2}}
      domain: {type: text, layout: {width: 1/2}}
      personality: {type: text, layout: {width: 1/2}}
      hunger: {type: text, layout: {width: 1/2}}
      grants:
        list: text
        layout: {lines: 4}
        told:
          up: The new grant is “{by}”.
      bindings: {list: text, layout: {lines: 2}}
      grey: {type: text, label: Grey clause, layout: {lines: 2}}
      narrowed:
        type: 0..
        default: 0
        label: Narrowings
        layout: {width: 1/3}
        told:
          up: The Grey with {name} is narrowed.
          down: false
      reckonings:
        type: 0..
        default: 0
        label: Reckonings due
        layout: {width: 1/3, label: Reckonings}
        told:
          up: A Reckoning is now due to {name}.
          down: That settles one Reckoning with {name}.
      prices:
        list: text
        label: Prices paid
        layout: {lines: 1, width: 1}
        told:
          up: The price is “{by}”.
      grand: {type: flag, label: Grand Contract, layout: {width: 1/3, label: Grand}}
    require:
      - require: check_terms(grants=grants, bindings=bindings, grey=grey).sound

  deal:
    label: Desperate Deal
    description: Help that could not wait, on terms that were never read.
    layout:
      card: poker
      reminder: The Binding stays face down until it first applies.
    fields:
      entity: text
      boon: {type: text, label: What it bought, layout: {lines: 5}}
      binding: {type: text, secret: not revealed, layout: {back: true, lines: 5}}
      escape: {type: text, label: Escape clause, secret: not escape_known, layout: {back: true, lines: 4}}
      revealed: {type: flag, label: Binding face up, layout: {width: 1}, told: false}
      escape_known: {type: flag, layout: {width: 1/2}, told: false}
      active: {type: flag, default: true, layout: {width: 1/2}, told: false}

  character:
    layout: {card: index}
    fields:
      name: {type: text, layout: {width: 1/3}}
      skills: {list: text, label: Mundane skills, layout: {as: box, width: 2/3}}
      contracts:
        list: contract
        layout: {label: "", lines: 1, show: [patron, domain, grants, bindings, grey]}
        told:
          up: false
      deals:
        list: deal
        label: Desperate Deals
        layout: {lines: 0}
        told:
          up: Write the deal with {by} on {name}’s sheet.
          down: The deal with {by} is struck out.
    require:
      - require: count(skills) == skill_count
        message: A character has exactly {skill_count} mundane skills.
      - require: count(contracts) != 0
        message: A character starts with a Contract.

rules:
  action:
    title: Action roll
    text: Where the action stands with your Contract sets the dice. Roll them and keep the highest.
    inputs:
      stance: stance
      difficulty: {type: difficulty, default: normal}
    steps:
      - dice = (pool_size[stance])d(die_size)
      - result = max(lowest_result, highest(dice) - penalty[difficulty])
      - if: difficulty == "normal"
        then:
          - say: The kept die is a {result}.
        else:
          - say: The kept die is a {highest(dice)}, and {"Hard" if difficulty == "hard" else "Dire"} makes it a {result}.
      - spared = result < needs.partial and pools_cannot_fail and count(dice) >= safe_pool
      - if: spared
        then:
          - say: That would be a failure, but {count(dice)} dice cannot fail.
      - if: stance == "grey"
        then:
          - arbiter = d(die_size)
          - reckoning = arbiter > highest(dice)
          - say: The Arbiter's {arbiter} {"is above both dice, so a Reckoning follows the action" if reckoning else "is not above both dice, so the patron lets it pass"}.
        else:
          - reckoning = stance == "binding"
          - if: reckoning
            then:
              - say: The action breaks a Binding, so a Reckoning follows it.
    outcomes:
      critical:
        when: result >= needs.critical
        because: The {result} is enough for a critical.
        text: You do it, and better than you hoped.
      success:
        when: result >= needs.success
        because: The {result} succeeds, but a critical takes a {needs.critical}.
        text: You do what you set out to do.
      partial:
        when: result >= needs.partial or spared
        because: The {result} {"counts" if spared else "is enough"} for a partial, but a success takes a {needs.success}.
        text: You get part of it, or all of it at a cost.
      failure:
        because: The {result} is short of the {needs.partial} that a partial takes.
        text: It goes wrong.

  act:
    title: Acting under a Contract
    text: An action roll that writes any Reckoning on the Contract that earned it.
    inputs:
      contract: contract
      stance: stance
      difficulty: {type: difficulty, default: normal}
    steps:
      - roll = action(stance=stance, difficulty=difficulty)
      - if: roll.reckoning
        then:
          - contract.reckonings += 1

  conflict:
    title: Bindings in conflict
    text: When two oaths can't both be kept, choose which to break. Its patron brings the Reckoning.
    inputs:
      kept: {type: contract, label: The Contract kept}
      broken: {type: contract, label: The Contract broken}
    steps:
      - say: The oath to {kept.patron} is kept, so the oath to {broken.patron} is broken.
      - broken.reckonings += 1

  reckoning:
    title: Reckoning
    text: The patron collects. The GM picks the consequence or rolls for it.
    inputs:
      contract: contract
      consequence: {type: consequence, default: rolled}
    steps:
      - require: contract.reckonings > 0
        message: No Reckoning is due under this Contract.
      - contract.reckonings -= 1
      - if: consequence == "rolled"
        then:
          - say: The GM rolls for the consequence.
          - narrows = reckonings().roll == narrowing_face
        else:
          - say: The GM picks the consequence.
          - narrows = consequence == "narrowing"
    outcomes:
      narrowing:
        when: narrows
        because: false
        text: The Grey shrinks, and stays that way until the Contract is renegotiated.
        then:
          - contract.narrowed += 1
      collected:
        because: false
        text: The patron takes its due, and the Grey is left as it was.

  renegotiate:
    title: Renegotiation
    text: Go back to the patron for a new power, or to restore a narrowed Grey. There is always a price.
    inputs:
      contract: contract
      aim: aim
      grant: {type: text, label: The new grant, told: false}
      price: {type: text, told: false}
    steps:
      - require: price != ""
        message: No patron renegotiates for nothing. Name the price.
      - if: aim == "restore_grey"
        then:
          - require: contract.narrowed > 0
            message: This Grey has not been narrowed, so there is nothing to restore.
          - say: The Grey is restored to its first wording.
          - contract.narrowed = 0
        else:
          - require: grant != ""
            message: Name the new grant.
          - say: '{contract.patron} widens the Grant.'
          - contract.grants += grant
      - contract.prices += price

  check_terms:
    title: The terms of a new Contract
    inputs:
      grants: {list: text}
      bindings: {list: text}
      grey: text
    steps:
      - require: count(grants) in grant_count.fewest..grant_count.most
        message: A Contract starts with {grant_count.fewest} to {grant_count.most} grants.
      - require: count(bindings) in binding_count.fewest..binding_count.most
        message: A Contract starts with {binding_count.fewest} to {binding_count.most} Bindings.
      - require: grey != ""
        message: A Contract needs its Grey clause.
      - sound = true

  forge:
    title: Forging a Contract
    text: Take another patron, at a price. The new Contract is tracked apart from the others.
    inputs:
      hero: {type: character, label: Character}
      id: {type: text, label: Short name}
      terms: contract
      price: text
    steps:
      - require: price != ""
        message: No patron signs for nothing. Name the price.
      - require: id not in hero.contracts
        message: There is a Contract called {id} already. Renegotiate it, or pick another short name.
      - check_terms(grants=terms.grants, bindings=terms.bindings, grey=terms.grey)
      - say: '{hero.name} signs with {terms.patron}.'
      - hero.contracts[id] = terms
      - hero.contracts[id].prices += price

  spiral_check:
    title: The Spiral
    text: An optional rule. Enough active Desperate Deals at once bring a Final Bargain.
    inputs:
      active: {type: 0.., label: Active deals}
    outcomes:
      final_bargain:
        when: spiral and active >= spiral_deals
        label: A Final Bargain is due
        because: The Spiral takes {spiral_deals}.
      clear:
        label: No Final Bargain
        because: '{"That is too few for the Spiral" if spiral else "The Spiral is not in play"}.'

  count_deals:
    title: Counting active deals
    inputs:
      hero: {type: character, label: Character}
    steps:
      - active = 0
      - for: deal
        in: hero.deals
        do:
          - active += 1 if deal.active else 0
      - say: '{hero.name} has {active} active {"deal" if active == 1 else "deals"}.'
      - due = spiral_check(active=active).outcome == "final_bargain"

  desperate_deal:
    title: Desperate Deal
    text: Declare it at any time, and you succeed with no roll. The GM chooses who answered and writes a Binding face down.
    inputs:
      hero: {type: character, label: Character}
      id: {type: text, label: Short name}
      terms: deal
    steps:
      - require: id not in hero.deals
        message: There is a deal called {id} already. Deals stack, so give this one its own short name.
      - require: terms.active and not terms.revealed
        message: A new deal starts active, with its Binding face down.
      - say: '{hero.name} calls for help from anything that is listening, and {terms.entity} answers.'
      - hero.deals[id] = terms
      - count_deals(hero=hero)
    outcomes:
      success:
        text: It works, with no roll. The terms come later.

  trigger_deal:
    title: Triggering a deal
    text: The first time that a deal's Binding applies, the GM turns it face up.
    inputs:
      deal: deal
    steps:
      - require: deal.active
        message: This deal has ended, so its Binding no longer applies.
      - require: not deal.revealed
        message: This Binding is already face up.
      - deal.revealed = true
      - say: The GM turns over the card from {deal.entity}. It reads “{deal.binding}”.

  break_deal:
    title: Breaking a deal's Binding
    text: A deal's Binding is an oath like any other, and breaking it brings a Reckoning.
    inputs:
      deal: deal
    steps:
      - require: deal.active and deal.revealed
        message: Only an active deal whose Binding is face up can be broken.
      - say: The oath to {deal.entity} is broken.
      - row = reckonings()
    outcomes:
      no_grey:
        when: row.roll == narrowing_face
        label: Nothing to narrow
        because: false
        text: A deal has no Grey, so the GM picks another consequence.
      collected:
        because: false
        text: The entity takes its due.

  reveal_escape:
    title: Revealing the escape clause
    text: Each deal has one way out, which the GM reveals when they choose.
    inputs:
      deal: deal
    steps:
      - require: not deal.escape_known
        message: A deal has one escape clause, and this one is already known.
      - deal.escape_known = true
      - say: There is a way out of the deal with {deal.entity}. It reads “{deal.escape}”.

  escape_deal:
    title: Escaping a deal
    text: Meet the escape clause and the deal ends.
    inputs:
      deal: deal
    steps:
      - require: deal.active
        message: This deal has already ended.
      - require: deal.escape_known
        message: The GM has not revealed this deal's escape clause.
      - say: The clause is met, and {deal.entity} has no further claim.
      - deal.active = false

  final_bargain:
    title: Final Bargain
    text: One Grand Contract replaces every Desperate Deal.
    inputs:
      hero: {type: character, label: Character}
      id: {type: text, label: Short name}
      terms: contract
    steps:
      - require: spiral
        message: This campaign is played without the Spiral.
      - require: count_deals(hero=hero).due
        message: A Final Bargain takes {spiral_deals} active Desperate Deals.
      - forge(hero=hero, id=id, terms=terms, price="Every Desperate Deal")
      - hero.contracts[id].grand = true
      - hero.deals = []

tables:
  reckonings:
    title: Reckonings
    roll: d6
    rows:
      1: Narrowing. The patron rules on the Grey clause, and what you just did falls outside it.
      2: Silence. One grant stops answering until you have fed the patron's hunger.
      3: Tithe. The patron takes something that you were carrying and would miss.
      4: Brand. Your debt shows on your skin, and anyone who knows the signs can read it.
      5: Errand. The patron names a task, and wants it done before you next sleep.
      6: Witness. The patron sends something to follow you and report.

glossary:
  Arbiter: The die that the GM rolls when you act in the Grey. Above both of your dice, it brings a Reckoning.
  Binding:
    text: The oath in a Contract or a deal. It restricts what you do, never your numbers.
    see: contracts.md#the-terms
  Contract: Your agreement with a patron, made of a Grant, a Binding and a Grey.
  Desperate Deal: An automatic success, bought from an entity of the GM's choosing on terms that you can't see.
  Final Bargain: The Spiral's end, in which one Grand Contract replaces all of your Desperate Deals.
  Grant: The powers that a patron lends you.
  Grey: The clause of a Contract that was left vague on purpose.
  Narrowing: The Reckoning that shrinks a Grey. Only renegotiation undoes it.
  Patron: The other party to a Contract. It has a domain, a personality and a hunger.
  Reckoning: The consequence of breaking a Binding, or of losing to the Arbiter.
  Spiral: The optional rule by which stacked Desperate Deals bring a Final Bargain.

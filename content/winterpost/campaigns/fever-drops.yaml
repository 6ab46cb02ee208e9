title: Fever Drops
description: Marta and Pim take a small brown bottle to the slate quarry, where the foreman's daughter is ill.

cast:
  marta:
    type: anchor
    name: Marta Holm
    look: A frostbitten ear
    pence: 6
    bonds:
      pim: {name: Pim Sallow, because: somebody has to, die: d6}
  pim:
    type: clerk
    name: Pim Sallow
    look: Ink on his mittens
    pence: 1
    pack: [gear.dress_cap, gear.fingerless_gloves, gear.hard_cheese, gear.letter_from_home]
    bonds:
      marta: {name: Marta Holm, because: you never laughed at my boots, die: d6}

sessions:
  - title: Up through the larches
    events:
      - rule: buy
        with: {carrier: marta, item: gear.ice_axe}
      - rule: march
        dice: [tracks, snow, open_road, open_road_2, snow_2, bad_ground]
        choices: [true, true, true, true, true, false]
        expect: {leagues: 6}
      - rule: fight
        with: {carrier: pim, foe: beasts.stamp_mice}
        dice: {exchange.attempt.total: [4, 3, 5, 2]}
        expect: {outcome: gives_way}
        note: Pim lays a trail of spare stamps into a ditch.
      - rule: brave
        with: {carrier: marta, knack: heft, geared: true}
        dice: [2, 3]
        expect: {outcome: scrape}
        note: She cuts steps up the frozen weir.
      - rule: hold
        with: {holder: marta, bond: marta.bonds.pim, mate: pim, total: 4}
        dice: {lift: 2, harm: 5}
        expect: {outcome: dragged}
        note: Pim misses the top step. She goes down the weir with him, holding the bottle in the air.
      - rule: splice
        with: {bond: marta.bonds.pim}
        expect: {outcome: answered}
        note: He asks who held her, before him. Her sister, she says, until the winter before last.
      - rule: rest
        with: {carrier: pim, shelter: camp}
        dice: [2]
      - rule: rest
        with: {carrier: marta, shelter: camp}
        dice: [4]
  - title: The quarry road
    events:
      - rule: hold
        with: {holder: marta, bond: marta.bonds.pim, mate: pim, total: 5}
        dice: [3]
        expect: {outcome: held}
        note: He steps back to get a better look at a waymark.
      - rule: hold
        with: {holder: pim, bond: pim.bonds.marta, mate: marta, total: 3}
        dice: [6]
        expect: {outcome: held}
        note: To the surprise of both, he holds her too.
      - rule: splice
        with: {bond: marta.bonds.pim}
        expect: {bond.die: d8}
        note: What would make her let go? She thinks about it properly, and can't come up with anything.
      - rule: splice
        with: {bond: pim.bonds.marta, truthful: false}
        note: She asks what he is saving for. He says boots.
      - rule: deliver
        with: {carrier: marta, timing: on_time}
        expect: {outcome: promoted}
      - rule: deliver
        with: {carrier: pim, timing: on_time}
        expect: {outcome: promoted}
        note: The fever breaks before they have finished their soup.
      - add: {marta.tricks.windbreak: tricks.windbreak}
      - add: {pim.tricks.by_the_book: tricks.by_the_book}

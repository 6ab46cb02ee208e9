// The dice of a table's roll. They are really thrown, again and again until they give the row that
// was drawn, so each fall has its true chance. renderers/html/roll_lookup.py describes them.

{
  // Only a row rarer than one in thousands can fail to come up in so many throws.
  const MOST_THROWS = 200_000;
  const LONGEST_FACE = 3;
  const SIGNS = { "+": "+", "-": "−", "*": "×" };
  const FATE = { "-1": "−", 0: "", 1: "+" };
  const sum = (numbers) => numbers.reduce((total, each) => total + each, 0);
  const written = (number) => number.toLocaleString(rulewright.lang, { useGrouping: false }).replace("-", "−");
  const sidesOf = ({ faces }) => faces.length ?? faces;

  // The engine keeps and explodes dice in just this way: see language/chance.py.
  function throwRoll(roll) {
    const { count, shape, faces, explode, keeps } = roll;
    const top = faces.length ? Math.max(...faces) : faces;
    const dice = [];
    // What is kept or dropped as one: a die, or a compounding die with its extra rolls.
    let units = [];
    for (let thrown = 0; thrown < count; thrown++) {
      for (let extra = false; !extra || (explode && dice.at(-1).face === top); extra = true) {
        const side = Math.floor(Math.random() * sidesOf(roll));
        dice.push({ shape, side, sides: sidesOf(roll), face: faces[side] ?? side + 1, extra });
        if (extra && explode === "!!") units.at(-1).push(dice.at(-1));
        else units.push([dice.at(-1)]);
      }
    }
    const worth = (unit) => sum(unit.map(({ face }) => face));
    if (keeps.length) units.sort((first, second) => worth(second) - worth(first));
    for (const [mode, amount] of keeps) {
      const some = Math.min(amount, units.length);
      const rest = units.length - some;
      units = units.slice(...{ kh: [0, some], kl: [rest], dh: [some], dl: [0, rest] }[mode]);
    }
    for (const die of units.flat()) die.kept = true;
    return { total: sum(units.map(worth)), pieces: dice };
  }

  // A throw has a total, and the pieces that show it: dice, and the text between them.
  function throwFormula(formula) {
    if (formula === null) return { total: 0, pieces: [] };
    if (typeof formula === "number") return { total: formula, pieces: [written(formula)] };
    if (!Array.isArray(formula)) return throwRoll(formula);
    const [operator, ...operands] = formula;
    const [left, right] = operands.map(throwFormula);
    const total = operator === "*" ? left.total * right.total : left.total + (operator === "-" ? -right.total : right.total);
    const apart = ({ pieces }, binds) => (binds && pieces.length > 1 ? ["(", ...pieces, ")"] : pieces);
    return { total, pieces: [...apart(left, operator === "*"), SIGNS[operator], ...apart(right, operator !== "+")] };
  }

  function throwDice({ formula, rolls, weights, totals }) {
    if (weights) return { total: totals[rulewright.draw(weights)], pieces: [] };
    if (!rolls) return throwFormula(formula);
    const pieces = rolls.flatMap((roll) => throwRoll(roll).pieces);
    return { total: totals[pieces.reduce((place, { side, sides }) => place * sides + side, 0)], pieces };
  }

  function drawnDie({ shape, face, kept, extra }) {
    if (shape === "d66") {
      const both = [Math.floor(face / 10), face % 10];
      return both.flatMap((each, place) => drawnDie({ shape: "d6", face: each, kept, extra: extra && !place }));
    }
    const label = shape === "dF" ? FATE[face] : written(face);
    const blank = label.length > LONGEST_FACE ? rulewright.dice.word : (rulewright.dice[shape] ?? rulewright.dice.square);
    const holder = document.createElement("span");
    holder.innerHTML = shape === "d6" ? blank[face - 1] : blank;
    const die = holder.firstElementChild;
    die.querySelector(".rw-face").textContent = label;
    die.classList.toggle("rw-extra", extra);
    die.classList.toggle("rw-dropped", !kept);
    if (!kept) die.querySelector("path")?.setAttribute("stroke-dasharray", "3 2.4");
    return [die];
  }

  function spokenDie({ face, kept, extra }) {
    const said = extra ? rulewright.words.extra.replace("{face}", written(face)) : written(face);
    return kept ? said : rulewright.words.dropped.replace("{face}", () => said);
  }

  function shown({ total, pieces }, sign, name) {
    const make = (tag, properties) => Object.assign(document.createElement(tag), properties);
    const isDie = (piece) => typeof piece === "object";
    const isPlain = pieces.length === 1 && pieces[0].face === total;
    const ending = isPlain ? [] : [...(pieces.length ? [sign] : []), written(total)];
    const all = [...pieces, ...ending];
    const said = all.map((piece, place) => (isDie(piece) ? spokenDie(piece) + (isDie(all[place + 1]) ? "," : "") : piece));
    const drawing = make("span", { ariaHidden: true });
    if (name) drawing.append(`${name}:\u00a0`);
    const things = pieces.flatMap((piece) => (isDie(piece) ? drawnDie(piece) : piece));
    if (things.length > 1 || !isPlain) things.push(...(things.length ? [sign] : []), make("b", { textContent: written(total) }));
    drawing.append(...things.flatMap((thing) => [" ", thing]).slice(1));
    const sentence = name ? `${name}: ${said.join(" ")}` : rulewright.words.rolled.replace("{result}", () => said.join(" "));
    const whole = make("span", { className: name ? "rw-for-blank" : "" });
    whole.append(drawing, make("span", { className: "rw-only-spoken", textContent: `${sentence}. ` }));
    return whole;
  }

  // An element that shows a throw whose total is in one of the ranges. A blank's dice have a name.
  rulewright.diceFor = (dice, ranges, name) => {
    for (let tries = 0; tries < MOST_THROWS; tries++) {
      const thrown = throwDice(dice);
      const fits = ([low, high]) => thrown.total >= (low ?? -Infinity) && thrown.total <= (high ?? Infinity);
      if (ranges.some(fits)) return shown(thrown, dice.rolls ? "→" : "=", name);
    }
    return null;
  };
}

// Which places answer a query, and in what order. MiniSearch does the matching of words.

rulewright.searcher = (pages, { endings, gameOf }) => {
  // What a place is worth when the query is its name.
  const WEIGHTS = { rule: 1.2, section: 1, odds: 1, entry: 1, table: 0.9, term: 0.6, explorer: 0.4 };
  // A section is also known by the rules that its examples play, though less well than by its heading.
  const PLAYED = 0.62;
  const SLIPPED = 0.8;
  const SAME_GAME = 2;
  const PLAIN = { ß: "ss", æ: "ae", œ: "oe", ø: "o", ł: "l", đ: "d", ð: "d", þ: "th", ı: "i", ς: "σ" };
  // Thai, Lao, Chinese and Japanese put no spaces between words, so pairs of letters stand in for them.
  const UNSPACED = /([\u0e00-\u0eff\u2e80-\u9fff]+)/u;
  const WORD = /[\p{L}\p{N}\p{M}]+/gu;

  const folded = (text) =>
    text
      .normalize("NFKD")
      .toLowerCase()
      .replace(/[\u00ad\u0300-\u036f\u0591-\u05c7\u064b-\u065f]/g, "")
      .replace(/[ßæœøłđðþıς]/g, (letter) => PLAIN[letter])
      .normalize("NFC");

  const pairs = (run) => Array.from({ length: Math.max(1, run.length - 1) }, (_, at) => run.slice(at, at + 2));

  function wordsOf(text) {
    const words = folded(text).match(WORD) ?? [];
    if (!UNSPACED.test(text)) return words;
    return words.flatMap((word) => word.split(UNSPACED).flatMap((run, at) => (at % 2 ? pairs(run) : run || [])));
  }

  const places = pages.flatMap(([address, weight, rows]) => {
    const game = gameOf(address);
    const page = rows[0][2];
    return rows.map(([kind, anchor, name, text = "", unshown = "", rules = "", secrecy], at) => ({
      address: anchor ? `${address}#${encodeURIComponent(anchor)}` : address,
      trail: [...new Set([game?.title, page])].filter((step) => step && step !== name),
      weight: weight * WEIGHTS[kind],
      ruleBelow: (rows[at + 1]?.[0] === "rule" && rows[at + 1][3]) || "",
      ...{ game, kind, name, text, unshown, rules, secrecy },
    }));
  });
  places.forEach((place, id) => (place.id = id));

  const names = places.flatMap((place) => [
    { place, name: place.name, weight: 1 },
    ...(place.rules ? place.rules.split("\n") : []).map((name) => ({ place, name, weight: place.kind === "rule" ? 1 : PLAYED })),
  ]);
  // A word, and its singular if it looks like a plural.
  const forms = (word) => [word, ...endings.filter((end) => word.endsWith(end) && word.length - end.length > 2).map((end) => word.slice(0, -end.length))];
  const isAmong = (word, terms) => forms(word).some((form) => terms.includes(form));
  const asItIs = (word) => word;
  const index = (fields, processTerm) => new MiniSearch({ fields, tokenize: wordsOf, processTerm, searchOptions: { processTerm: asItIs } });
  const byName = index(["name"], forms);
  const byText = index(["name", "trail", "text", "unshown"], asItIs);
  byName.addAll(names.map(({ name }, id) => ({ id, name })));

  // The word, what starts with it, its singular and, with slips, what is that near.
  function spellings(word, slips) {
    const allowed = /\d/.test(word) ? 0 : Math.min(slips, Math.floor((word.length - 1) / 2));
    // Two letters changing places is one slip of the thumb, though it is two edits.
    const swap = (_, at) => word.slice(0, at) + word[at + 1] + word[at] + word.slice(at + 2);
    const swapped = allowed ? Array.from({ length: word.length - 1 }, swap) : [];
    return {
      combineWith: "OR",
      queries: [
        { queries: [word], prefix: word.length > 1 || UNSPACED.test(word), fuzzy: allowed },
        ...forms(word).slice(1),
        { queries: swapped, fuzzy: Math.max(0, allowed - 1) },
      ],
    };
  }

  const ask = (among, words, slips, combineWith = "AND") =>
    among.search(
      { combineWith, queries: words.map((word) => spellings(word, slips)) },
      { boost: { name: 3, trail: 0.5, unshown: 0.2 } },
    );

  // How much of a name the query is: "spiral" is most of "The Spiral", and little of a long title.
  function share({ name, place }, terms, words) {
    const own = wordsOf(name);
    const length = (list) => list.join("").length;
    const matched = own.filter((word) => isAmong(word, terms));
    const exact = matched.every((word) => words.includes(word));
    const typed = Math.min(1, (length(words) + 2) / length(matched));
    // A heading over odds, such as "By rating", is seldom the rule for a word in it.
    const part = (length(matched) / length(own)) ** (place.kind === "odds" ? 1 : 0.5);
    return part * Math.sqrt(typed) * (exact ? 1 : 0.95);
  }

  // Such as "the", in whatever language the book is.
  const isFiller = (word) => word.length < 4 && byText.search(word).length > places.length / 10;

  function find(query, here) {
    const words = [...new Set(wordsOf(query.slice(0, 100)))].slice(0, 12);
    const worth = ({ place, score }) => score * place.weight * (here && place.game === here ? SAME_GAME : 1);
    const ranked = (results) => results.sort((first, second) => worth(second) - worth(first) || first.place.id - second.place.id);
    const named = (slips, asked = words) =>
      ask(byName, asked, slips).map(({ id, terms }) => {
        const { place, weight } = names[id];
        return { place, terms, isNamed: true, score: weight * share(names[id], terms, asked) * (slips ? SLIPPED : 1) };
      });
    const mentioned = (slips, combineWith) =>
      ask(byText, words, slips, combineWith).map(({ id, terms, score }) => ({ place: places[id], terms, score }));
    const first = (...tries) => tries.reduce((found, next) => (found.length ? found : next()), []);
    const telling = words.filter((word) => !isFiller(word));
    const isExact = ({ terms }) => telling.every((word) => isAmong(word, terms));

    const typedNames = first(() => named(0), () => named(0, telling));
    const typedTexts = mentioned(0);
    const longWords = words.filter((word) => word.length > 2);
    const nearNames = typedNames.some(isExact) ? [] : first(() => named(1), () => named(2), () => named(1, longWords));
    const nearTexts = typedTexts.length ? [] : first(() => mentioned(1), () => mentioned(2), () => mentioned(0, "OR"));
    // A slip never comes before the words as typed, but it may come before a word that only starts so.
    const groups = typedTexts.some(isExact)
      ? [typedNames, typedTexts, nearNames]
      : [[...typedNames, ...nearNames], typedTexts, nearTexts];
    const seen = new Set();
    return groups.flatMap(ranked).filter(({ place }) => {
      // A rule that is printed on two pages is one result.
      const key = place.text ? `${place.game?.folder} ${place.name}\n${place.text}` : place;
      return !seen.has(key) && seen.add(key);
    });
  }

  // The spans of a text that are among these terms, each as its start and end.
  function spans(text, terms) {
    const unspaced = terms.filter((term) => UNSPACED.test(term));
    const found = [...text.matchAll(WORD)].flatMap(({ 0: word, index: start }) => {
      if (isAmong(folded(word), terms)) return [[start, start + word.length]];
      const inside = unspaced.map((term) => [word.indexOf(term), term.length]).filter(([at]) => at >= 0);
      return inside.map(([at, length]) => [start + at, start + at + length]);
    });
    return found.sort(([first], [second]) => first - second);
  }

  // Names can be searched at once. A long book's text is read in pieces, so that typing stays smooth.
  const whole = byText.addAllAsync(places, { chunkSize: 100 });
  return { find, spans, whole };
};

// The `explore` block. It knows no rules: every chance and roll is looked up, in the page's data or
// in a file beside it. renderers/html/explore_lookup.py says what those hold.

(() => {
  // With one bar of signal a request can hang for minutes. The file is still shown if it comes later.
  const PATIENCE_MS = 15000;
  // For each explorer that is running, what makes it load its files anew.
  const running = new WeakMap();

  // A script, since a page that is opened from a folder can't fetch. It gives nothing if it fails.
  function load(address) {
    const script = Object.assign(document.createElement("script"), { src: address });
    return new Promise((resolve) => {
      script.onload = script.onerror = () => resolve(script.cases);
      document.head.append(script);
    }).finally(() => script.remove());
  }

  // A control's `index` is the place of its choice among `values`, the forms used in the address.
  function controlOf(element, changed) {
    const values = JSON.parse(element.dataset.values);
    const labels = JSON.parse(element.dataset.labels);
    const radios = [...element.querySelectorAll("[type=radio]")];
    const field = element.querySelector("select, [type=range]");
    const control = {
      name: element.dataset.input,
      values,
      start: Number(element.dataset.start),
      fact: () => [element.querySelector(".rw-control-name")?.textContent, labels[control.index]],
      choose(index) {
        control.index = Math.max(0, Math.min(values.length - 1, index));
        if (field) field.value = control.index;
        else radios[control.index].checked = true;
        if (field?.type === "range") {
          field.ariaValueText = labels[control.index];
          element.querySelector(".rw-stepper-value").textContent = labels[control.index];
        }
      },
    };
    element.addEventListener("input", (event) => {
      control.choose(Number(event.target.value));
      changed();
    });
    for (const button of element.querySelectorAll("[data-step]")) {
      button.addEventListener("click", () => {
        control.choose(control.index + Number(button.dataset.step));
        changed();
      });
    }
    return control;
  }

  // A picker fills in controls. Its own `index` stands for the numbers that have no control.
  function pickerOf(element, controls, changed) {
    const select = element.querySelector("select");
    const name = element.dataset.record;
    const choices = () => JSON.parse(select.selectedOptions[0].dataset.choices);
    const filled = () => controls.filter((control) => control.name in choices());
    const picker = {
      name,
      get index() {
        return choices()[name];
      },
      get value() {
        return select.value;
      },
      fact: () => [element.querySelector(".rw-control-name").textContent, select.value],
      choose(value) {
        if (![...select.options].some((option) => option.value === value)) return;
        select.value = value;
        for (const control of filled()) control.choose(choices()[control.name]);
      },
      // It stops naming someone once none of the numbers that it set is left to stand for them.
      letGo() {
        const differs = filled().some((control) => control.index !== choices()[control.name]);
        if (differs && !picker.index) picker.choose("");
      },
    };
    select.addEventListener("input", () => {
      picker.choose(select.value);
      changed();
    });
    return picker;
  }

  function fill(cell, [, printed, exact]) {
    Object.assign(cell.querySelector("data"), { textContent: printed, value: exact, title: exact });
    cell.querySelector(".rw-fraction").dataset.exact = exact.includes("/") ? exact : "";
  }

  function factsOf(inputs) {
    const list = Object.assign(document.createElement("ul"), { className: "rw-facts" });
    for (const [name, value] of inputs.map((input) => input.fact()).filter(([, value]) => value)) {
      const label = Object.assign(document.createElement("span"), { className: "rw-fact-name", textContent: name });
      list.appendChild(document.createElement("li")).append(label, ` ${value}`);
      list.append(" ");
    }
    return list.children.length ? [list] : [];
  }

  // Where the clipboard is barred, the link is shown, selected, for the reader to copy.
  async function copy(address, share) {
    const [copied, shown] = [".rw-copied", ".rw-address"].map((name) => share.querySelector(name));
    const field = Object.assign(shown.querySelector("input"), { value: address });
    try {
      await navigator.clipboard.writeText(address);
      copied.hidden = false;
    } catch {
      shown.hidden = false;
      field.focus();
      field.select();
    }
  }

  function start(live) {
    const figure = live.closest(".rw-explore");
    // An author's own template may lack the parts that are asked for with `?.`.
    const part = (name) => live.querySelector(`.rw-${name}`);
    const page = JSON.parse(live.dataset.lookup);
    const body = part("numbers").tBodies[0];
    const blankRow = body.rows[0].cloneNode(true);
    page.labels = [...body.rows].map((row) => row.cells[0].innerHTML);
    page.texts = [...figure.querySelectorAll(".rw-told")].map((text) => text.innerHTML);

    const controls = [...live.querySelectorAll(".rw-control")].map((element) => controlOf(element, changed));
    const pickers = [...live.querySelectorAll(".rw-picker")].map((element) => pickerOf(element, controls, changed));
    const inputs = page.inputs.map((name) => [...controls, ...pickers].find((input) => input.name === name));
    const keyOf = (input) => `${figure.id}.${input.name}`;
    const offset = (strides) => strides.reduce((sum, stride, place) => sum + stride * (inputs[place]?.index ?? 0), 0);
    const files = new Map();
    let shown, labels;

    function ask(place) {
      const request = {};
      const settle = (outcome) => {
        Object.assign(request, outcome);
        if (!shown?.data) show();
      };
      const late = setTimeout(settle, PATIENCE_MS, { hasFailed: true });
      files.set(place, request);
      load(new URL(`${page.files}${place}.js?${page.version}`, rulewright.root)).then((data) => {
        clearTimeout(late);
        settle({ data, hasFailed: !data });
      });
    }

    // The case that the controls are at, with the data that it is in. Nothing, while that is on its way.
    function lookUp() {
      const [first, strides, read] = page.groups[offset(page.group_strides)];
      const number = first + offset(strides);
      const facts = [...new Set([...pickers, ...read.map((place) => inputs[place])])].filter(Boolean);
      if (page.cases[number - page.first]) return { ...page.cases[number - page.first], data: page, facts };
      const place = Math.floor(number / page.per_file);
      if (!files.has(place)) ask(place);
      const { data, hasFailed } = files.get(place);
      if (data) return { ...data.cases[number % page.per_file], data, facts };
      return hasFailed ? { refusal: page.unavailable } : undefined;
    }

    function show() {
      shown = lookUp();
      live.ariaBusy = part("roll").disabled = !shown;
      part("roll-result").replaceChildren();
      part("roll-result").style.minHeight = "";
      rulewright.markRolled(body.rows, null);
      if (!shown) return;
      const refused = shown.refusal !== undefined;
      part("live-odds").hidden = refused;
      part("refusal").hidden = !refused;
      part("refusal").textContent = shown.refusal ?? "";
      part("retry")?.toggleAttribute("hidden", Boolean(shown.data));
      part("sampled").hidden = !shown.sampled;
      if (!refused) showOdds();
    }

    function showOdds() {
      const { data, chances, at_least, mean, sides = [] } = shown;
      if (String(labels) !== String(data.labels)) {
        labels = data.labels;
        body.replaceChildren(...labels.map(() => blankRow.cloneNode(true)));
        labels.forEach((label, answer) => (body.rows[answer].cells[0].innerHTML = label));
      }
      const greatest = data.shows_all ? 1 : Math.max(...chances.map((place) => data.numbers[place][0]));
      chances.forEach((place, answer) => {
        const [row, number] = [body.rows[answer], data.numbers[place]];
        const [, cell, further] = row.cells;
        fill(cell, number);
        cell.classList.toggle("rw-zero", !number[0]);
        cell.querySelector(".rw-bar span").style.width = `${(number[0] / greatest) * 100}%`;
        if (at_least) fill(further, data.numbers[at_least[answer]]);
        row.hidden = !data.shows_all && number[2] === "0";
      });
      if (mean !== undefined) fill(part("numbers").tFoot, data.numbers[mean]);
      [...(part("sides")?.tBodies[0].rows ?? [])].forEach((row, place) => {
        row.hidden = sides[place] === null;
        if (!row.hidden) fill(row, data.numbers[sides[place]]);
      });
      part("sides")?.toggleAttribute("hidden", sides.every((place) => place === null));
    }

    function link() {
      const address = new URL(location.href);
      for (const control of controls) address.searchParams.set(keyOf(control), control.values[control.index]);
      for (const picker of pickers) {
        if (picker.value) address.searchParams.set(keyOf(picker), picker.value);
        else address.searchParams.delete(keyOf(picker));
      }
      address.hash = figure.id;
      return address.href;
    }

    function retry() {
      for (const [place, { hasFailed }] of files) if (hasFailed) files.delete(place);
      show();
    }

    function changed() {
      for (const picker of pickers) picker.letGo();
      for (const name of ["copied", "address"]) part(name)?.toggleAttribute("hidden", true);
      retry();
      history.replaceState(history.state, "", link());
    }

    // First the result, at its exact chance, and then one of the rolls that give it.
    function roll() {
      const { data, chances, rolls, facts } = shown;
      const answer = rulewright.draw(chances.map((place) => data.numbers[place][0]));
      const ways = data.rolls[rolls[answer]];
      const [, ...lines] = ways[rulewright.draw(ways.map(([weight]) => weight))];
      const html = lines.flatMap((line) => data.lines[line].map((piece) => data.pieces[piece])).join("");
      part("roll-result").innerHTML = html.replace(/<!--(\d+)-->/g, (_, text) => data.texts[text]);
      part("roll-result").prepend(...factsOf(facts));
      rulewright.markRolled(body.rows, body.rows[answer]);
      rulewright.reveal(part("roll-result"));
    }

    const asked = new URLSearchParams(location.search);
    for (const control of controls) control.choose(control.start);
    for (const picker of pickers) picker.choose(asked.get(keyOf(picker)));
    for (const control of controls) {
      const index = control.values.indexOf(asked.get(keyOf(control)));
      if (index >= 0) control.choose(index);
    }
    for (const picker of pickers) picker.letGo();
    part("roll").addEventListener("click", roll);
    part("retry")?.addEventListener("click", retry);
    part("copy")?.addEventListener("click", () => copy(link(), part("share")));
    running.set(live, () => {
      files.clear();
      show();
    });
    show();
    live.hidden = false;
  }

  rulewright.onPage(() => {
    for (const live of document.querySelectorAll(".rw-explore-live")) (running.get(live) ?? start)(live);
  });
})();

// The `explore` block. It knows no rules: every chance and roll is looked up in the page's data.

rulewright.onPage(() => {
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

  function start(live) {
    const figure = live.closest(".rw-explore");
    const part = (name) => live.querySelector(`.rw-${name}`);
    const data = JSON.parse(live.dataset.lookup);
    const texts = figure.querySelectorAll(".rw-told");
    const rows = [...part("numbers").tBodies[0].rows];
    const controls = [...live.querySelectorAll(".rw-control")].map((element) =>
      controlOf(element, () => {
        show();
        remember();
      }),
    );
    const keyOf = (control) => `${figure.id}.${control.name}`;
    // Cases are in the order of nested loops over the controls, the last innermost.
    const chosen = () =>
      data.cases[controls.reduce((place, { values, index }) => place * values.length + index, 0)];
    const sizeOf = (place) => data.numbers[place][0];

    function fill(cell, place) {
      const [, printed, exact] = data.numbers[place];
      Object.assign(cell.querySelector("data"), { textContent: printed, value: exact, title: exact });
      cell.querySelector(".rw-fraction").dataset.exact = exact.includes("/") ? exact : "";
    }

    function show() {
      const { refusal, chances = [], at_least, mean, sampled } = chosen();
      const refused = refusal !== undefined;
      part("roll-result").replaceChildren();
      part("roll-result").style.minHeight = "";
      rulewright.markRolled(rows, null);
      part("live-odds").hidden = refused;
      part("refusal").hidden = !refused;
      part("refusal").textContent = refusal ?? "";
      part("sampled").hidden = !sampled;
      chances.forEach((place, answer) => {
        const [, cell, further] = rows[answer].cells;
        fill(cell, place);
        cell.classList.toggle("rw-zero", !sizeOf(place));
        cell.querySelector(".rw-bar span").style.width = `${(sizeOf(place) / data.greatest) * 100}%`;
        if (at_least) fill(further, at_least[answer]);
        rows[answer].hidden = Boolean(at_least) && data.numbers[place][2] === "0";
      });
      if (mean !== undefined) fill(part("numbers").tFoot, mean);
    }

    function remember() {
      const address = new URL(location.href);
      for (const control of controls) address.searchParams.set(keyOf(control), control.values[control.index]);
      address.hash = figure.id;
      history.replaceState(history.state, "", address);
    }

    // First the result, at its exact chance, and then one of the rolls that give it.
    function roll() {
      const { chances, rolls } = chosen();
      const answer = rulewright.draw(chances.map(sizeOf));
      const ways = data.rolls[rolls[answer]];
      const [, ...lines] = ways[rulewright.draw(ways.map(([weight]) => weight))];
      const html = lines.flatMap((line) => data.lines[line].map((piece) => data.pieces[piece])).join("");
      part("roll-result").innerHTML = html.replace(/<!--(\d+)-->/g, (_, text) => texts[text].innerHTML);
      rulewright.markRolled(rows, rows[answer]);
      rulewright.reveal(part("roll-result"));
    }

    const asked = new URLSearchParams(location.search);
    for (const control of controls) {
      const index = control.values.indexOf(asked.get(keyOf(control)));
      control.choose(index < 0 ? control.start : index);
    }
    part("roll").addEventListener("click", roll);
    show();
    live.hidden = false;
  }

  document.querySelectorAll(".rw-explore-live").forEach(start);
});

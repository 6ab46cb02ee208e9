// Picks out one name's arrows on a relationship map.

function writeValue(tie, isOutgoing) {
  const shaft = tie.querySelector(".rw-shaft");
  // Toward the far end, where a name's arrows have fanned out.
  const point = shaft.getPointAtLength(shaft.getTotalLength() * (isOutgoing ? 0.8 : 0.3));
  const text = document.createElementNS(tie.namespaceURI, "text");
  text.classList.add("rw-picked-value");
  text.setAttribute("x", point.x);
  text.setAttribute("y", point.y);
  text.textContent = tie.dataset.value;
  tie.ownerSVGElement.append(text);
}

function pickOutParty(event) {
  const picked = event.target.closest?.(".rw-party")?.dataset.party;
  const map = event.target.closest?.(".rw-arrows") ?? document.querySelector(".rw-has-pick");
  if (!map) return;
  map.classList.toggle("rw-has-pick", picked !== undefined);
  map.querySelectorAll(".rw-picked-value").forEach((text) => text.remove());
  const near = new Set([picked]);
  for (const tie of map.querySelectorAll("[data-ends]")) {
    const ends = tie.dataset.ends.split(" ");
    const isOwn = ends.includes(picked);
    if (isOwn) ends.forEach((end) => near.add(end));
    if (isOwn && map.classList.contains("rw-crowded")) writeValue(tie, ends[0] === picked);
    tie.classList.toggle("rw-picked", isOwn);
    tie.classList.toggle("rw-faded", picked !== undefined && !isOwn);
  }
  for (const party of map.querySelectorAll(".rw-party")) {
    party.classList.toggle("rw-faded", picked !== undefined && !near.has(party.dataset.party));
  }
}

document.addEventListener("pointerover", pickOutParty);

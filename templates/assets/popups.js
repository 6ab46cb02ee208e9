// A glossary's term, or a claim's tick, explains itself on a tap or on the keyboard's focus.
// Its popup comes straight after it, so that Tab and a screen reader go there next.

{
  // A project's own glossary.js may mark terms that have no popup, and open them itself.
  const OPENER = ":is(.rw-term, button.rw-proved):has(+ [popover])";
  const MARGIN = 8;
  let open = null;

  function place(opener, popup) {
    const line = [...opener.getClientRects()].at(-1);
    const room = document.documentElement.clientWidth - popup.offsetWidth - MARGIN;
    const above = line.top - popup.offsetHeight - MARGIN;
    const isBelow = line.bottom + popup.offsetHeight + MARGIN < innerHeight || above < 0;
    popup.style.left = `${Math.max(MARGIN, Math.min(line.left, room)) + scrollX}px`;
    popup.style.top = `${(isBelow ? line.bottom + MARGIN : above) + scrollY}px`;
  }

  function show(opener) {
    if (open?.isConnected) {
      open.nextElementSibling.hidePopover();
      open.ariaExpanded = false;
    }
    open = opener;
    if (!opener) return;
    opener.nextElementSibling.showPopover();
    opener.ariaExpanded = true;
    place(opener, opener.nextElementSibling);
  }

  const toggle = (opener) => show(opener === open ? null : opener);
  const isInOpen = (target) => open?.contains(target) || open?.nextElementSibling?.contains(target);

  document.addEventListener("click", ({ target }) => {
    if (target.closest(OPENER)) toggle(target.closest(OPENER));
    else if (target.closest(".rw-definition a")) show(null);
  });
  // Safari sends no click, and keeps the focus where it is, when a tap lands on plain text.
  document.addEventListener("pointerdown", ({ target }) => isInOpen(target) || show(null));
  document.addEventListener("focusin", ({ target }) => {
    if (!isInOpen(target)) show(target.matches(OPENER) && target.matches(":focus-visible") ? target : null);
  });
  document.addEventListener("keydown", (event) => {
    if (event.key === "Escape" && open) {
      if (isInOpen(event.target)) open.focus();
      show(null);
    } else if (event.target.matches(`.rw-term${OPENER}`) && ["Enter", " "].includes(event.key)) {
      event.preventDefault();
      toggle(event.target);
    }
  });
  addEventListener("resize", () => open?.isConnected && place(open, open.nextElementSibling));
}

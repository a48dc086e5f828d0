// A clicker sends page keys or arrows. They turn the slides, whatever has the focus.
// Arrows are left to a control only with Shift, or if it was reached with Tab.
if (!window.treesKeys) {
  window.treesKeys = true;
  const ways = { PageDown: 1, ArrowRight: 1, ArrowDown: 1, PageUp: -1, ArrowLeft: -1, ArrowUp: -1 };
  let tabbed = false;
  addEventListener("pointerdown", () => (tabbed = false), true);
  addEventListener("keydown", event => {
    tabbed ||= event.key === "Tab";
    const way = ways[event.key];
    const button = document.querySelector(`.jp-deck-mod-direction-${way > 0 ? "forward" : "back"}`);
    if (!way || !(button || window.Reveal) || event.defaultPrevented) return;
    if (event.shiftKey || event.ctrlKey || event.altKey || event.metaKey) return;
    if (tabbed && event.key.startsWith("Arrow") && event.target.closest(".trees-explorer, .trees-player")) return;
    event.preventDefault();
    event.stopImmediatePropagation();
    tabbed = false;
    if (!button) Reveal[way > 0 ? "next" : "prev"]();
    else if (!button.classList.contains("jp-mod-disabled")) button.click();
  }, true);

  // During a talk in JupyterLab, a double click, Enter or a letter must not edit the slide.
  for (const kind of ["dblclick", "keydown"]) addEventListener(kind, event => {
    if (!event.target.closest?.(".jp-Deck") || event.target.closest(".trees-explorer")) return;
    if (event.shiftKey && event.key === "Enter" || event.ctrlKey || event.altKey || event.metaKey) return;
    if (kind === "dblclick" || /^(Enter|\w)$/.test(event.key)) event.stopImmediatePropagation();
  }, true);
}

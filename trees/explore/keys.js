// Keeps the keys that are pressed in our widgets from the notebook's shortcuts, but for those that
// leave, run the cell or save. JupyterLite hears a key at the document, on its way down to the
// control. Only the window hears it sooner, so the key is stopped there and handed to its target.
addEventListener("keydown", event => {
  const [target] = event.composedPath();
  const leaves = ["Tab", "Escape", "PageDown", "PageUp"].includes(event.key);
  const runs = event.key === "Enter" && event.shiftKey;
  const saves = event.key === "s" && (event.ctrlKey || event.metaKey);
  if (leaves || runs || saves || !target.closest?.(".trees-live")) return;
  event.stopImmediatePropagation(); // each widget adds this listener, and one is enough
  target.onkeydown?.(event);
}, { capture: true });


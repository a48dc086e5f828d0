// Follows view.js in a notebook, and ties its controls and its screen to the kernel's widgets.

const KINDS = { SelectionSliderModel: "slider", DropdownModel: "menu", ButtonModel: "button" };

/** The explorer is as high as the part of the notebook that is in view. Colab's frame has no such height. */
function takeRoom(explorer) {
  const scroller = explorer.closest(".jp-WindowedPanel-outer, #site");
  const set = () => explorer.style.setProperty("--trees-room", `${(scroller?.clientHeight || 512) - 12}px`);
  const resizing = new ResizeObserver(set);
  if (scroller) resizing.observe(scroller);
  set();
  return resizing;
}

/** Shift+Enter scrolls to the next cell before the explorer is there. This scrolls back. */
function stayInView(explorer) {
  const cell = explorer.closest(".jp-Cell, .code_cell"), { top } = explorer.getBoundingClientRect();
  const justRun = [cell, cell?.nextElementSibling].some(c => c?.matches(".jp-mod-active, .selected"));
  if (justRun && Math.abs(top) < 1.5 * innerHeight) explorer.scrollIntoView({ block: "nearest" });
}

async function render({ model, el }) {
  const found = model.get("watched").map(id => model.widget_manager.get_model(id.replace("IPY_MODEL_", "")));
  const [screen, ...controls] = await Promise.all(found);
  const explorer = make("div", "explorer", el), bar = make("div", "controls", explorer);
  const picture = make("div", "", explorer), show = mount(picture);
  const choices = controls.filter(widget => widget.has("index"));
  let pressed = false;

  // If the kernel is busy or gone, a control moves and no frame follows. The picture says so.
  const compare = () => picture.classList.toggle("trees-waiting",
    pressed || choices.some((widget, i) => widget.get("index") !== screen.get("frame").positions[i]));
  for (const widget of controls) {
    const kind = KINDS[widget.get("_model_name")];
    const move = index => (widget.set("index", index), widget.save_changes());
    const press = event => {
      if (pressed || event.detail > 1) return; // the second click of a double click
      pressed = true;
      compare();
      widget.send({ event: "click" }, {});
    };
    const set = control(bar, widget.get("description"), kind, kind === "button" ? press : move);
    const follow = () => (set(widget.get("_options_labels"), widget.get("index"), widget.get("disabled")), compare());
    widget.on("change", follow, explorer);
    follow();
  }
  const update = () => (pressed = false, show(screen.get("frame")), compare());
  screen.on("change:frame", update, explorer);
  update();
  // outputs.py looks for these two classes. ipywidgets would set them, but anywidget may drop
  // the update that brings the first, and removes the listener that sets the second.
  el.classList.add("trees-live");
  screen.on("comm_live_update", () => el.classList.toggle("jupyter-widgets-disconnected", !screen.comm_live), explorer);
  let room;
  const placed = new ResizeObserver(() => {
    if (!explorer.offsetHeight) return;
    placed.disconnect();
    room = takeRoom(explorer);
    stayInView(explorer);
    setTimeout(stayInView, 400, explorer); // JupyterLab pulls away until no cell has changed size for 100 ms
  });
  placed.observe(explorer);
  return () => (room?.disconnect(), [screen, ...controls].forEach(widget => widget.off(null, null, explorer)));
}

export default { render };

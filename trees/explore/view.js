// An explorer's picture and controls. They need no kernel, so the site uses them too.
//
// A frame is {sentence, main, side, positions, labels}: HTML, two columns of panels, and the
// controls' settings. A panel is {html}, or a tree: {svg, top, alt, title, key, nodes}, where
// `top` draws the first levels of a large tree. A node is [number, parent's number, condition,
// lines]. Titles and nodes are set as text. The rest is markup, which Python has escaped.

const PIXELS = 96 / 72; // to a point
const HINT = 32; // the height of the advice that a small drawing gets
const LEGIBLE = 0.55, READING = 0.85, LARGEST_FIT = 1.25, LARGEST = 3, STEP = 1.5; // scales

function make(tag, name, parent, text) {
  const element = parent.appendChild(document.createElement(tag));
  if (name) element.className = `trees-${name}`;
  if (text !== undefined) element.textContent = text;
  return element;
}

const numberOf = drawn => (drawn ? Number(drawn.id.slice(1)) : null);

/** A drawing that can be zoomed and panned, and whose nodes fill the card when pointed at. */
class TreeView {
  constructor(element, body, refit) {
    Object.assign(this, { refit, whole: true, chosen: null });
    element.className = "trees-tree";
    this.title = make("b", "title", element);
    this.pane = make("div", "pane", element);
    Object.assign(this.pane, { tabIndex: 0, role: "application" });
    this.card = Object.assign(make("div", "card", element), { role: "status" });
    const foot = make("div", "foot", element);
    this.key = make("div", "key", foot);
    const button = (text, label, act) =>
      Object.assign(make("button", "", foot, text), { title: label, ariaLabel: label, onclick: act });
    this.levels = button("", "All nodes, or only the top", () => {
      this.topOnly = !this.topOnly;
      this.show(this.panel);
      refit();
    });
    button("−", "Zoom out", () => this.zoom(1 / STEP));
    button("+", "Zoom in", () => this.zoom(STEP));
    button("Fit", "Fit the whole tree", () => this.showWhole());
    button("⇔", "Hide or show the charts", () => body.classList.toggle("trees-wide"));
    this.listen();
  }

  show(panel) {
    this.title.textContent = panel.title;
    this.key.innerHTML = panel.key;
    this.pane.ariaLabel = `${panel.alt} Arrow keys move between nodes; plus and minus zoom.`;
    this.panel = panel;
    this.topOnly ??= Boolean(panel.top); // an explorer opens on something that can be read
    Object.assign(this.levels, { hidden: !panel.top, textContent: this.topOnly ? "All nodes" : "Top" });
    this.nodes = new Map(panel.nodes.map(([number, parent, condition, lines]) =>
      [number, { number, parent, condition, lines }]));
    this.inspect(null);
    const source = (this.topOnly && panel.top) || panel.svg, before = this.size;
    if (source === this.source) return;
    this.pane.innerHTML = this.source = source;
    this.svg = this.pane.firstElementChild;
    this.size = this.svg.getAttribute("viewBox").split(" ").slice(2).map(n => n * PIXELS);
    if (String(before) !== String(this.size)) this.whole = true; // another shape of tree
  }

  get room() {
    return [this.pane.clientWidth, this.pane.clientHeight];
  }

  get fitting() {
    const largest = LARGEST_FIT * Math.max(1, this.room[1] / 500);
    return Math.min(largest, ...this.room.map((side, i) => side / this.size[i]));
  }

  /** Follow a change of tree or of room. */
  fit(scale) {
    this.least = scale;
    if (this.whole) this.place(scale, [0, 0]);
    else this.place(this.scale, this.corner);
  }

  showWhole() {
    this.whole = true;
    this.refit();
  }

  /** Draw at this scale, with the drawing's corner here, or as near as leaves no empty side. */
  place(scale, corner) {
    this.scale = scale;
    this.corner = this.room.map((side, i) => {
      const spare = side - this.size[i] * scale;
      return spare >= 0 ? (i ? Math.min(spare, scale < LEGIBLE ? HINT : 0) : spare / 2) : Math.max(spare, Math.min(0, corner[i]));
    });
    const [[left, top], [width, height]] = [this.corner, this.size.map(side => side * scale)];
    this.svg.style.cssText = `left:${left}px;top:${top}px;width:${width}px;height:${height}px`;
    this.pane.classList.toggle("trees-zoomed", !this.whole);
    this.pane.classList.toggle("trees-small", scale < LEGIBLE);
  }

  /** Zoom about a point of the pane: by default the chosen node, or else the middle of the top. */
  zoom(factor, point = this.chosen ? this.centre(this.chosen) : [this.room[0] / 2, 0]) {
    const scale = Math.max(this.least, Math.min(LARGEST, this.scale * factor));
    this.whole = scale === this.least;
    this.place(scale, point.map((at, i) => at - ((at - this.corner[i]) * scale) / this.scale));
  }

  pan(by) {
    this.place(this.scale, this.corner.map((at, i) => at + by[i]));
  }

  part(kind, number) {
    return this.svg.querySelector(`[id=${kind}${number}]`);
  }

  inPane(x, y) {
    const { left, top } = this.pane.getBoundingClientRect();
    return [x - left, y - top];
  }

  centre(number) {
    const box = this.part("n", number).getBoundingClientRect();
    return this.inPane(box.left + box.width / 2, box.top + box.height / 2);
  }

  reveal(number) {
    const away = this.centre(number).map((at, i) => this.room[i] / 2 - at);
    this.pan(away.map((by, i) => (Math.abs(by) > this.room[i] / 4 ? by : 0)));
  }

  /** Describe a node and light up the path to it; or, given null, stop. */
  inspect(number) {
    this.chosen = number;
    this.pane.querySelectorAll(".trees-lit").forEach(part => part.classList.remove("trees-lit"));
    this.card.replaceChildren();
    if (number === null) return;
    const path = [];
    for (let node = this.nodes.get(number); node.parent; node = this.nodes.get(node.parent)) {
      path.unshift(node.condition);
      this.part("e", node.number).classList.add("trees-lit");
    }
    this.part("n", number).classList.add("trees-lit");
    this.nodes.get(number).lines.forEach((line, i) => make(i ? "div" : "b", "", this.card, line));
    make("i", "", this.card, path.length ? `Path: ${path.join(" → ")}` : "This is the root.");
    const [left, top] = this.centre(number).map((at, i) => at > this.room[i] / 2); // the far corner
    const [above, below] = [this.pane.offsetTop + 4, this.key.parentNode.offsetHeight];
    this.card.style.cssText = `${left ? "left" : "right"}:4px;${top ? `top:${above}` : `bottom:${below}`}px`;
  }

  /** The node that an arrow key leads to. Nodes come level by level, from left to right. */
  neighbour(key) {
    const nodes = [...this.svg.querySelectorAll(".node")].map(drawn => this.nodes.get(numberOf(drawn)));
    const node = this.nodes.get(this.chosen);
    if (!node || key === "Home") return nodes[0].number;
    const moves = {
      ArrowUp: this.nodes.get(node.parent),
      ArrowDown: nodes.find(other => other.parent === node.number),
      ArrowLeft: nodes[nodes.indexOf(node) - 1],
      ArrowRight: nodes[nodes.indexOf(node) + 1],
      End: nodes.at(-1),
    };
    return (moves[key] ?? node).number;
  }

  listen() {
    const on = (kind, act) => this.pane.addEventListener(kind, act, { passive: false });
    const point = event => this.inPane(event.clientX, event.clientY);
    const pointAt = event => {
      const number = numberOf(event.target.closest(".node"));
      if (number !== this.chosen) this.inspect(number);
    };
    let held = null;
    on("pointerdown", event => {
      pointAt(event);
      held = event.button === 0 && !this.whole ? point(event) : null;
      if (held) this.pane.setPointerCapture(event.pointerId);
    });
    on("pointermove", event => {
      if (!held) return pointAt(event);
      this.pan(point(event).map((at, i) => at - held[i]));
      held = point(event);
    });
    on("lostpointercapture", () => (held = null));
    on("pointerleave", event => event.pointerType === "touch" || this.inspect(null));
    on("dblclick", event => this.zoom(Math.max(STEP, READING / this.scale), point(event)));
    on("wheel", event => {
      if (!event.ctrlKey && !event.metaKey) return; // the wheel alone scrolls the page
      event.preventDefault();
      this.zoom(Math.exp(-Math.max(-30, Math.min(30, event.deltaY)) / 100), point(event));
    });
    on("focus", () => this.pane.matches(":focus-visible") && this.inspect(this.neighbour("Home")));
    on("blur", () => this.inspect(null));
    this.pane.onkeydown = event => { // a property, for keys.js to call
      const factor = { "+": STEP, "=": STEP, "-": 1 / STEP, 0: 0 }[event.key];
      if (event.ctrlKey || event.metaKey) return;
      if (factor !== undefined) this.zoom(factor);
      else if (/^(Arrow|Home|End)/.test(event.key)) {
        const number = this.neighbour(event.key);
        this.reveal(number);
        this.inspect(number);
      } else return;
      event.preventDefault();
    };
  }
}

/** A "slider", "menu" or "button", with its name as HTML. The result sets its options and position. */
export function control(bar, name, kind, act) {
  const whole = make(kind === "button" ? "button" : "label", kind, bar);
  make("span", "", whole).innerHTML = name;
  const input = kind === "button" ? whole : make(kind === "menu" ? "select" : "input", "", whole);
  const readout = kind === "slider" && Object.assign(make("span", "readout", whole), { ariaHidden: true });
  if (readout) input.type = "range";
  if (kind === "button") input.onclick = act;
  else input.oninput = () => act(Number(input.value));
  let listed;
  return (labels, index, disabled) => {
    if (disabled && input.matches(":focus")) bar.parentNode.focus({ preventScroll: true });
    input.disabled = disabled;
    if (!labels) return;
    if (readout) input.max = labels.length - 1, input.ariaValueText = readout.textContent = labels[index];
    else if (labels !== listed) input.replaceChildren(...(listed = labels).map((text, k) => new Option(text, k)));
    input.value = index;
    whole.classList.toggle("trees-wordy", labels.some(text => text.length > 9));
  };
}

/** Any click gives the explorer the keys. Page Down and Page Up are for the page or the slides. */
function takeKeys(explorer) {
  explorer.tabIndex = -1;
  explorer.addEventListener("keydown", event => {
    if (!event.key.startsWith("Page") || !event.target.matches("input, select")) return;
    event.preventDefault();
    explorer.focus({ preventScroll: true });
  });
}

/** Gives a function that shows a frame in the element. */
export function mount(element) {
  const explorer = element.closest(".trees-explorer") ?? element;
  takeKeys(explorer);
  element.classList.add("trees-screen");
  const says = make("div", "says", element), body = make("div", "body", element);
  const columns = { main: make("div", "main", body), side: make("div", "side", body) };
  says.role = "status";
  Object.assign(make("button", "full", element, "Full screen"), {
    hidden: !document.fullscreenEnabled,
    onclick: () => (document.fullscreenElement ? document.exitFullscreen() : explorer.requestFullscreen()),
  });
  let trees = [];
  const refit = () => { // trees side by side share a scale
    const seen = trees.filter(tree => tree.room.every(side => side > 0));
    const scale = Math.min(...seen.map(tree => tree.fitting));
    seen.forEach(tree => tree.fit(scale));
  };
  const resizing = new ResizeObserver(refit);
  return frame => {
    says.innerHTML = frame.sentence;
    says.classList.toggle("trees-error", Boolean(frame.error));
    body.classList.toggle("trees-pair", [frame.main, frame.side].every(column => column.some(panel => panel.svg)));
    trees = [];
    for (const [name, column] of Object.entries(columns)) {
      while (column.children.length > frame[name].length) column.lastChild.remove();
      frame[name].forEach((panel, i) => {
        const slot = column.children[i] ?? make("div", "", column);
        if (!panel.svg) {
          return Object.assign(slot, { className: "trees-panel", innerHTML: panel.html, tree: null });
        }
        if (!slot.tree) {
          slot.replaceChildren();
          slot.tree = new TreeView(slot, body, refit);
          resizing.observe(slot.tree.pane);
        }
        slot.tree.show(panel);
        trees.push(slot.tree);
      });
    }
    refit();
    for (const part of element.querySelectorAll(".trees-key, .trees-panel")) {
      part.tabIndex = part.scrollHeight > part.clientHeight || part.scrollWidth > part.clientWidth ? 0 : -1;
    }
  };
}

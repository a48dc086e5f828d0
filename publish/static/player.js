// Gives each explorer on the page its controls, and shows the frames that frames.py computed.
(() => {
  const home = document.currentScript.src, loaded = new Map();

  function unpack(text) {
    const bytes = Uint8Array.from(atob(text), letter => letter.charCodeAt(0));
    return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"))).json();
  }

  /** The data that a script file leaves on its own element. */
  function load(name) {
    if (!loaded.has(name)) {
      loaded.set(name, new Promise((resolve, reject) => {
        const script = document.createElement("script");
        script.src = new URL(`${name}.js`, home);
        script.onload = () => resolve(unpack(script.data));
        script.onerror = () => (loaded.delete(name), reject(new Error(`Could not load ${script.src}`)));
        document.head.append(script);
      }));
    }
    return loaded.get(name);
  }

  const make = (tag, parent, properties) => parent.appendChild(Object.assign(document.createElement(tag), properties));

  /** The position of the wanted label. If another control has taken it away, that of the number below it. */
  function nearest(labels, wanted) {
    const same = labels.indexOf(wanted);
    return same >= 0 ? same : Math.max(0, labels.findLastIndex(label => Number(label) <= Number(wanted)));
  }

  async function play(player) {
    const [plan, view] = await Promise.all([load(`frames/${player.dataset.plan}`), load("view")]);
    const { control, mount } = await import(`data:text/javascript,${encodeURIComponent(view)}`);
    const explorer = make("div", player, { className: "trees-explorer" });
    explorer.dataset.preventSwipe = ""; // a finger on a slider must not turn the slide
    const bar = make("div", explorer, { className: "trees-controls" }), show = mount(make("div", explorer));
    const wanted = plan.controls.map(({ start }) => start), offered = [];
    const setters = plan.controls.map(({ name, kind }, i) => control(bar, name, kind, k => go(wanted[i] = offered[i][k])));
    let present;

    async function go() {
      const frame = present = setters.reduce((options, set, i) => {
        const labels = options.map(([label]) => label), k = nearest(labels, wanted[i]);
        if (String(labels) !== String(offered[i])) offered[i] = labels;
        set(offered[i], k, labels.length < 2);
        return options[k][1];
      }, plan.frames);
      const panels = names => Promise.all(names.map(name => load(`frames/${name}`)));
      const shown = await Promise.all([panels(frame.main), panels(frame.side)]).then(
        ([main, side]) => ({ sentence: frame.sentence, main, side }),
        () => ({ sentence: "This picture did not load. Check your connection.", main: [], side: [], error: true }),
      );
      if (frame === present) show(shown);
    }
    await go();
  }

  /** A tree that the reader builds, as a list in which each mixed node has a menu of its splits. */
  async function build(player) {
    const nodes = await load(`frames/${player.dataset.nodes}`);
    const builder = make("div", player, { className: "trees-builder" }), says = make("p", builder, { role: "status" });

    function add(list, answer, { counts, pure, splits }) {
      const item = make("li", list), label = make("label", item, { textContent: `${answer} (${counts}) ` });
      if (pure) return make("b", label, { textContent: "pure" });
      const menu = make("select", label), children = make("ul", item);
      item.className = "trees-mixed";
      menu.append(new Option("Choose a split", ""), ...splits.map(([question], k) => new Option(question, k)));
      menu.onchange = () => {
        children.replaceChildren();
        splits[menu.value]?.slice(1).forEach((child, side) => add(children, side ? "If not" : "If so", nodes[child]));
      };
    }
    builder.onchange = () => {
      const count = kind => builder.querySelectorAll(`${kind}:not(:has(li))`).length;
      says.textContent = `Leaves in your tree: ${count("li")}. Not yet pure: ${count(".trees-mixed")}.`;
    };
    add(make("ul", builder), "All the cases", nodes[0]);
    builder.onchange();
  }

  document.querySelectorAll(".trees-player[data-plan]").forEach(play);
  document.querySelectorAll(".trees-player[data-nodes]").forEach(build);
})();

// JupyterLite's kernel loads this in place of pyodide.js, in a worker. python.py gives the options.
// Pyodide's own loader sees only the imports in a cell, and is five times slower than this one.

const PRELUDE = `
import importlib, logging, os, pathlib, sys, types

class LoadOnImport:
    def find_spec(self, name, path, target=None):
        if load(name):
            importlib.invalidate_caches()

def lay_out(dot, format):
    if format != "svg":
        raise ValueError(
            f"In the browser, a tree cannot be saved as {format.upper()}. End the name in .svg: "
            "Word, PowerPoint and browsers open that file. Or run the course on your computer."
        )
    # Graphviz has no fonts to measure here. It knows the widths in Arial, but only by that name.
    fonts = sys.modules["trees.display.drawing"].FONTS
    drawn = svg(dot.replace(f'fontname="{fonts}"', "fontname=Arial"))
    return drawn.replace('font-family="Arial"', f'font-family="{fonts}"').encode()

sys.meta_path.insert(0, LoadOnImport())
sys.modules["viz"] = types.SimpleNamespace(lay_out=lay_out)
sys.path.sort(key=lambda folder: folder == "")  # the student's own folder is slow to search
logging.getLogger("matplotlib.font_manager").setLevel("ERROR")  # each kernel builds its font cache

# Tab completes names without Jedi. Every notebook needs trees, so it loads while the student reads.
os.environ["PYTHONSTARTUP"] = "/tmp/start.py"
pathlib.Path("/tmp/start.py").write_text("get_ipython().Completer.use_jedi = False; __import__('trees')")
`;

self.loadPyodide = async ({ baseURL, indexURL, libraries, zips }) => {
  const page = new BroadcastChannel(`status ${baseURL}`);
  const fail = name => {
    page.postMessage(`${name} could not be loaded. Check the connection, and reload the page.`);
    throw Error(`${name} could not be loaded.`);
  };
  const start = async () => {
    importScripts(`${indexURL}pyodide.js`, `${baseURL}viz.js`); // the first replaces this function
    return Promise.all([loadPyodide({ indexURL }), Viz.instance()]);
  };
  const [pyodide, viz] = await start().catch(() => fail("Python"));
  const lock = pyodide._api.lockfile_packages;

  /** An import cannot wait for a promise, so the request blocks. */
  function unpack(name, address, extractDir = pyodide._api.sitePackages) {
    if (name in pyodide.loadedPackages) return;
    page.postMessage(`Loading ${name}…`);
    const request = Object.assign(new XMLHttpRequest(), { responseType: "arraybuffer" });
    request.open("GET", address, false);
    try {
      request.send();
      pyodide.unpackArchive(request.response, "zip", { extractDir });
    } catch {
      fail(name);
    }
    pyodide.loadedPackages[name] = "default channel";
  }

  function install(name) {
    const { depends, file_name, install_dir } = lock[name.replace("_", "-")];
    depends.forEach(install);
    unpack(name, indexURL + file_name, install_dir == "dynlib" ? "/usr/lib" : undefined);
    if (name == "openblas") { // SciPy asks for it without its folder
      pyodide.pyimport("ctypes").CDLL("libopenblas.so");
      const loaded = pyodide._module.LDSO.loadedLibsByName;
      loaded["libopenblas.so"] = loaded["/usr/lib/libopenblas.so"];
    }
  }

  function load(module) {
    const name = libraries.find(name => lock[name].imports.includes(module));
    if (name) install(name);
    else if (Object.hasOwn(zips, module)) unpack(module, baseURL + zips[module]);
    return Boolean(name) || Object.hasOwn(zips, module);
  }

  // JupyterLite would read the bytes of a .csv file as UTF-8. These reach files.js as they are.
  const mount = pyodide.FS.mount;
  pyodide.FS.mount = (drive, ...rest) => {
    const put = drive.API?.put.bind(drive.API);
    if (put) drive.API.put = (path, { data }) => put(path, { data, format: "base64" });
    return mount(drive, ...rest);
  };

  const others = pyodide.loadPackagesFromImports, { find_imports } = pyodide.pyimport("pyodide.code");
  pyodide.loadPackagesFromImports = code => (find_imports(code).toJs().forEach(load), others(code));
  const svg = dot => viz.renderString(dot, { format: "svg" });
  pyodide.runPython(PRELUDE, { globals: pyodide.toPy({ load, svg }) });
  return pyodide;
};

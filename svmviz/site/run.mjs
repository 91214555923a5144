// Node.js runs this in the build's work folder, where `package` is Pyodide and `app` is the Python.
// Its argument is the module whose `main` Pyodide is to call.

import { fileURLToPath } from "node:url";

const { loadPyodide } = await import("./package/pyodide.mjs");
const pyodide = await loadPyodide();
pyodide.mountNodeFS("/work", fileURLToPath(new URL(".", import.meta.url)));
pyodide.runPython(`
import sys
sys.dont_write_bytecode = True
sys.path.insert(0, "/work/app")
`);
pyodide.pyimport(process.argv[2]).main();

// Runs the Python on standard input under Pyodide and prints its value. Arguments: the runtime's folder, the package's.
const fs = require("node:fs");
const path = require("node:path");

async function main(runtime, library) {
  const { loadPyodide } = require(path.resolve(runtime, "node_modules", "pyodide"));
  const pyodide = await loadPyodide();
  const wheels = fs.readdirSync(runtime).filter((name) => name.endsWith(".whl"));
  await pyodide.loadPackage(wheels.map((name) => path.resolve(runtime, name)));
  pyodide.mountNodeFS("/library/hearth", library);
  pyodide.runPython("import sys; sys.dont_write_bytecode = True; sys.path.insert(0, '/library')");
  console.log(pyodide.runPython(fs.readFileSync(0, "utf8")));
}

main(...process.argv.slice(2)).catch((error) => {
  console.error(error.message);
  process.exit(1);
});

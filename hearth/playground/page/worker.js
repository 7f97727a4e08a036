// Loads the library's wheel into Pyodide, and passes the page's calls to it.

import { loadPyodide } from "./vendor/pyodide/pyodide.mjs";

async function start(wheels) {
  const print = (printed) => postMessage({ printed });
  const pyodide = await loadPyodide({ stdout: print, stderr: print, stdin: () => null });
  const urls = wheels.map((wheel) => new URL(wheel, import.meta.url).href);
  await pyodide.loadPackage(urls, { messageCallback() {} });
  const { PageChannel } = pyodide.pyimport("hearth.playground.page_channel");
  return { pyodide, channel: PageChannel((progress) => postMessage({ progress })) };
}

let started;

onmessage = async ({ data: { wheels, id, name, text, arrays } }) => {
  try {
    const { pyodide, channel } = await (started ??= start(wheels));
    const given = pyodide.toPy(arrays);
    const answer = channel.call(name, text, given);
    const [json, ...parts] = answer.toJs();
    answer.destroy();
    given.destroy();
    postMessage({ id, json, parts }, parts.map((part) => part.buffer));
  } catch (error) {
    postMessage({ id, crash: String(error.message ?? error).trim().split("\n").at(-1) });
  }
};

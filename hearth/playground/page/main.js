// Ties the editor and its controls to Python and the stage, and knows when what is shown has gone stale.

import { charts } from "./charts.js";
import { Parameters, anySeed, seedIn } from "./controls.js";
import { byId, html } from "./dom.js";
import { Editor } from "./editor.js";
import { Engine, Refusal, Stopped } from "./engine.js";
import { Explorer } from "./explore.js";
import { Pairing, byKind, onDrop, save } from "./files.js";
import { fragmentFor, linked } from "./link.js";
import { announce, clearPrinted, print, say, showProblem } from "./messages.js";
import { Stage } from "./stage.js";

const FIRST_EXAMPLE = "settlement";
const TYPING_PAUSE = 400;
const UNREAD = "This link brought its own code. Read it, and press Run if you trust it.";

const { examples, wheels } = await (await fetch("hearth-playground.json")).json();
const engine = new Engine(wheels, { onProgress: (text) => task && say(text, "busy"), onPrint: print, onStop });
const editor = new Editor(byId("editor"), { onEdit });
const parameters = new Parameters(byId("parameters"));
const stage = new Stage(engine, { attempt: ask, rerollOf: (id) => (built?.whole ? () => runTask(() => reroll(id)) : null) });
const explorer = new Explorer(byId("thumbnails"), wheels, { onChoose: runSeed });
const pairing = new Pairing();

/** The long task that is under way. There is one at a time, and Cancel ends it. */
let task = null;
/** The request that gave the scene on show, with its rerolls; null if that is a file, or there is none. */
let built = null;
/** The rerolls to apply at the next run, if the inputs are still these. */
let rerolls = { inputs: "", list: [] };
/** A link whose parameters and rerolls wait for its code to be read; and whether that code waits for Run. */
let [pendingLink, unapproved] = [null, false];
/** The program that the samples and thumbnails are of, and the signature and tallies of each seed. */
let sampled = { program: "", results: new Map() };
let pack = null;
let typing;

const typedState = () => ({ source: editor.source, seed: byId("seed").value.trim(), typed: parameters.typed });
const inputs = () => JSON.stringify(typedState());
const currentRerolls = () => (rerolls.inputs === inputs() ? rerolls.list : []);
const fresh = () => built?.inputs === inputs();

function complain(text, where = {}) {
  if (!text && unapproved) showProblem(UNREAD, { notice: true });
  else showProblem(text, where);
  editor.blame(where.source === editor.source ? where.line : null);
}

function whyNoDownload() {
  if (!built) return "Run a program to download it.";
  if (!fresh()) return "The scene is out of date. Run it again.";
  return stage.result?.outcome === "valid" ? "" : "Only a valid scene can be downloaded.";
}

function refresh() {
  const busy = task !== null;
  byId("why-not").textContent = whyNoDownload();
  for (const button of byId("downloads").children) button.disabled = busy || Boolean(whyNoDownload());
  for (const id of ["open", "plain"]) byId(id).disabled = busy;
  byId("shuffle").disabled = busy || unapproved;
  byId("explore").disabled = busy || !fresh();
  byId("plain").hidden = !pack;
  const [hadFocus, wanted] = [[byId("run"), byId("cancel")].includes(document.activeElement), byId(busy ? "cancel" : "run")];
  for (const id of ["run", "cancel"]) byId(id).hidden = byId(id) !== wanted;
  if (hadFocus) wanted.focus();
  Object.assign(document.body.dataset, { busy, stale: !busy && built !== null && !fresh() });
}

async function reporting(work) {
  try {
    await work();
  } catch (error) {
    if (error instanceof Stopped) return say("Cancelled");
    complain(error.message);
    if (task) say(error instanceof Refusal ? "Nothing was changed" : "Stopped. Run starts afresh.", "failed");
  }
}

/** A quick question about the scene. During a task, the scene in Python may not be the one on show. */
function ask(question) {
  if (!task) reporting(question);
}

function runTask(work) {
  if (task) return;
  complain("");
  const pressed = document.activeElement;
  const ended = () => {
    task = null;
    refresh();
    // It was disabled or replaced meanwhile.
    if (document.activeElement === document.body) (pressed.isConnected ? pressed : document.querySelector("section:not([hidden]) .reroll"))?.focus({ preventScroll: true });
  };
  task = Promise.resolve().then(() => reporting(work)).then(ended);
  refresh();
}

function cancel() {
  (explorer.engine.working ? explorer.engine : engine).stop();
}

function onStop() {
  built = null;
  stage.forget();
  refresh();
}

async function startPython() {
  if (engine.running) return;
  say("Starting Python", "busy");
  engine.start();
  await engine.call("use_pack", pack);
}

/** The controls follow the text, which is read for them but never run. */
async function readParameters() {
  const { source } = editor;
  const known = Object.values(examples).find((example) => example.source === source);
  if (!known) await startPython();
  const found = (known ?? (await engine.call("parameters", source))).parameters;
  if (source !== editor.source) return readParameters();
  if (found) parameters.show(found, pendingLink?.typed);
  if (pendingLink) [rerolls, pendingLink] = [{ inputs: inputs(), list: pendingLink.rerolls }, null];
}

function onEdit() {
  clearTimeout(typing);
  const paused = async () => {
    if (engine.running) await readParameters();
    await remember();
    refresh();
  };
  typing = setTimeout(() => ask(paused), TYPING_PAUSE);
  refresh();
}

async function present(result, same = false) {
  say("Drawing", "busy");
  try {
    await stage.show(result, same);
  } catch (error) {
    if (!(error instanceof Refusal && pack)) throw error;
    await engine.call("use_pack", (pack = null));
    await stage.show(result, same);
    complain(`The resource pack was removed, because ${error.message}`);
  }
  showCharts();
  announce(result);
}

function showCharts() {
  const samples = built ? [...sampled.results.values()] : [stage.result].filter((each) => each?.tallies);
  byId("charts").replaceChildren(...charts(samples, stage.result?.materials ?? []));
}

function sample(seed, { signature, tallies }) {
  sampled.results.set(seed, { signature, tallies });
}

async function run() {
  seedIn(byId("seed"));
  await startPython();
  await readParameters();
  // The user may have typed meanwhile, so the request is read only now.
  const request = { ...typedState(), seed: seedIn(byId("seed")), options: parameters.options, rerolls: currentRerolls() };
  Object.assign(request, { inputs: inputs(), example: byId("example").value });
  clearPrinted();
  say("Running", "busy");
  const result = await engine.call("run", request.source, request.seed, request.options, request.rerolls);
  const where = { line: result.line, source: request.source };
  if (result.outcome === "error") {
    built &&= { ...built, inputs: null };
    complain(result.error, where);
    await remember();
    return say("The program has an error", "failed");
  }
  if (result.line) complain(`${result.faults[0].component} ${result.faults[0].why}`, where);
  const program = JSON.stringify([request.source, request.options]);
  if (program !== sampled.program) {
    sampled = { program, results: new Map() };
    explorer.clear();
  }
  if (result.outcome === "valid") sample(request.seed, result);
  await adopt({ ...request, whole: ["valid", "invalid"].includes(result.outcome) }, result);
}

async function adopt(request, result, same = false) {
  [built, rerolls] = [request, { inputs: request.inputs, list: request.rerolls }];
  await present(result, same);
  await remember();
}

function runSeed(seed) {
  if (task) return;
  byId("seed").value = seed;
  runTask(run);
}

async function reroll(id) {
  const seed = anySeed();
  say(`Rerolling ${id}`, "busy");
  const result = await engine.call("reroll", id, seed);
  if (result.bounds) {
    const unchanged = result.digest === stage.result.digest;
    await adopt({ ...built, rerolls: [...built.rerolls, [id, seed]] }, result, true);
    return unchanged && say("It came out the same. Its shape may be set by what it belongs to, so reroll that.");
  }
  if (result.error) complain(result.error, { line: result.line, source: built.source });
  else stage.showFaults(result);
  say("That reroll failed, so nothing changed. Try another.", "failed");
}

async function explore() {
  const onSample = (seed, result) => (sample(seed, result), showCharts());
  for await (const seed of explorer.further(built, onSample)) say(`Exploring seed ${seed}`, "busy");
  say("Choose a thumbnail to build it");
}

async function download(extension) {
  const name = `${built.example}_${built.seed}${extension}`;
  say(`Writing ${name}`, "busy");
  save(name, (await engine.call("export", name)).data);
  say(`Saved ${name}`, "valid");
}

async function usePack(bytes) {
  await startPython();
  await engine.call("use_pack", bytes);
  pack = bytes;
  if (stage.result) await present(stage.result, true);
  else say("The next scene will wear this pack");
}

async function open(files) {
  const given = await byKind(files);
  if (given.pack) await usePack(given.pack.bytes);
  if (!given.schematic && !given.companion) return;
  const { schematic, companion } = pairing.with(given);
  if (!schematic) return say(`Now drop the schematic that goes with ${companion.name}`);
  await startPython();
  say(`Opening ${schematic.name}`, "busy");
  const result = await engine.call("open", schematic.name, schematic.bytes, companion?.bytes ?? null);
  built = null;
  await present(result);
}

/** The address follows the editor and controls, so a reload loses nothing. */
async function remember() {
  if (pendingLink) return;
  const state = { ...typedState(), example: byId("example").value, rerolls: currentRerolls() };
  const source = state.source === examples[state.example].source ? undefined : state.source;
  history.replaceState(null, "", await fragmentFor({ ...state, source }));
}

async function share() {
  await remember();
  const copied = await navigator.clipboard?.writeText(location.href).then(() => true, () => false);
  if (!task) say(copied ? "Copied a link to this program" : "The address bar holds the link");
}

function load(name) {
  [pendingLink, unapproved] = [null, false];
  byId("example").value = name;
  editor.source = examples[name].source;
  parameters.show(examples[name].parameters, {});
}

async function chooseExample(name) {
  if (task) cancel();
  await task;
  history.pushState(null, "", location.hash); // Back returns to what was being edited
  load(name);
  runTask(run);
}

async function arrive() {
  load(FIRST_EXAMPLE);
  const link = await linked(location.hash).catch((error) => {
    throw new Refusal(`This link is damaged or cut short: ${error.message}`);
  });
  if (link.example !== null && !Object.hasOwn(examples, link.example)) throw new Refusal(`There is no example "${link.example}".`);
  load(link.example ?? FIRST_EXAMPLE);
  [pendingLink, unapproved] = [link, link.source !== undefined];
  byId("seed").value = link.seed;
  if (!unapproved) return readParameters().then(run);
  editor.source = link.source;
  parameters.show([], {});
  complain("");
  await readParameters();
  say("Nothing has been run");
}

function pressRun() {
  if (task) return;
  unapproved = false;
  runTask(run);
}

const on = (id, event, handle) => byId(id).addEventListener(event, handle);
const instead = (handle) => (event) => (event.preventDefault(), handle());

byId("example").append(...Object.keys(examples).map((name) => html("option", {}, name)));
on("example", "change", ({ target }) => chooseExample(target.value));
on("settings", "input", ({ target }) => target.id === "example" || onEdit());
// Enter in a field submits too, and is no approval of a stranger's code.
on("settings", "submit", instead(() => (unapproved && document.activeElement.matches("input, select")) || pressRun()));
on("locate", "submit", instead(() => ask(() => stage.locate())));
on("shuffle", "click", () => runSeed(anySeed()));
on("cancel", "click", cancel);
on("explore", "click", () => runTask(explore));
on("share", "click", () => reporting(share));
on("open", "click", () => byId("files").click());
on("files", "change", ({ target }) => {
  const files = [...target.files];
  target.value = "";
  runTask(() => open(files));
});
on("plain", "click", () => runTask(() => usePack(null)));
on("downloads", "click", ({ target }) => target.dataset.extension && runTask(() => download(target.dataset.extension)));
onDrop((files) => (task ? complain("Wait for this to finish, or cancel it, and drop that again.") : runTask(() => open(files))));
addEventListener("keydown", (event) => event.key === "Enter" && (event.ctrlKey || event.metaKey) && instead(pressRun)(event));
addEventListener("hashchange", () => location.reload());
runTask(arrive);

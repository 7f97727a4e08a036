// Ties the editor and its controls to Python and the stage, and knows when what is shown has gone stale.

import { charts } from "./charts.js";
import { Parameters, anySeed, seedIn } from "./controls.js";
import { byId, counted, html, terms } from "./dom.js";
import { Editor } from "./editor.js";
import { Engine, Refusal, Stopped } from "./engine.js";
import { Explorer } from "./explore.js";
import { onDrop, save, sorted } from "./files.js";
import { fragmentFor, linked } from "./link.js";
import { Stage } from "./stage.js";

const FIRST_EXAMPLE = "settlement";
const [MOST_PRINTED, TYPING_PAUSE] = [20_000, 400];

const { examples, wheels } = await (await fetch("hearth-playground.json")).json();
const engine = new Engine(wheels, { onProgress: (text) => busy && say(text, "busy"), onPrint, onStop });
const editor = new Editor(byId("editor"), { onEdit });
const parameters = new Parameters(byId("parameters"));
const stage = new Stage(engine, { attempt, rerollOf: (id) => (built ? () => work(() => reroll(id)) : null) });
const explorer = new Explorer(byId("thumbnails"), wheels, { onChoose: runSeed });

let busy = false;
/** The request that gave the scene on show; null if that is a file, or there is none. */
let built = null;
/** The rerolls to apply at the next run, and the inputs to which they belong. */
let rerolls = { inputs: "", list: [] };
/** The program that the samples and thumbnails are of, and its result for each seed. */
let sampled = { program: "", results: new Map() };
let dropped = {};
let typing;

const inputs = () => JSON.stringify([editor.source, byId("seed").value.trim(), parameters.typed]);
const currentRerolls = () => (rerolls.inputs === inputs() ? rerolls.list : []);
const fresh = () => built?.inputs === inputs();

function say(text, state = "idle") {
  byId("status").textContent = text;
  byId("status").dataset.state = state;
}

function complain(text, { line, source, notice = false } = {}) {
  const problem = byId("problem");
  const quoted = line && html("code", {}, `line ${line}: ${source.split("\n")[line - 1]?.trim() ?? ""}`);
  problem.replaceChildren(...[text, quoted].filter(Boolean));
  Object.assign(problem, { hidden: !text, className: notice ? "notice" : "" });
  editor.blame(source === editor.source ? line : null);
}

function refresh() {
  const valid = stage.result?.outcome === "valid";
  const whyNot = !built ? "Run a program to download it." : !fresh() ? "The scene is out of date. Run it again." : valid ? "" : "Only a valid scene can be downloaded.";
  for (const button of byId("downloads").children) button.disabled = busy || Boolean(whyNot);
  for (const id of ["shuffle", "open", "plain"]) byId(id).disabled = busy;
  byId("why-not").textContent = whyNot;
  byId("explore").disabled = busy || !fresh();
  byId("plain").hidden = !dropped.pack;
  const [hadFocus, wanted] = [[byId("run"), byId("cancel")].includes(document.activeElement), byId(busy ? "cancel" : "run")];
  for (const id of ["run", "cancel"]) byId(id).hidden = byId(id) !== wanted;
  if (hadFocus) wanted.focus();
  document.body.dataset.busy = busy;
}

async function attempt(task) {
  try {
    await task();
  } catch (error) {
    if (error instanceof Stopped) return say("Cancelled. Run starts afresh.");
    complain(error.message);
    if (busy) say(error instanceof Refusal ? "Nothing was changed" : "Stopped. Run starts afresh.", "failed");
  }
}

/** One long task at a time, which Cancel can end. */
async function work(task) {
  if (busy) return;
  busy = true;
  complain("");
  refresh();
  await attempt(task);
  busy = false;
  refresh();
}

function onPrint(line) {
  const printed = byId("printed");
  Object.assign(printed, { hidden: false, textContent: `${printed.textContent}${line}\n`.slice(-MOST_PRINTED) });
}

function onStop() {
  built = null;
  stage.forget();
  refresh();
}

async function started() {
  if (engine.running) return;
  say("Starting Python", "busy");
  await engine.call("use_pack", dropped.pack?.bytes ?? null);
}

/** The controls follow the text, which is read for them but never run. */
async function readParameters(typed) {
  const { source } = editor;
  const known = Object.values(examples).find((example) => example.source === source);
  if (!known) await started();
  const found = (known ?? (await engine.call("parameters", source))).parameters;
  if (found && source === editor.source) parameters.show(found, typed);
}

function onEdit() {
  clearTimeout(typing);
  typing = setTimeout(() => engine.running && !busy && attempt(readParameters).then(refresh), TYPING_PAUSE);
  refresh();
}

async function present(result, same = false) {
  say("Drawing", "busy");
  await stage.show(result, same);
  const { counts, outcome, seconds, faults } = result;
  const facts = [["Digest", result.digest, "digest"], ["Signature", result.signature, "signature"]];
  byId("facts").replaceChildren(...terms(facts.filter(([, value]) => value)));
  byId("facts").dataset.seconds = seconds ?? "";
  showCharts();
  if (outcome === "unchecked") return say("Blocks only: drop the .hearth companion for their structure");
  const size = ["building", "room", "block"].map((noun) => counted(counts[`${noun}s`], noun)).join(", ");
  if (outcome === "valid") say(`Valid: ${size}${seconds ? ` in ${seconds.toFixed(1)} s` : ""}`, "valid");
  else say(outcome === "invalid" ? `Not valid: ${counted(faults.length, "fault")}` : `Refused as ${outcome}; this is how far it got`, "failed");
}

function showCharts() {
  const samples = built ? [...sampled.results.values()] : [stage.result].filter((each) => each?.tallies);
  byId("charts").replaceChildren(...charts(samples, stage.result?.materials ?? []));
}

async function run() {
  const seed = seedIn(byId("seed"));
  await started();
  const list = currentRerolls();
  await readParameters();
  const request = { source: editor.source, seed, options: parameters.options, inputs: inputs() };
  Object.assign(byId("printed"), { hidden: true, textContent: "" });
  say("Running", "busy");
  const result = await engine.call("run", request.source, seed, request.options, list);
  const where = { line: result.line, source: request.source };
  if (result.outcome === "error") {
    built &&= { ...built, inputs: null };
    complain(result.error, where);
    return say("The program has an error", "failed");
  }
  if (result.line) complain(`${result.faults[0].component} ${result.faults[0].why}`, where);
  const program = JSON.stringify([request.source, request.options]);
  if (program !== sampled.program) {
    sampled = { program, results: new Map() };
    explorer.clear();
  }
  if (result.outcome === "valid") sampled.results.set(seed, result);
  [built, rerolls] = [request, { inputs: request.inputs, list }];
  await present(result);
  await remember();
}

function runSeed(seed) {
  if (busy) return;
  byId("seed").value = seed;
  work(run);
}

async function reroll(id) {
  const seed = anySeed();
  say(`Rerolling ${id}`, "busy");
  const result = await engine.call("reroll", id, seed);
  if (!result.bounds) {
    stage.showFaults(result);
    return say("That reroll does not fit, so nothing changed. Try another.", "failed");
  }
  rerolls = { inputs: built.inputs, list: [...rerolls.list, [id, seed]] };
  await present(result, true);
  await remember();
}

async function explore() {
  const onSample = (seed, result) => (sampled.results.set(seed, result), showCharts());
  for await (const seed of explorer.further(built, onSample)) say(`Exploring seed ${seed}`, "busy");
  say("Choose a thumbnail to build it");
}

async function download(extension) {
  const name = `${byId("example").value}_${built.seed}${extension}`;
  say(`Writing ${name}`, "busy");
  save(name, (await engine.call("export", name)).data);
  say(`Saved ${name}`, "valid");
}

async function usePack(pack) {
  await started();
  await engine.call("use_pack", pack?.bytes ?? null);
  dropped.pack = pack;
  if (stage.result) await present(stage.result, true);
  else say("The next scene will wear this pack");
}

async function open(files) {
  const { pack, ...scene } = await sorted(files);
  if (pack) await usePack(pack);
  if (!scene.schematic && !scene.companion) return;
  // The two files of a scene may come one after the other.
  const stem = ({ name }) => name.slice(0, name.lastIndexOf("."));
  const partner = (kind, other) => scene[kind] ?? (dropped[kind] && stem(dropped[kind]) === stem(other) ? dropped[kind] : undefined);
  const [schematic, companion] = [partner("schematic", scene.companion), partner("companion", scene.schematic)];
  Object.assign(dropped, scene);
  if (!schematic) return say(`Now drop the schematic that goes with ${companion.name}`);
  await started();
  say(`Opening ${schematic.name}`, "busy");
  const result = await engine.call("open", schematic.name, schematic.bytes, companion?.bytes ?? null);
  built = null;
  await present(result);
}

async function remember() {
  const [example, { source }] = [byId("example").value, editor];
  const state = { example, seed: byId("seed").value.trim(), typed: parameters.typed, rerolls: currentRerolls() };
  history.replaceState(null, "", await fragmentFor(source === examples[example].source ? state : { ...state, source }));
}

async function share() {
  await remember();
  const copied = await navigator.clipboard?.writeText(location.href).then(() => true, () => false);
  if (!busy) say(copied ? "Link copied" : "The address bar now holds the link");
}

function load(name) {
  byId("example").value = name;
  editor.source = examples[name].source;
  parameters.show(examples[name].parameters, {});
}

async function arrive() {
  load(FIRST_EXAMPLE);
  const link = await linked(location.hash).catch((error) => {
    say("Press Run for the first example");
    complain(`This link is damaged or cut short: ${error.message}`);
  });
  if (!link) return;
  if (Object.hasOwn(examples, link.example)) load(link.example);
  byId("seed").value = link.seed;
  if (link.source !== undefined) editor.source = link.source;
  await readParameters(link.typed);
  rerolls = { inputs: inputs(), list: link.rerolls };
  if (link.source === undefined) return run();
  complain("This link brought its own code. Read it, and press Run if you trust it.", { notice: true });
  say("Nothing has been run");
}

function locate() {
  const at = byId("position").value.split(/[\s,]+/).filter(Boolean).map(Number);
  if (at.length !== 3 || !at.every(Number.isSafeInteger)) throw new Refusal("A position is three whole numbers: x y z.");
  if (!stage.result) throw new Refusal("There is no scene yet. Press Run.");
  return stage.inspect(at);
}

function cancel() {
  if (explorer.engine.working) explorer.engine.stop();
  else engine.stop();
}

const on = (id, event, handle) => byId(id).addEventListener(event, handle);
const submitted = (handle) => (event) => (event.preventDefault(), handle());

byId("example").append(...Object.keys(examples).map((name) => html("option", {}, name)));
on("example", "change", ({ target }) => (load(target.value), work(run)));
on("settings", "input", refresh);
on("settings", "submit", submitted(() => work(run)));
on("locate", "submit", submitted(() => attempt(locate)));
on("shuffle", "click", () => runSeed(anySeed()));
on("cancel", "click", cancel);
on("explore", "click", () => work(explore));
on("share", "click", () => attempt(share));
on("open", "click", () => byId("files").click());
on("files", "change", ({ target }) => {
  const files = [...target.files];
  target.value = "";
  work(() => open(files));
});
on("plain", "click", () => work(() => usePack(undefined)));
on("downloads", "click", ({ target }) => target.dataset.extension && work(() => download(target.dataset.extension)));
onDrop((files) => (busy ? complain("Wait for this to finish, or cancel it, and drop that again.") : work(() => open(files))));
addEventListener("keydown", (event) => event.key === "Enter" && (event.ctrlKey || event.metaKey) && submitted(() => work(run))(event));
addEventListener("hashchange", () => location.reload());
work(arrive);

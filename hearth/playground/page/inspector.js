// What a block is and what it belongs to; and the list of faults.

import { counted, html, spaced, terms } from "./dom.js";

const VERBS = { write: "Written", adjust: "Adjusted", share: "Shared", sweep: "Cleared" };

export function invitation(text) {
  return html("p", { class: "invitation" }, text);
}

/** The size and parameters of the highlighted component, and its reroll button if it can have one. */
export function chosenDetails({ cells, parameters }, onReroll) {
  const reroll = onReroll && html("button", { class: "reroll", click: onReroll }, "Reroll this");
  const size = html("span", { class: "size" }, counted(cells.length / 3, "block"));
  return html("div", { class: "chosen" }, html("div", { class: "row" }, size, reroll), html("dl", {}, terms(parameters)));
}

/** `chosen` is the id of the highlighted component, and `details` goes under it. */
export function blockDetails({ at, state, chain, related, history }, { chosen, details, onChoose }) {
  const link = (id, title) => {
    const current = id === chosen && details;
    const button = html("button", { "aria-current": Boolean(current), "data-id": id, click: () => onChoose(id) }, title, html("small", {}, id));
    if (current) details = null;
    return html("li", {}, button, current);
  };
  const section = (title, id, items) => (items.length ? [html("h2", {}, title), html("ul", { class: "links", id }, items)] : []);
  const last = (id) => spaced(id.split("/").at(-1));
  const write = ({ verb, operation, component, state: left }) =>
    html("li", {}, `${VERBS[verb]} in operation ${operation} as ${spaced(left.split("[")[0])}`, html("small", {}, component));
  return [
    html("p", { class: "name" }, spaced(state.split("[")[0])),
    html("code", { id: "state" }, state.split(/(?<=[[,])/).flatMap((part) => [part, html("wbr")])),
    html("p", { class: "hint", id: "at" }, `at ${at.join(" ")}`),
    ...section("Belongs to", "chain", chain.map(({ id, type }) => link(id, type))),
    ...section("Related", "related", related.map(({ id, kind, via }) => link(id, `${last(via)} ${spaced(kind)} ${id === via ? "" : last(id)}`))),
    ...section("Made by, newest first", "history", history.map(write)),
  ];
}

export function faultList(title, faults, onLocate) {
  const item = ({ rule, component, at, why }) => {
    const where = html("small", {}, `${rule} · ${component || "scene"}${at ? ` at ${at.join(" ")}` : ""}`);
    return html("li", {}, html("button", { click: () => at && onLocate(at) }, why, where));
  };
  return [html("h2", {}, title), html("ul", { class: "links" }, faults.map(item))];
}

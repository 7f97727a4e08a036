// What the page says: its status, a problem with the user's line, what the program printed, and a result in words.

import { byId, counted, html, terms } from "./dom.js";

const MOST_PRINTED = 20_000;

/** `state` is idle, busy, valid or failed. */
export function say(text, state = "idle") {
  byId("status").textContent = text;
  byId("status").dataset.state = state;
}

export function showProblem(text, { line, source, notice = false } = {}) {
  const quoted = line && html("code", {}, `line ${line}: ${source.split("\n")[line - 1]?.trim() ?? ""}`);
  byId("problem").replaceChildren(...[text, quoted].filter(Boolean));
  Object.assign(byId("problem"), { hidden: !text, className: notice ? "notice" : "" });
}

export function print(line) {
  const printed = byId("printed");
  Object.assign(printed, { hidden: false, textContent: `${printed.textContent}${line}\n`.slice(-MOST_PRINTED) });
}

export const clearPrinted = () => Object.assign(byId("printed"), { hidden: true, textContent: "" });

export function announce({ counts, outcome, seconds, faults, digest, signature }) {
  byId("facts").replaceChildren(...(digest ? terms([["Digest", digest, "digest"], ["Signature", signature, "signature"]]) : []));
  byId("facts").dataset.seconds = seconds ?? "";
  if (outcome === "unchecked") return say("Blocks only: drop the .hearth companion for their structure");
  if (outcome === "invalid") return say(`Not valid: ${counted(faults.length, "fault")}`, "failed");
  if (outcome !== "valid") return say(`Refused as ${outcome}; this is how far it got`, "failed");
  const size = ["building", "room", "block"].map((noun) => counted(counts[`${noun}s`], noun)).join(", ");
  say(`Valid: ${size}${seconds ? ` in ${seconds.toFixed(1)}\u00a0s` : ""}`, "valid");
}

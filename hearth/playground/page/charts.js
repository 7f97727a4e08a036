// Bar charts of the variety seen so far, and of the materials.

import { counted, html, spaced } from "./dom.js";

const MOST_BARS = 12;
const TITLES = { roof: "Roofs", storeys: "Storeys", room: "Rooms", support: "Footings", organisation: "Layouts" };

function bars(title, pairs, id) {
  const shown = pairs.toSorted((one, other) => other[1] - one[1]).slice(0, MOST_BARS);
  const row = ([label, count]) =>
    html(
      "tr",
      {},
      html("th", { scope: "row", title: label }, spaced(label.replace(/^footing\./, ""))),
      html("td", {}, html("div", { style: `width: ${(100 * count) / shown[0][1]}%` })),
      html("td", {}, count.toLocaleString("en")),
    );
  const more = pairs.length > shown.length && html("p", { class: "hint" }, `and ${pairs.length - shown.length} more`);
  return shown.length ? [html("h2", {}, title), html("table", { class: "bars", id }, shown.map(row)), more].filter(Boolean) : [];
}

/** `samples` has the signature and tallies of each seed that has been run with this program. */
export function charts(samples, materials) {
  const sums = (name) => {
    const totals = new Map();
    for (const [label, count] of samples.flatMap(({ tallies }) => Object.entries(tallies[name] ?? {}))) {
      totals.set(label, (totals.get(label) ?? 0) + count);
    }
    return [...totals];
  };
  const distinct = new Set(samples.map(({ signature }) => signature)).size;
  const seen = `${counted(distinct, "distinct structure")} in ${counted(samples.length, "seed")}. Explore adds more.`;
  return [
    ...(samples.length ? [html("h2", {}, "Variety seen"), html("p", { id: "variety", class: "hint" }, seen)] : []),
    ...Object.entries(TITLES).flatMap(([name, title]) => bars(title, sums(name), `chart-${name}`)),
    ...bars("Materials of this scene", materials, "chart-materials"),
  ];
}

// The Python editor.

import { defaultKeymap, history, historyKeymap, indentWithTab } from "@codemirror/commands";
import { python } from "@codemirror/lang-python";
import { HighlightStyle, bracketMatching, indentUnit, syntaxHighlighting } from "@codemirror/language";
import { StateEffect, StateField } from "@codemirror/state";
import { Decoration, EditorView, keymap, lineNumbers } from "@codemirror/view";
import { tags } from "@lezer/highlight";

const colours = HighlightStyle.define([
  { tag: [tags.keyword, tags.bool, tags.null], color: "#f2a364" },
  { tag: tags.string, color: "#a9d18a" },
  { tag: tags.number, color: "#8fc6ee" },
  { tag: tags.comment, color: "#a89b8a", fontStyle: "italic" },
  { tag: [tags.function(tags.variableName), tags.function(tags.propertyName)], color: "#f5d98c" },
]);

const theme = EditorView.theme(
  {
    "&": { height: "100%", backgroundColor: "var(--ground)", fontSize: "12.5px" },
    "&.cm-focused": { outline: "1px solid var(--ember)", outlineOffset: "-1px" },
    ".cm-scroller": { fontFamily: "var(--mono)", lineHeight: "1.55" },
    ".cm-gutters": { backgroundColor: "var(--ground)", color: "#8d8173", border: "none" },
    ".cm-line": { paddingLeft: "10ch", textIndent: "-9ch" },
    ".at-fault": { backgroundColor: "#6b2a2180" },
  },
  { dark: true },
);

const blame = StateEffect.define();
const blamed = StateField.define({
  create: () => Decoration.none,
  update: (marks, change) =>
    change.effects.find((effect) => effect.is(blame))?.value ?? (change.docChanged ? Decoration.none : marks),
  provide: (field) => EditorView.decorations.from(field),
});

export class Editor {
  constructor(parent, { onEdit }) {
    // Ctrl+Enter belongs to the page.
    const keys = [...defaultKeymap.filter(({ key }) => key !== "Mod-Enter"), ...historyKeymap, indentWithTab];
    this.view = new EditorView({
      parent,
      extensions: [
        [lineNumbers(), history(), bracketMatching(), python(), indentUnit.of("    "), keymap.of(keys)],
        [theme, syntaxHighlighting(colours), blamed, EditorView.lineWrapping],
        EditorView.contentAttributes.of({ "aria-label": "Python program" }),
        EditorView.updateListener.of((update) => update.docChanged && onEdit()),
      ],
    });
  }

  get source() {
    return this.view.state.doc.toString();
  }

  set source(text) {
    this.view.dispatch({ changes: { from: 0, to: this.view.state.doc.length, insert: text } });
  }

  /** Mark one line, or none. */
  blame(number) {
    const { doc } = this.view.state;
    const line = number >= 1 && number <= doc.lines ? doc.line(number) : null;
    const marks = line ? [Decoration.line({ class: "at-fault" }).range(line.from)] : [];
    this.view.dispatch({ effects: blame.of(Decoration.set(marks)) });
    if (line) this.view.scrollDOM.scrollTop = this.view.lineBlockAt(line.from).top - 80;
  }
}

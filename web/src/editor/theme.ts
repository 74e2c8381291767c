import { HighlightStyle } from "@codemirror/language";
import { Prec } from "@codemirror/state";
import { EditorView } from "@codemirror/view";
import { tags } from "@lezer/highlight";
import { colourCode } from "./codeColours";
import { highlightVisible } from "./highlighter";

const layout = EditorView.theme({
  "&": { height: "100%", fontSize: "15px", color: "var(--text)" },
  "&.cm-focused": { outline: "none" },
  ".cm-scroller": { fontFamily: "var(--font)", lineHeight: "1.75" },
  ".cm-content": {
    // Padding rather than a width, so that a click in the margin still places the cursor.
    padding: "40px max(24px, (100% - var(--page-width)) / 2) 30vh",
    minWidth: "0",
    // CodeMirror learns that a rendering has grown from this element's height, so it has no floor.
    minHeight: "0",
    caretColor: "var(--text)",
  },
  // Takes the clicks and drops below a short page.
  ".cm-content::after": { content: "''", position: "absolute", inset: "0", zIndex: "-2" },
  ".cm-line": { padding: "0" },
  ".cm-cursor, .cm-dropCursor": { borderLeftColor: "var(--text)" },
  ".cm-content[aria-placeholder]::before": {
    content: "attr(aria-placeholder)",
    position: "absolute",
    color: "var(--text-faint)",
    pointerEvents: "none",
  },
  ".cm-panels": { background: "var(--bg)", color: "var(--text)" },
  ".cm-tooltip": {
    border: "1px solid var(--border)",
    borderRadius: "var(--radius-lg)",
    background: "var(--bg-raised)",
    boxShadow: "var(--shadow)",
  },
});

const heading = (fontSize: string) => ({ fontSize, fontWeight: "650", lineHeight: "1.4" });

export const highlightStyle = HighlightStyle.define([
  { tag: tags.heading1, ...heading("1.8em"), letterSpacing: "-0.015em" },
  { tag: tags.heading2, ...heading("1.4em"), letterSpacing: "-0.01em" },
  { tag: tags.heading3, ...heading("1.17em") },
  { tag: [tags.heading, tags.strong], fontWeight: "650" },
  { tag: tags.emphasis, fontStyle: "italic" },
  { tag: tags.strikethrough, textDecoration: "line-through" },
  { tag: tags.quote, color: "var(--text-muted)" },
  { tag: tags.link, color: "var(--accent-text)" },
  { tag: tags.monospace, fontFamily: "var(--font-mono)", fontSize: "0.9em" },
  {
    tag: [tags.url, tags.processingInstruction, tags.contentSeparator, tags.meta, tags.comment],
    color: "var(--text-faint)",
  },
  { tag: [tags.keyword, tags.tagName], color: "var(--code-keyword)" },
  { tag: [tags.string, tags.regexp, tags.inserted], color: "var(--code-string)" },
  { tag: [tags.number, tags.bool, tags.null, tags.atom], color: "var(--code-number)" },
  {
    tag: [tags.function(tags.variableName), tags.typeName, tags.className, tags.propertyName],
    color: "var(--code-name)",
  },
  { tag: [tags.deleted, tags.invalid], color: "var(--danger)" },
]);

export const editorTheme = [
  layout,
  highlightVisible(highlightStyle),
  // Innermost, or the grey of a quote would cover the colours of code in it.
  Prec.highest(colourCode(highlightStyle)),
];

export const sourceFileTheme = EditorView.theme({
  ".cm-content": { fontFamily: "var(--font-mono)", fontSize: "13px" },
});

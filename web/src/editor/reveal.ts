import { ensureSyntaxTree } from "@codemirror/language";
import type { EditorState, Line } from "@codemirror/state";
import { EditorView } from "@codemirror/view";
import { create } from "zustand";
import { flash } from "./arrivals";
import { cite } from "./cited";
import type { PageAddress } from "./page";

const PARSE_MS = 500;

export interface Place {
  line?: number;
  /** With it, the lines stay lit. In a table, lines are rows. */
  endLine?: number;
  /** A heading's text or its slug, `^id` for a block, `page=3` in a PDF, or a sheet's name. */
  heading?: string;
  /** What to light up where there are no lines to go by. */
  quote?: string;
}

export const useReveal = create<{ wanted: (PageAddress & Place) | null }>(() => ({ wanted: null }));

/** Scrolls to a place, now or as soon as the page shows. */
export function revealInPage(workspace: string, path: string, place: Place): void {
  useReveal.setState({ wanted: { workspace, path, ...place } });
}

export const bare = (text: string) =>
  text
    .normalize()
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]/gu, "");

function startsHeading(state: EditorState, { from, to, text }: Line, deadline: number): boolean {
  const tree = ensureSyntaxTree(state, to, Math.max(0, deadline - Date.now()));
  // Where a slow device has not parsed this far, the line's look decides.
  if (!tree) return /^ {0,3}#{1,6}\s/.test(text);
  let found = false;
  tree.iterate({
    from,
    to,
    enter(node) {
      found ||= /Heading\d$/.test(node.name) && node.from >= from;
    },
  });
  return found;
}

export function findHeading(state: EditorState, heading: string): number | undefined {
  if (heading.startsWith("^")) {
    const at = `${state.doc}\n`.indexOf(`${heading}\n`);
    return at < 0 ? undefined : at;
  }
  const [wanted, deadline] = [bare(heading), Date.now() + PARSE_MS];
  for (let number = 1; number <= state.doc.lines; number++) {
    const line = state.doc.line(number);
    if (bare(line.text) === wanted && startsHeading(state, line, deadline)) return line.from;
  }
  return undefined;
}

export function reveal(view: EditorView, { line, endLine, heading }: Place): void {
  const { doc } = view.state;
  const at = line
    ? doc.line(Math.min(Math.max(line, 1), doc.lines)).from
    : heading && findHeading(view.state, heading);
  if (typeof at !== "number") return;
  const { from, to } = doc.lineAt(at);
  const light = endLine
    ? cite.of({ from, to: doc.line(Math.min(endLine, doc.lines)).to })
    : flash.of({ from, to });
  view.dispatch({
    selection: { anchor: from },
    effects: [EditorView.scrollIntoView(from, { y: "start", yMargin: 80 }), light],
  });
}

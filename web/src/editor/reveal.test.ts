import { EditorState } from "@codemirror/state";
import { afterEach, expect, test, vi } from "vitest";
import { markdownLanguage } from "./language";
import { findHeading } from "./reveal";

function lineOf(heading: string, doc: string): number | undefined {
  const state = EditorState.create({ doc, extensions: markdownLanguage([]) });
  const at = findHeading(state, heading);
  return at === undefined ? at : state.doc.lineAt(at).number;
}

afterEach(() => vi.restoreAllMocks());

test.each([
  ["Costs\n\n```\n# Costs\n```\n\n## Costs", 7],
  ["Text\n\nCosts\n---", 3],
  ["> ## Costs", 1],
  ["# Title\nCosts\n# Next", undefined],
])("in %j, Costs is a heading on line %s", (doc, line) => {
  vi.spyOn(Date, "now").mockReturnValue(0);
  expect(lineOf("costs", doc)).toBe(line);
});

test("a far heading is found when the time to parse runs out", () => {
  let now = 0;
  vi.spyOn(Date, "now").mockImplementation(() => (now += 1000));
  expect(lineOf("the-end", `${"Text\n\n".repeat(200)}The end\n\n## The end`)).toBe(403);
});

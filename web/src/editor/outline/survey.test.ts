import { expect, test } from "vitest";
import { survey } from "./survey";

test.each([
  ["It’s a well-known fact: 3.14 - no more.", 7],
  ["适者生存 and MNote笔记。", 8],
  ["---\ntitle: not counted\n---\n# One\n\n- [x] t**w**o", 2],
  ["[one](https://example.com/a) ![no](a.png)", 1],
  ["[[Some page#Part|one]] <!-- no --> %%no%%", 1],
  ["|one|two|\n|-|-|\n|three|four|", 4],
  ['<table>\n<td align="top"><a href="b.md">one</a>&nbsp;two</td>\n</table>\n\nthree', 3],
  ["", 0],
])("%j has %i words", (text, words) => expect(survey(text).words).toBe(words));

test("headings are listed as they read, and none from code or front matter", () => {
  const text = "---\n# no\n---\n# A **b** [c](d)\n\n```\n# no\n```\n\nUnder\n---\n";
  expect(survey(text).headings).toEqual([
    { level: 1, text: "A b c", line: 4 },
    { level: 2, text: "Under", line: 10 },
  ]);
});

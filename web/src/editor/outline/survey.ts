/** A page's headings and its length, from the same syntax that the editor uses. */

import type { SyntaxNodeRef, Tree } from "@lezer/common";
import { GFM, parser } from "@lezer/markdown";
import { pageSyntax } from "../preview/syntax";

export interface Heading {
  level: number;
  text: string;
  line: number;
}

export interface Survey {
  headings: Heading[];
  words: number;
  /** Without white space. */
  characters: number;
}

const markdown = parser.configure([GFM, pageSyntax]);

const NOT_READ =
  /Mark$|^(FrontMatter|Image|Embed|LinkTitle|LinkLabel|LinkReference|CodeInfo|TaskMarker|TableDelimiter|HorizontalRule|HTMLTag|Comment|CommentBlock|HiddenComment|HiddenCommentBlock|BlockId|FootnoteRef)$/;
const GAP = /^(TableDelimiter|HTMLTag)$/;
// The parser does not look inside a block of HTML.
const HTML_MARKUP = /<[^<>]*>|&#?\w+;/g;

const IDEOGRAPH = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}ー]/gu;
const WORD = /[\p{L}\p{N}][\p{L}\p{N}\p{M}_]*(?:['’.,:/@-]+[\p{L}\p{N}][\p{L}\p{N}\p{M}_]*)*/gu;
const UNSPACED = /[\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}]+/gu;

function isUnread({ name, node }: SyntaxNodeRef): boolean {
  if (name === "URL") return node.parent?.name === "Link";
  if (name === "WikiTarget" || name === "WikiHeading")
    return Boolean(node.parent?.getChild("WikiAlias"));
  return NOT_READ.test(name);
}

/** What a reader sees of a node: no marks, link addresses, comments or front matter. */
function readText(tree: Tree, source: string): string {
  let text = "";
  let at = 0;
  tree.iterate({
    enter(node) {
      if (node.name === "Escape") {
        text += source.slice(at, node.from);
        at = node.from + 1;
      }
      const isHtml = node.name === "HTMLBlock";
      if (!isHtml && !isUnread(node)) return true;
      text += source.slice(at, node.from) + (GAP.test(node.name) ? " " : "");
      if (isHtml) text += source.slice(node.from, node.to).replace(HTML_MARKUP, " ");
      at = node.to;
      return false;
    },
  });
  return text + source.slice(at);
}

/** Each Chinese or Japanese character counts as a word, as it does in word processors. */
function countWords(text: string): number {
  const ideographs = text.match(IDEOGRAPH)?.length ?? 0;
  const spaced = text.replace(IDEOGRAPH, " ").replace(UNSPACED, (run) => {
    const words = new Intl.Segmenter(undefined, { granularity: "word" }).segment(run);
    return Array.from(words, ({ segment }) => segment).join(" ");
  });
  return ideographs + (spaced.match(WORD)?.length ?? 0);
}

function headingsOf(tree: Tree, source: string): Heading[] {
  const headings: Heading[] = [];
  let line = 1;
  let at = 0;
  for (let block = tree.topNode.firstChild; block; block = block.nextSibling) {
    const level = Number(/Heading(\d)$/.exec(block.name)?.[1]);
    if (!level) continue;
    for (; at < block.from; at++) if (source[at] === "\n") line++;
    const text = readText(block.toTree(), source.slice(block.from, block.to));
    if (text.trim()) headings.push({ level, line, text: text.replace(/\s+/g, " ").trim() });
  }
  return headings;
}

export function survey(source: string): Survey {
  const tree = markdown.parse(source);
  const text = readText(tree, source);
  const characters = [...text.replace(/\s+/g, "")].length;
  return { headings: headingsOf(tree, source), words: countWords(text), characters };
}

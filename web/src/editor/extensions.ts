import { defaultKeymap } from "@codemirror/commands";
import type { Extension } from "@codemirror/state";
import { dropCursor, EditorView, keymap } from "@codemirror/view";
import type { MarkdownExtension } from "@lezer/markdown";
import { linkCompletion } from "../links/completion";
import { trackActiveEditor } from "./active";
import { catchUpWithViewport } from "./catchUp";
import { markdownEditing, sourceFileEditing } from "./editing";
import { markdownLanguage, sourceLanguage } from "./language";
import { t } from "./messages";
import { isMarkdown } from "./page";
import { followSourceLinks } from "./preview/linkAt";
import { pageSyntax } from "./preview/syntax";
import { editorTheme, sourceFileTheme } from "./theme";

/** Additions to GitHub-flavoured Markdown. */
const syntax: MarkdownExtension[] = [pageSyntax];

export const markdown = markdownLanguage(syntax);

/** The theme draws it. CodeMirror's own placeholder would put it among the editable text. */
const hintWhileEmpty = EditorView.contentAttributes.of(({ state }) =>
  state.doc.length > 0 || state.readOnly ? null : { "aria-placeholder": t("emptyPage") },
);

function markdownExtensions(): Extension[] {
  return [
    markdown,
    catchUpWithViewport,
    linkCompletion,
    markdownEditing(),
    followSourceLinks,
    EditorView.contentAttributes.of({ spellcheck: "true", autocapitalize: "sentences" }),
    hintWhileEmpty,
  ];
}

/**
 * Everything that a page's editor does, apart from undo history and saving, which belong to its
 * document. An extension learns its page from the `currentPage` facet.
 */
export function editorExtensions(path: string): Extension[] {
  return [
    isMarkdown(path)
      ? markdownExtensions()
      : [sourceFileTheme, sourceLanguage(path), sourceFileEditing()],
    editorTheme,
    EditorView.lineWrapping,
    // Editable text takes the focus anyway, but accessibility checkers go by this attribute.
    EditorView.contentAttributes.of({ tabindex: "0" }),
    dropCursor(),
    trackActiveEditor,
    keymap.of(defaultKeymap),
  ];
}

import { ArrowUp, Square, Zap } from "lucide-react";
import {
  type KeyboardEvent,
  type SyntheticEvent,
  useLayoutEffect,
  useState,
  useSyncExternalStore,
} from "react";
import { HandOver } from "../../board/entrances";
import { isComposing, shortcutText } from "../../commands/keys";
import { errorText } from "../../i18n/errors";
import { KnowledgeChip } from "../../knowledge/citations/KnowledgeChip";
import { useWritable } from "../../people/access";
import { OptionsPicker } from "../../runtimes/OptionsPicker";
import { RuntimePicker, UnconfinedWarning, useOutsideRuntime } from "../../runtimes/RuntimePicker";
import { Banner, IconButton, toastError } from "../../ui";
import type { Delivery } from "../conversation/events";
import { activeRun } from "../conversation/transcript";
import { readDraft, watchDrafts, writeDraft } from "../drafts";
import { useAction } from "../hooks";
import { t } from "../messages";
import { stop, usePanel } from "../store";
import { AttachMenu } from "./AttachMenu";
import styles from "./Composer.module.css";
import { ContextChips, useAgentContext } from "./ContextChips";
import { focusMessageBox, keepFocusInPanel, messageBox } from "./focus";
import { attachImages } from "./images";
import { Meter } from "./Meter";
import { ModelPicker, ThinkingPicker } from "./ModelPicker";
import { ModePicker } from "./ModePicker";
import { Queue } from "./Queue";
import { useSuggestions } from "./Suggestions";
import { submitDraft } from "./submit";
import { Touched } from "./Touched";

interface ComposerProps {
  workspace: string;
  page: string | null;
  defaultModel: string | null;
}

export function Composer({ workspace, page, defaultModel }: ComposerProps) {
  const sessionId = usePanel((panel) => panel.sessionId);
  const draftKey = usePanel((panel) => panel.draftKey);
  const running = usePanel(({ transcript }) =>
    Boolean(activeRun(transcript) ?? transcript.summarizing),
  );
  const degraded = usePanel(
    ({ state }) =>
      state?.degraded_reason &&
      errorText({ code: state.degraded_code, message: state.degraded_reason }),
  );
  const draft = useSyncExternalStore(watchDrafts, () => readDraft(draftKey));
  const context = useAgentContext(workspace, page);
  const runtime = useOutsideRuntime();
  const can = (capability: string) => runtime?.capabilities.includes(capability) ?? true;
  const placeholder = useWritable(page) ? "placeholder" : "placeholderReader";
  const sending = useAction();
  const text = draft.trim();
  const [caretFromEnd, setCaretFromEnd] = useState(0);
  const suggestions = useSuggestions(
    workspace,
    draftKey,
    draft.slice(0, draft.length - caretFromEnd),
  );

  // biome-ignore lint/correctness/useExhaustiveDependencies: the text decides the height
  useLayoutEffect(() => {
    // Browsers with `field-sizing` need none of this.
    const box = messageBox.current;
    if (!box || CSS.supports("field-sizing", "content")) return;
    box.style.height = "auto";
    box.style.height = `${box.scrollHeight}px`;
  }, [draft]);

  // The shortcut for Page AI may have come before this box did, and left the focus on the column.
  useLayoutEffect(() => {
    if (document.activeElement === messageBox.current?.closest("aside")) keepFocusInPanel();
  }, []);

  function submit(delivery: Delivery) {
    if (!text) return;
    focusMessageBox();
    void sending.run(() => submitDraft(draftKey, { page, selection: context.selection, delivery }));
  }

  function onKeyDown(event: KeyboardEvent) {
    if (isComposing(event.nativeEvent)) return;
    if (suggestions.takeKey(event)) return event.preventDefault();
    const steers = running && (event.ctrlKey || event.metaKey);
    if (event.key === "Enter" && !event.shiftKey) submit(steers ? "steer" : "follow_up");
    else if (event.key === "Escape" && running) stop().catch(toastError);
    else return;
    event.preventDefault();
  }

  function takeImages(event: SyntheticEvent, { files, types }: DataTransfer) {
    // Word and Excel put a picture of what was copied beside its text.
    if (files.length === 0 || (event.type === "paste" && types.includes("text/plain"))) return;
    event.preventDefault();
    attachImages(draftKey, [...files]).catch(toastError);
  }

  function mention() {
    writeDraft(draftKey, `${draft}${/\S$/.test(draft) ? " " : ""}@`);
    setCaretFromEnd(0);
  }

  return (
    <div className={styles.dock}>
      {degraded && <Banner tone="warning">{degraded}</Banner>}
      <UnconfinedWarning />
      <Touched />
      {sessionId && <Queue sessionId={sessionId} running={running} />}
      {sending.error != null && text && (
        <Banner tone="danger">{t("notSent", { reason: errorText(sending.error) })}</Banner>
      )}
      <div className={styles.composer}>
        {suggestions.list}
        <ContextChips {...context} page={page} draftKey={draftKey} />
        <textarea
          ref={messageBox}
          rows={1}
          enterKeyHint="send"
          value={draft}
          aria-label={t("message")}
          placeholder={t(running ? "placeholderRunning" : placeholder)}
          onChange={(event) => writeDraft(draftKey, event.target.value)}
          onKeyDown={onKeyDown}
          onSelect={({ currentTarget: box }) =>
            setCaretFromEnd(box.value.length - box.selectionStart)
          }
          onPaste={(event) => takeImages(event, event.clipboardData)}
          onDrop={(event) => takeImages(event, event.dataTransfer)}
          {...suggestions.aria}
        />
        <div className={styles.controls}>
          <AttachMenu draftKey={draftKey} hasPage={page !== null} onMention={mention} />
          <ModePicker running={running} />
          {runtime && !can("model") ? (
            <OptionsPicker workspace={workspace} runtime={runtime.id} />
          ) : (
            <ModelPicker defaultModel={defaultModel} />
          )}
          {text && !running && <HandOver draftKey={draftKey} className={styles.round} />}
          {running && text && can("steer") && (
            <IconButton
              icon={Zap}
              label={t("steer")}
              shortcut={shortcutText("Mod-Enter")}
              variant="secondary"
              className={styles.round}
              onClick={() => submit("steer")}
            />
          )}
          {running && (
            <IconButton
              icon={Square}
              label={t("stop")}
              shortcut="Esc"
              variant={text ? "secondary" : "primary"}
              className={styles.stop}
              onClick={() => {
                stop().catch(toastError);
                keepFocusInPanel();
              }}
            />
          )}
          {(text || !running) && (
            <IconButton
              icon={ArrowUp}
              label={t(running ? "queue" : "send")}
              shortcut="Enter"
              variant="primary"
              className={styles.send}
              busy={sending.busy}
              disabled={!text}
              onClick={() => submit("follow_up")}
            />
          )}
        </div>
      </div>
      <div className={styles.status}>
        <RuntimePicker workspace={workspace} running={running} />
        {can("thinking") && <ThinkingPicker />}
        <KnowledgeChip />
        {sessionId && <Meter sessionId={sessionId} />}
      </div>
    </div>
  );
}

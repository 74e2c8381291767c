/** How a run stands: still working, or how it ended. */

import { CircleStop, PencilOff, Play, RotateCw, Unplug } from "lucide-react";
import { useEffect, useState } from "react";
import { useConnection } from "../../api/stream";
import { errorText } from "../../i18n/errors";
import { isAdmin, useMe } from "../../people/me";
import { openSettings } from "../../settings";
import { Banner, Button, classes, toastError } from "../../ui";
import { resend } from "../actions";
import { answerOf, type Item, type Run, type UserItem } from "../conversation/transcript";
import { useAction } from "../hooks";
import { t } from "../messages";
import { newConversation, sendMessage, usePanel } from "../store";
import { failureKind } from "./failures";
import { duration } from "./format";
import styles from "./Thread.module.css";

const LONG_SILENCE = 5;

/** Counts the seconds since `progress` last changed, since a local model can be silent for long. */
export function Working({ progress }: { progress: Item | undefined }) {
  const lost = useConnection(({ status }) => status === "lost");
  const summarizing = usePanel(({ transcript }) => transcript.summarizing !== null);
  const [silent, setSilent] = useState(0);
  // biome-ignore lint/correctness/useExhaustiveDependencies: any progress starts the count again
  useEffect(() => {
    const since = Date.now();
    setSilent(0);
    const timer = setInterval(() => setSilent(Math.floor((Date.now() - since) / 1000)), 1000);
    return () => clearInterval(timer);
  }, [progress]);
  const inTool = progress?.type === "tool" && progress.state === "running";
  if (summarizing && !lost) return null;
  if (lost) {
    return (
      <p className={classes(styles.notice, styles.warning)}>
        <Unplug size={14} />
        {t("reconnecting")}
      </p>
    );
  }
  return (
    <p className={styles.working}>
      {silent < LONG_SILENCE || inTool ? t("working") : t("silent", { time: duration(silent) })}
    </p>
  );
}

const looksUp = (item: Item) => item.type === "user" && item.knowledge;

/** What an MCP server, a command or an agent's own tool does may bypass the receipt. */
const actsUnseen = (item: Item) =>
  item.type === "tool" && (item.server !== null || /^(agent_|run_shell$)/.test(item.name));

/** A weak model often claims an edit that it never made. */
export function Unchanged({ run }: { run: Run }) {
  const mayEdit = usePanel(({ choices }) => choices.mode !== "read");
  if (!mayEdit || run.status !== "complete" || !answerOf(run)) return null;
  if (run.items.some((item) => looksUp(item) || actsUnseen(item))) return null;
  return (
    <p className={styles.notice}>
      <PencilOff size={14} />
      {t("nothingChanged")}
    </p>
  );
}

export function Outcome({ run, latest }: { run: Run; latest: boolean }) {
  const retrying = useAction();
  if (run.status === "complete") return null;
  if (run.status === "cancelled") {
    return (
      <p className={styles.notice}>
        <CircleStop size={14} />
        {t("cancelled")}
      </p>
    );
  }
  const interrupted = run.status === "interrupted";
  const { kind, remedy } = failureKind(interrupted ? "interrupted" : run.error?.code);
  const asked = run.items.find((item) => item.type === "user");
  // What was done before the limit stands, so the same message again would do it twice.
  const goesOn = remedy === "continue";

  function again({ entryId, text, page, selection }: UserItem) {
    if (goesOn) return sendMessage({ text: t("continue"), page, selection: null });
    // Once a tool has run, the model must still know of it.
    const untouched = entryId && run.items.every((item) => item.type !== "tool");
    return untouched ? resend(entryId) : sendMessage({ text, page, selection });
  }

  const actions = latest && (
    <>
      {remedy === "settings" && isAdmin(useMe.getState()) && (
        <Button size="sm" onClick={() => openSettings()}>
          {t("openSettings")}
        </Button>
      )}
      {remedy === "fresh" && (
        <Button size="sm" onClick={newConversation}>
          {t("newConversation")}
        </Button>
      )}
      {asked && (
        <Button
          size="sm"
          icon={goesOn ? Play : RotateCw}
          busy={retrying.busy}
          onClick={() => retrying.run(() => again(asked).catch(toastError))}
        >
          {t(goesOn ? "continue" : "retry")}
        </Button>
      )}
    </>
  );
  return (
    <Banner tone={interrupted || goesOn ? "warning" : "danger"} actions={actions}>
      <strong className={styles.kind}>{t(`failure_${kind}`)}</strong>
      {interrupted ? t("interruptedHint") : run.error && errorText(run.error)}
    </Banner>
  );
}

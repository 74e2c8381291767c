import { Brain, Info, TriangleAlert, Unplug } from "lucide-react";
import { memo } from "react";
import { Cited } from "../../knowledge/citations/Cited";
import { Markdown } from "../../markdown/Markdown";
import { classes } from "../../ui";
import { type Item, isActive, pageOf, type Run, type ToolItem } from "../conversation/transcript";
import { t } from "../messages";
import { ApprovalCard } from "../review/ApprovalCard";
import { ReceiptCard } from "../review/ReceiptCard";
import { openFile } from "../store";
import { Fold } from "./Fold";
import { isWait, noticeText } from "./notices";
import { Outcome, Unchanged, Working } from "./Outcome";
import { Question } from "./Question";
import { RunFooter } from "./RunFooter";
import { Summary } from "./Summary";
import styles from "./Thread.module.css";
import { ToolGroup } from "./ToolGroup";
import { UserMessage } from "./UserMessage";

interface Place {
  sessionId: string;
  workspace: string;
}

interface RunViewProps extends Place {
  run: Run;
  latest: boolean;
  /** The page of the run before. A message names its page only where that is another. */
  pageBefore: string | null;
}

export const RunView = memo(function RunView(props: RunViewProps) {
  const { run, latest, pageBefore, ...place } = props;
  const active = isActive(run);
  // A crash can come between a write and its event, so an interrupted run is always looked up.
  const hasReceipt =
    !active && (run.touched.length > 0 || run.remembered || run.status === "interrupted");
  return (
    <article className={styles.run} data-status={run.status}>
      <Steps run={run} unfolded={latest} namesPage={pageOf(run) !== pageBefore} {...place} />
      {!active && <Outcome run={run} latest={latest} />}
      {hasReceipt && (
        <ReceiptCard runId={run.id} undone={run.undone} reviews={run.reviews} unfolded={latest} />
      )}
      {latest && !hasReceipt && <Unchanged run={run} />}
      {!active && <RunFooter run={run} latest={latest} />}
    </article>
  );
});

/** What was said and done in a run. */
export function Steps(props: Place & { run: Run; unfolded: boolean; namesPage?: boolean }) {
  const { run, unfolded, namesPage = false, ...place } = props;
  const [active, page, last] = [isActive(run), pageOf(run), run.items.at(-1)];
  return (
    <>
      {grouped(run.items).map((item) =>
        Array.isArray(item) ? (
          <ToolGroup key={item[0]?.id} tools={item} unfolded={unfolded} />
        ) : (
          <ItemView
            key={item.id}
            item={item}
            growing={active && item === last}
            page={page}
            namesPage={namesPage}
            {...place}
          />
        ),
      )}
      {run.status === "running" && <Working key={`after-${last?.id}`} progress={last} />}
    </>
  );
}

const ItemView = memo(function ItemView(
  props: Place & { item: Item; growing: boolean; page: string | null; namesPage: boolean },
) {
  const { item, growing, page, namesPage, sessionId, workspace } = props;
  switch (item.type) {
    case "user":
      return <UserMessage message={item} namesPage={namesPage} sessionId={sessionId} />;
    case "tool":
      return null;
    case "question":
      return <Question workspace={workspace} question={item} sessionId={sessionId} />;
    case "summary":
      return <Summary summary={item} workspace={workspace} />;
    case "approval":
      return <ApprovalCard approval={item} sessionId={sessionId} />;
    case "notice": {
      if (isWait(item) && !growing) return null;
      const Icon = item.level === "info" ? Info : TriangleAlert;
      return (
        <p className={classes(styles.notice, item.level !== "info" && styles.warning)}>
          <Icon size={14} />
          {noticeText(item)}
        </p>
      );
    }
    default: {
      if (!item.text.trim()) return null;
      const text = (
        <Markdown
          text={item.text}
          workspace={workspace}
          page={page}
          streaming={growing}
          citable={item.type === "answer" && !item.discarded ? item.citable : 0}
          onOpenFile={openFile}
        />
      );
      if (item.type === "answer" && !item.discarded) {
        if (!item.citable) return text;
        return (
          <Cited sessionId={sessionId} growing={growing} onOpenFile={openFile}>
            {text}
          </Cited>
        );
      }
      const label = item.discarded ? "discarded" : growing ? "thinking" : "reasoning";
      return (
        <Fold icon={item.discarded ? Unplug : Brain} title={t(label)}>
          <div className={styles.aside}>{text}</div>
        </Fold>
      );
    }
  }
});

/** Neighbouring tool calls become one group. A call that waits, or asks, has a card instead. */
function grouped(items: Item[]): (Item | ToolItem[])[] {
  const parts: (Item | ToolItem[])[] = [];
  for (const item of items) {
    const last = parts.at(-1);
    if (item.type !== "tool") {
      if (!saysNothing(item)) parts.push(item);
    } else if (item.state !== "waiting" && (item.name !== "ask_user" || item.state === "failed")) {
      if (Array.isArray(last)) last.push(item);
      else parts.push([item]);
    }
  }
  return parts;
}

/** A plain yes shows as a mark on its call, so that it does not cut a group in two. */
function saysNothing(item: Item): boolean {
  if (item.type !== "approval") return item.type === "answer" && !item.text.trim();
  return item.state === "once" && item.rejected.length === 0 && !item.restOfRun;
}

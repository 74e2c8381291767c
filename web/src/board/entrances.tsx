/** The ways to the board. The rest loads when one is taken. */

import { Inbox, SquareKanban } from "lucide-react";
import { useCallback, useEffect, useRef } from "react";
import type { Command } from "../commands";
import { readDraft, writeDraft } from "../page-ai/drafts";
import { usePanel } from "../page-ai/store";
import { isShown } from "../shell/columns";
import { useNavigation } from "../shell/navigation";
import { useLive } from "../shell/useLive";
import { IconButton, toast } from "../ui";
import styles from "./entrances.module.css";
import { label } from "./labels";
import { listRuns, type RunLine } from "./requests";
import { openBoard, openRun, taskKey, useBoard } from "./store";

const COUNTED = 100;

export const boardCommands: Command[] = [
  {
    id: "board.task",
    title: () => label("handOver"),
    icon: SquareKanban,
    run: () => openBoard("task"),
  },
  { id: "board.runs", title: () => label("showRuns"), icon: Inbox, run: () => openBoard("runs") },
];

export function useInbox() {
  const workspace = useNavigation((state) => state.workspace);
  const read = useCallback(() => listRuns({ workspace, inbox: true, limit: COUNTED }), [workspace]);
  const { value, current } = useLive(read, 0, "onBoard");
  return current ? value : undefined;
}

export function BoardButton(props: { "aria-pressed": boolean; onClick: () => void }) {
  const inbox = useInbox();
  const before = useRef(inbox);
  useEffect(() => {
    const known = before.current?.map(({ id, status }) => id + status);
    const news = known && inbox?.find(({ id, status }) => !known.includes(id + status));
    before.current = inbox;
    if (news) announce(news);
  }, [inbox]);
  const count = inbox?.length ?? 0;
  return (
    <span className={styles.badged}>
      <IconButton
        icon={SquareKanban}
        label={count > 0 ? label("boardWithInbox", { count }) : label("board")}
        {...props}
        onClick={() => {
          if (count > 0 && !props["aria-pressed"]) useBoard.setState({ tab: "runs", runId: null });
          props.onClick();
        }}
      />
      {count > 0 && <b aria-hidden>{count < COUNTED ? count : `${COUNTED - 1}+`}</b>}
    </span>
  );
}

function announce({ id, status, title }: RunLine): void {
  const inSight = isShown("pageAi") && usePanel.getState().view === "board";
  if (inSight && useBoard.getState().tab === "runs") return;
  if (status !== "blocked" && status !== "complete" && status !== "failed") return;
  const action = { label: label("show"), run: () => openRun(id) };
  toast(label(`news_${status}`, { title }), { action });
}

/** Moves what is in the message box to the board's task. */
export function HandOver({ draftKey, className }: { draftKey: string; className?: string }) {
  function handOver() {
    const key = taskKey(useNavigation.getState().workspace);
    writeDraft(key, [readDraft(key), readDraft(draftKey)].filter(Boolean).join("\n\n"));
    writeDraft(draftKey, "");
    openBoard("task");
  }
  return (
    <IconButton
      icon={SquareKanban}
      label={label("handOver")}
      className={className}
      onClick={handOver}
    />
  );
}

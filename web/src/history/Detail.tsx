import { MessageSquare, SquareKanban } from "lucide-react";
import type { ReactNode } from "react";
import { DiffView } from "../diff";
import { showColumn } from "../shell/columns";
import { Button, toastError } from "../ui";
import styles from "./Detail.module.css";
import { t } from "./messages";
import { closeHistory } from "./open";
import type { Credit, TextDiff } from "./requests";

interface DetailProps {
  title: string;
  note: string;
  author?: Credit | null;
  actions?: ReactNode;
  /** Stays in view above the content. */
  controls?: ReactNode;
  children: ReactNode;
}

export function Detail({ title, note, author, actions, controls, children }: DetailProps) {
  return (
    <>
      <div className={styles.head}>
        <div className={styles.heading}>
          <h3>{title}</h3>
          <p>{note}</p>
        </div>
        <div className={styles.actions}>{actions}</div>
        {author && <Prompt author={author} />}
        {controls}
      </div>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls by keyboard */}
      <section className={styles.content} tabIndex={0} aria-label={t("details")}>
        {children}
      </section>
    </>
  );
}

async function showOrigin(session: string, boardRun?: string | null): Promise<void> {
  if (boardRun) (await import("../board/store")).openRun(boardRun);
  else await (await import("../page-ai/store")).openConversation(session);
  closeHistory();
  showColumn("pageAi");
}

function Prompt({ author: { prompt, task, session_id, board_run_id } }: { author: Credit }) {
  if (!session_id) return null;
  return (
    <div className={styles.prompt}>
      <q>{task ?? prompt}</q>
      <Button
        variant="ghost"
        size="sm"
        icon={board_run_id ? SquareKanban : MessageSquare}
        onClick={() => showOrigin(session_id, board_run_id).catch(toastError)}
      >
        {t(board_run_id ? "openBoardRun" : "openConversation")}
      </Button>
    </div>
  );
}

export function Remark({ children }: { children: ReactNode }) {
  return <p className={styles.remark}>{children}</p>;
}

export function Difference({ diff }: { diff: TextDiff }) {
  return (
    <>
      <DiffView diff={diff.unified} />
      {diff.cut && <Remark>{t("diffCut")}</Remark>}
    </>
  );
}
